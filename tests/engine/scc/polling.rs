//! The program's own polling loops, and the limits that end other loops.

use underpass::trace::Ending;
use underpass::trace::FindingKind::Deadlock;

use super::program;
use crate::support::assert_says;

#[test]
fn polling_through_a_pointer_needs_an_invalidation() {
    let lab = program(
        r#"t_vcharp box = RCCE_malloc(32);
        if (me == 0) usleep(50), RCCE_comm_buffer[1][64] = 7;
        else {
            while (*box == 0) INVALIDATE;
            printf("%d", *box);
        }"#,
    );
    let invalidating = lab.clone().define("INVALIDATE", "RC_cache_invalidate()");
    invalidating.always_prints("7");
    for body in ["", "in[0]++", "cores++"] {
        let lab = lab.clone().define("INVALIDATE", body);
        let deadlock = lab.finds(Deadlock, "while");
        assert_says(&deadlock, "cached copy says 0 but the real value is 7");
    }
}

const POLL: &str = r#"long laps = 0;
    double start = RCCE_wtime();
    if (me == 0) { SENDER; }
    else {
        iRCCE_irecv(in, 32, 0, &r1);
        while (iRCCE_irecv_test(&r1, NULL) != iRCCE_SUCCESS) LAP;
        iRCCE_irecv_cancel(&r1, NULL);
        printf("%d", r1.finished);
    }"#;

#[test]
fn vain_polls_make_no_events() {
    let lab = program(POLL).define("SENDER", "usleep(5000); RCCE_send(out, 32, 1)");
    for lap in ["", "laps++", "start = RCCE_wtime()"] {
        let recording = lab.clone().define("LAP", lap).clean();
        assert_eq!(recording.stdout(), "1");
        assert!(recording.events.len() < 40, "{}", recording.events.len());
    }
}

#[test]
fn polling_is_no_deadlock_while_another_core_can_move() {
    let lab = program(POLL).define("SENDER", "usleep(400000); RCCE_send(out, 32, 1)");
    assert_eq!(lab.define("LAP", "laps++").clean().stdout(), "1");
}

#[test]
fn polling_for_what_never_comes_is_a_deadlock() {
    for lap in ["", "laps++", "usleep(1), laps++", "start = RCCE_wtime()"] {
        let lab = program(POLL).define("SENDER", "").define("LAP", lap);
        assert_says(&lab.finds(Deadlock, "while"), "`sent[0]`");
    }
}

#[test]
fn a_loop_that_gives_up_is_no_deadlock() {
    for lap in [
        "if (++laps == 900000) break",
        "if (RCCE_wtime() - start > 1.0) break",
    ] {
        let lab = program(POLL).define("SENDER", "").define("LAP", lap);
        assert_eq!(lab.clean().stdout(), "0");
    }
}

#[test]
fn rereading_shared_data_is_no_deadlock() {
    let lab = program(
        r#"int *step = (int *)RCCE_shmalloc(32), sum = 0;
        if (me == 0) {
            *step = 2;
            for (int i = 0; i < 1100000; i++) sum += *step;
            printf("%d", sum);
        }"#,
    );
    assert_eq!(lab.clean().stdout(), "2200000");
}

#[test]
fn every_endless_loop_meets_a_limit() {
    for (body, setting) in [
        ("for (;;);", "work_limit"),
        ("for (;;) BARRIER;", "work_limit"),
        ("for (;;) RCCE_wtime();", "work_limit"),
        ("for (;;) sleep(1);", "work_limit"),
        (
            "for (;;) RCCE_bcast(out, 9000, 0, RCCE_COMM_WORLD);",
            "work_limit",
        ),
        ("for (;;) puts(\"again\");", "output_limit"),
    ] {
        for cores in [2, 48] {
            let lab = program(body).set("cores", cores).set("work_limit", 5);
            let ending = lab.set("output_limit", 4).run().ending;
            assert!(
                matches!(&ending, Ending::Limit(reason) if reason.contains(setting)),
                "{body} {ending:?}"
            );
        }
    }
}

#[test]
fn a_full_log_does_not_stop_the_run() {
    let lab = program("for (int i = 0; i < 100; i++) BARRIER;\nif (me == 0) puts(\"end\");");
    let recording = lab.set("event_limit", 50).clean();
    assert!(recording.events_cut && (40..=50).contains(&recording.events.len()));
    assert_eq!(recording.stdout(), "end\n");
}
