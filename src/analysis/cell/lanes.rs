//! The Cell on the timeline: what its cores spend time on, and a lane for each one's DMA commands.

use std::collections::BTreeMap;

use super::movement::{activity, issuer_op, memcpy_op};
use crate::analysis::timeline::Spent;
use crate::analysis::{Activity, Lane, Segment, Signal};
use crate::trace::cell::{Cargo, CellEvent, Look, Op, full_name, tag_list};
use crate::trace::{Bytes, Event, EventKind, Poll, Rank, Recording};

pub(in crate::analysis) fn spent(kind: &EventKind) -> Option<Spent> {
    let EventKind::Cell(event) = *kind else {
        return None;
    };
    Some(match event {
        CellEvent::Look(_, Poll::NotYet) | CellEvent::QueueFull { .. } => Spent::WaitGoesOn,
        CellEvent::Look(_, Poll::Awaited) => Spent::WaitEnds,
        CellEvent::Memcpy { to, cargo, .. } => Spent::On(activity(cargo, memcpy_op(to))),
        CellEvent::Word { op, .. } => Spent::On(activity(Cargo::Data, op)),
        CellEvent::Mail { .. } | CellEvent::DmaIssued(_) => Spent::On(Activity::Control),
        _ => return None,
    })
}

fn transfer_labels(method: &str, op: Op, cargo: Cargo, bytes: u32) -> Vec<String> {
    let (op, bytes) = (op.name(), Bytes(bytes));
    let (long, short) = match cargo {
        Cargo::Queue => ("fetch queue".to_owned(), "queue"),
        Cargo::Envelope => ("put envelope".to_owned(), "env."),
        Cargo::Release(mid) => (format!("clear id {mid}"), "clear"),
        Cargo::Bounce => (format!("bounce {bytes}"), "bounce"),
        _ => (format!("{op} {bytes}"), op),
    };
    vec![format!("{method}: {long}"), long, short.to_owned()]
}

pub(in crate::analysis) fn labels(kind: &EventKind) -> Vec<String> {
    let EventKind::Cell(event) = *kind else {
        return Vec::new();
    };
    let awaited = match event {
        CellEvent::Memcpy {
            to, bytes, cargo, ..
        } => {
            return transfer_labels("memcpy", memcpy_op(to), cargo, bytes);
        }
        CellEvent::DmaDone(dma) => {
            return transfer_labels("DMA", issuer_op(dma), dma.cargo, dma.bytes.into());
        }
        CellEvent::DmaIssued(_) => return vec!["issue".to_owned()],
        CellEvent::Mail { .. } => return vec!["mailbox".to_owned()],
        CellEvent::Word { op: Op::Get, .. } => return vec!["load".to_owned()],
        CellEvent::Word { .. } => return vec!["store".to_owned()],
        CellEvent::Look(Look::Tags { mask, .. }, _) => {
            return vec![
                format!("wait for DMA {}", tag_list(mask)),
                "wait for DMA".to_owned(),
            ];
        }
        CellEvent::Look(Look::Outstanding { mid }, _) => format!("id {mid}"),
        CellEvent::Look(Look::Envelopes { .. }, _) => "an envelope".to_owned(),
        CellEvent::Look(Look::Mail { .. }, _) => "the mailbox".to_owned(),
        CellEvent::Look(Look::Slot { .. }, _) | CellEvent::QueueFull { .. } => "a slot".to_owned(),
        _ => return Vec::new(),
    };
    vec![format!("wait for {awaited}")]
}

/// Where commands overlap, each has the time since the one before it completed.
pub(in crate::analysis) async fn engine_lanes(recording: &Recording) -> Vec<Lane> {
    let mut lanes = BTreeMap::new();
    let wanted = recording
        .events
        .of_kind(|kind| matches!(kind, EventKind::Cell(CellEvent::DmaDone(_))));
    let take = |index: usize, event: Event| {
        let index = index as u32;
        let EventKind::Cell(CellEvent::DmaDone(dma)) = event.kind else {
            return;
        };
        let lane = lanes
            .entry(event.core)
            .or_insert_with(|| engine_lane(event.core, index));
        let began = event.began();
        let start = lane
            .segments
            .last()
            .map_or(began, |last| last.end.max(began));
        let activity = activity(dma.cargo, issuer_op(dma));
        lane.segments
            .push(Segment::new(start, event.time, activity, index));
    };
    wanted.pass(take).await;
    lanes.into_values().collect()
}

fn engine_lane(core: Rank, first_use: u32) -> Lane {
    let signal = Signal {
        name: "DMA".to_owned(),
        about: format!("The DMA commands that {} gave", full_name(core)),
        is_engine: true,
        known_from: first_use as usize + 1,
    };
    Lane {
        core,
        signal: Some(signal),
        segments: Vec::new(),
    }
}
