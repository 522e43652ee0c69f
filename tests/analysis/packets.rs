//! NewMadeleine's layer, over each machine.

use itertools::{Itertools, iproduct};
use underpass::analysis::nmad::{WrapId, fields};
use underpass::analysis::{ChipScene, Depth, Lane, Layer, Playhead, Scene, segment_label};
use underpass::run::{Build, Job, Order, Probe};
use underpass::trace::{EventKind, NmadEvent};

use crate::{Shown, example};

const MACHINES: [&str; 3] = ["cluster", "scc", "cell"];

fn with(id: &str, settings: &[(&str, &str)]) -> Job {
    let mut job = example(id);
    for (key, value) in settings {
        job.settings.set(key, value).unwrap();
    }
    job
}

/// The layers of the events at which Step stops, with this many layers opened.
fn layers_stepped(shown: &Shown, opened: usize, depth: Depth) -> Vec<Layer> {
    let mut playhead = Playhead {
        opened,
        depth,
        ..Playhead::default()
    };
    let mut layers = Vec::new();
    while !playhead.at_limit(&shown.story) {
        playhead.forward(&shown.story);
        layers.extend(Layer::of(
            &shown.recording.events.at(playhead.position - 1).kind,
        ));
    }
    layers.sort();
    layers.dedup();
    layers
}

#[test]
fn step_passes_over_the_chip_until_it_is_opened() {
    for machine in MACHINES {
        let shown = Shown::of(&with("packets", &[("machine", machine)]));
        let both = [Layer::Chip, Layer::Packets];
        assert_eq!(shown.story.layers, [Layer::Packets, Layer::Chip]);
        assert_eq!(layers_stepped(&shown, 0, Depth::Protocol), [Layer::Packets]);
        assert_eq!(layers_stepped(&shown, 1, Depth::Protocol), both);
        assert_eq!(layers_stepped(&shown, 0, Depth::Memory), both);
    }
    assert_eq!(Shown::example("ping-pong").story.layers, [Layer::Chip]);
}

/// Each strategy on each machine, with a second rail where there can be one.
fn every_way() -> impl Iterator<Item = Job> {
    let strategies = ["default", "aggreg", "prio", "split_balance"];
    let ways = iproduct!(["packets", "two-rails"], MACHINES, strategies);
    ways.map(|(id, machine, strategy)| {
        with(
            id,
            &[("machine", machine), ("strategy", strategy), ("rails", "2")],
        )
    })
}

fn scene(shown: &Shown, position: usize) -> Scene {
    shown.story.scene(&shown.recording, position)
}

fn position_of(shown: &Shown, words: &str) -> usize {
    let found = (1..=shown.end()).find(|&position| shown.sentence(position).contains(words));
    found.unwrap_or_else(|| panic!("no step says {words:?}"))
}

#[test]
fn a_sentence_names_the_limit_that_decided() {
    let says = |settings: &[(&str, &str)], words| {
        position_of(&Shown::of(&with("packets", settings)), words)
    };
    says(
        &[],
        "B into wrap 3 as a pkt_data record: 300 B is under the 512 B copy limit",
    );
    says(
        &[],
        "C has 1,000 B, not under the 512 B copy limit, so wrap 3 only points at it through v[1]",
    );
    says(&[], "D has 100,000 B, more than a packet’s 65,530 B");
    says(&[], "Track 0 is busy with wrap 1, so it waits");
    says(
        &[("eager_limit", "500")],
        "C has 1,000 B, past the eager limit of 500 B",
    );
    says(
        &[("eager_limit", "500")],
        "the receiver has asked for it on the small track",
    );
    says(
        &[("strategy", "default")],
        "this strategy copies all eager data",
    );
    says(&[("machine", "scc")], "the iRCCE driver cannot gather");
    says(&[("machine", "scc")], "Background task.");
    says(&[("machine", "cell")], "the buffer that it lends");
}

#[test]
fn the_scene_agrees_with_every_event_and_ends_empty() {
    for (job, seed) in every_way().cartesian_product([None, Some(1)]) {
        let shown = Shown::of(&Job {
            order: seed.map_or(Order::ByTime, Order::Seeded),
            ..job
        });
        for (position, event) in (1..).zip(&shown.recording.events) {
            let EventKind::Nmad(kind) = event.kind else {
                continue;
            };
            let sentence = shown.sentence(position);
            assert!(
                sentence.len() > 20 && !sentence.contains("start-up"),
                "{kind:?}: {sentence}"
            );
            let packets = scene(&shown, position).packets;
            let wrap = packets
                .focus(Some(&event), None)
                .wrap
                .and_then(|id| packets.wrap(id));
            match kind {
                NmadEvent::PacketPosted { bytes, .. } | NmadEvent::PacketReceived { bytes, .. } => {
                    assert_eq!(wrap.unwrap().length, bytes)
                }
                NmadEvent::RecordUnpacked { record, .. } => {
                    assert_eq!(wrap.unwrap().current_record().unwrap().kind, record)
                }
                NmadEvent::WrapHeld { left, .. } => assert_eq!(
                    wrap.unwrap().holders().map(|(_, count)| count).sum::<u32>(),
                    left
                ),
                _ => {}
            }
        }
        for node in scene(&shown, shown.end()).packets.nodes {
            assert_eq!(
                (node.waiting, node.receives.size(), node.unexpected.size()),
                (0, 0, 0)
            );
        }
    }
}

#[test]
fn each_field_shows_the_bytes_of_its_value() {
    for job in every_way() {
        let build = Build::new(&job).unwrap();
        let shown = Shown::of(&job);
        for (position, event) in (1..).zip(&shown.recording.events) {
            let EventKind::Nmad(
                NmadEvent::RecordPacked { wrap, .. } | NmadEvent::RecordUnpacked { wrap, .. },
            ) = event.kind
            else {
                continue;
            };
            let packets = scene(&shown, position).packets;
            let wrap = packets
                .wrap(WrapId {
                    core: event.core,
                    number: wrap,
                })
                .unwrap();
            let probe = Probe::new(&shown.recording, wrap.bytes_at, event.core);
            let held = probe.look(&build, &job).unwrap().packets;
            let held = held
                .iter()
                .find(|packet| packet.wrap == wrap.id.number)
                .unwrap();
            let fields = fields(wrap, &held.bytes, wrap.handled - 1).unwrap();
            let record = wrap.current_record().unwrap();
            let length: usize = fields.iter().map(|field| field.bytes.len()).sum();
            assert_eq!(length as u32, record.header + record.copied);
            for field in fields.iter().filter(|field| field.value.is_some()) {
                let number = field
                    .bytes
                    .iter()
                    .rfold(0, |high, &byte| high << 8 | u64::from(byte));
                assert_eq!(field.value, Some(number.to_string()), "{}", field.name);
            }
        }
    }
}

#[test]
fn the_halves_of_a_split_message_cross_at_once_on_their_own_lanes() {
    let shown = Shown::example("two-rails");
    let lane = |name: &str| {
        let named = |lane: &&Lane| {
            lane.signal
                .as_ref()
                .is_some_and(|signal| signal.name == name)
        };
        shown.story.lanes.iter().find(named).unwrap().segments[0]
    };
    let (first, second) = (lane("track 1"), lane("track 2"));
    assert!(first.start < second.end && second.start < first.end);
    assert_eq!(segment_label(&shown.recording, &second)[1], "100,000 B");
    assert_eq!(segment_label(&shown.recording, &lane("track 0"))[1], "rdv");
}

#[test]
fn a_buffer_in_use_is_shown_with_the_wrap_that_points_at_it() {
    let shown = Shown::of(&Job::new(
        "start.c",
        include_str!("../../lessons/packet-wrap/start.c"),
    ));
    let scene = scene(&shown, shown.story.finding_positions[0]);
    let wrap = scene
        .packets
        .focus(scene.event.as_ref(), None)
        .wrap
        .unwrap();
    assert_eq!(
        scene.packets.wrap(wrap).unwrap().records()[0].referenced,
        1000
    );
}

#[test]
fn links_are_contended_on_a_tree_and_not_on_a_crossbar() {
    let heaviest = |network| {
        let shown = Shown::of(&with("contention", &[("network", network)]));
        let load = |position| match scene(&shown, position).chip {
            ChipScene::Cluster(cluster) => cluster.loads().into_values().max().unwrap_or(0),
            _ => unreachable!(),
        };
        assert_eq!(load(shown.end()), 0);
        (1..shown.end()).map(load).max()
    };
    assert_eq!(
        ["crossbar", "tree", "backbone"].map(heaviest),
        [1, 4, 16].map(Some)
    );
}
