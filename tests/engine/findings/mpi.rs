use underpass::trace::FindingKind::*;

use super::{Twins, assert_twins};
use crate::mpi::ranks;

#[rustfmt::skip]
const MISTAKES: &[Twins] = &[
    (Deadlock, "Everyone in the cycle is sending", "static int own[20000], all[3][20000];
        for (int to = 0; to < n; to++) if (to != me) {
          if (WRONG) MPI_Send(own, 20000, MPI_INT, to, 0, WORLD); // here
          else MPI_Isend(own, 20000, MPI_INT, to, 0, WORLD, &rs[x++]); }
        for (int from = 0; from < n; from++) if (from != me) MPI_Recv(all[from], 20000, MPI_INT, from, 0, WORLD, &s);
        MPI_Waitall(x, rs, MPI_STATUSES_IGNORE);"),
    (Deadlock, "cycle: 0 -> 1 -> 2 -> 0", "static int own[20000], next[20000];
        if (!WRONG) MPI_Sendrecv(own, 20000, MPI_INT, (me + 1) % n, 0, next, 20000, MPI_INT, (me + 2) % n, 0, WORLD, &s);
        if (WRONG) MPI_Send(own, 20000, MPI_INT, (me + 1) % n, 0, WORLD); // here
        if (WRONG) MPI_Recv(next, 20000, MPI_INT, (me + 2) % n, 0, WORLD, &s);"),
    (BufferInUse, "Rank 0 changes", "for (int to = 1; !me && to < n; to++) {
          a[WRONG ? 0 : to] = to; // here
          MPI_Isend(&a[WRONG ? 0 : to], 1, MPI_INT, to, 0, WORLD, &rs[to - 1]); } // there
        if (me) MPI_Recv(&x, 1, MPI_INT, 0, 0, WORLD, &s); else MPI_Waitall(2, rs, MPI_STATUSES_IGNORE);"),
    (Leak, "never", "MPI_Isend(&x, 1, MPI_INT, (me + 1) % n, 0, WORLD, &r); // here
        MPI_Recv(&y, 1, MPI_INT, (me + 2) % n, 0, WORLD, &s);
        if (!WRONG) MPI_Wait(&r, &s);"),
    (Mismatch, "takes no part in the `MPI_Scatter`",
        "if (!WRONG || !me) MPI_Scatter(a, 1, MPI_INT, &x, 1, MPI_INT, 0, WORLD); // here"),
    (Deadlock, "ranks 1, 2, which have come to their end",
        "if (!WRONG || !me) MPI_Gather(&x, 1, MPI_INT, a, 1, MPI_INT, 0, WORLD); // here"),
    (Race, "ready send", "if (me == 1) MPI_Irecv(&x, 1, MPI_INT, 0, 0, WORLD, &r); // there
        if (!WRONG) MPI_Barrier(WORLD);
        if (me == 0) MPI_Rsend(&x, 1, MPI_INT, 1, 0, WORLD); // here
        if (me == 1) MPI_Wait(&r, &s);"),
    (Race, "ready send", "MPI_Recv_init(&x, 1, MPI_INT, (me + 2) % n, 0, WORLD, &rs[0]);
        MPI_Rsend_init(&y, 1, MPI_INT, (me + 1) % n, 0, WORLD, &rs[1]);
        for (int round = 0; round < 2; round++) {
          MPI_Start(&rs[0]); if (!WRONG || !round) MPI_Barrier(WORLD);
          MPI_Start(&rs[1]); // here
          MPI_Waitall(2, rs, MPI_STATUSES_IGNORE); }
        MPI_Request_free(&rs[0]); MPI_Request_free(&rs[1]);"),
    (Leak, "without calling `MPI_Finalize`", "if (WRONG && me) return 0; // here"),
    (BadArgument, "after `MPI_Finalize`", "if (WRONG) MPI_Finalize();
        MPI_Barrier(WORLD); // here"),
];

#[test]
fn mistakes() {
    assert_twins(|body| ranks(3, body), MISTAKES);
}

#[test]
fn a_large_send_that_waits_for_its_sender_is_slow_but_no_mistake() {
    let lab = ranks(
        2,
        "static char big[1 << 20]; volatile double work = 0;
        if (me) MPI_Recv(big, sizeof big, MPI_CHAR, 0, 0, WORLD, &s);
        else { MPI_Isend(big, sizeof big, MPI_CHAR, 1, 0, WORLD, &r);
          for (int i = 0; i < 200000; i++) work += i;
          MPI_Wait(&r, &s); }",
    );
    let time = |progress| lab.clone().set("progress", progress).clean().time.nanos();
    assert!(time("in-call") > time("background") * 5 / 4);
}
