//! How much one press of Step covers.

use serde::{Deserialize, Serialize};

use super::Layer;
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

    /// The positions after 0 at which it stops. The end is always one, so that it can be reached.
    pub(super) fn stops(self, events: &[Event], shown: Layer) -> Vec<u32> {
        let end = events.len() as u32;
        let event_before = |position: u32| &events[position as usize - 1];
        let depth_of = |kind| match Layer::of(kind) {
            Some(layer) if layer < shown && !shown.retells(kind) => Depth::Memory,
            _ => Depth::of(kind),
        };
        let positions: Vec<u32> = (1..=end)
            .filter(|&position| position == end || depth_of(&event_before(position).kind) <= self)
            .collect();
        let same_call = |&a: &u32, &b: &u32| {
            let (a, b) = (event_before(a), event_before(b));
            self < Depth::Memory
                && matches!(a.kind, EventKind::Call { .. })
                && (a.kind, a.site) == (b.kind, b.site)
        };
        let steps = positions
            .chunk_by(same_call)
            .flat_map(|calls| match calls.len() {
                ..CROWD => calls,
                count => &calls[count - 1..],
            });
        steps.copied().collect()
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
