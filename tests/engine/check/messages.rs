//! Programs whose library hides the chip.

use underpass::run::{Conclusion, Order};
use underpass::trace::FindingKind::{Deadlock, ProgramFailed};

use crate::cell::cell;
use crate::mpi::ranks;
use crate::nodes::{MACHINES, working};

const GATHER: &str = r#"
    if (me) MPI_Send(&me, 1, MPI_INT, 0, 0, WORLD);
    else for (int i = 1; i < n; i++) {
        MPI_Recv(&x, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, IGNORE);
        printf("%d", x);
    }"#;
const ORDERS_OF_THREE: [&str; 6] = ["123", "132", "213", "231", "312", "321"];

#[test]
fn messages_without_wildcards_have_one_schedule_for_each_buffering() {
    let body = "for (int i = 1; i < n; i++)
        MPI_Sendrecv(&me, 1, MPI_INT, (me + i) % n, 0, &x, 1, MPI_INT, (me + n - i) % n, 0, WORLD, IGNORE);
        MPI_Allreduce(&me, &y, 1, MPI_INT, MPI_SUM, WORLD);";
    for machine in MACHINES {
        assert_eq!(ranks(4, body).set("machine", machine).safe().schedules, 2);
    }
}

#[test]
fn a_gather_from_any_source_has_each_order_once_for_each_buffering() {
    for machine in MACHINES {
        let lab = ranks(4, GATHER).set("machine", machine);
        lab.can_print(&ORDERS_OF_THREE);
        let checked = lab.check();
        assert_eq!(checked.summary(), "Safe in all 12 schedules.");
        assert_eq!(
            checked.output_note(),
            Some("The output depends on the schedule.")
        );
    }
}

#[test]
fn wildcards_with_one_possible_sender_do_not_multiply() {
    let body = "for (int i = 0; i < 10; i++)
        MPI_Sendrecv(&me, 1, MPI_INT, (me + 1) % n, 0, &x, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, IGNORE);";
    assert_eq!(ranks(8, body).safe().schedules, 2);
}

#[test]
fn a_wildcard_waits_for_a_sender_that_another_wildcard_sets_going() {
    let body = r#"
        if (me == 0) for (int i = 0; i < 2; i++) {
            MPI_Recv(&x, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, IGNORE);
            printf("%d", x);
        }
        if (me == 2) MPI_Recv(&x, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, IGNORE);
        if (me) MPI_Send(&me, 1, MPI_INT, me == 3 ? 2 : 0, 0, WORLD);"#;
    ranks(4, body).can_print(&["12", "21"]);
}

#[test]
fn a_wildcard_may_take_a_message_that_was_sent_after_a_barrier() {
    let body = r#"
        if (me == 1) MPI_Isend(&me, 1, MPI_INT, 0, 0, WORLD, &r);
        if (me == 0) MPI_Irecv(&x, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, &r);
        MPI_Barrier(WORLD);
        if (me == 2) MPI_Isend(&me, 1, MPI_INT, 0, 0, WORLD, &r);
        if (me == 0) MPI_Recv(&y, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, IGNORE);
        MPI_Wait(&r, IGNORE);
        if (me == 0) printf("%d%d", x, y);"#;
    ranks(3, body).can_print(&["12", "21"]);
}

#[test]
fn sending_first_relies_on_buffering_at_any_size() {
    let body = "static char out[SIZE], in[SIZE];
        MPI_Send(out, SIZE, MPI_CHAR, 1 - me, 0, WORLD);
        MPI_Recv(in, SIZE, MPI_CHAR, 1 - me, 0, WORLD, IGNORE);";
    let small = ranks(2, body).define("SIZE", 4).hides(Deadlock, "MPI_Send");
    assert_eq!(small.schedule.order, Order::ByTime);
    let large = ranks(2, body).define("SIZE", 100_000).check();
    for failing in [&small, large.counterexample().unwrap()] {
        assert!(failing.relies_on_buffering);
        assert!(failing.findings[0].message.contains("relies on buffering"));
    }
    let both_receive = ranks(2, "MPI_Recv(&x, 1, MPI_INT, 1 - me, 0, WORLD, IGNORE);").check();
    assert!(!both_receive.counterexample().unwrap().relies_on_buffering);
}

#[test]
fn a_size_and_a_payload_from_any_source_get_mixed_unless_the_second_names_the_sender() {
    let body = "
        if (me) {
            for (int i = 0; i < 9000 * me; i++) y += i;
            MPI_Send(&me, 1, MPI_INT, 0, 0, WORLD);
            MPI_Send(a, me, MPI_INT, 0, 1, WORLD);
        } else for (int i = 1; i < n; i++) {
            MPI_Recv(&x, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, &s);
            MPI_Recv(b, 8, MPI_INT, FROM, 1, WORLD, &s);
            MPI_Get_count(&s, MPI_INT, &y);
            assert(x == y);
        }";
    let lab = |from| ranks(3, body).define("FROM", from);
    let failing = lab("MPI_ANY_SOURCE").hides(ProgramFailed, "assert(x == y)");
    assert!(matches!(failing.schedule.order, Order::Answers(answers) if answers.len() <= 2));
    lab("s.MPI_SOURCE").safe();
}

#[test]
fn a_probe_reserves_nothing() {
    let body = "
        if (me) MPI_Send(&me, 1, MPI_INT, 0, 0, WORLD);
        else for (int i = 1; i < n; i++) {
            MPI_Probe(MPI_ANY_SOURCE, 0, WORLD, &s);
            MPI_Recv(&x, 1, MPI_INT, FROM, 0, WORLD, IGNORE);
            assert(x == s.MPI_SOURCE);
        }";
    let lab = |from| ranks(3, body).define("FROM", from);
    lab("MPI_ANY_SOURCE").hides(ProgramFailed, "assert(x ==");
    lab("s.MPI_SOURCE").safe();
}

const POLLED: &str = r#"
    if (me) { for (int i = 0; i < ROUNDS; i++) MPI_Send(&me, 1, MPI_INT, 0, 0, WORLD); }
    else for (int i = 0; i < ROUNDS; i++) {
        int done = 0, tries = 0;
        MPI_Irecv(&x, 1, MPI_INT, 1, 0, WORLD, &r);
        LOOP
    }"#;

fn polled(rounds: usize, how: &str) -> crate::support::Lab {
    ranks(2, POLLED)
        .define("ROUNDS", rounds)
        .define("LOOP", how)
}

#[test]
fn a_test_can_go_either_way() {
    let once = r#"MPI_Test(&r, &done, IGNORE); printf("%d", done); MPI_Wait(&r, IGNORE);"#;
    polled(2, once).can_print(&["00", "01", "10", "11"]);
}

#[test]
fn a_loop_that_only_polls_is_no_choice_and_one_that_counts_is_one() {
    let idle = "while (!done) MPI_Test(&r, &done, IGNORE);";
    assert_eq!(
        polled(20, idle).safe().schedules,
        polled(1, idle).safe().schedules
    );
    let counting = "while (!done) { tries++; MPI_Test(&r, &done, IGNORE); }";
    assert_eq!(polled(3, counting).safe().schedules, 2 * 8);
}

#[test]
fn a_loop_that_gives_up_after_a_few_tests_can_miss_the_message() {
    let body = "int done = 0;
        if (me) MPI_Send(&me, 1, MPI_INT, 0, 0, WORLD);
        else MPI_Irecv(&x, 1, MPI_INT, 1, 0, WORLD, &r);
        MPI_Barrier(WORLD);
        for (int i = 0; i < 20 && !me && !done; i++) MPI_Test(&r, &done, IGNORE);
        assert(me || done);";
    ranks(2, body).hides(ProgramFailed, "assert(me");
}

#[test]
fn polling_for_a_message_that_a_wildcard_has_taken_is_a_deadlock() {
    let body = "int done = 0;
        if (me) { for (int i = 0; i < 9000 * me; i++) y += i; MPI_Send(&me, 1, MPI_INT, 0, 0, WORLD); }
        else {
            MPI_Recv(&x, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, IGNORE);
            MPI_Irecv(&x, 1, MPI_INT, 2, 0, WORLD, &r);
            while (!done) MPI_Test(&r, &done, IGNORE);
        }";
    ranks(3, body).hides(Deadlock, "MPI_Test");
}

#[test]
fn waitany_and_waitsome_may_give_whatever_is_over() {
    let body = r#"
        if (me) MPI_Send(&me, 1, MPI_INT, 0, 0, WORLD);
        else {
            for (int i = 0; i < 2; i++) MPI_Irecv(a + i, 1, MPI_INT, i + 1, 0, WORLD, rs + i);
            CALL; printf("%d %d", y, b[0]);
            MPI_Waitall(2, rs, MPI_STATUSES_IGNORE);
        }"#;
    let lab = |call| ranks(3, body).define("CALL", call);
    lab("MPI_Waitany(2, rs, b, IGNORE)").can_print(&["0 0", "0 1"]);
    lab("MPI_Waitsome(2, rs, &y, b, MPI_STATUSES_IGNORE)").can_print(&["1 0", "1 1", "2 0"]);
}

#[test]
fn a_cancel_that_could_lose_is_not_called_safe() {
    let body = "
        if (me && SENDS) MPI_Send(&me, 1, MPI_INT, 0, 0, WORLD);
        if (!me) {
            MPI_Irecv(&x, 1, MPI_INT, 1, 0, WORLD, &r); MPI_Cancel(&r); MPI_Wait(&r, &s);
            MPI_Test_cancelled(&s, &y);
            if (y && SENDS) MPI_Recv(&x, 1, MPI_INT, 1, 0, WORLD, IGNORE);
        }";
    ranks(2, body).define("SENDS", 0).safe();
    let budget = underpass::run::Budget {
        schedules: 20,
        ..Default::default()
    };
    let lab = ranks(2, body).define("SENDS", 1);
    let checked = lab.search(budget, underpass::run::Reduction::PartialOrder);
    assert!(matches!(checked.conclusion, Conclusion::Inconclusive(why) if why.contains("cancel")));
}

const WINDOW: &str = "MPI_Win w; MPI_Win_create(a, sizeof a, 4, MPI_INFO_NULL, WORLD, &w);";

#[test]
fn puts_and_sums_that_commute_do_not_multiply() {
    let body = format!(
        "{WINDOW} for (int round = 0; round < 3; round++) {{ MPI_Win_fence(0, w);
            for (int to = 0; to < n; to++) {{
                MPI_Put(&me, 1, MPI_INT, to, me, 1, MPI_INT, w);
                MPI_Accumulate(&me, 1, MPI_INT, to, 7, 1, MPI_INT, MPI_SUM, w);
            }} }}
        MPI_Win_fence(0, w); assert(a[7] == 18); MPI_Win_free(&w);"
    );
    assert_eq!(ranks(4, &body).safe().schedules, 2);
}

#[test]
fn locks_and_atomic_updates_are_granted_in_every_order() {
    for lock in ["MPI_LOCK_SHARED", "MPI_LOCK_EXCLUSIVE"] {
        let body = format!(
            r#"{WINDOW} if (me) {{ MPI_Win_lock({lock}, 0, 0, w); y = 1;
                MPI_Fetch_and_op(&y, &x, MPI_INT, 0, 0, MPI_SUM, w); MPI_Win_unlock(0, w); }}
            MPI_Gather(&x, 1, MPI_INT, b, 1, MPI_INT, 0, WORLD); MPI_Win_free(&w);
            if (!me) printf("%d%d%d", b[1] + 1, b[2] + 1, b[3] + 1);"#
        );
        ranks(4, &body).can_print(&ORDERS_OF_THREE);
    }
}

#[test]
fn a_put_without_a_fence_can_land_after_the_message_behind_it() {
    let body = "static char target[4];
        uintptr_t remote = share(1, target);
        if (me == 1) { hear(0); assert(target[0]); return; }
        nm_onesided_put(os, gate(1), \"abc\", 4, remote);
        if (FENCE) nm_onesided_fence(os, gate(1));
        tell(1);";
    for machine in MACHINES {
        let lab = |fence| {
            working(2, body)
                .set("machine", machine)
                .define("FENCE", fence)
        };
        assert!(lab(0).check().counterexample().is_some(), "{machine}");
        lab(1).safe();
    }
}

#[test]
fn moc_wildcards_probes_and_tests_go_every_way() {
    let gather = r#"int x = me;
        if (me) MOC_Send(&x, 1, MOC_INT, 0, 0, MOC_COMM_WORLD);
        else for (int i = 1; i < n; i++) { FIND; printf("%d", x); }"#;
    let receive = |from| format!("MOC_Recv(&x, 1, MOC_INT, {from}, 0, MOC_COMM_WORLD, &status)");
    let probed = |probe: &str| format!("{probe}; {}", receive("status.MOC_SOURCE"));
    for find in [
        receive("MOC_ANY_SOURCE"),
        probed("MOC_Probe(MOC_ANY_SOURCE, 0, MOC_COMM_WORLD, &status)"),
        probed("int f = 0; while (!f) MOC_Iprobe(MOC_ANY_SOURCE, 0, MOC_COMM_WORLD, &f, &status)"),
        "MOC_Request r; int f = 0; MOC_Irecv(&x, 1, MOC_INT, MOC_ANY_SOURCE, 0, MOC_COMM_WORLD, &r); \
         while (!f) MOC_Test(&r, &f, &status)"
            .to_owned(),
    ] {
        let lab = crate::support::Lab::new(&format!(
            "#include <moc.h>\n#include <stdio.h>\nint main(int argc, char **argv) {{ int me, n; MOC_Status status;
            MOC_Init(&argc, &argv); MOC_Comm_rank(MOC_COMM_WORLD, &me); MOC_Comm_size(MOC_COMM_WORLD, &n);
            {gather} MOC_Finalize(); }}"
        ));
        lab.set("cores", 4).define("FIND", &find).can_print(&ORDERS_OF_THREE);
        // Beside the program's own DMA, the same comes from the order of accesses.
        cell(3, &format!("there(0); await(0); {gather}").replace("await(0)", "if (me) await(0)"))
            .define("FIND", &find)
            .can_print(&["12", "21"]);
    }
}

#[test]
fn lines_that_change_places_are_noticed_and_ordered_ones_are_not() {
    let unordered = ranks(3, r#"printf("%d\n", me);"#).safe();
    assert!(unordered.line_order_varies && unordered.outputs.len() == 1);
    let in_turn =
        r#"for (int i = 0; i < n; i++) { if (i == me) printf("%d\n", me); MPI_Barrier(WORLD); }"#;
    assert_eq!(ranks(3, in_turn).safe().output_note(), None);
}
