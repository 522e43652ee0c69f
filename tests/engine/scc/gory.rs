//! Programs that bring their own protocol: flags, copies, locks and off-chip memory.

use underpass::trace::FindingKind::{MemoryError, Race};

use super::program;

#[test]
fn a_tree_broadcast_on_raw_flags_reaches_48_cores() {
    program(
        r#"RCCE_FLAG full, taken[2];
        RCCE_flag_alloc(&full), RCCE_flag_alloc(taken), RCCE_flag_alloc(taken + 1);
        t_vcharp box = RCCE_malloc(1024);
        for (int round = 0; round < 3; round++) {
            if (me == 0) RCCE_put(box, memset(in, '0' + round, 1024), 1024, 0);
            else {
                RCCE_wait_until(full, RCCE_FLAG_SET);
                RCCE_flag_write(&full, RCCE_FLAG_UNSET, me);
                RCCE_get(box, box, 1024, (me - 1) / 2);
                RCCE_flag_write(&taken[(me - 1) % 2], RCCE_FLAG_SET, (me - 1) / 2);
            }
            for (int i = 0; i < 2 && 2 * me + 1 + i < cores; i++)
                RCCE_flag_write(&full, RCCE_FLAG_SET, 2 * me + 1 + i);
            RCCE_get((t_vcharp)in, box, 1024, me);
            for (int i = 0; i < 2 && 2 * me + 1 + i < cores; i++) {
                RCCE_wait_until(taken[i], RCCE_FLAG_SET);
                RCCE_flag_write(&taken[i], RCCE_FLAG_UNSET, me);
            }
            if (me == 47) putchar(in[1023]);
        }"#,
    )
    .define("GORY", 1)
    .set("cores", 48)
    .always_prints("012");
}

#[test]
fn send_goes_through_the_programs_own_buffer_and_flags() {
    program(
        r#"RCCE_FLAG ready, sent;
        RCCE_FLAG_STATUS status;
        size_t chunk;
        int done = 0;
        RCCE_flag_alloc(&ready), RCCE_flag_alloc(&sent);
        assert(!RCCE_malloc(33) && !RCCE_malloc(8192));
        t_vcharp box = RCCE_malloc_request(9000, &chunk);
        if (me == 0) for (int i = 0; i < 2; i++) RCCE_send(out, box, 64, &ready, &sent, 201, 1);
        else {
            RCCE_recv(in, box, 64, &ready, &sent, 201, 0);
            while (!done) RCCE_recv_test(in + 201, box, 64, &ready, &sent, 201, 0, &done);
            RCCE_flag_read(sent, &status, 1);
            printf("%zu %zu %d", chunk, strlen(in), status);
        }
        RCCE_free(box);
        RCCE_flag_free(&sent);
        assert(RCCE_malloc(chunk) == box);
        assert(RCCE_flag_write(&sent, RCCE_FLAG_SET, 0) == RCCE_ERROR_FLAG_UNDEFINED);"#,
    )
    .define("GORY", 1)
    .always_prints("8128 402 0");
}

#[test]
fn only_rcces_copies_insist_on_whole_lines() {
    program(
        r#"t_vcharp box = RCCE_malloc(64), text = (t_vcharp)out;
        assert(RCCE_put(box, text, 33, 0) == RCCE_ERROR_MESSAGE_LENGTH);
        assert(RCCE_put(box + 1, text, 32, 0) == RCCE_ERROR_ALIGNMENT);
        assert(RCCE_put(text, text, 32, 0) == RCCE_ERROR_TARGET);
        assert(RCCE_get(text, box, 8192, 0) == RCCE_ERROR_SOURCE);
        assert(RCCE_get(box, box, 32, me) == RCCE_ERROR_DATA_OVERLAP);
        if (me == 0) iRCCE_put(box + 1, text, 3, 1);
        else iRCCE_memcpy_put((void *)(box + 4), out, 2);
        BARRIER;
        if (me == 0) {
            iRCCE_get((t_vcharp)in, box + 1, 5, 1);
            iRCCE_memcpy_get(in + 5, (void *)(RCCE_comm_buffer[1] + 67), 2);
            puts(in);
        }"#,
    )
    .always_prints("aaabbab\n");
}

#[test]
fn a_get_races_with_a_put_unless_a_flag_orders_them() {
    let lab = program(
        "RCCE_FLAG full;
        RCCE_flag_alloc(&full);
        t_vcharp box = RCCE_malloc(32);
        if (me == 0) RCCE_put(box, (t_vcharp)out, 32, 1), RCCE_flag_write(&full, 1, 1);
        else {
            WAIT;
            RCCE_get((t_vcharp)in, box, 32, 1);
            putchar(in[0]);
        }",
    );
    let wait = "RCCE_wait_until(full, RCCE_FLAG_SET)";
    lab.clone().define("WAIT", wait).always_prints("a");
    let lab = lab.define("WAIT", "usleep(100)");
    let race = lab.finds(Race, "RCCE_get");
    assert_eq!(race.witnesses[0].site.line, lab.line_of("RCCE_put"));
}

#[test]
fn a_shared_counter_needs_a_lock() {
    let lab = program(
        r#"TYPE *counter = (TYPE *)RCCE_shmalloc(sizeof(int));
        for (int i = 0; i < 10; i++) {
            if (LOCKED) RCCE_acquire_lock(0);
            *counter += 1;
            RCCE_shflush();
            if (LOCKED) RCCE_release_lock(0);
        }
        BARRIER;
        if (me == 0) printf("%d", *counter);
        RCCE_shfree((t_vcharp)counter);"#,
    );
    for name in ["int", "volatile int"] {
        let lab = lab.clone().set("cores", 4).define("TYPE", name);
        lab.clone().define("LOCKED", 1).always_prints("40");
        lab.define("LOCKED", 0).finds(Race, "+= 1");
    }
}

#[test]
fn shared_memory_has_bounds() {
    for mistake in [
        "RCCE_shmalloc(32)[32] = 1;",
        "t_vcharp p = RCCE_shmalloc(32); RCCE_shfree(p); *p = 1;",
        "RCCE_comm_buffer[0][8192] = 1;",
        "RCCE_comm_buffer[2][0] = 1;",
        "RCCE_free(RCCE_malloc(64) + 32);",
    ] {
        program(mistake).finds(MemoryError, mistake);
    }
}
