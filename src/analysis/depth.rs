//! How much one press of Step covers.

use serde::{Deserialize, Serialize};

use super::Layer;
use super::stops::Stops;
use crate::trace::{Event, EventKind, Events, Phase, Poll};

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
    pub(super) fn stops(self, events: &Events, crowds: &[Crowd], shown: Layer) -> Stops {
        if self == Depth::Memory {
            return Stops::after_each(events.len());
        }
        let is_stop = events.classes(|kind| Depth::under(shown, kind) <= self);
        let mut stops = Stops::marking(events.len(), &is_stop);
        let is_next = |&a: &usize, &b: &usize| stops.before(b) == stops.before(a) + 1;
        let in_a_row = crowds.iter().flat_map(|crowd| crowd.chunk_by(is_next));
        let passed_over: Vec<_> = in_a_row
            .filter(|calls| calls.len() >= CROWD)
            .flat_map(|calls| &calls[..calls.len() - 1])
            .copied()
            .collect();
        stops.remove(&passed_over);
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

/// The positions of the same call made by many cores, with no other call between.
pub(super) type Crowd = Vec<usize>;

pub(super) async fn crowds(events: &Events) -> Vec<Crowd> {
    let (mut crowds, mut crowd, mut latest) = (Vec::new(), Crowd::new(), None);
    let wanted = events.of_kind(|kind| matches!(kind, EventKind::Call { .. }));
    let take = |index: usize, call: Event| {
        if latest.replace((call.site, call.kind)) != Some((call.site, call.kind)) {
            crowds.extend((crowd.len() >= CROWD).then(|| crowd.clone()));
            crowd.clear();
        }
        crowd.push(index + 1);
    };
    wanted.pass(take).await;
    crowds.push(crowd);
    crowds
}
