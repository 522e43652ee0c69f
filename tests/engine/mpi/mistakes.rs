//! Mistakes between ranks, each beside its correct twin.

use underpass::trace::FindingKind::*;

use super::ranks;
use crate::support::{assert_says, kinds};

#[test]
fn sending_first_works_until_the_arrays_grow() {
    let lab = ranks(
        3,
        "static int out[N], in[N];
        MPI_Send(out, N, MPI_INT, (me + 1) % n, 7, WORLD);
        MPI_Recv(in, N, MPI_INT, (me + n - 1) % n, 7, WORLD, &s);",
    );
    lab.clone().define("N", 100).clean();
    let finding = lab.clone().define("N", 20_000).finds(Deadlock, "MPI_Send");
    let lines: Vec<_> = finding
        .witnesses
        .iter()
        .map(|witness| witness.site.line)
        .collect();
    assert_eq!(lines, [lab.line_of("MPI_Send"); 3]);
    assert_says(
        &finding,
        "waits in `MPI_Send` for rank 0 to receive 20000 × `int` with tag 7",
    );
    lab.define("N", 1)
        .set("eager_limit", 0)
        .finds(Deadlock, "MPI_Send");
}

#[test]
fn a_deadlock_names_the_message_that_nearly_matched() {
    let lab = ranks(
        3,
        "MPI_Comm other; MPI_Comm_dup(WORLD, &other);
        if (me == 0) MPI_Send(a, 1, MPI_INT, 1, 5, WORLD);
        if (me == 1) MPI_Recv(a, 1, MPI_INT, WANTED, &s);",
    );
    for (wanted, words) in [
        ("0, 6, WORLD", "has tag 5"),
        ("2, 5, WORLD", "comes from rank 0"),
        ("0, 5, other", "another communicator"),
    ] {
        assert_says(
            &lab.clone()
                .define("WANTED", wanted)
                .finds(Deadlock, "MPI_Recv"),
            words,
        );
    }
    lab.define("WANTED", "0, 5, WORLD").clean();
}

#[test]
fn a_deadlock_speaks_of_the_communicators_ranks() {
    let lab = ranks(
        3,
        "MPI_Comm back; MPI_Comm_split(WORLD, 0, -me, &back);
        if (me == 1) MPI_Probe(0, MPI_ANY_TAG, back, &s);",
    );
    let finding = lab.finds(Deadlock, "MPI_Probe");
    assert_says(
        &finding,
        "for a message from rank 0 (world rank 2) with any tag",
    );
    assert_says(&finding, "waits in `MPI_Finalize` for the other ranks");
}

#[test]
fn endless_testing_is_a_deadlock() {
    let lab = ranks(
        2,
        "MPI_Irecv(a, 1, MPI_INT, 1 - me, 4, WORLD, &r);\nwhile (!x) MPI_Test(&r, &x, &s);",
    );
    assert_says(&lab.finds(Deadlock, "MPI_Test"), "from rank 1 with tag 4");
}

#[test]
fn a_buffer_is_lent_until_the_wait() {
    for (start, touch, is_fine) in [
        (
            "MPI_Isend(a, 4, MPI_INT, 0, 0, WORLD, &r); MPI_Recv(b, 4, MPI_INT, 0, 0, WORLD, &s);",
            "a[3] = 1;",
            "x = a[3]; a[4] = 1;",
        ),
        (
            "MPI_Irecv(a, 4, MPI_INT, 0, 0, WORLD, &r); MPI_Send(b, 4, MPI_INT, 0, 0, WORLD);",
            "x = a[0];",
            "x = a[4];",
        ),
        (
            "MPI_Iallreduce(a, b, 2, MPI_INT, MPI_SUM, WORLD, &r);",
            "MPI_Bcast(b, 1, MPI_INT, 0, WORLD);",
            "MPI_Bcast(a, 1, MPI_INT, 0, WORLD);",
        ),
    ] {
        ranks(1, &format!("{start}\n{touch}\nMPI_Wait(&r, &s);")).finds(BufferInUse, touch);
        ranks(
            1,
            &format!("{start}\n{is_fine}\nMPI_Wait(&r, &s);\n{touch}"),
        )
        .clean();
    }
}

#[test]
fn dropped_requests_and_unreceived_messages_are_leaks() {
    let dropped = ranks(
        2,
        "if (me == 0) MPI_Isend(a, 1, MPI_INT, 1, 3, WORLD, &r);\nelse MPI_Recv(a, 1, MPI_INT, 0, 3, WORLD, &s);",
    );
    assert_says(
        &dropped.finds(Leak, "MPI_Isend"),
        "the send to rank 1 with tag 3",
    );
    assert_eq!(kinds(&dropped.run()), [Leak]);
    ranks(2, "MPI_Irecv(a, 1, MPI_INT, 1 - me, 3, WORLD, &r);").finds(Leak, "MPI_Irecv");
    ranks(2, "if (me) MPI_Ibarrier(WORLD, &r);").finds(Leak, "MPI_Ibarrier");
    let unreceived = ranks(2, "if (me == 0) MPI_Send(a, 2, MPI_INT, 1, 3, WORLD);");
    assert_says(
        &unreceived.finds(Leak, "MPI_Send"),
        "Rank 1 never receives the 2 × `int` with tag 3",
    );
    assert_says(
        &ranks(2, "if (me) return 0;").finds(Leak, "return 0"),
        "without calling `MPI_Finalize`",
    );
}

#[test]
fn a_message_that_is_too_long_is_reported_at_its_receive() {
    let body = "static int out[N], in[N]; out[0] = 9; in[N - 1] = 5;
        if (me == 0) MPI_Send(out, N, MPI_INT, 1, 0, WORLD);
        else { MPI_Irecv(in, N - 1, MPI_INT, 0, 0, WORLD, &r);
        assert(MPI_Waitall(1, &r, &s) == MPI_ERR_IN_STATUS && s.MPI_ERROR == MPI_ERR_TRUNCATE && in[0] == 9 && in[N - 1] == 5); }";
    for (count, machine) in [
        (4, "cluster"),
        (20_000, "cluster"),
        (20_000, "scc"),
        (20_000, "cell"),
    ] {
        let lab = |body: &str| ranks(2, body).define("N", count).set("machine", machine);
        assert_says(
            &lab(body).finds(Truncation, "MPI_Irecv"),
            &format!("rank 0 sends {count} × `int`"),
        );
        lab(&format!(
            "MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN); {body}"
        ))
        .clean();
    }
}

#[test]
fn sender_and_receiver_must_agree_on_the_type() {
    let lab = ranks(
        2,
        "if (me == 0) MPI_Send(a, 2, MPI_INT, 1, 0, WORLD);\nelse MPI_Recv(a, 8, TYPE, 0, 0, WORLD, &s);",
    );
    lab.clone()
        .define("TYPE", "MPI_FLOAT")
        .finds(Mismatch, "MPI_Recv");
    lab.clone().define("TYPE", "MPI_INT32_T").clean();
    lab.define("TYPE", "MPI_PACKED").clean();
}

#[test]
fn ranks_must_agree_on_a_collective() {
    for (call, words) in [
        (
            "me ? MPI_Barrier(WORLD) : MPI_Bcast(a, 1, MPI_INT, 0, WORLD)",
            "calls `MPI_Bcast`",
        ),
        (
            "MPI_Allreduce(a, b, 1, MPI_INT, me ? MPI_MIN : MPI_MAX, WORLD)",
            "another operation",
        ),
        (
            "MPI_Bcast(a, 1 + me, MPI_INT, 0, WORLD)",
            "sends 1 × `int` where this rank expects 2 × `int`",
        ),
        (
            "MPI_Gather(a, 1, MPI_INT, b, n, MPI_INT, 0, WORLD)",
            "one rank's share",
        ),
        ("MPI_Bcast(a, 1, MPI_INT, me, WORLD)", "the same root"),
    ] {
        assert_says(&ranks(2, &format!("{call};")).finds(Mismatch, call), words);
    }
}

#[test]
fn ranks_that_stay_away_from_a_collective_are_named() {
    let scatter = ranks(
        3,
        "if (me == 0) MPI_Scatter(a, 1, MPI_INT, &x, 1, MPI_INT, 0, WORLD);",
    );
    let mut absent: Vec<_> = scatter
        .run()
        .findings
        .iter()
        .map(|finding| (finding.kind, finding.core.0))
        .collect();
    absent.sort_by_key(|&(_, core)| core);
    assert_eq!(absent, [(Mismatch, 1), (Mismatch, 2)]);
    let gather = ranks(
        3,
        "if (me == 0) MPI_Gather(&x, 1, MPI_INT, a, 1, MPI_INT, 0, WORLD);",
    );
    assert_says(
        &gather.finds(Deadlock, "MPI_Gather"),
        "for rank 1, rank 2 to take part in `MPI_Gather`",
    );
}
