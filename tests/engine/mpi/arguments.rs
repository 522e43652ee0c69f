//! A bad argument is a finding at the call's line, or a code if the program asks for that.

use underpass::trace::FindingKind::{BadArgument, ProgramFailed};

use super::{program, ranks};
use crate::support::{assert_says, kinds};

const SET_UP: &str = "MPI_Datatype t, fresh; MPI_Comm c, gone, grid; MPI_Group g; MPI_Op op; double d[2];
    MPI_Type_vector(2, 1, 8, MPI_INT, &t); MPI_Type_commit(&t); MPI_Type_contiguous(2, MPI_INT, &fresh);
    MPI_Comm_dup(WORLD, &c); gone = c; MPI_Comm_free(&c); MPI_Comm_group(WORLD, &g);
    int *freed = malloc(8); free(freed); r = 7;";

/// A call, its error class, and words of its finding.
const MISTAKES: &[(&str, &str, &str)] = &[
    (
        "MPI_Send(a, 1, MPI_INT, n, 0, WORLD)",
        "RANK",
        "`dest` is 2, but the ranks are 0 to 1",
    ),
    (
        "MPI_Recv(a, 1, MPI_INT, -1, 0, WORLD, &s)",
        "RANK",
        "`source` is -1",
    ),
    (
        "MPI_Send(a, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD)",
        "RANK",
        "only a receive",
    ),
    (
        "MPI_Send(a, 1, MPI_INT, 0, MPI_ANY_TAG, WORLD)",
        "TAG",
        "only a receive",
    ),
    (
        "MPI_Probe(0, -2, WORLD, &s)",
        "TAG",
        "`tag` must not be negative",
    ),
    (
        "MPI_Isend(a, -3, MPI_INT, 0, 0, WORLD, &r)",
        "COUNT",
        "`count` must not be negative, but is -3",
    ),
    (
        "MPI_Send(a, 9, MPI_INT, 0, 0, WORLD)",
        "BUFFER",
        "it has 32 bytes, but 9 × `MPI_INT` needs 36",
    ),
    (
        "MPI_Recv(&x, 1, MPI_DOUBLE, 0, 0, WORLD, &s)",
        "BUFFER",
        "`buf` is too small (`x`)",
    ),
    ("MPI_Send(a, 1, t, 0, 0, WORLD)", "BUFFER", "needs 36"),
    (
        "MPI_Send(a, 2147483647, MPI_DOUBLE, 0, 0, WORLD)",
        "COUNT",
        "larger than any memory",
    ),
    (
        "MPI_Send(NULL, 1, MPI_INT, 0, 0, WORLD)",
        "BUFFER",
        "`buf` is NULL",
    ),
    ("MPI_Send(freed, 1, MPI_INT, 0, 0, WORLD)", "BUFFER", "free"),
    (
        "MPI_Recv(\"text\", 4, MPI_CHAR, 0, 0, WORLD, &s)",
        "BUFFER",
        "`buf` cannot be used",
    ),
    (
        "MPI_Send(a, 1, fresh, 0, 0, WORLD)",
        "TYPE",
        "`MPI_Type_commit`",
    ),
    (
        "MPI_Send(a, MPI_INT, 1, 0, 0, WORLD)",
        "TYPE",
        "must be a datatype, but is the number 1",
    ),
    (
        "MPI_Allreduce(a, b, 1, MPI_SUM, MPI_INT, WORLD)",
        "TYPE",
        "but is an operation",
    ),
    (
        "MPI_Barrier(MPI_COMM_NULL)",
        "COMM",
        "`comm` is `MPI_COMM_NULL`",
    ),
    ("MPI_Barrier(gone)", "COMM", "no longer exists"),
    ("MPI_Comm_free(&(MPI_Comm){WORLD})", "COMM", "predefined"),
    ("MPI_Comm_rank(WORLD, NULL)", "ARG", "`rank` is NULL"),
    ("MPI_Wait(&r, &s)", "REQUEST", "Has it been set?"),
    (
        "MPI_Waitall(5, rs, IGNORE)",
        "ARG",
        "`requests` cannot be used",
    ),
    (
        "MPI_Waitall(2, (MPI_Request[]){MPI_REQUEST_NULL, MPI_REQUEST_NULL}, &s)",
        "ARG",
        "`statuses` cannot be used",
    ),
    (
        "MPI_Bsend(a, 1, MPI_INT, 0, 0, WORLD)",
        "BUFFER",
        "no buffer is attached",
    ),
    ("MPI_Bcast(a, 1, MPI_INT, 2, WORLD)", "ROOT", "`root` is 2"),
    (
        "MPI_Allgather(a, 5, MPI_INT, b, 5, MPI_INT, WORLD)",
        "BUFFER",
        "`recvbuf` is too small",
    ),
    (
        "MPI_Allgatherv(a, 1, MPI_INT, b, (int[]){1, 1}, (int[]){0, 8}, MPI_INT, WORLD)",
        "BUFFER",
        "from byte 32 on",
    ),
    (
        "MPI_Reduce(MPI_IN_PLACE, b, 1, MPI_INT, MPI_SUM, 1 - me, WORLD)",
        "BUFFER",
        "`MPI_IN_PLACE`",
    ),
    (
        "MPI_Allreduce(MPI_IN_PLACE, d, 1, MPI_DOUBLE, MPI_BAND, WORLD)",
        "OP",
        "not defined for `MPI_DOUBLE`",
    ),
    (
        "MPI_Allreduce(a, b, 1, MPI_INT, MPI_MAXLOC, WORLD)",
        "OP",
        "a value and an index",
    ),
    ("MPI_Comm_split(WORLD, -1, 0, &c)", "ARG", "`color`"),
    ("MPI_Group_incl(g, 2, a, &g)", "RANK", "names rank 0 twice"),
    (
        "MPI_Cart_create(WORLD, 2, (int[]){2, 2}, a, 0, &grid)",
        "DIMS",
        "a grid of 4 ranks",
    ),
    (
        "MPI_Cart_shift(WORLD, 0, 1, &x, &y)",
        "TOPOLOGY",
        "has no grid",
    ),
    (
        "MPI_Dims_create(7, 2, (int[]){2, 0})",
        "DIMS",
        "cannot be filled in",
    ),
    (
        "MPI_Type_vector(2000000000, 1, 2, MPI_CHAR, &t)",
        "COUNT",
        "limit",
    ),
    (
        "MPI_Type_create_subarray(1, (int[]){4}, (int[]){3}, (int[]){2}, MPI_ORDER_C, MPI_INT, &t)",
        "ARG",
        "dimension 0",
    ),
];

#[test]
fn each_is_a_finding_at_its_line() {
    for (call, _, words) in MISTAKES {
        assert_says(
            &ranks(2, &format!("{SET_UP}\n{call};")).finds(BadArgument, call),
            words,
        );
    }
}

#[test]
fn each_is_a_code_when_errors_return() {
    let checks: Vec<_> = MISTAKES
        .iter()
        .map(|(call, class, _)| format!("assert({call} == MPI_ERR_{class});"))
        .collect();
    ranks(
        2,
        &format!(
            "{SET_UP} MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);\n{}",
            checks.join("\n")
        ),
    )
    .clean();
}

#[test]
fn a_handler_is_inherited_and_gets_the_communicator_and_code() {
    let handler = r#"MPI_Comm copy;
        void note(MPI_Comm *comm, int *code, ...) {
            char text[MPI_MAX_ERROR_STRING]; int len;
            MPI_Error_string(*code, text, &len);
            printf("%s %d %d\n", text, len, *comm == copy);
        }"#;
    let body =
        "MPI_Errhandler h; MPI_Comm_create_errhandler(note, &h); MPI_Comm_set_errhandler(WORLD, h);
        MPI_Errhandler_free(&h); MPI_Comm_dup(WORLD, &copy);
        assert(MPI_Send(a, 1, MPI_INT, 5, 0, copy) == MPI_ERR_RANK);";
    assert_eq!(
        program(handler, body, 1).clean().stdout(),
        "Invalid rank 12 1\n"
    );
}

#[test]
fn calls_after_finalize_and_abort_end_the_run() {
    let late = ranks(2, "MPI_Finalize();\nMPI_Barrier(WORLD);").finds(BadArgument, "MPI_Barrier");
    assert_says(&late, "after `MPI_Finalize`");
    let abort = ranks(2, "if (me) MPI_Abort(WORLD, 3);").finds(ProgramFailed, "MPI_Abort");
    assert_says(&abort, "the code 3");
}

#[test]
fn a_failing_rank_ends_the_job_after_the_reason_is_printed() {
    for end in ["exit(1)", "MPI_Abort(WORLD, 1)"] {
        let body = format!(
            "if (me == 2) MPI_Barrier(WORLD);\nif (me == 0) {{ while (x < 100) x++; puts(\"usage\"); }}\n{end};"
        );
        let run = ranks(3, &body).run();
        assert_eq!(
            (kinds(&run), run.stdout()),
            (vec![ProgramFailed; 2], "usage\n".to_owned())
        );
    }
}

#[test]
fn overlapping_buffers_are_reported_and_the_run_goes_on() {
    let lab = ranks(
        2,
        "x = 1; MPI_Allreduce(&x, &x, 1, MPI_INT, MPI_SUM, WORLD);\nif (!me) printf(\"%d\", x);",
    );
    assert_says(&lab.finds(BadArgument, "Allreduce"), "`MPI_IN_PLACE`");
    assert_eq!(lab.run().stdout(), "2");
}

#[test]
fn a_local_reduction_needs_two_buffers() {
    ranks(1, "MPI_Reduce_local(&x, &x, 1, MPI_INT, MPI_SUM);")
        .finds(BadArgument, "MPI_Reduce_local");
}

#[test]
fn a_stride_that_leads_away_is_refused_however_long() {
    let body = "MPI_Group g, h; MPI_Comm_group(WORLD, &g);
        MPI_Group_range_incl(g, 1, (int[][3]){{1, 0, 2}}, &h);";
    let finding = ranks(2, body).finds(BadArgument, "MPI_Group_range_incl");
    assert_says(&finding, "does not lead from 1 to 0");
}

#[test]
fn a_long_name_is_cut_between_characters() {
    let body = r#"char name[200] = "", back[MPI_MAX_OBJECT_NAME];
        for (int i = 0; i < 70; i++) strcat(name, "é");
        MPI_Comm_set_name(WORLD, name); MPI_Comm_get_name(WORLD, back, &x); printf("%d", x);"#;
    assert_eq!(ranks(1, body).clean().stdout(), "126");
}
