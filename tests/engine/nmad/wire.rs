//! The decoder reads what the writer wrote, and survives anything else.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use underpass::stack::nmad::Tag;
use underpass::stack::nmad::wire::{Control, Damage, Extent, Label, Record, Writer, decode};
use underpass::trace::Track;

const LABEL: Label = Label {
    tag: Tag {
        session: 0xA1B2_C3D4,
        value: 0x0102_0304_0506_0708,
    },
    seq: 2,
};
const EXTENT: Extent = Extent {
    offset: 40,
    len: 603,
    is_last: true,
    wants_ack: true,
};
const CONTROLS: [Control; 3] = [
    Control::Rdv(EXTENT),
    Control::Rtr {
        track: Track(2),
        offset: 8,
        len: 99,
        key: Some(7),
    },
    Control::Ack,
];

/// One record of each kind, and one block after v\[0\].
fn packet() -> Vec<u8> {
    let mut bytes = vec![0; 2];
    Writer(&mut bytes).short(LABEL, 2);
    bytes.extend(b"hi");
    Writer(&mut bytes).data(LABEL, Extent { len: 3, ..EXTENT });
    bytes.extend(b"abc\0");
    let length = Writer(&mut bytes).pkt_data(LABEL, EXTENT);
    Writer(&mut bytes).number(3);
    bytes.extend(b"xyz");
    let mut writer = Writer(&mut bytes);
    writer.number(600);
    writer.number(0);
    writer.patch(length, 35 + 5 + 4);
    CONTROLS
        .iter()
        .for_each(|&control| writer.control(LABEL, control));
    let v0 = writer.0.len();
    writer.patch(0, v0);
    bytes.extend([b'!'; 600]);
    bytes
}

#[test]
fn a_record_starts_with_its_kind_tag_session_and_sequence_number() {
    assert_eq!(
        packet()[2..24],
        [
            0x12, 8, 7, 6, 5, 4, 3, 2, 1, 0xD4, 0xC3, 0xB2, 0xA1, 2, 0, 0, 0, 2, 0, 0, b'h', b'i'
        ]
    );
}

#[test]
fn every_kind_of_record_is_read_back() {
    let packet = packet();
    let (mut payloads, mut controls) = (Vec::<Vec<u8>>::new(), Vec::new());
    for decoded in decode(&packet).map(Result::unwrap) {
        assert_eq!(decoded.label, LABEL);
        match decoded.record {
            Record::Eager { payload, .. } => payloads.push(
                payload
                    .into_iter()
                    .flat_map(|block| packet[block].to_vec())
                    .collect(),
            ),
            Record::Control(control) => controls.push(control),
        }
    }
    assert_eq!(
        payloads,
        [
            b"hi".to_vec(),
            b"abc".to_vec(),
            [&b"xyz"[..], &[b'!'; 600]].concat()
        ]
    );
    assert_eq!(controls, CONTROLS);
}

#[test]
fn a_packet_that_is_cut_anywhere_or_has_an_unknown_record_is_refused() {
    let mut packet = packet();
    for len in 0..packet.len() {
        assert!(
            decode(&packet[..len]).any(|record| record.is_err()),
            "cut at {len}"
        );
    }
    packet[2] = 0x17;
    assert_eq!(
        decode(&packet).collect::<Vec<_>>(),
        [Err(Damage::UnknownKind(7))]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, failure_persistence: None, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn whatever_a_damaged_packet_yields_lies_inside_it(damage in prop::collection::vec((0..230usize, any::<u8>()), 1..6)) {
        let mut packet = packet();
        damage.into_iter().for_each(|(at, byte)| packet[at] = byte);
        for decoded in decode(&packet).flatten() {
            if let Record::Eager { extent, payload } = decoded.record {
                prop_assert_eq!(payload.into_iter().map(|block| packet[block].len()).sum::<usize>(), extent.len);
            }
        }
    }
}
