//! The layers of a run: the chip, and each library above it that has a picture of its own.
//!
//! The page shows one layer at a time. Step stops at the events of that layer and of those above
//! it, and passes over what lies below, except at the deepest depth.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::mpi;
use crate::trace::pace::{pause, stretches};
use crate::trace::{Chip, EventKind, Recording};

/// From the bottom up.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
pub enum Layer {
    Chip,
    /// NewMadeleine's core.
    Packets,
    OneSided,
    Multicast,
    Mpi,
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

    /// Whether it has words of its own for an event of a lower layer, and so stays on the stage.
    pub(super) fn retells(self, kind: &EventKind) -> bool {
        self == Layer::Mpi && mpi::retells(kind)
    }

    /// The layer that tells of a library function's call and return.
    pub(super) fn of_function(name: &str) -> Layer {
        match name {
            _ if name.starts_with("nm_") => Layer::Packets,
            _ if name.starts_with(mpi::PREFIX) => Layer::Mpi,
            _ => Layer::Chip,
        }
    }

    /// Those that a run has, from the top down.
    pub(super) async fn all_in(recording: &Recording) -> Vec<Layer> {
        let layers = recording.events.classes(|kind| match *kind {
            EventKind::Call { function } => {
                Some(Layer::of_function(recording.names.text(function)))
            }
            kind => Layer::of(&kind),
        });
        let mut is_used = [false; Layer::VARIANTS.len()];
        is_used[Layer::Chip as usize] = true;
        for indexes in stretches(recording.events.len()) {
            pause().await;
            for index in indexes {
                is_used[layers.at(index).unwrap_or(Layer::Chip) as usize] = true;
            }
        }
        let all = Layer::VARIANTS.iter().rev().copied();
        all.filter(|&layer| is_used[layer as usize]).collect()
    }

    /// One word, for the button that opens it.
    pub fn title(self, chip: &Chip) -> &'static str {
        match (self, chip) {
            (Layer::Mpi, _) => "MPI",
            (Layer::Packets, _) => "Packets",
            (Layer::OneSided, _) => "One-sided",
            (Layer::Multicast, _) => "Multicast",
            (Layer::Chip, Chip::Scc { .. }) => "Flags",
            (Layer::Chip, Chip::Cell(_)) => "DMA",
            (Layer::Chip, Chip::Cluster { .. }) => "Network",
        }
    }
}
