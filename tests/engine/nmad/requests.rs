//! Requests as a program sees them.

use underpass::trace::{Actor, NmadEvent, Recording};

use super::{MACHINES, events, lab, pair};

fn everywhere(sender: &str, receiver: &str, expected: &str) {
    for machine in MACHINES {
        pair(sender, receiver)
            .set("machine", machine)
            .always_prints(expected);
    }
}

#[test]
fn a_probe_tells_of_a_message_and_leaves_it() {
    let receiver = "nm_gate_t from; nm_tag_t tag; nm_len_t len; int rank;
        printf(\"%d \", nm_sr_probe(s, NM_ANY_GATE, &from, 0, NM_TAG_MASK_NONE, &tag, &len));
        nm_sr_send(s, gate[0], 0, b, 0);
        while (nm_sr_probe(s, NM_ANY_GATE, &from, 0x100, 0xF00, &tag, &len) == -NM_EAGAIN) {}
        nm_launcher_get_dest(from, &rank);
        printf(\"%d %x %d \", rank, (int)tag, (int)len);
        nm_sr_irecv(s, NM_ANY_GATE, tag, b, sizeof b, r); nm_sr_rwait(s, r);
        size_t size; nm_sr_get_size(s, r, &size); nm_sr_recv_source(s, r, &from);
        printf(\"%d %d\", (int)size, from == gate[0]);
        nm_sr_recv(s, gate[0], 0x2AB, b, 5);";
    let sender = "nm_sr_recv(s, gate[1], 0, b, 0); nm_sr_send(s, gate[1], 0x2AB, b, 5); nm_sr_send(s, gate[1], 0x1AB, b, 70000);";
    everywhere(sender, receiver, "-4 0 1ab 70000 70000 1");
}

#[test]
fn the_oldest_matching_receive_wins_wildcard_or_not() {
    let receiver = "nm_sr_irecv(s, NM_ANY_GATE, 1, b, 1, r); nm_sr_irecv(s, gate[0], 1, b + 1, 1, r + 1); nm_sr_irecv(s, NM_ANY_GATE, 1, b + 2, 1, r + 2);
                    for (int i = 0; i < 3; i++) nm_sr_rwait(s, r + i);
                    puts(b);";
    everywhere(
        "for (int i = 0; i < 3; i++) nm_sr_send(s, gate[1], 1, \"abc\" + i, 1);",
        receiver,
        "abc\n",
    );
}

#[test]
fn only_an_unmatched_receive_can_be_cancelled() {
    let receiver = "nm_sr_irecv(s, gate[0], 7, b, 8, r);
        int tested = nm_sr_rtest(s, r), cancelled = nm_sr_rcancel(s, r);
        printf(\"%d %d %d \", tested, cancelled, nm_sr_rwait(s, r));
        while (nm_sr_probe(s, gate[0], NULL, 1, NM_TAG_MASK_FULL, NULL, NULL)) {}
        nm_sr_irecv(s, gate[0], 1, b, sizeof b, r);
        printf(\"%d \", nm_sr_rcancel(s, r));
        while (nm_sr_rtest(s, r) == -NM_EAGAIN) {}
        printf(\"%d\", nm_sr_rcancel(s, r));";
    // In the background the matched message could arrive whole before the second cancel.
    let lab = pair("nm_sr_send(s, gate[1], 1, b, sizeof b);", receiver).set("progress", "in-call");
    for machine in MACHINES {
        lab.clone()
            .set("machine", machine)
            .always_prints("-4 0 -14 -12 -10");
    }
}

#[test]
fn a_synchronous_send_waits_for_its_receive_and_a_plain_one_does_not() {
    let sender = "nm_sr_issend(s, gate[1], 1, b, 8, r); nm_sr_send(s, gate[1], 2, b, 8);
                  usleep(500); printf(\"%d \", nm_sr_stest(s, r));
                  nm_sr_send(s, gate[1], 3, b, 8); printf(\"%d\", nm_sr_swait(s, r));";
    everywhere(
        sender,
        "for (int tag = 3; tag > 0; tag--) nm_sr_recv(s, gate[0], tag, b, 8);",
        "-4 0",
    );
}

#[test]
fn sessions_do_not_hear_each_other() {
    let body = "nm_session_t other; nm_session_open(&other, \"other\"); char c[3] = \"\";
                nm_sr_send(s, gate[me], 1, \"a\", 1); nm_sr_send(other, gate[me], 1, \"b\", 1);
                nm_sr_recv(other, gate[me], 1, c, 1); nm_sr_recv(s, gate[me], 1, c + 1, 1); puts(c);";
    lab(body).set("cores", 1).always_prints("ba\n");
}

#[test]
fn a_large_send_moves_during_computing_only_with_background_progress() {
    let sender = "nm_sr_isend(s, gate[1], 1, b, sizeof b, r); for (volatile int i = 0; i < 200000; i++) {} nm_sr_swait(s, r);";
    let run = |progress| {
        pair(sender, "nm_sr_recv(s, gate[0], 1, b, sizeof b);")
            .set("progress", progress)
            .clean()
    };
    let bulk = |recording: &Recording| {
        let mut posts = events(recording)
            .filter(|(_, kind)| matches!(kind, NmadEvent::PacketPosted { records: 0, .. }));
        posts
            .next()
            .map(|(event, _)| (event.actor, event.time.nanos() < 20_000))
    };
    assert_eq!(bulk(&run("background")), Some((Actor::Background, true)));
    assert_eq!(bulk(&run("in-call")), Some((Actor::Program, false)));
}
