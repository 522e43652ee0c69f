//! How much one press of Step covers.

use serde::{Deserialize, Serialize};

use super::Layer;
use super::stops::Stops;
use crate::trace::pace::pause_at;
use crate::trace::{Event, EventKind, Phase, Poll};

/// When this many cores in a row make the same call, that is one step.
pub(super) const CROWD: usize = 4;

/// Each depth stops wherever the one before it does, and in more places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Depth {
    /// What the program itself can see.
    Call,
    /// Whatever moves a message on.
    #[default]
    Protocol,
    /// Every event.
    Memory,
}

impl Depth {
    pub const ALL: [Depth; 3] = [Depth::Call, Depth::Protocol, Depth::Memory];

    /// Where each depth stops. The end is always a stop, so that it can be reached.
    pub(super) async fn stops(events: &[Event], shown: Layer) -> [Stops; Depth::ALL.len()] {
        let mut depths = Depth::ALL.map(|depth| (depth, Stops::default(), Vec::new()));
        for (position, event) in (1..).zip(events) {
            pause_at(position).await;
            let shallowest = match position == events.len() {
                true => Depth::Call,
                false => Depth::under(shown, &event.kind),
            };
            let is_call = matches!(event.kind, EventKind::Call { .. });
            for (depth, stops, calls) in &mut depths[shallowest as usize..] {
                let joins = |&last: &usize| {
                    let last = &events[last - 1];
                    is_call && (last.kind, last.site) == (event.kind, event.site)
                };
                if !calls.last().is_none_or(joins) {
                    stop_at_calls(stops, calls);
                }
                match is_call && *depth < Depth::Memory {
                    true => calls.push(position),
                    false => stops.push(position),
                }
            }
        }
        depths.map(|(_, mut stops, mut calls)| {
            stop_at_calls(&mut stops, &mut calls);
            stops
        })
    }

    /// The shallowest depth that stops at an event, while `shown` is open.
    pub(super) fn under(shown: Layer, kind: &EventKind) -> Depth {
        match Layer::of(kind) {
            Some(layer) if layer < shown && !shown.retells(kind) => Depth::Memory,
            _ => Depth::of(kind),
        }
    }

    /// The shallowest depth that stops at an event, when its layer is shown.
    fn of(kind: &EventKind) -> Depth {
        match kind {
            EventKind::Nmad(event) => super::nmad::depth(event),
            EventKind::Multicast(event) => super::multicast::depth(event),
            EventKind::OneSided(event) => super::onesided::depth(event),
            EventKind::Nic(event) => super::cluster::depth(event),
            EventKind::Cell(event) => super::cell::depth(event),
            EventKind::Exit { status: 0 }
            | EventKind::Message {
                phase: Phase::Started | Phase::Finished,
                ..
            }
            | EventKind::FlagRead {
                poll: Poll::NotYet, ..
            } => Depth::Memory,
            EventKind::Call { .. }
            | EventKind::Return { .. }
            | EventKind::Print
            | EventKind::Finding(_)
            | EventKind::Exit { .. } => Depth::Call,
            _ => Depth::Protocol,
        }
    }
}

/// `calls` are the positions of the same call made in a row.
fn stop_at_calls(stops: &mut Stops, calls: &mut Vec<usize>) {
    let passed_over = if calls.len() < CROWD {
        0
    } else {
        calls.len() - 1
    };
    calls
        .drain(..)
        .skip(passed_over)
        .for_each(|call| stops.push(call));
}
