//! What goes on the wire, and what a wrap goes through.

use underpass::analysis::export::event_fields;
use underpass::trace::RecordKind::{self, *};
use underpass::trace::{Holder, NmadEvent, WrapFlags};

use super::{MACHINES, events, packets, pair};
use crate::support::Lab;

const PACKETS: &str = include_str!("../programs/nm_packets.c");

fn one_message(len: usize) -> Lab {
    pair(
        &format!("nm_sr_send(s, gate[1], 1, b, {len});"),
        &format!("nm_sr_recv(s, gate[0], 1, b, {len});"),
    )
}

fn first_record(lab: Lab) -> RecordKind {
    packets(&lab.clean(), 0)[0].2[0]
}

#[test]
fn four_messages_have_the_computed_sizes_and_arrive_on_every_machine() {
    let recording = Lab::new(PACKETS).clean();
    let expected = [
        (0, 30, vec![Short]),
        (0, 339, vec![PktData]),
        (0, 1041, vec![PktData]),
        (0, 38, vec![Rdv]),
        (1, 100_000, vec![]),
    ];
    assert_eq!(packets(&recording, 0), expected);
    let exported = (0..recording.events.len()).map(|step| event_fields(&recording, step));
    let first = exported
        .into_iter()
        .find(|fields| fields["kind"] == "packet_posted")
        .unwrap();
    assert_eq!(
        (&first["to"], &first["records"]),
        (&1.into(), &["short"].into())
    );
    for machine in MACHINES {
        Lab::new(PACKETS)
            .set("machine", machine)
            .always_prints(include_str!("../programs/nm_packets.out"));
    }
}

#[test]
fn each_threshold_falls_between_two_sizes() {
    for (strategy, largest, below, above) in [
        ("aggreg", 254, Short, PktData),
        ("aggreg", 65_483, PktData, Rdv),
        ("prio", 65_483, PktData, Rdv),
        ("default", 16_296, Data, Rdv),
        ("split_balance", 65_483, Data, Rdv),
    ] {
        let record = |len| first_record(one_message(len).set("strategy", strategy));
        assert_eq!(
            (record(largest), record(largest + 1)),
            (below, above),
            "{strategy}"
        );
    }
    assert_eq!(
        first_record(one_message(8).set("strategy", "default")),
        Data
    );
    let limited = |len| first_record(one_message(len).set("eager_limit", 100));
    assert_eq!((limited(100), limited(101)), (Short, Rdv));
}

#[test]
fn small_blocks_are_copied_in_runs_and_large_ones_pointed_at() {
    let sender = "struct iovec v[] = {{b, 300}, {b + 400, 211}, {b + 700, 1}, {b + 800, 512}, {b + 2000, 511}};
                  nm_sr_isend_iov(s, gate[1], 1, v, 5, r); nm_sr_swait(s, r);";
    let recording = pair(sender, "nm_sr_recv(s, gate[0], 1, b, 2000);").clean();
    let packed = events(&recording).find_map(|(_, event)| match event {
        NmadEvent::RecordPacked {
            header,
            copied,
            referenced,
            entries,
            ..
        } => Some((header, copied, referenced, entries)),
        _ => None,
    });
    // Runs of 511, 1 and 511 bytes take a length each; the block of 512 takes a length and a skip.
    assert_eq!(packed, Some((35 + 3 * 2 + 4, 1023, 512, 1)));
}

#[test]
fn a_backlog_leaves_in_one_packet_and_urgent_tags_first() {
    let sender = "int tags[] = {9, 1, 2, 3, 1}, priorities[] = {0, 0, 5, 0, 9};
                  for (int i = 0; i < 5; i++) {
                    nm_sr_send_init(s, r + i); nm_sr_send_pack_contiguous(s, r + i, b, 8);
                    nm_sr_send_set_priority(s, r + i, priorities[i]); nm_sr_send_isend(s, r + i, gate[1], tags[i]);
                  }
                  for (int i = 0; i < 5; i++) nm_sr_swait(s, r + i);";
    let receiver = "for (int i = 0; i < 5; i++) {
                      nm_sr_recv_init(s, r); nm_sr_recv_unpack_contiguous(s, r, b, 8);
                      nm_sr_recv_irecv(s, r, NM_ANY_GATE, 0, NM_TAG_MASK_NONE); nm_sr_rwait(s, r);
                      printf(\"%d\", (int)nm_sr_request_get_tag(r));
                    }";
    let aggregated = pair(sender, receiver).clean();
    assert_eq!(
        packets(&aggregated, 0),
        [(0, 30, vec![Short]), (0, 114, vec![Short; 4])]
    );
    assert_eq!(aggregated.stdout(), "91231");
    // The urgent second message with tag 1 pulls the first one ahead with it.
    assert_eq!(
        pair(sender, receiver)
            .set("strategy", "prio")
            .clean()
            .stdout(),
        "91123"
    );
}

#[test]
fn a_burst_is_more_than_twice_as_fast_when_aggregated() {
    let burst = |call: &str, wait: &str, peer: u8| {
        format!("static nm_sr_request_t q[50]; for (int i = 0; i < 50; i++) {call}(s, gate[{peer}], 1, b + 8 * i, 8, q + i);
                 for (int i = 0; i < 50; i++) {wait}(s, q + i);")
    };
    let lab = pair(
        &burst("nm_sr_isend", "nm_sr_swait", 1),
        &burst("nm_sr_irecv", "nm_sr_rwait", 0),
    );
    for machine in MACHINES {
        let time = |strategy| {
            lab.clone()
                .set("machine", machine)
                .set("strategy", strategy)
                .clean()
                .time
        };
        assert!(
            time("aggreg") * 2 < time("default"),
            "{machine}: {} against {}",
            time("aggreg"),
            time("default")
        );
    }
}

#[test]
fn a_small_rendezvous_is_asked_for_on_the_small_track() {
    let tracks = |len| -> Vec<_> {
        packets(&one_message(len).set("eager_limit", 0).clean(), 0)
            .iter()
            .map(|packet| packet.0)
            .collect()
    };
    assert_eq!((tracks(1024), tracks(1025)), (vec![0, 0], vec![0, 1]));
}

#[test]
fn the_receiver_splits_a_large_message_over_two_rails() {
    let lab = one_message(100_000).set("strategy", "split_balance");
    let (one, two) = (lab.clone().clean(), lab.set("rails", 2).clean());
    assert_eq!(packets(&two, 1), [(0, 74, vec![Rtr, Rtr])]);
    assert_eq!(
        packets(&two, 0)[1..],
        [(1, 50_000, vec![]), (2, 50_000, vec![])]
    );
    assert!(
        two.time * 10 < one.time * 6,
        "{} against {}",
        two.time,
        one.time
    );
}

#[test]
fn every_flag_and_holder_has_its_moment() {
    let device = |memory: &str, len: usize| {
        let sender = format!(
            "struct nm_data_s d; nm_data_contiguous_build(&d, b, {len}); nm_data_set_memory(&d, {memory}); nm_sr_send_data(s, gate[1], 1, &d);"
        );
        pair(&sender, "nm_sr_recv(s, gate[0], 1, b, sizeof b);")
    };
    let late = pair(
        "nm_sr_send(s, gate[1], 1, b, 8);",
        "usleep(100); nm_sr_recv(s, gate[0], 1, b, 8);",
    );
    let abandoned = pair("nm_sr_isend(s, gate[1], 1, b, 100000, r);", "");
    let runs = [
        one_message(100_000),
        device("NM_MEMORY_CUDA", 100_000),
        device("NM_MEMORY_HIP", 600),
        late.set("machine", "cell"),
        abandoned,
    ];
    let recordings = runs.map(|lab| lab.run());
    let (mut flags, mut holders) = (WrapFlags::empty(), Vec::new());
    for (_, event) in recordings.iter().flat_map(events) {
        match event {
            NmadEvent::WrapAllocated { flags: now, .. }
            | NmadEvent::WrapChanged { flags: now, .. } => flags |= now,
            NmadEvent::WrapHeld { holder, .. } if !holders.contains(&holder) => {
                holders.push(holder)
            }
            _ => {}
        }
    }
    assert_eq!((flags.bits(), holders.len()), ((1 << 23) - 1, 5));
    assert!(holders.contains(&Holder::Prefetch));
    assert_eq!(
        packets(&recordings[2], 0)[0].2,
        [Data],
        "device memory is copied, however large"
    );
}

#[test]
fn an_rtr_waits_for_the_registration_of_a_long_buffer() {
    let big = "char *big = malloc(8 << 20);";
    let recording = pair(
        &format!("{big} nm_sr_send(s, gate[1], 1, big, 8 << 20);"),
        &format!("{big} nm_sr_recv(s, gate[0], 1, big, 8 << 20);"),
    )
    .clean();
    assert!(events(&recording).any(|(_, event)| matches!(event, NmadEvent::RtrPending { .. })));
}

#[test]
fn the_ppe_pushes_bulk_data_by_its_put_threshold() {
    let methods = |threshold: u32| -> Vec<_> {
        let recording = one_message(3000)
            .set("machine", "cell")
            .set("memcpy_put_threshold", threshold)
            .clean();
        let fields = (0..recording.events.len()).map(|step| event_fields(&recording, step));
        let pushes = fields.filter(|fields| {
            fields["kind"] == "transfer_choice" && fields["op"] == "put" && fields["bytes"] == 3000
        });
        pushes.map(|fields| fields["method"].clone()).collect()
    };
    assert_eq!(
        (methods(3000), methods(3001)),
        (vec!["dma".into()], vec!["memcpy".into()])
    );
}
