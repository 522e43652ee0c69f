//! The layers of a run: the chip, and each library above it that has a picture of its own.
//!
//! The page shows one layer at a time. Step stops at the events of that layer and of those above
//! it, and passes over what lies below, except at the deepest depth.

use std::collections::BTreeSet;

use crate::trace::{Chip, Event, EventKind};

/// From the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Chip,
    /// NewMadeleine's core.
    Packets,
    OneSided,
    Multicast,
}

impl Layer {
    /// Nothing for the program's own events, which belong to every layer.
    pub fn of(kind: &EventKind) -> Option<Layer> {
        match kind {
            EventKind::Call { .. }
            | EventKind::Return { .. }
            | EventKind::Print
            | EventKind::Finding(_)
            | EventKind::Exit { .. } => None,
            EventKind::Nmad(_) => Some(Layer::Packets),
            EventKind::OneSided(_) => Some(Layer::OneSided),
            EventKind::Multicast(_) => Some(Layer::Multicast),
            _ => Some(Layer::Chip),
        }
    }

    /// The layer that tells of a library function's call and return.
    pub(super) fn of_function(name: &str) -> Layer {
        match name {
            _ if name.starts_with("nm_") => Layer::Packets,
            _ => Layer::Chip,
        }
    }

    /// Those that a run has, from the top down.
    pub(super) fn all_in(events: &[Event]) -> Vec<Layer> {
        let mut layers = BTreeSet::from([Layer::Chip]);
        layers.extend(events.iter().filter_map(|event| Layer::of(&event.kind)));
        layers.into_iter().rev().collect()
    }

    /// One word, for the button that opens it.
    pub fn title(self, chip: &Chip) -> &'static str {
        match (self, chip) {
            (Layer::Packets, _) => "Packets",
            (Layer::OneSided, _) => "One-sided",
            (Layer::Multicast, _) => "Multicast",
            (Layer::Chip, Chip::Scc { .. }) => "Flags",
            (Layer::Chip, Chip::Cell(_)) => "DMA",
            (Layer::Chip, Chip::Cluster { .. }) => "Network",
        }
    }
}
