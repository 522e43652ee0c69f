//! Windows: epochs, locks and bounds.

use underpass::trace::FindingKind::{BadArgument, BufferInUse, Deadlock, Leak, Race};

use super::ranks;
use crate::support::{Lab, assert_says};

/// Each rank exposes `a`.
fn with_window(count: usize, body: &str) -> Lab {
    ranks(
        count,
        &format!(
            "MPI_Win w; MPI_Win_create(a, sizeof a, sizeof *a, MPI_INFO_NULL, WORLD, &w);\n{body}"
        ),
    )
}

#[test]
fn an_exclusive_lock_admits_one_rank_at_a_time() {
    with_window(
        4,
        r#"for (int i = 0; i < 3; i++) {
            MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, w);
            MPI_Rget(&x, 1, MPI_INT, 1, 2, 1, MPI_INT, w, &r); MPI_Wait(&r, &s); x++;
            MPI_Put(&x, 1, MPI_INT, 1, 2, 1, MPI_INT, w); MPI_Win_unlock(1, w);
        }
        MPI_Win_free(&w); if (me == 1) printf("%d", a[2]);"#,
    )
    .always_prints("12");
}

#[test]
fn a_rank_may_poll_its_own_window() {
    with_window(2, r#"MPI_Win_lock_all(0, w); x = 5;
        if (me == 0) MPI_Get_accumulate(&x, 1, MPI_INT, &y, 1, MPI_INT, 1, 0, 1, MPI_INT, MPI_REPLACE, w), MPI_Win_flush_all(w);
        else { while (!a[0]) MPI_Win_sync(w); printf("%d", a[0]); }
        MPI_Win_unlock_all(w); MPI_Win_free(&w);"#).always_prints("5");
}

#[test]
fn accesses_are_checked_at_the_origin() {
    for (before, call, words) in [
        (
            "",
            "MPI_Put(b, 1, MPI_INT, 0, 0, 1, MPI_INT, w)",
            "no access epoch",
        ),
        (
            "MPI_Win_fence(MPI_MODE_NOSUCCEED, w);",
            "MPI_Get(b, 1, MPI_INT, 0, 0, 1, MPI_INT, w)",
            "no access epoch",
        ),
        (
            "MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, w);",
            "MPI_Get(b, 1, MPI_INT, 0, 0, 1, MPI_INT, w)",
            "for rank 0",
        ),
        (
            "MPI_Win_fence(0, w);",
            "MPI_Put(b, 2, MPI_INT, 0, 7, 2, MPI_INT, w)",
            "bytes 28 to 35 of rank 0's window, which has 32",
        ),
        (
            "MPI_Win_fence(0, w);",
            "MPI_Put(b, 2, MPI_INT, 0, 0, 3, MPI_INT, w)",
            "holds 2 × `int`",
        ),
        (
            "MPI_Win_fence(0, w); MPI_Get(b, 1, MPI_INT, 0, 0, 1, MPI_INT, w);",
            "MPI_Win_free(&w)",
            "has not been completed",
        ),
        ("", "MPI_Win_unlock(0, w)", "holds no lock"),
        ("", "MPI_Win_complete(w)", "no `MPI_Win_start`"),
    ] {
        assert_says(
            &with_window(2, &format!("{before}\n{call};")).finds(BadArgument, call),
            words,
        );
    }
}

#[test]
fn a_get_is_not_over_until_its_epoch_ends() {
    let get = "MPI_Win_fence(0, w);\nMPI_Get(&x, 1, MPI_INT, 0, 0, 1, MPI_INT, w);";
    with_window(2, &format!("{get}\ny = x + 1;\nMPI_Win_fence(0, w);"))
        .finds(BufferInUse, "y = x + 1");
    with_window(2, &format!("{get}\nMPI_Win_fence(0, w);\ny = x + 1;")).clean();
    with_window(2, get).finds(Leak, "MPI_Get");
}

#[test]
fn a_deadlock_says_which_call_is_missing() {
    let lab = with_window(
        2,
        "MPI_Group g; MPI_Win_get_group(w, &g);\nMPI_Win_start(g, 0, w);",
    );
    assert_says(
        &lab.finds(Deadlock, "MPI_Win_start"),
        "for rank 1 to call `MPI_Win_post`",
    );
}

#[test]
fn memory_stays_watched_until_its_last_window_is_freed() {
    for size in [8, 0] {
        let body = format!(
            "MPI_Win v; MPI_Win_create(a, {size}, 4, MPI_INFO_NULL, WORLD, &v); MPI_Win_free(&v);
             MPI_Win_fence(0, w);
             if (me == 0) MPI_Put(&x, 1, MPI_INT, 1, 0, 1, MPI_INT, w); else a[0] = 5;
             MPI_Win_fence(0, w);"
        );
        with_window(2, &body).finds(Race, "MPI_Put");
    }
}

#[test]
fn a_refused_lock_leaves_the_fence_epoch_open() {
    let body = "MPI_Win_set_errhandler(w, MPI_ERRORS_RETURN); MPI_Win_fence(0, w);
        MPI_Get(&x, 1, MPI_INT, 0, 0, 1, MPI_INT, w);
        assert(MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, w) != MPI_SUCCESS);
        assert(MPI_Get(&y, 1, MPI_INT, 0, 0, 1, MPI_INT, w) == MPI_SUCCESS);
        MPI_Win_fence(0, w);";
    with_window(1, body).clean();
}

#[test]
fn a_swap_needs_a_variable_of_its_own_for_the_result() {
    let swap = |result| {
        let call = format!("MPI_Compare_and_swap(&x, &y, {result}, MPI_INT, 0, 0, w);");
        with_window(
            1,
            &format!("MPI_Win_fence(0, w);\n{call}\nMPI_Win_fence(0, w);"),
        )
    };
    swap("&x").finds(BadArgument, "MPI_Compare_and_swap");
    swap("b").clean();
}
