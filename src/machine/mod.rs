//! The emulated hardware.
//!
//! Cores share nothing but one [`SharedMemory`]. A [`Core`] touches it only while it holds the
//! turn, which the scheduler in `run` hands out through the [`Board`]. Everything that two cores
//! must agree on lives in that memory, so it makes no difference which worker carries which core.

mod agenda;
mod board;
mod causality;
pub mod cell;
pub mod cluster;
mod core;
mod core_set;
pub mod folder;
mod guest;
mod imprints;
mod launcher;
mod lineup;
mod log;
mod memory;
mod questions;
mod races;
pub mod scc;
mod stuck;
mod trail;

pub use agenda::{Action, Agenda, DeviceTurn, Devices};
pub use board::{Board, MAX_WORKERS};
pub use causality::{Causality, Deed, Visit};
pub use core::{Asking, Awaited, Caller, Core, Limits, PATIENCE, Ready, TurnGuard};
pub use core_set::CoreSet;
pub use guest::{Access, Address, Guest, Loan, Misuse};
pub use imprints::{Imprint, Imprints};
pub use launcher::{Launch, Launcher, Origin};
pub use log::{End, Log};
#[cfg(not(target_arch = "wasm32"))]
pub use memory::AtomicArray;
pub use memory::{Plan, SharedMemory};
pub use questions::{
    Answer, Hint, Offer, OpenQuestion, Question, QuestionId, Questions, Reply, Topic,
};
pub use stuck::{Cause, Reason, Stuck, Whom};
pub use trail::{Effect, Footprint, Look, Register, Role, Spot, Touch, Trail};

use crate::trace::{Chip, Rank, Time};

/// A machine's settings, and where its parts lie in shared memory.
#[derive(Clone)]
pub enum Machine {
    Scc(scc::Scc),
    Cluster(cluster::Cluster),
    Cell(cell::CellChip),
}

impl Machine {
    pub fn chip(&self) -> Chip {
        match self {
            Machine::Scc(scc) => Chip::Scc {
                placement: scc.placement.clone(),
            },
            Machine::Cluster(cluster) => Chip::Cluster {
                nodes: cluster.nodes,
                network: cluster.settings.network,
                rails: cluster.settings.rails,
            },
            Machine::Cell(chip) => Chip::Cell(chip.setup),
        }
    }

    /// Absent where only cores act.
    pub fn devices(&self) -> Option<Box<dyn Devices>> {
        match self {
            Machine::Scc(_) => None,
            Machine::Cluster(cluster) => Some(Box::new(cluster.clone())),
            Machine::Cell(chip) => Some(Box::new(chip.clone())),
        }
    }

    /// How long one instruction of the program takes on this core.
    pub fn instruction_time(&self, core: Rank) -> Time {
        match self {
            Machine::Scc(_) => scc::CYCLE,
            Machine::Cluster(cluster) => cluster.instruction_time(core),
            Machine::Cell(_) => cell::cost::CYCLE,
        }
    }
}
