//! NewMadeleine on the timeline: the library's own work, and a lane for each track of each core.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::records_of;
use crate::analysis::lane::NEVER;
use crate::analysis::timeline::Spent;
use crate::analysis::{Activity, Lane, Segment, Signal};
use crate::trace::events::Iter;
use crate::trace::{Bytes, Event, EventKind, NmadEvent, Rank, Recording, Track, WrapFlags as F};

pub(in crate::analysis) fn spent(event: &NmadEvent) -> Option<Spent> {
    let activity = match event {
        NmadEvent::SendSubmitted { .. } | NmadEvent::RecordPacked { .. } => Activity::Write,
        NmadEvent::RecordUnpacked { .. } | NmadEvent::RequestDone { .. } => Activity::Read,
        NmadEvent::WrapChanged { changed, .. } if changed.contains(F::PREFETCHED) => {
            Activity::Control
        }
        _ => return None,
    };
    Some(Spent::SinceLastEvent(activity))
}

/// `events` end with the one to be labelled.
pub(in crate::analysis) fn labels(events: Iter, event: &NmadEvent) -> Vec<String> {
    let only = |label: &str| vec![label.to_owned()];
    match *event {
        NmadEvent::SendSubmitted { .. } => only("submit"),
        NmadEvent::RecordPacked { .. } => only("pack"),
        NmadEvent::RecordUnpacked { .. } => only("decode"),
        NmadEvent::RequestDone { .. } => only("copy out"),
        NmadEvent::WrapChanged { .. } => only("register"),
        NmadEvent::PacketPosted {
            wrap,
            bytes,
            records,
            ..
        } => {
            let short = match (records, records_of(events).next()) {
                (0, _) => Bytes(bytes).to_string(),
                (1, Some(kind)) if kind.is_control() => kind.to_string(),
                _ => format!("wrap {wrap}"),
            };
            let full = match records {
                0 => format!("wrap {wrap} · {short}"),
                _ => format!("{short} · {}", Bytes(bytes)),
            };
            vec![full, short]
        }
        _ => Vec::new(),
    }
}

/// A packet is on its lane from its posting until either end sees that it has crossed.
pub(in crate::analysis) async fn track_lanes(recording: &Recording) -> Vec<Lane> {
    let mut lanes = FxHashMap::<(Rank, Track), Lane>::default();
    // Each packet's index in its lane, by its way and by its sender's wrap.
    let mut unreceived = FxHashMap::<_, VecDeque<usize>>::default();
    let mut unsent = FxHashMap::default();
    let mut carries_data = vec![false; recording.chip.cores()];
    let wanted = recording.events.of_kind(moves_packet);
    let take = |index: usize, event: Event| {
        let index = index as u32;
        let (EventKind::Nmad(kind), core) = (event.kind, event.core) else {
            return;
        };
        let crossed = match kind {
            NmadEvent::RecordPacked { record, .. } => {
                carries_data[core.index()] |= !record.is_control();
                None
            }
            NmadEvent::PacketPosted {
                wrap,
                to,
                track,
                records,
                ..
            } => {
                let segments = &mut lanes
                    .entry((core, track))
                    .or_insert_with(|| track_lane(core, track, index))
                    .segments;
                unreceived
                    .entry((core, to, track))
                    .or_default()
                    .push_back(segments.len());
                unsent.insert((core, wrap), (track, segments.len()));
                let is_data = std::mem::take(&mut carries_data[core.index()]) || records == 0;
                let activity = if is_data {
                    Activity::Write
                } else {
                    Activity::Control
                };
                segments.push(Segment::new(event.time, NEVER, activity, index));
                None
            }
            NmadEvent::PacketReceived { from, track, .. } => {
                let packet = unreceived
                    .get_mut(&(from, core, track))
                    .and_then(VecDeque::pop_front);
                packet.map(|packet| (from, track, packet))
            }
            NmadEvent::WrapChanged { wrap, .. } => unsent
                .remove(&(core, wrap))
                .map(|(track, packet)| (core, track, packet)),
            _ => None,
        };
        if let Some(segment) = crossed.and_then(|(from, track, packet)| {
            lanes.get_mut(&(from, track))?.segments.get_mut(packet)
        }) {
            segment.end = segment.end.min(event.time);
        }
    };
    wanted.pass(take).await;
    let in_order: BTreeMap<_, _> = lanes.into_iter().collect();
    in_order.into_values().update(without_overlap).collect()
}

fn moves_packet(kind: &EventKind) -> bool {
    match kind {
        EventKind::Nmad(NmadEvent::WrapChanged { flags, changed, .. }) => {
            changed.contains(F::COMPLETED) && flags.contains(F::SEND)
        }
        kind => matches!(
            kind,
            EventKind::Nmad(
                NmadEvent::RecordPacked { .. }
                    | NmadEvent::PacketPosted { .. }
                    | NmadEvent::PacketReceived { .. }
            )
        ),
    }
}

/// Packets for different gates cross at once. Each shows until the next begins.
fn without_overlap(lane: &mut Lane) {
    let mut next_start = NEVER;
    for segment in lane.segments.iter_mut().rev() {
        segment.end = segment.end.min(next_start);
        next_start = segment.start;
    }
}

fn track_lane(core: Rank, track: Track, first_use: u32) -> Lane {
    let about = match track {
        Track::SMALL => "Packets that it sends: headers, eager data, rdv and rtr".to_owned(),
        _ => format!("Bulk data that it sends on rail {}", track.rail()),
    };
    let signal = Signal {
        is_engine: true,
        name: format!("track {}", track.0),
        about,
        known_from: first_use as usize + 1,
    };
    Lane {
        core,
        signal: Some(signal),
        segments: Vec::new(),
    }
}
