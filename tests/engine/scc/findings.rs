//! Mistakes in calls, each found at its line.

use underpass::trace::FindingKind::{BadArgument, BufferInUse, Leak, MemoryError, ProgramFailed};

use super::program;
use crate::support::{Lab, assert_says};

#[test]
fn a_bad_buffer_is_a_memory_error() {
    for mistake in [
        "char small[8]; RCCE_send(small, 32, 1 - me);",
        "RCCE_recv(NULL, 32, 1 - me);",
        "RCCE_send(out, -1, 1 - me);",
        "char *p = malloc(32); free(p); iRCCE_isend(p, 32, 1 - me, &s1);",
        "iRCCE_irecv(\"constant\", 8, 1 - me, &r1);",
        "int small; iRCCE_isend(out, 32, 1 - me, (void *)&small);",
        "iRCCE_wait_all(NULL);",
        "RCCE_barrier(NULL);",
    ] {
        program(mistake).finds(MemoryError, mistake);
    }
}

#[test]
fn a_buffer_is_the_librarys_until_its_request_finishes() {
    let lab = program(
        "iRCCE_irecv(in, 9000, 1 - me, &r1);
        iRCCE_isend(out, 9000, 1 - me, &s1);
        EARLY;
        iRCCE_isend_wait(&s1), iRCCE_irecv_wait(&r1);
        out[0] = in[0];",
    );
    for mistake in [
        "out[8999] = 0",
        "putchar(in[63])",
        "memset(out, 0, 1)",
        "iRCCE_isend(out, 32, 1 - me, &s1)",
        "iRCCE_irecv(out, 32, 1 - me, &r2), iRCCE_irecv_cancel(&r2, NULL)",
    ] {
        let lab = lab.clone().define("EARLY", mistake);
        lab.finds(BufferInUse, "EARLY");
    }
    let harmless = "out[9000] = in[9000] = out[0] + s1.finished";
    lab.define("EARLY", harmless).always_prints("");
}

#[test]
fn a_request_that_is_left_pending_leaks() {
    for mistake in [
        "iRCCE_isend(out, 32, 1 - me, &s1);",
        "iRCCE_irecv(in, 32, 1 - me, &r1);",
    ] {
        assert_says(&program(mistake).finds(Leak, mistake), "32 B");
    }
}

#[test]
fn an_error_code_is_a_finding_only_when_ignored() {
    for (call, code) in [
        ("RCCE_send(out, 32, 2)", "ID"),
        ("iRCCE_recv(in, 32, -1)", "ID"),
        ("RCCE_bcast(out, 32, 2, RCCE_COMM_WORLD)", "ID"),
        ("RCCE_acquire_lock(48)", "ID"),
        ("RCCE_barrier(&(RCCE_COMM){0})", "COMM_UNDEFINED"),
        ("RCCE_debug_set(0)", "DEBUG_FLAG"),
        (
            "RCCE_allreduce(out, in, 1, RCCE_SUM, RCCE_INT, RCCE_COMM_WORLD)",
            "ILLEGAL_TYPE",
        ),
    ] {
        program(&format!("{call};")).finds(BadArgument, call);
        program(&format!("assert({call} == RCCE_ERROR_{code});")).clean();
    }
}

#[test]
fn errors_have_texts_and_can_be_noted() {
    let recording = program(
        "int length;
        if (me == 0) {
            RCCE_debug_set(RCCE_DEBUG_COMM);
            RCCE_error_string(RCCE_send(out, 1, 9), in, &length);
            RCCE_debug_unset(RCCE_DEBUG_ALL);
            assert(RCCE_send(out, 1, 9) && length == strlen(in));
            puts(in);
        }",
    )
    .clean();
    assert_eq!(recording.stdout(), "no core has that rank\n");
    let notes = recording.output.iter().filter(|printed| printed.to_stderr);
    assert_eq!(notes.count(), 1);
}

#[test]
fn the_library_must_be_started() {
    let lab = Lab::new("#include <RCCE.h>\nint main(void) {\nRCCE_send(\"a\", 1, 1);\n}");
    assert_says(&lab.finds(BadArgument, "RCCE_send"), "before `RCCE_init`");
}

#[test]
fn a_program_can_fail_by_itself() {
    for mistake in [
        "assert(me == 0);",
        "abort();",
        "exit(3);",
        "in[0] = 1 / me;",
    ] {
        program(mistake).finds(ProgramFailed, mistake);
    }
}
