//! Each trap that was seen on the original: what becomes of the data, and what is reported.

use underpass::run::Order;
use underpass::trace::FindingKind::{Deadlock, Mismatch, Race, Truncation};

use super::program;
use crate::support::{assert_says, kinds};

#[test]
fn both_send_first() {
    let lab = program("RCCE_send(out, 32, 1 - me);\nRCCE_recv(in, 32, 1 - me);");
    let deadlock = lab.finds(Deadlock, "RCCE_send");
    assert_says(&deadlock, "`ready[0]`");
    assert_says(&deadlock, "`ready[1]`");

    program(
        "iRCCE_isend(out, 20000, 1 - me, &s1);
        iRCCE_irecv(in, 20000, 1 - me, &r1);
        iRCCE_isend_wait(&s1);
        iRCCE_irecv_wait(&r1);
        if (me == 0) putchar(in[19999]);",
    )
    .always_prints("b");
}

#[test]
fn a_send_to_an_idle_core_holds_up_the_next() {
    program(
        r#"if (me == 0) iRCCE_isend(out, 32, 1, &s1), iRCCE_isend(out, 32, 2, &s2);
        if (me == 2) iRCCE_irecv(in, 32, 0, &r1);
        for (int i = 0; i < 100000; i++) iRCCE_isend_push(), iRCCE_irecv_push();
        if (me == 2) printf("%d ", r1.started);
        BARRIER;
        if (me == 1) RCCE_recv(in, 32, 0);
        iRCCE_isend_wait(NULL);
        iRCCE_irecv_wait(NULL);
        if (me == 2) assert(in[0] == 'a');"#,
    )
    .set("cores", 3)
    .clean()
    .stdout()
    .strip_prefix("0 ")
    .expect("core 2 got nothing");
}

#[test]
fn a_blocking_send_overwrites_a_pending_one() {
    // The barrier orders every access, so no race gives the mistake away.
    let lab = program(
        r#"if (me == 0) {
            iRCCE_isend("for one", 8, 1, &s1);
            RCCE_send("for two", 8, 2);
        }
        if (me == 2) RCCE_recv(in, 8, 0);
        BARRIER;
        if (me == 1) RCCE_recv(in, 8, 0), puts(in);
        iRCCE_isend_wait(NULL);"#,
    )
    .set("cores", 3);
    assert_eq!(lab.run().stdout(), "for two\n");
    let finding = lab.finds(Race, "for two");
    assert_eq!(finding.witnesses[0].site.line, lab.line_of("for one"));
}

#[test]
fn a_blocking_send_may_follow_a_pending_one_that_was_read() {
    program(
        r#"if (me == 0) iRCCE_isend("for one", 8, 1, &s1);
        if (me == 1) RCCE_recv(in, 8, 0), puts(in);
        BARRIER;
        if (me == 0) RCCE_send("for two", 8, 2), iRCCE_isend_wait(&s1);
        if (me == 2) RCCE_recv(in, 8, 0), puts(in);"#,
    )
    .set("cores", 3)
    .always_prints("for one\nfor two\n");
}

const PAIR: &str = r#"if (me == 0) SEND;
    if (me == 1) RECEIVE, printf("%zu", strlen(in));"#;

#[test]
fn blocking_and_queued_calls_match_each_other() {
    for (send, receive) in [
        ("RCCE_send(out, 20000, 1)", "iRCCE_irecv(in, 20000, 0, 0)"),
        ("iRCCE_isend(out, 20000, 1, 0)", "RCCE_recv(in, 20000, 0)"),
    ] {
        let lab = program(PAIR).define("SEND", send);
        lab.define("RECEIVE", receive).always_prints("20000");
    }
}

#[test]
fn pipelined_calls_match_others_only_below_a_chunk() {
    for (send, receive) in [
        ("iRCCE_send(out, N, 1)", "RCCE_recv(in, N, 0)"),
        ("iRCCE_send(out, N, 1)", "iRCCE_irecv(in, N, 0, 0)"),
        ("RCCE_send(out, N, 1)", "iRCCE_recv(in, N, 0)"),
    ] {
        let lab = program(PAIR).define("SEND", send);
        let lab = lab.define("RECEIVE", receive);
        lab.clone().define("N", 8127).always_prints("8127");
        assert_says(&lab.define("N", 8128).finds(Deadlock, "SEND;"), "iRCCE_");
    }
}

#[test]
fn pipelined_senders_to_one_core_do_not_mix() {
    let lab = program(
        r#"if (me == 0) usleep(1000);
        if (me != 1) iRCCE_send(out, N, 1);
        else for (int from = 0; from < 3; from += 2) {
            iRCCE_recv(in, N, from);
            printf("%d", strspn(in, from ? "c" : "a") == N);
        }"#,
    );
    for size in [8128, 20000] {
        let lab = lab.clone().set("cores", 3);
        lab.define("N", size).always_prints("11");
    }
}

#[test]
fn waiting_for_all_receives_waits_for_the_second_too() {
    let lab = program(
        r#"if (me == 0) for (int i = 0; i < SENT; i++) RCCE_send(out, 32, 1);
        else {
            iRCCE_irecv(in, 32, 0, &r1);
            iRCCE_irecv(in + 32, 32, 0, &r2);
            iRCCE_irecv_wait(NULL);
            printf("%d", r2.finished);
        }"#,
    );
    lab.clone().define("SENT", 2).always_prints("1");
    lab.define("SENT", 1).finds(Deadlock, "irecv_wait");
}

#[test]
fn a_wait_list_advances_only_what_is_on_it() {
    let lab = program(
        "iRCCE_WAIT_LIST list;
        iRCCE_init_wait_list(&list);
        iRCCE_isend(out, 20000, 1 - me, &s1);
        iRCCE_irecv(in, 20000, 1 - me, &r1);
        iRCCE_add_to_wait_list(&list, &s1, RECEIVE);
        iRCCE_wait_all(&list);
        if (me == 0) putchar(in[19999]);",
    );
    lab.clone().define("RECEIVE", "&r1").always_prints("b");
    let deadlock = lab.define("RECEIVE", "NULL").finds(Deadlock, "wait_all");
    assert_says(&deadlock, "not on the list");
}

#[test]
fn sizes_that_differ() {
    let lab = program(
        r#"if (me == 0) RCCE_send(memset(in, 'x', 64), 64, 1), RCCE_send(out, SENT, 1);
        else RCCE_recv(out, 64, 0), RCCE_recv(in, TAKEN, 0), printf("%s", in + 30);"#,
    );
    let stale = format!("aa{}", "x".repeat(32));
    let cases = [
        (64, 32, "aa", vec![Truncation]),
        (32, 64, &stale, vec![Mismatch]),
        (33, 64, &stale, vec![Mismatch, Deadlock]),
    ];
    for (sent, taken, text, expected) in cases {
        let lab = lab.clone().define("SENT", sent).define("TAKEN", taken);
        let recording = lab.run();
        assert_eq!(recording.stdout(), text);
        assert_eq!(kinds(&recording), expected);
        lab.order(Order::Seeded(1)).finds(expected[0], "TAKEN");
    }
}

#[test]
fn a_core_can_send_to_itself_without_blocking() {
    program(
        "iRCCE_isend(out, 20000, me, &s1);
        iRCCE_irecv(in, 20000, me, &r1);
        iRCCE_isend_wait(&s1);
        iRCCE_irecv_wait(&r1);
        if (me == 1) putchar(in[19999]);",
    )
    .always_prints("b");
    let deadlock = program("RCCE_send(out, 32, me);").finds(Deadlock, "RCCE_send");
    assert_says(&deadlock, "itself");
}

#[test]
fn a_cancelled_request_never_finishes() {
    let lab = program(
        "iRCCE_irecv(in, 32, 1 - me, &r1);
        iRCCE_irecv_cancel(&r1, NULL);
        iRCCE_irecv_wait(&r1);",
    );
    assert_says(&lab.finds(Deadlock, "irecv_wait"), "cancelled");
}
