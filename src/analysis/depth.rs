//! How much one press of Step covers.

use serde::{Deserialize, Serialize};

use super::Layer;
use super::stops::Stops;
use crate::trace::{EventKind, Events, Phase, Poll};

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

    /// Where it stops while `shown` is open. The end is always a stop, so that it can be reached.
    pub(super) fn stops(self, events: &Events, shown: Layer) -> Stops {
        let is_stop = events.classes(|kind| Depth::under(shown, kind) <= self);
        let mut stops = Stops::marking(events.len(), |index| {
            is_stop.at(index) || index + 1 == events.len()
        });
        if self < Depth::Memory {
            stops.remove(&crowded_calls(events, &stops));
        }
        stops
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

/// The positions of all but the last of each crowd of calls.
fn crowded_calls(events: &Events, stops: &Stops) -> Vec<usize> {
    let (mut passed_over, mut crowd) = (Vec::new(), Vec::new());
    let mut leave = |crowd: &mut Vec<usize>| {
        if crowd.len() >= CROWD {
            passed_over.extend(&crowd[..crowd.len() - 1]);
        }
        crowd.clear();
    };
    let mut successor = None;
    for (index, call) in events.of_kind(|kind| matches!(kind, EventKind::Call { .. })) {
        let step = stops.before(index + 1);
        if successor != Some((step, call.kind, call.site)) {
            leave(&mut crowd);
        }
        crowd.push(index + 1);
        successor = Some((step + 1, call.kind, call.site));
    }
    leave(&mut crowd);
    passed_over
}
