//! Programs that touch flags, buffers and DMA engines themselves.

use underpass::run::Order;
use underpass::trace::FindingKind::{Deadlock, ProgramFailed};

use crate::cell::cell;
use crate::scc::program;
use crate::support::Lab;

/// `body` has `me`, the flags `f` and `g`, `seen`, and a line `word` of core 0's buffer.
pub fn gory(cores: usize, body: &str) -> Lab {
    let text = format!(
        "#define GORY\n#include <assert.h>\n#include <stdio.h>\n#include \"RCCE.h\"\n\
         #define SET RCCE_FLAG_SET\n#define UNSET RCCE_FLAG_UNSET\n\
         static int look(RCCE_FLAG f, int at) {{ RCCE_FLAG_STATUS s; RCCE_flag_read(f, &s, at); return s == SET; }}\n\
         int RCCE_APP(int argc, char **argv) {{\n\
         RCCE_init(&argc, &argv); int me = RCCE_ue(), seen = 0;\n\
         RCCE_FLAG f, g; RCCE_flag_alloc(&f); RCCE_flag_alloc(&g);\n\
         volatile int *word = (volatile int *)RCCE_shmalloc(32);\n\
         {body}\nreturn RCCE_finalize(); }}"
    );
    Lab::new(&text).set("cores", cores)
}

#[test]
fn blocking_messages_and_collectives_have_one_schedule() {
    let body = "for (int i = 0; i < 3; i++) {
            if (me % 2) RCCE_send(out, 20000, (me + 1) % cores);
            RCCE_recv(in, 20000, (me + cores - 1) % cores);
            if (me % 2 == 0) RCCE_send(out, 20000, (me + 1) % cores);
        }
        BARRIER; RCCE_bcast(out, 9000, 1, RCCE_COMM_WORLD);";
    assert_eq!(program(body).set("cores", 4).safe().schedules, 1);
}

#[test]
fn requests_that_are_only_started_and_waited_for_have_one_schedule() {
    let body = "iRCCE_SEND_REQUEST sends[4]; iRCCE_RECV_REQUEST receives[4]; iRCCE_WAIT_LIST list;
        iRCCE_init_wait_list(&list);
        for (int peer = 0; peer < cores; peer++) if (peer != me) {
            iRCCE_irecv(in + 9000 * peer, 9000, peer, receives + peer);
            iRCCE_isend(out, 9000, peer, sends + peer);
            iRCCE_add_to_wait_list(&list, sends + peer, receives + peer);
        }
        iRCCE_wait_all(&list);";
    assert_eq!(program(body).set("cores", 4).safe().schedules, 1);
}

#[test]
fn a_receive_that_only_luck_completes_before_a_barrier_can_deadlock() {
    let body = "if (me) RCCE_send(out, 32, 0);
        else { usleep(100); iRCCE_irecv(in, 32, 1, &r1); }
        BEFORE;
        BARRIER;
        if (!me) iRCCE_irecv_wait(&r1);";
    program(body)
        .define("BEFORE", "")
        .hides(Deadlock, "RCCE_send");
    let repaired = "if (!me) iRCCE_irecv_wait(&r1)";
    program(body).define("BEFORE", repaired).safe();
}

#[test]
fn wait_any_may_give_either_sender() {
    let body = r#"if (me) RCCE_send(out, 32, 0);
        else { iRCCE_WAIT_LIST list; iRCCE_RECV_REQUEST *first; iRCCE_SEND_REQUEST *none;
            iRCCE_init_wait_list(&list);
            iRCCE_irecv(in, 32, 1, &r1); iRCCE_add_to_wait_list(&list, NULL, &r1);
            iRCCE_irecv(in + 32, 32, 2, &r2); iRCCE_add_to_wait_list(&list, NULL, &r2);
            iRCCE_wait_any(&list, &none, &first); printf("%d", first->source);
            iRCCE_wait_all(&list); }"#;
    program(body).set("cores", 3).can_print(&["1", "2"]);
}

#[test]
fn a_lock_is_won_in_every_order_and_in_each_once() {
    let body = r#"RCCE_acquire_lock(0); seen = (*word)++; RCCE_release_lock(0); printf("%d:%d\n", me, seen);"#;
    let checked = gory(4, body).safe();
    assert_eq!((checked.schedules, checked.outputs.len()), (24, 24));
}

#[test]
fn a_flag_that_is_raised_twice_without_an_answer_loses_one() {
    let body = "for (int i = 0; i < 2; i++)
        if (me) { RCCE_wait_until(f, SET);
            RCCE_flag_write(&f, UNSET, 1); RCCE_flag_write(&g, SET, 0); }
        else { RCCE_flag_write(&f, SET, 1); PAUSE; }";
    let lab = |pause| gory(2, body).define("PAUSE", pause);
    let failing = lab("for (int j = 0; j < 999; j++) seen++").hides(Deadlock, "RCCE_wait_until");
    assert!(matches!(failing.schedule.order, Order::Replay(_)));
    let answered = lab("RCCE_wait_until(g, SET); RCCE_flag_write(&g, UNSET, 0)").safe();
    assert_eq!(answered.schedules, 1);
}

#[test]
fn a_loop_that_only_polls_is_no_choice_and_one_that_counts_is_one() {
    let body = "for (int i = 1; i <= ROUNDS; i++) { if (i % 2 == me) *word = i; else while (*word < i) LAP; }";
    let lab = |rounds, lap| gory(2, body).define("ROUNDS", rounds).define("LAP", lap);
    assert_eq!(lab(20, "{}").safe().schedules, 1);
    assert_eq!(lab(3, "seen++").safe().schedules, 8);
}

#[test]
fn a_poll_without_invalidation_hangs_if_it_comes_first() {
    let body = "volatile char *line = RCCE_malloc(32); char one[32] = {1};
        if (me) RCCE_put(line, (t_vcharp)one, 32, 0);
        else { for (int i = 0; i < 999; i++) seen++;
            while (!*line) FRESH; }";
    gory(2, body)
        .define("FRESH", "{}")
        .hides(Deadlock, "while (!*line)");
    gory(2, body)
        .define("FRESH", "RC_cache_invalidate()")
        .safe();
}

#[test]
fn a_flag_can_overtake_its_data_unless_it_is_fenced() {
    let body = "static volatile int flag[4] __attribute__((aligned(128)));
        uint64_t data = there(2), signal = data + IMOC_ea((void *)flag) - IMOC_ea(a);
        if (me == 1) { a[0] = flag[0] = 1;
            mfc_put(a, data, 16, 0, 0, 0); PUT(flag, signal, 16, 0, 0, 0); await(0); }
        if (me == 2) { while (!flag[0]) {}
            assert(a[0] == 1); }";
    let unfenced = cell(3, body).define("PUT", "mfc_put").check();
    let kinds = unfenced.counterexample().map(|it| it.findings[0].kind);
    assert!(
        matches!(
            kinds,
            Some(ProgramFailed | underpass::trace::FindingKind::Race)
        ),
        "{unfenced:?}"
    );
    cell(3, body).define("PUT", "mfc_putf").safe();
}

#[test]
fn mailboxes_and_independent_transfers_have_one_schedule() {
    let body = "uint64_t ea = there(0);
        if (me) for (int i = 0; i < 6; i++) {
            mfc_get(b + 128 * i, ea + 128 * i, 128, i % 2, 0, 0); await(1 - i % 2);
            spu_write_out_mbox(i);
        } else for (int i = 0; i < 6; i++) for (int spe = 1; spe < n; spe++) {
            unsigned word; while (spe_out_mbox_read(spe, &word, 1) == 0) {}
        }
        if (me) await(1);";
    let checked = cell(3, body).safe();
    assert!(checked.schedules <= 2, "{}", checked.schedules);
}
