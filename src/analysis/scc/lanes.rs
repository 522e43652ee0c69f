//! The SCC on the timeline: what its events spend time on, and its flags as waveforms.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::flag_purpose;
use super::movement::copy_label;
use crate::analysis::lane::NEVER;
use crate::analysis::timeline::Spent;
use crate::analysis::{Activity, Lane, Segment, Signal};
use crate::trace::{Event, EventKind, Flag, LockStep, Names, Poll, Rank, Recording, Transfer};

pub(in crate::analysis) fn spent(kind: &EventKind) -> Option<Spent> {
    Some(match kind {
        EventKind::FlagRead { poll, .. } => match poll {
            Poll::Awaited => Spent::WaitEnds,
            Poll::NotYet => Spent::WaitGoesOn,
            Poll::Asked => Spent::On(Activity::Control),
        },
        EventKind::Lock { step, .. } => match step {
            LockStep::Acquired => Spent::WaitEnds,
            LockStep::Busy => Spent::WaitGoesOn,
            LockStep::Released => Spent::On(Activity::Control),
        },
        EventKind::FlagWrite { .. } => Spent::On(Activity::Control),
        EventKind::MpbPut(_) | EventKind::MpbStore(_) | EventKind::OffChip { write: true, .. } => {
            Spent::On(Activity::Write)
        }
        EventKind::MpbGet(_) | EventKind::MpbLoad { .. } | EventKind::OffChip { .. } => {
            Spent::On(Activity::Read)
        }
        _ => return None,
    })
}

pub(in crate::analysis) fn labels(kind: &EventKind, names: &Names) -> Vec<String> {
    let with = |verb: &str, object: &str| vec![format!("{verb} {object}"), verb.to_owned()];
    match *kind {
        EventKind::FlagRead {
            flag,
            poll: Poll::Asked,
            ..
        } => with("read", &flag.label(names)),
        EventKind::FlagRead { flag, .. } => vec![format!("wait for {}", flag.label(names))],
        EventKind::FlagWrite {
            flag: flag @ (Flag::Gather(_) | Flag::Release(_)),
            ..
        } => with("flip", &flag.label(names)),
        EventKind::FlagWrite { flag, value: 0, .. } => with("clear", &flag.label(names)),
        EventKind::FlagWrite { flag, .. } => with("raise", &flag.label(names)),
        EventKind::Lock {
            step: LockStep::Released,
            ..
        } => vec!["unlock".to_owned()],
        EventKind::Lock { owner, .. } => vec![format!("wait for lock {owner}")],
        EventKind::MpbPut(put) => copy_labels("put", put),
        EventKind::MpbGet(get) => copy_labels("get", get),
        EventKind::MpbStore(word) => with("store", &word.value.to_string()),
        EventKind::MpbLoad { word, .. } => with("load", &word.value.to_string()),
        EventKind::OffChip { write: true, .. } => with("write", "off-chip"),
        EventKind::OffChip { .. } => with("read", "off-chip"),
        _ => Vec::new(),
    }
}

fn copy_labels(verb: &str, copy: Transfer) -> Vec<String> {
    match copy.piece {
        Some(piece) if piece.count > 1 => vec![
            format!("{verb} piece {} of {}", piece.number, piece.count),
            format!("{verb} {}", piece.number),
            piece.number.to_string(),
        ],
        _ => vec![copy_label(verb, copy), verb.to_owned()],
    }
}

pub(in crate::analysis) async fn flag_lanes(recording: &Recording) -> Vec<Lane> {
    let mut lanes = FxHashMap::default();
    let wanted = recording.events.of_kind(|kind| {
        matches!(
            kind,
            EventKind::FlagWrite { .. } | EventKind::FlagRead { .. }
        )
    });
    let take = |index: usize, event: Event| {
        let index = index as u32;
        let (flag, owner, written) = match event.kind {
            EventKind::FlagWrite {
                flag, owner, value, ..
            } => (flag, owner, Some(value != 0)),
            EventKind::FlagRead { flag, owner, .. } => (flag, owner, None),
            _ => return,
        };
        let lane = lanes
            .entry((owner, flag))
            .or_insert_with(|| flag_lane(flag, owner, index, &recording.names));
        let pulse = lane.segments.last_mut().filter(|pulse| pulse.end == NEVER);
        match (pulse, written) {
            (Some(pulse), Some(false)) => pulse.end = event.time,
            (None, Some(true)) => {
                lane.segments
                    .push(Segment::new(event.time, NEVER, Activity::Control, index))
            }
            _ => {}
        }
    };
    wanted.pass(take).await;
    let in_order: BTreeMap<_, _> = lanes.into_iter().collect();
    in_order.into_values().collect()
}

fn flag_lane(flag: Flag, owner: Rank, first_use: u32, names: &Names) -> Lane {
    Lane {
        core: owner,
        signal: Some(Signal {
            name: flag.label(names),
            about: flag_purpose(flag, owner),
            is_engine: false,
            known_from: first_use as usize + 1,
        }),
        segments: Vec::new(),
    }
}
