//! MOC's calls, and the items of its internal header.

use underpass::run::{Build, Order};

use super::{cell, events};

#[test]
fn a_message_takes_the_steps_of_the_protocol_in_order() {
    let body = "if (me == 1) MOC_Ssend(a, 64, MOC_BYTE, 2, 7, WORLD); if (me == 2) MOC_Recv(b, 64, MOC_BYTE, 1, 7, WORLD, &status);";
    let done = events(&cell(3, body).clean(), "dma_done");
    let steps: Vec<_> = done
        .iter()
        .map(|event| {
            format!("{} {} {}", event["core"], event["op"], event["cargo"]).replace('"', "")
        })
        .collect();
    assert_eq!(
        steps,
        [
            "1 get queue",
            "1 put envelope",
            "2 get payload",
            "2 put release"
        ]
    );
}

#[test]
fn a_later_message_does_not_overtake_through_a_freed_slot() {
    let body = "if (!me) { MOC_Request r; MOC_Issend(a, 0, MOC_BYTE, 1, 1, WORLD, &r); MOC_Bsend(a, 0, MOC_BYTE, 1, 2, WORLD);
            MOC_Wait(&r, &status); MOC_Bsend(a, 0, MOC_BYTE, 1, 3, WORLD); }
        else for (int i = 0; i < 3; i++) { usleep(50); MOC_Recv(a, 0, MOC_BYTE, 0, MOC_ANY_TAG, WORLD, &status); printf(\"%d\", status.MOC_TAG); }";
    cell(2, body).always_prints("123");
}

#[test]
fn a_full_queue_makes_the_sender_wait_and_drops_nothing() {
    let body = "if (me) for (int i = 0; i < 20; i++) { MOC_Bsend(&i, 1, MOC_INT, 0, 0, WORLD); assert((MOC_Wtime() > 1e-3) == (i >= 8)); }
        else { usleep(1000); for (int i = 0, got; i < 20; i++) { MOC_Recv(&got, 1, MOC_INT, 1, 0, WORLD, &status); assert(got == i); } }";
    assert!(!events(&cell(2, body).clean(), "queue_full").is_empty());
}

#[test]
fn receives_may_come_in_any_order_however_full_the_queue() {
    let body = "for (int i = 0; i < 20; i++) MOC_Bsend(&i, 1, MOC_INT, 1 - me, i, WORLD);
        MOC_Barrier(WORLD);
        for (int i = 19, got; i >= 0; i--) { MOC_Recv(&got, 1, MOC_INT, 1 - me, i, WORLD, &status); assert(got == i); }";
    cell(2, body).always_prints("");
}

#[test]
fn ids_run_out_and_come_back() {
    let body = "MOC_Request r[40]; int sent = 0, code; char text[MOC_MAX_ERROR_STRING];
        if (!me) { while (!(code = MOC_Issend(a, 1, MOC_BYTE, 1, 0, WORLD, &r[sent]))) sent++;
            MOC_Error_string(code, text, NULL); printf(\"%d %d %s\", sent, code == MOC_ERR_MESSAGE_EXHAUSTED, text); }
        MOC_Bcast(&sent, 1, MOC_INT, 0, WORLD);
        if (!me) { while (MOC_Issend(a, 1, MOC_BYTE, 1, 0, WORLD, &r[sent])) {} assert(r[sent].request_type == MOC_REQ_TYPE_ISSEND); }
        for (int i = 0; i <= sent; i++) if (me) MOC_Recv(b, 1, MOC_BYTE, 0, 0, WORLD, &status); else MOC_Wait(&r[i], &status);";
    let text = "1 no message id is free: too many sends are outstanding";
    cell(2, body).always_prints(&format!("32 {text}"));
    cell(2, body)
        .set("message_ids", "3")
        .always_prints(&format!("3 {text}"));
}

#[test]
fn communicators_and_special_messages_never_mix() {
    let body = "MOC_Comm other; MOC_Comm_dup(WORLD, &other); int x = 1, y = 2, z = 3, flag;
        if (!me) { MOC_Bsend(&x, 1, MOC_INT, 1, 1, other); MOC_Bcast(&z, 1, MOC_INT, 0, WORLD); MOC_Send(&y, 1, MOC_INT, 1, 1, WORLD); }
        else { while (!IMOC_get_entry(0, 1, WORLD, 1, NULL)) {}
            MOC_Iprobe(MOC_ANY_SOURCE, MOC_ANY_TAG, WORLD, &flag, &status); MOC_Bcast(&z, 1, MOC_INT, 0, WORLD);
            MOC_Recv(&x, 1, MOC_INT, 0, 1, WORLD, &status); MOC_Recv(&y, 1, MOC_INT, 0, 1, other, &status); printf(\"%d %d %d\", flag, x, y); }";
    cell(2, body).always_prints("0 2 1");
}

#[test]
fn a_probe_sizes_a_message_and_a_test_loop_finishes_it() {
    let body = "int count, odd, flag = 0; MOC_Request r;
        if (me == 2) MOC_Send(\"hello world\", 3, MOC_INT, 1, 9, WORLD);
        if (me == 1) { MOC_Probe(MOC_ANY_SOURCE, MOC_ANY_TAG, WORLD, &status);
            MOC_Get_count(&status, MOC_INT, &count); MOC_Get_count(&status, MOC_DOUBLE, &odd);
            MOC_Irecv(b, count, MOC_INT, status.MOC_SOURCE, status.MOC_TAG, WORLD, &r); assert(r.request_type == MOC_REQ_TYPE_DMA);
            while (!flag) MOC_Test(&r, &flag, &status);
            printf(\"%d %d %d %d %s\", status.MOC_SOURCE, status.MOC_TAG, count, odd == MOC_UNDEFINED, b); }";
    cell(3, body).always_prints("2 9 3 1 hello world");
}

#[test]
fn collectives_work_from_every_root_at_any_size() {
    let body = "double *in = (double *)(a + 8), *out = (double *)b; short bit = 1 << me, bits;
        for (int root = 0; root < n; root += 4) {
            for (int i = 0; i < 1200; i++) in[i] = me * i;
            MOC_Reduce(in, out, 1200, MOC_DOUBLE, MOC_SUM, root, WORLD); MOC_Bcast(out, 1200, MOC_DOUBLE, root, WORLD);
            for (int i = 0; i < 1200; i++) assert(out[i] == 36 * i);
            MOC_Reduce(&bit, &bits, 1, MOC_SHORT, MOC_BOR, root, WORLD); assert(me != root || bits == 511); }
        if (me == 5) printf(\"before \"); MOC_Barrier(WORLD); if (me == 3) printf(\"after\");";
    cell(9, body).always_prints("before after");
}

#[test]
fn the_protocol_can_be_worked_by_hand() {
    let body = "if (me == 1) { moc_message_envelope_t queue[MOC_QUEUE_SLOTS]; int mid, slot; uint8_t done;
            IMOC_getFreeMID(&mid); uint64_t space = IMOC_bmalloc(8, mid); IMOC_put(\"by hand\", space, 8);
            IMOC_testForMessageCompletion(mid, &done); assert(!done);
            IMOC_get(queue, IMOC_queue_ea(0, 1), sizeof queue); IMOC_getFreeEntry(queue, 4, WORLD, 0, &slot);
            queue[slot] = (moc_message_envelope_t){space, 8, 4, WORLD, mid, MOC_ENVELOPE_VALID};
            IMOC_put(&queue[slot], IMOC_queue_ea(0, 1) + 16 * slot, 16); IMOC_waitForMessageCompletion(mid);
            queue[7] = queue[slot]; assert(IMOC_getFreeEntry(queue, 5, WORLD, 0, &slot) == MOC_ERR_QUEUE_FULL);
            assert(!IMOC_getFreeEntry(queue, 4, WORLD, 1, &slot) && slot == 1); }
        else { moc_message_envelope_t *entry; while (!(entry = IMOC_get_entry(MOC_ANY_SOURCE, 4, WORLD, 0, &status))) {}
            printf(\"%d %d \", status.MOC_SOURCE, entry->size); MOC_Recv(b, 8, MOC_BYTE, 1, 4, WORLD, &status); printf(\"%s\", b); }";
    cell(2, body).always_prints("1 8 by hand");
}

#[test]
fn any_number_of_workers_and_a_live_replay_give_the_same_events() {
    let body = "MOC_Request r; MOC_Irecv(b + me, 5000, MOC_BYTE, MOC_ANY_SOURCE, 0, WORLD, &r);
        MOC_Bsend(a + 3, 5000, MOC_BYTE, (me + 1) % n, 0, WORLD); MOC_Wait(&r, &status); MOC_Barrier(WORLD);";
    let mut lab = cell(9, body);
    let build = Build::new(&lab.job).unwrap();
    let shared = build.run_on(&lab.job, 9).unwrap();
    assert_eq!((shared.workers, shared.recording), (9, lab.clean()));
    lab.job.order = Order::Live;
    let live = build.run(&lab.job).unwrap();
    lab.job = lab.job.replaying(&live);
    assert_eq!(lab.clean(), live.recording);
}

#[test]
fn the_event_limit_cuts_at_the_same_place_on_any_number_of_workers() {
    let lab = cell(4, "MOC_Barrier(WORLD); MOC_Barrier(WORLD);").set("event_limit", 20);
    let build = Build::new(&lab.job).unwrap();
    let shared = build.run_on(&lab.job, 4).unwrap().recording;
    assert!(shared.events_cut && shared.events.len() <= 20);
    assert_eq!(shared, lab.clean());
}
