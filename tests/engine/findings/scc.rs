use underpass::trace::FindingKind::*;

use super::{Twins, assert_twins};
use crate::scc::program;
use crate::support::Lab;

#[rustfmt::skip]
const MESSAGES: &[Twins] = &[
    (Deadlock, "cycle: 0 -> 1 -> 2 -> 0", "if (!WRONG && !me) RCCE_recv(in, 32, 2);
        RCCE_send(out, 32, (me + 1) % 3); // here
        if (WRONG || me) RCCE_recv(in, 32, (me + 2) % 3);"),
    // The send to core 2 is stuck behind the one to core 1.
    (Deadlock, "cycle: 0 -> 1 -> 2 -> 0", "if (me == 0) {
          iRCCE_isend(out, 32, WRONG ? 1 : 2, &s1); iRCCE_isend(out, 32, WRONG ? 2 : 1, &s2);
          iRCCE_isend_wait(NULL); // here
        }
        if (me == 1) { RCCE_recv(in, 32, 2); RCCE_recv(in, 32, 0); }
        if (me == 2) { RCCE_recv(in, 32, 0); RCCE_send(in, 32, 1); }"),
    (Race, "wrong bytes", "if (me == 0) {
          iRCCE_isend(out, 32, 1, &s1); // there
          if (!WRONG) iRCCE_isend_wait(&s1);
          RCCE_send(in, 32, 2); // here
          iRCCE_isend_wait(&s1);
        } else { if (me == 1) usleep(100); RCCE_recv(in, 32, 0); }"),
    (Race, "wrong bytes", "if (me == 0) iRCCE_isend(out, 32, 2, &s1);
        if (me == 0 && !WRONG) iRCCE_isend_wait(&s1);
        if (me == 2) { usleep(100); RCCE_recv(in, 32, 0); }
        RCCE_bcast(in, 32, 0, RCCE_COMM_WORLD); // here
        if (me == 0) iRCCE_isend_wait(&s1);"),
    (Deadlock, "reach the barrier", "if (me == 0) iRCCE_isend(out, 20000, 1, &s1);
        if (me == 0 && !WRONG) iRCCE_isend_wait(&s1);
        if (me == 1) RCCE_recv(in, 20000, 0); // here
        BARRIER;"),
    (BufferInUse, "`out`", "if (me == 1) RCCE_recv(in, 20000, 0);
        if (me == 0) { iRCCE_isend(out, 20000, 1, &s1); if (!WRONG) iRCCE_isend_wait(&s1);
          out[19999] = 0; // here
          iRCCE_isend_wait(&s1); }"),
    (Deadlock, "iRCCE_send", "if (me == 0) iRCCE_send(out, WRONG ? 8128 : 8127, 1); // here
        if (me == 1) RCCE_recv(in, WRONG ? 8128 : 8127, 0);"),
    (Deadlock, "list", "iRCCE_WAIT_LIST list; iRCCE_init_wait_list(&list);
        iRCCE_isend(out, 20000, (me + 1) % 3, &s1); iRCCE_irecv(in, 20000, (me + 2) % 3, &r1);
        iRCCE_add_to_wait_list(&list, &s1, WRONG ? NULL : &r1);
        iRCCE_wait_all(&list); // here"),
    (Deadlock, "head of its queue", "if (me == 0) { iRCCE_isend(out, 32, 1, &s1); iRCCE_isend(out, 32, 2, &s2);
          while (iRCCE_isend_test(WRONG ? &s2 : NULL, NULL)) {} // here
        } else RCCE_recv(in, 32, 0);"),
    (Deadlock, "can still finish", "iRCCE_irecv(in, 32, (me + 1) % 3, &r1); iRCCE_irecv_cancel(&r1, NULL);
        if (WRONG) iRCCE_irecv_wait(&r1); // here"),
    (Truncation, "same size", "if (me == 0) RCCE_send(out, 64, 1); // there
        if (me == 1) RCCE_recv(in, WRONG ? 32 : 64, 0); // here"),
    (Mismatch, "stale bytes", "if (me == 0) RCCE_send(out, WRONG ? 32 : 64, 1); // there
        if (me == 1) RCCE_recv(in, 64, 0); // here"),
    (Deadlock, "core 1, which has come to its end", "if (me == 0) RCCE_send(out, WRONG ? 33 : 64, 1); // here
        if (me == 1) RCCE_recv(in, 64, 0);"),
    (Mismatch, "its operation",
        "RCCE_reduce(out, in, 1, RCCE_INT, WRONG && me ? RCCE_MAX : RCCE_SUM, 0, RCCE_COMM_WORLD); // here"),
    (Deadlock, "inside an `if`", "if (!WRONG || me != 2) BARRIER; // here"),
    (BadArgument, "ignores", "if (me == 0) RCCE_send(out, 32, WRONG ? 3 : 1); // here
        if (me == 1 && !WRONG) RCCE_recv(in, 32, 0);"),
    (Leak, "RCCE_finalize", "if (me == 0) iRCCE_irecv(in, 32, 1, &r1); // here
        if (me == 0 && !WRONG) iRCCE_irecv_cancel(&r1, NULL);"),
    (Leak, "without calling `RCCE_finalize`", "if (WRONG && me) return 0; // here"),
    (BadArgument, "after `RCCE_finalize`", "if (WRONG) RCCE_finalize();
        BARRIER; // here"),
];

#[rustfmt::skip]
const RAW: &[Twins] = &[
    (Deadlock, "cached copy says 0 but the real value is 7", "if (me == 0) { usleep(100); *there = 7; }
        else while (!*line) if (!WRONG) RC_cache_invalidate(); // here"),
    (Race, "message buffer", "if (me == 0) {
          RCCE_put(line, (t_vcharp)data, 32, 1); // there
          RCCE_flag_write(&flag, RCCE_FLAG_SET, 1);
        } else { usleep(100); if (!WRONG) RCCE_wait_until(flag, RCCE_FLAG_SET);
          RCCE_get((t_vcharp)data, line, 32, 1); // here
        }"),
    (BadArgument, "ignores", "RCCE_put(line, (t_vcharp)data, WRONG ? 20 : 32, me); // here"),
    // The new flags take a line of the payload area.
    (Race, "wrong bytes", "RCCE_FLAG more[40]; iRCCE_SEND_REQUEST send; iRCCE_init();
        if (me == 0) iRCCE_isend(data, 32, 1, &send); // there
        if (!WRONG) me ? iRCCE_irecv(data, 32, 0, NULL) : iRCCE_isend_wait(&send);
        for (int i = 0; i < 40; i++) RCCE_flag_alloc(&more[i]); // here
        if (WRONG) me ? iRCCE_irecv(data, 32, 0, NULL) : iRCCE_isend_wait(&send);"),
    (Deadlock, "for core 1 to release lock 1", "int first = WRONG ? me : 0;
        RCCE_acquire_lock(first); usleep(100);
        RCCE_acquire_lock(!first); // here
        RCCE_release_lock(0); RCCE_release_lock(1);"),
];

#[test]
fn mistakes_with_messages() {
    assert_twins(|body| program(body).set("cores", 3), MESSAGES);
}

#[test]
fn mistakes_with_flags_and_locks() {
    let gory = |body: &str| {
        Lab::new(&format!(
            "#define GORY\n#include <iRCCE.h>\n#include <unistd.h>\nchar data[32];
            int main(int argc, char **argv) {{ RCCE_init(&argc, &argv); int me = RCCE_ue();
            RCCE_FLAG flag; RCCE_flag_alloc(&flag); t_vcharp line = RCCE_malloc(32);
            t_vcharp there = RCCE_comm_buffer[!me] + (line - RCCE_comm_buffer[me]);
            {body} return RCCE_finalize(); }}"
        ))
    };
    assert_twins(gory, RAW);
}
