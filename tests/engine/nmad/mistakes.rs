//! Each mistake is reported at its line.

use underpass::run::{RunError, run};
use underpass::trace::FindingKind::*;

use super::{MACHINES, lab, pair};
use crate::support::{Lab, assert_says};

#[test]
fn an_exchange_that_sends_first_hangs_only_when_large() {
    let exchange = lab(
        "static char b[100000];\nnm_sr_send(s, gate[1 - me], 5, b, LEN);\nnm_sr_recv(s, gate[1 - me], 5, b, LEN);",
    );
    for machine in MACHINES {
        let exchange = exchange.clone().set("machine", machine);
        exchange.clone().define("LEN", 1000).always_prints("");
        let finding = exchange
            .clone()
            .define("LEN", 100_000)
            .finds(Deadlock, "nm_sr_send");
        assert_says(&finding, "0 to receive 100,000 B with tag 5");
        exchange
            .define("LEN", 0)
            .set("eager_limit", 0)
            .finds(Deadlock, "nm_sr_send");
    }
}

#[test]
fn a_wait_or_poll_for_a_message_that_never_comes_is_a_deadlock() {
    for machine in MACHINES {
        for wait in ["nm_sr_rwait(s, r);", "while (nm_sr_rtest(s, r)) {}"] {
            let lab = pair("", &format!("nm_sr_irecv(s, gate[0], 3, b, 8, r);\n{wait}"))
                .set("machine", machine);
            assert_says(&lab.finds(Deadlock, wait), "with tag 3");
        }
    }
}

#[test]
fn a_message_longer_than_its_buffer_names_both_lines() {
    for len in [9, 100_000] {
        let lab = pair(
            &format!("nm_sr_send(s, gate[1], 1, b, {len});"),
            "nm_sr_recv(s, gate[0], 1, b, 8);",
        );
        let finding = lab.finds(Truncation, "nm_sr_recv");
        assert_eq!(finding.witnesses[0].site.line, lab.line_of("nm_sr_send"));
    }
}

#[test]
fn a_buffer_is_the_librarys_until_the_wait() {
    let (send, receive) = (
        "nm_sr_send(s, gate[1], 1, b, 8);",
        "nm_sr_recv(s, gate[0], 1, b, 8);",
    );
    pair(
        "nm_sr_isend(s, gate[1], 1, b, 8, r); usleep(50);\nb[7] = 1;\nnm_sr_swait(s, r);",
        receive,
    )
    .finds(BufferInUse, "b[7]");
    pair(
        send,
        "nm_sr_irecv(s, gate[0], 1, b, 8, r);\nputchar(b[0]);\nnm_sr_rwait(s, r);",
    )
    .finds(BufferInUse, "putchar");
}

#[test]
fn forgotten_requests_and_messages_are_leaks() {
    pair(
        "nm_sr_isend(s, gate[1], 1, b, 8, r);",
        "nm_sr_recv(s, gate[0], 1, b, 8);",
    )
    .finds(Leak, "nm_sr_isend");
    pair("", "nm_sr_irecv(s, gate[0], 1, b, 8, r);").finds(Leak, "nm_sr_irecv");
    for machine in MACHINES {
        pair("nm_sr_send(s, gate[1], 1, b, 8);", "")
            .set("machine", machine)
            .finds(Leak, "nm_sr_send");
    }
}

#[test]
fn bad_handles_and_buffers_are_found_at_the_call() {
    for (kind, call) in [
        (BadArgument, "nm_sr_send(s, NM_ANY_GATE, 1, b, 8);"),
        (BadArgument, "nm_sr_send(NULL, gate[1], 1, b, 8);"),
        (BadArgument, "nm_launcher_get_gate(2, gate);"),
        (BadArgument, "nm_sr_swait(s, r + 3);"),
        (BadArgument, "nm_sr_isend_iov(s, gate[1], 1, NULL, -1, r);"),
        (MemoryError, "nm_sr_send(s, gate[1], 1, b, sizeof b + 1);"),
        (MemoryError, "nm_sr_recv(s, gate[1], 1, NULL, 8);"),
    ] {
        pair(call, "").finds(kind, call);
    }
}

#[test]
fn a_flood_of_unexpected_messages_ends_at_its_limit() {
    let flood = pair(
        "for (;;) nm_sr_send(s, gate[1], 1, b, 1000);",
        "nm_sr_recv(s, gate[0], 2, b, 8);",
    )
    .set("unexpected_limit", 1);
    for machine in MACHINES {
        let finding = flood
            .clone()
            .set("machine", machine)
            .finds(MemoryError, "for (;;)");
        // Each takes its own bytes and some bookkeeping, not a whole 64 KiB buffer.
        assert_says(&finding, " holds 7");
        assert_says(&finding, "unexpected_limit");
    }
}

#[test]
fn raw_messages_beside_newmadeleine_are_refused_by_name() {
    let program = "#include <RCCE.h>\n#include <nm_launcher_interface.h>\nint main(int c, char **v) { nm_launcher_init(&c, v); RCCE_send(*v, 1, 1); }";
    let Err(RunError::Refused(reason)) = run(&Lab::new(program).job) else {
        panic!("it ran")
    };
    assert!(
        reason.contains("`RCCE_send` and `nm_launcher_init`"),
        "{reason}"
    );
}
