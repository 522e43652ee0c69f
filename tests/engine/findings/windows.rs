use underpass::trace::FindingKind::*;

use super::{Twins, assert_correct, assert_twins};
use crate::mpi::ranks;
use crate::nodes::MACHINES;
use crate::support::Lab;

/// Each of three ranks exposes `a`.
fn window(body: &str) -> Lab {
    let start = "
        #define PUT(from, count, rank, at) MPI_Put(from, count, MPI_INT, rank, at, count, MPI_INT, w)
        #define GET(into, count, rank, at) MPI_Get(into, count, MPI_INT, rank, at, count, MPI_INT, w)
        #define FETCH(value, old, rank, at, op) MPI_Fetch_and_op(value, old, MPI_INT, rank, at, op, w), MPI_Win_flush(rank, w)
        #define FENCE MPI_Win_fence(0, w)
        #define DAWDLE for (int i = 0; i < 20000; i++) y += i & 1
        int one = 1, left = (me + n - 1) % n, right = (me + 1) % n;
        MPI_Win w; MPI_Win_create(a, sizeof a, sizeof *a, MPI_INFO_NULL, WORLD, &w);";
    ranks(3, &format!("{start}\n{body}\nMPI_Win_free(&w);"))
}

#[rustfmt::skip]
const MISTAKES: &[Twins] = &[
    // The owner comes first, and then last.
    (Race, "Rank 1 writes 32 B at `a", "if (me == 1) for (int i = 0; i < 8; i++) a[i] = i; // here
        if (!WRONG) MPI_Barrier(WORLD);
        if (me == 0) { DAWDLE; MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, w);
          GET(b, 8, 1, 0); // there
          MPI_Win_unlock(1, w); }"),
    (Race, "which rank 0 gets", "if (me == 1) { DAWDLE; a[0] = 5; } // here
        if (!WRONG) MPI_Barrier(WORLD);
        if (me == 0) { MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, w);
          GET(b, 1, 1, 0); // there
          MPI_Win_unlock(1, w); }"),
    (Race, "different epochs", "if (WRONG) FENCE;
        a[0] = me; // here
        if (!WRONG) FENCE;
        GET(&x, 1, right, 0); // there
        FENCE;"),
    // A barrier does not finish a put.
    (Race, "Rank 1 reads", "FENCE;
        if (me == 0) PUT(&one, 1, 1, 0); // there
        if (WRONG) MPI_Barrier(WORLD); else FENCE;
        if (me == 1) { DAWDLE; x = a[0]; } // here
        FENCE;"),
    (Race, "MPI_Accumulate", "FENCE;
        PUT(&one, 1, 0, WRONG ? 0 : me); // here
        FENCE;"),
    (Race, "MPI_Win_flush", "MPI_Win_lock_all(0, w);
        PUT(&one, 1, right, 0); // there
        if (WRONG) MPI_Win_flush_local_all(w); else MPI_Win_flush_all(w);
        GET(&x, 1, right, 0); // here
        MPI_Win_unlock_all(w);"),
    (Race, "exclusive", "MPI_Win_lock(WRONG ? MPI_LOCK_SHARED : MPI_LOCK_EXCLUSIVE, 0, 0, w);
        GET(&x, 1, 0, 0); MPI_Win_flush(0, w); x++;
        PUT(&x, 1, 0, 0); // here
        MPI_Win_unlock(0, w);"),
    (Race, "puts to", "MPI_Group all; MPI_Win_get_group(w, &all); MPI_Win_post(all, 0, w); MPI_Win_start(all, 0, w);
        PUT(&one, 1, right, 0); // there
        MPI_Win_complete(w); if (!WRONG) MPI_Win_wait(w);
        x = a[0]; // here
        if (WRONG) MPI_Win_wait(w);"),
    (BadArgument, "no access epoch", "if (!WRONG) FENCE;
        PUT(&one, 1, right, 0); // here
        FENCE;"),
    (Deadlock, "cycle: 0 -> 1 -> 0", "int first = WRONG ? me : 0;
        if (me < 2) MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1 + first, 0, w);
        if (WRONG) MPI_Barrier(WORLD);
        if (me < 2) MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 2 - first, 0, w); // here
        if (me < 2) { MPI_Win_unlock(1, w); MPI_Win_unlock(2, w); }"),
];

#[rustfmt::skip]
const CORRECT: &[&str] = &[
    // A halo exchange that works on the inside during the epoch.
    "for (int step = 0; step < 3; step++) {
       MPI_Win_fence(MPI_MODE_NOPRECEDE, w);
       PUT(&a[1], 1, left, 7); GET(&a[0], 1, left, 6);
       for (int i = 2; i < 6; i++) b[i] = a[i - 1] + a[i + 1] + 1;
       MPI_Win_fence(MPI_MODE_NOSUCCEED, w);
       b[1] = a[0] + a[2]; b[6] = a[5] + a[7]; memcpy(a, b, sizeof a);
     }",
    "MPI_Group all, from, to; MPI_Win_get_group(w, &all);
     MPI_Group_incl(all, 1, &left, &from); MPI_Group_incl(all, 1, &right, &to);
     for (int step = 0; step < 3; step++) {
       a[0] = -1; MPI_Win_post(from, 0, w); MPI_Win_start(to, 0, w); PUT(&step, 1, right, 0); MPI_Win_complete(w);
       for (x = 0; !x;) MPI_Win_test(w, &x);
       assert(a[0] == step);
     }",
    // The owner locks its own window.
    "for (int step = 0; step < 3; step++) {
       MPI_Win_lock(me ? MPI_LOCK_SHARED : MPI_LOCK_EXCLUSIVE, 0, 0, w);
       if (me) GET(b, 8, 0, 0); else for (int i = 0; i < 8; i++) a[i]++;
       MPI_Win_unlock(0, w); assert(b[0] == b[7]);
     }",
    // A spin lock of atomics guards data on another rank.
    "int zero = 0; MPI_Win_lock_all(0, w);
     for (int step = 0; step < 2; step++) {
       do { MPI_Compare_and_swap(&one, &zero, &x, MPI_INT, 0, 0, w); MPI_Win_flush(0, w); } while (x);
       GET(b, 4, 1, 4); MPI_Win_flush(1, w); b[0]++; PUT(b, 4, 1, 4); MPI_Win_flush(1, w);
       MPI_Accumulate(&zero, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_REPLACE, w); MPI_Win_flush(0, w);
     }
     MPI_Win_unlock_all(w); MPI_Barrier(WORLD); assert(me != 1 || a[4] == 6);",
    // Data and then a flag go round the ring. Its owner polls by load, or by atomic fetch.
    "MPI_Win_lock_all(0, w);
     if (me == 1) while (!a[0]) MPI_Win_sync(w);
     if (me == 2) while (!x) FETCH(NULL, &x, me, 0, MPI_NO_OP);
     memcpy(b, a + 4, 16); b[0]++;
     if (me < 2) { PUT(b, 4, right, 4); MPI_Win_flush(right, w); PUT(&one, 1, right, 0); }
     MPI_Win_unlock_all(w); assert(b[0] == me + 1);",
    // A ticket decides who writes where.
    "MPI_Win_lock_all(0, w); FETCH(&one, &x, 0, 0, MPI_SUM); PUT(&me, 1, 0, 1 + x); MPI_Win_unlock_all(w);
     MPI_Allreduce(&x, &y, 1, MPI_INT, MPI_SUM, WORLD); assert(me || a[1] + a[2] + a[3] == 3);",
    // A probe, and the end of a synchronous send, order as a receive does.
    "if (me == 0) { MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, w); PUT(b, 8, 1, 0); MPI_Win_unlock(1, w); MPI_Recv(&x, 1, MPI_INT, 1, 0, WORLD, &s); }
     if (me == 1) { MPI_Ssend(&x, 1, MPI_INT, 0, 0, WORLD); a[3]++; MPI_Send(a, 8, MPI_INT, 2, 0, WORLD); }
     if (me == 2) { MPI_Probe(1, 0, WORLD, &s); MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, w); GET(b, 8, 1, 0); MPI_Win_unlock(1, w); MPI_Recv(b, 8, MPI_INT, 1, 0, WORLD, &s); }",
];

#[test]
fn mistakes() {
    assert_twins(window, MISTAKES);
}

#[test]
fn correct_epochs_of_every_kind() {
    for machine in MACHINES {
        assert_correct(|body| window(body).set("machine", machine), CORRECT);
    }
    assert_correct(|body| window(body).set("eager_limit", 0), CORRECT);
}

#[test]
fn more_accesses_than_are_remembered_invent_no_race() {
    let body = "int *big; MPI_Win w; MPI_Win_allocate(4 * 2400, 4, MPI_INFO_NULL, WORLD, &big, &w);
        for (int round = 0; round < 2; round++) {
          for (int i = 0; i < 2400; i += 2) big[i] += big[i + 1];
          MPI_Win_fence(0, w);
          for (int i = 0; i < 600; i++) MPI_Put(&me, 1, MPI_INT, !me, 4 * i, 1, MPI_INT, w);
          MPI_Win_fence(0, w);
        }
        MPI_Win_free(&w);";
    assert_correct(|body| ranks(2, body), &[body]);
}
