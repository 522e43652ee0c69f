//! What events mean on the cluster.

mod narration;
mod scene;

pub(super) use narration::narrate;
pub use scene::{Node, Scene, Way};

use super::timeline::Spent;
use super::{Activity, Depth};
use crate::trace::{EventKind, NicEvent};

pub(super) fn depth(event: &NicEvent) -> Depth {
    match event {
        NicEvent::RingEmpty => Depth::Memory,
        _ => Depth::Protocol,
    }
}

pub(super) fn spent(kind: &EventKind) -> Option<Spent> {
    match kind {
        EventKind::Nic(NicEvent::FrameInjected { .. }) => Some(Spent::On(Activity::Write)),
        EventKind::Nic(NicEvent::RingEmpty | NicEvent::RingFull { .. }) => Some(Spent::WaitGoesOn),
        _ => None,
    }
}

pub(super) fn labels(kind: &EventKind) -> Vec<String> {
    match kind {
        EventKind::Nic(NicEvent::FrameInjected { to, .. }) => {
            vec![format!("send to {to}"), "send".to_owned()]
        }
        EventKind::Nic(NicEvent::RingFull { to }) => vec![format!("wait for room at {to}")],
        EventKind::Nic(NicEvent::RingEmpty) => vec!["wait for the network".to_owned()],
        _ => Vec::new(),
    }
}
