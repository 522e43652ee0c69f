//! What events mean on the Cell.

mod calls;
mod export;
mod lanes;
mod movement;
mod narration;
mod scene;
mod transfers;

pub use movement::{Movement, Stop};
pub use scene::{Choice, Core, Node, Scene};

pub(super) use export::export;
pub(super) use lanes::{engine_lanes, labels, spent};
pub(super) use movement::ends as dma_ends;
pub(super) use narration::narrate;

use super::Depth;
use crate::trace::cell::{Cargo, CellEvent, Dma, Look};
use crate::trace::{Poll, Rank, cell};

/// With the page's apostrophe.
fn memory_of(rank: Rank) -> String {
    cell::memory_of(rank).replace('\'', "’")
}

/// The library's commands are steps when they complete, and its choices only for a payload.
pub(super) fn depth(event: &CellEvent) -> Depth {
    match *event {
        CellEvent::Choice {
            cargo: Cargo::Data | Cargo::Payload,
            ..
        }
        | CellEvent::DmaIssued(Dma {
            cargo: Cargo::Data, ..
        })
        | CellEvent::Look(Look::Id | Look::Space { .. } | Look::Commands { .. }, Poll::NotYet)
        | CellEvent::Look(Look::Outstanding { .. } | Look::Stalls { .. }, Poll::Awaited) => {
            Depth::Protocol
        }
        CellEvent::Choice { .. }
        | CellEvent::DmaIssued(_)
        | CellEvent::Look(..)
        | CellEvent::Usage { .. } => Depth::Memory,
        _ => Depth::Protocol,
    }
}
