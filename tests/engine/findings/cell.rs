use underpass::trace::FindingKind::*;

use super::{Twins, assert_correct, assert_twins};
use crate::cell::cell;
use crate::support::Lab;

/// `ea` is the PPE's `a`, and `word` a flag behind its data.
fn sharing(cores: usize, body: &str) -> Lab {
    cell(
        cores,
        &format!(
            "uint64_t ea = there(0); volatile int *word = (volatile int *)(a + 32768); {body}"
        ),
    )
}

#[rustfmt::skip]
const MISTAKES: &[Twins] = &[
    (DmaFault, "low four bits", "if (me) { mfc_get(b + (WRONG ? 8 : 4), ea + 4, 4, 0, 0, 0); await(0); } // here"),
    (DmaFault, "16-byte alignment", "char stack[80] __attribute__((aligned(16)));
        if (me) { mfc_get(stack + WRONG * 4, ea, 64, 0, 0, 0); await(0); } // here"),
    (DmaFault, "at most 16,384", "if (me) { mfc_get(b, ea, WRONG ? 16400 : 16384, 0, 0, 0); await(0); } // here"),
    (DmaFault, "not 20", "struct { int fields[WRONG ? 5 : 8]; } *job = (void *)b;
        if (me) { mfc_get(job, ea, sizeof *job, 0, 0, 0); await(0); } // here"),
    (DmaFault, "IMOC_ea", "if (me) { mfc_get(b, WRONG ? (uintptr_t)a : ea, 16, 0, 0, 0); await(0); } // here"),
    (BufferInUse, "changes", "if (me) { mfc_get(b, ea, 64, 5, 0, 0); if (!WRONG) await(5);
        b[0] = 1; // here
        await(5); }"),
    (BufferInUse, "changes", "if (me) { mfc_put(b, ea, 64, 5, 0, 0); if (!WRONG) await(5);
        memset(b, 1, 64); // here
        await(5); }"),
    (BufferInUse, "reads", "if (me) { mfc_get(b, ea, 64, 5, 0, 0);
        mfc_write_tag_mask(WRONG ? 5 : 1 << 5); mfc_read_tag_status_all();
        n = b[0]; } // here"),
    (MemoryError, "local store", "if (me) { char deep[(WRONG ? 200000 : 2000) + me]; deep[0] = 1; } // here"),
    (Deadlock, "to read from SPE 0", "unsigned mail;
        for (int i = 0; !me && !WRONG && i < 2;) i += spe_out_mbox_read(1, &mail, 1);
        if (me) { spu_write_out_mbox(1); spu_write_out_mbox(2); } // here"),
    // The flag overtakes its data.
    (Race, "main memory", "if (me) { *word = 1;
          mfc_put(b, ea, 16384, 0, 0, 0); // here
          if (WRONG) mfc_put(word, ea + 32768, 4, 0, 0, 0); else mfc_putf(word, ea + 32768, 4, 0, 0, 0);
          await(0);
        } else { while (!*word) {}
          n = a[16383]; } // there"),
    (Race, "Wait for a transfer's tag", "unsigned mail;
        if (me) { mfc_put(b, ea, 16384, 0, 0, 0); // here
          if (!WRONG) await(0);
          spu_write_out_mbox(1); await(0);
        } else { while (!spe_out_mbox_read(1, &mail, 1)) {}
          n = a[0]; } // there"),
    (Race, "rank 0 · PPE writes", "if (!me) for (int i = 0; i < 1024; i++) a[i] = i; // there
        if (!WRONG) MOC_Barrier(WORLD);
        if (me) { usleep(100); mfc_get(b, ea, 1024, 0, 0, 0); await(0); } // here"),
    (Race, "128 B", "if (!me) memset(a, 1, 128); // there
        if (!WRONG) MOC_Barrier(WORLD);
        if (me) { usleep(100); mfc_get(b, ea, 128, 0, 0, 0); await(0); } // here"),
    (Race, "SPE 0's local store", "uint64_t theirs = there(1);
        if (!me) IMOC_put(b, theirs, 4096); // there
        if (!WRONG) MOC_Barrier(WORLD);
        if (me) { usleep(100); n = a[100]; } // here"),
    (Deadlock, "that it fetches from", "if (!me && !WRONG) { usleep(100); *word = 1; }
        while (me && !b[0]) {
          mfc_get(b, ea + 32768, 16, 0, 0, 0); // here
          await(0); }"),
    (Deadlock, "that it fetches from", "uint64_t theirs = there(1);
        if (me && !WRONG) { usleep(100); a[0] = 1; }
        while (!me && !b[0]) IMOC_get(b, theirs, 4); // here"),
    (Deadlock, "differs only in its tag", "if (me) MOC_Send(a, 1, MOC_INT, 0, 3 + WRONG, WORLD);
        else MOC_Recv(a, 1, MOC_INT, 1, 3, WORLD, &status); // here"),
    (Mismatch, "another type or operation",
        "MOC_Reduce(a, b, 1, MOC_INT, WRONG && me ? MOC_MAX : MOC_SUM, 0, WORLD); // here"),
    (Leak, "without calling `MOC_Finalize`", "if (WRONG) return 0; // here"),
];

#[rustfmt::skip]
const CORRECT: &[&str] = &[
    // Double buffering in place, twice over, with the PPE at work between the rounds.
    "for (int round = 0; round < 2; round++) {
       for (int i = 0; !me && i < 8192; i++) a[i] = i + round;
       MOC_Barrier(WORLD);
       uint64_t mine = ea + (me - 1) * 4096;
       if (me) mfc_get(b, mine, 1024, 0, 0, 0);
       for (int i = 0; me && i < 4; i++) {
         int now = i & 1;
         if (i < 3) mfc_getf(b + !now * 1024, mine + (i + 1) * 1024, 1024, !now, 0, 0);
         await(now);
         for (int j = 0; j < 1024; j++) b[now * 1024 + j]++;
         mfc_put(b + now * 1024, mine + i * 1024, 1024, now, 0, 0);
       }
       if (me) { await(0); await(1); }
       MOC_Barrier(WORLD);
       for (int i = 0; !me && i < 8192; i++) assert(a[i] == (unsigned char)(i + round + 1));
     }",
    // One buffer for each SPE, handed to and fro by mail.
    "for (unsigned round = 0, mail; round < 3; round++) {
       for (int spe = 1; !me && spe < n; spe++) { memset(a + spe * 512, round, 512); spe_in_mbox_write(spe, &round, 1, 1); }
       for (int spe = 1; !me && spe < n; spe++) { while (!spe_out_mbox_read(spe, &mail, 1)) {} assert(a[spe * 512] == round + 1); }
       if (me) { spu_read_in_mbox(); mfc_get(b, ea + me * 512, 512, 0, 0, 0); await(0); b[0]++;
         mfc_put(b, ea + me * 512, 512, 0, 0, 0); await(0); spu_write_out_mbox(0); }
     }",
    // The flag is a plain variable, and the pollers count their tries or are parked.
    "if (!me) { usleep(50); memset(a, 9, 2048); a[4096] = 1; }
     for (int tries = 0; me && !b[4096]; tries += me == 1) { mfc_get(b + 4096, ea + 4096, 16, 0, 0, 0); await(0); }
     if (me) { mfc_get(b, ea, 2048, 0, 0, 0); await(0); assert(b[2047] == 9); }
     MOC_Barrier(WORLD);",
    // A control block of one line, whose last word is its flag.
    "if (!me) { usleep(20); memset(a, 5, 124); ((volatile int *)a)[31] = 1; }
     while (me && !((int *)b)[31]) { mfc_get(b, ea, 128, 0, 0, 0); await(0); }
     assert(!me || b[0] == 5);",
    // A flag at the end of its own data.
    "if (me == 1) { memset(b, 1, 1024); mfc_put(b, ea, 1024, 0, 0, 0); usleep(20); await(0); }
     if (!me) { while (!((volatile char *)a)[1023]) {} assert(a[0] == 1); }",
    // From one local store to the next, with a fenced flag forwards and a message back.
    "uint64_t next = there(2);
     for (int round = 1; me && round < 4; round++) {
       if (me == 1) { memset(b, round, 2048); *word = round; mfc_put(b, next, 2048, 0, 0, 0); mfc_putf(word, next + 32768, 4, 0, 0, 0);
         MOC_Recv(a, 0, MOC_BYTE, 2, 0, WORLD, &status); await(0); }
       else { while (*word != round) {} assert(a[2047] == round); MOC_Send(b, 0, MOC_BYTE, 1, 0, WORLD); }
     }",
    // A poller that gives up.
    "for (int tries = 0; me && tries < 2000 && !b[0]; tries++) IMOC_get(b, ea, 4);",
];

#[test]
fn mistakes() {
    assert_twins(|body| sharing(2, body), MISTAKES);
}

#[test]
fn correct_ways_to_share_memory() {
    assert_correct(|body| sharing(3, body), CORRECT);
}

#[test]
fn a_loop_that_counts_its_fetches_is_endless_too() {
    let body = "for (long tries = 0; me && !b[0]; tries++) {\nIMOC_get(b, ea, 4); }";
    sharing(2, body).finds(Deadlock, "IMOC_get");
}

#[test]
fn fetches_that_nobody_looks_at_are_all_carried_out() {
    let body = "for (int i = 0; me && i < 20; i++) { mfc_get(b, ea + 64, 16, 0, 0, 0); await(0); }";
    let done = |body| crate::nodes::events(&sharing(2, body).clean(), "dma_done").len();
    assert_eq!(done(body) - done(""), 20);
}
