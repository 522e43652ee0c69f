//! Each kind of mistake gets its finding.

use underpass::trace::FindingKind::*;

use super::{FIRST_LINE, cell, finding};
use crate::support::Lab;

fn on_spe(body: &str) -> Lab {
    cell(2, &format!("uint64_t ea = there(0); if (me) {{ {body} }}"))
}

#[test]
fn an_illegal_command_names_its_rule() {
    for (command, rule) in [
        ("mfc_get(b, ea, 16400, 0, 0, 0)", "at most 16,384"),
        (
            "mfc_get(b, ea, 24, 0, 0, 0)",
            "multiple of 16 bytes, not 24",
        ),
        ("mfc_put(b, ea, 3, 0, 0, 0)", "1, 2, 4, 8"),
        ("mfc_get(b + 8, ea + 8, 16, 0, 0, 0)", "16-byte alignment"),
        ("mfc_get(b + 2, ea + 2, 4, 0, 0, 0)", "4-byte alignment"),
        ("mfc_get(b + 4, ea + 8, 4, 0, 0, 0)", "low four bits"),
        ("mfc_get(b, ea, 16, 32, 0, 0)", "0 to 31, not 32"),
        ("mfc_get(b, (uintptr_t)a, 16, 0, 0, 0)", "IMOC_ea"),
        (
            "mfc_get(b, IMOC_ea(a) + (5 << 20), 16, 0, 0, 0)",
            "no memory lies",
        ),
        ("mfc_get(b, -16, 32, 0, 0, 0)", "no memory lies"),
        (
            "IMOC_get(b, IMOC_queue_ea(1, 0) + 262100, 100)",
            "run past the end",
        ),
        ("mfc_getl(b, ea, a, 12, 0, 0, 0)", "1 to 2,048"),
        ("mfc_getl(b, ea, a, 8 * 2049, 0, 0, 0)", "1 to 2,048"),
        ("mfc_getl(b, ea, a + 4, 8, 0, 0, 0)", "8-byte alignment"),
        (
            "mfc_list_element_t list[2] = {{.size = 16, .eal = ea}, {.size = 20, .eal = ea}}; mfc_getl(b, ea, list, 16, 0, 0, 0)",
            "element 1",
        ),
    ] {
        let fault = finding(&on_spe(&format!("{command};")), DmaFault, rule);
        assert_eq!((fault.core.0, fault.site.line), (1, FIRST_LINE));
    }
    finding(
        &cell(2, "if (!me) spe_mfcio_get(1, 0, a, 16, 16, 0, 0);"),
        DmaFault,
        "0 to 15",
    );
    finding(
        &cell(2, "if (!me) mfc_get(b, IMOC_ea(a), 16, 0, 0, 0);"),
        DmaFault,
        "only on an SPE",
    );
    finding(
        &on_spe("mfc_get(b + 39984, ea, 32, 0, 0, 0);"),
        MemoryError,
        "`b`",
    );
}

#[test]
fn memory_under_a_command_is_in_use_until_its_tag_wait() {
    let write = finding(
        &on_spe("mfc_get(b, ea, 64, 5, 0, 0);\nb[63] = 1;\nawait(5);"),
        BufferInUse,
        "`b`",
    );
    assert_eq!(write.site.line, FIRST_LINE + 1);
    finding(
        &on_spe("mfc_put(b, ea, 64, 5, 0, 0); b[0] = 1; await(5);"),
        BufferInUse,
        "changes",
    );
    let tag_as_mask =
        "mfc_get(b, ea, 64, 5, 0, 0); mfc_write_tag_mask(5); mfc_read_tag_status_all(); n = b[0];";
    finding(&on_spe(tag_as_mask), BufferInUse, "reads");
    on_spe("mfc_put(b, ea, 64, 5, 0, 0); b[64] = b[0]; await(5); b[0] = 1;").always_prints("");
    on_spe("mfc_get(b, ea, 64, 5, 0, 0); mfc_barrier(6); await(6); b[0] = 1;").always_prints("");
}

#[test]
fn transfers_race_unless_something_orders_them() {
    let relay = |put| {
        on_spe(&format!(
            "mfc_get(b, ea, 64, 1, 0, 0); {put}(b, ea + 64, 64, 1, 0, 0); await(1);"
        ))
    };
    finding(&relay("mfc_put"), Race, "fence");
    relay("mfc_putf").always_prints("");

    let two_writers = |before: &str, after: &str| {
        let body = format!(
            "uint64_t ea = there(0); if (me == 2) {{ {before} }} if (me) {{ mfc_put(b, ea, 256, 0, 0, 0); await(0); }} if (me == 1) {{ {after} }}"
        );
        cell(3, &body)
    };
    finding(&two_writers("", ""), Race, "main memory");
    let by_message = [
        "MOC_Recv(a, 0, MOC_BYTE, 1, 0, WORLD, &status);",
        "MOC_Send(a, 0, MOC_BYTE, 2, 0, WORLD);",
    ];
    let by_flag = [
        "while (!a[0]) IMOC_get(a, ea + 512, 1);",
        "a[0] = 1; IMOC_put(a, ea + 512, 1);",
    ];
    for [before, after] in [by_message, by_flag] {
        two_writers(before, after).always_prints("");
    }
}

#[test]
fn outgrowing_a_local_store_says_what_filled_it() {
    let globals = finding(
        &cell(2, "static char huge[170000]; huge[me] = 1;"),
        MemoryError,
        "`huge`",
    );
    assert!(
        globals.message.contains("library takes") && globals.message.contains("code"),
        "{globals:?}"
    );
    assert_eq!((globals.core.0, globals.site.line), (1, FIRST_LINE));
    finding(
        &on_spe("char deep[200000 + me]; deep[0] = 1;"),
        MemoryError,
        "`deep`",
    );
    finding(
        &cell(2, "free(malloc(200000));"),
        MemoryError,
        "SPE 0's local store",
    );
    cell(2, "if (!me) free(malloc(20 << 20));").always_prints("");
}

#[test]
fn a_deadlock_names_what_each_rank_waits_for() {
    for (body, words) in [
        (
            "MOC_Ssend(a, 1, MOC_BYTE, 1 - me, 4, WORLD);",
            "rank 1 · SPE 0 to receive its message with tag 4",
        ),
        (
            "if (me) MOC_Recv(a, 1, MOC_BYTE, 0, 5, WORLD, &status); else MOC_Send(a, 1, MOC_BYTE, 1, 6, WORLD);",
            "is there has tag 6",
        ),
        (
            "if (!me) MOC_Barrier(WORLD);",
            "rank 1 · SPE 0 to call `MOC_Barrier`",
        ),
        (
            "for (int i = 0; me && i < 9; i++) MOC_Bsend(a, 1, MOC_BYTE, 0, 0, WORLD);",
            "a free slot",
        ),
        (
            "if (me) { spu_write_out_mbox(1); spu_write_out_mbox(2); }",
            "the PPE to read from SPE 0",
        ),
        (
            "int flag = !me; while (!flag) MOC_Iprobe(0, 3, WORLD, &flag, &status);",
            "a message with tag 3",
        ),
        ("while (me && !*(volatile char *)a) {}", "to change from 0"),
        ("if (me) mfc_read_tag_status();", "never asked"),
    ] {
        finding(&cell(2, body), Deadlock, words);
    }
}

#[test]
fn messages_that_do_not_suit_or_are_left_over_are_reported() {
    let pair = |send: &str, receive: &str| {
        cell(
            2,
            &format!("MOC_Request r; if (me) {{ {send}; }} else {{ {receive}; }}"),
        )
    };
    let send = "MOC_Send(a, 4, MOC_INT, 0, 0, WORLD)";
    let receive = "MOC_Recv(b, 4, MOC_INT, 1, 0, WORLD, &status)";
    let issend = "MOC_Issend(a, 4, MOC_INT, 0, 0, WORLD, &r)";
    finding(
        &pair(
            send,
            "assert(MOC_Recv(b, 3, MOC_INT, 1, 0, WORLD, &status) == MOC_ERR_TRUNCATE)",
        ),
        Truncation,
        "16 B",
    );
    finding(
        &pair(send, &receive.replace("INT", "FLOAT")),
        Mismatch,
        "MOC_FLOAT",
    );
    finding(
        &cell(2, "MOC_Bcast(a, 4 + me, MOC_BYTE, 0, WORLD);"),
        Mismatch,
        "MOC_Bcast",
    );
    finding(&pair(issend, receive), Leak, "MOC_Issend");
    finding(
        &pair(&send.replace("Send", "Bsend"), ""),
        Leak,
        "never received",
    );
    finding(
        &pair(
            &format!("{issend}; a[0] = 1; MOC_Wait(&r, &status)"),
            receive,
        ),
        BufferInUse,
        "a pending send",
    );
    finding(
        &pair("MOC_Send(a, 4, MOC_INT, 0, 256, WORLD)", ""),
        BadArgument,
        "0 to 255",
    );
    finding(
        &pair("MOC_Send(a, 10001, MOC_INT, 0, 0, WORLD)", ""),
        MemoryError,
        "MOC_Send",
    );
}

#[test]
fn a_rank_id_or_communicator_that_does_not_exist_is_named() {
    for (call, words) in [
        ("IMOC_queue_ea(7, 0)", "no core has that rank"),
        ("IMOC_status_ea(0, 200)", "out of range"),
        (
            "MOC_Comm copy; MOC_Comm_dup(1, &copy)",
            "no such communicator",
        ),
    ] {
        finding(&on_spe(&format!("{call};")), BadArgument, words);
    }
}
