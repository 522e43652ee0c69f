//! The Cell Broadband Engine: a PPE with main memory, and up to eight SPEs on a ring.
//!
//! An SPE can load and store only in its own local store, and reaches all else through its DMA
//! engine. The PPE may use those engines too, or the local stores' slow mapping into its address
//! space. [`CellCore`] is one core's access to all of that.

mod access;
mod address;
mod command;
pub mod cost;
mod dma;
mod engine;
mod fetches;
mod hazards;
mod mailbox;
mod owner;
mod tables;
mod touches;
mod waits;

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use super::races::{RaceTables, Races};
use super::{Core, Plan};
use crate::trace::cell::{PPE, Setup};
pub use address::{Ea, PROGRAM_START};
pub use command::{Command, Extent, MAX_TRANSFER, QUADWORD};
pub use dma::TagWait;
pub use engine::{depth, tag_count};
use fetches::Fetches;
use hazards::Unwaited;
pub use mailbox::capacity;
pub use tables::{LINE_BYTES, Table};

/// One PPE and eight SPEs.
pub const CORES: usize = 9;
pub const LOCAL_STORE_BYTES: usize = 256 << 10;

/// How much main memory a run needs.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// The PPE's globals, heap and stack.
    pub program: usize,
    /// The library's part, which follows no program's pointers.
    pub library: usize,
    /// How far the library's tables reach from the start of each rank's home.
    pub tables: usize,
}

/// A chip's settings, and where its parts lie in shared memory.
#[derive(Clone)]
pub struct CellChip {
    pub setup: Setup,
    pub sizes: Sizes,
    local_stores: usize,
    program: usize,
    library: usize,
    engines: usize,
    ramps: usize,
    mailboxes: usize,
    stamps: usize,
    /// Absent unless the program moves bytes by itself.
    races: Option<RaceTables>,
}

impl CellChip {
    pub fn plan(plan: &mut Plan, setup: Setup, sizes: Sizes, raw_transfers: bool) -> Self {
        let cores = setup.cores;
        Self {
            setup,
            sizes,
            engines: plan.reserve(cores * engine::BYTES),
            ramps: plan.reserve(cores * engine::RAMP_BYTES),
            mailboxes: plan.reserve(cores * mailbox::BYTES),
            stamps: plan.reserve(cores * tables::BYTES),
            races: raw_transfers.then(|| RaceTables::plan(plan, cores, cores * owner::HISTORIES)),
            local_stores: plan.reserve((cores - 1) * LOCAL_STORE_BYTES),
            library: plan.reserve(sizes.library),
            program: plan.reserve(sizes.program),
        }
    }
}

/// One core of the chip.
pub struct CellCore {
    core: Rc<Core>,
    pub chip: CellChip,
    races: Option<Races>,
    /// The program's own commands that it has not waited for yet, oldest first.
    unwaited: RefCell<Vec<Unwaited>>,
    fetches: RefCell<Fetches>,
}

impl Deref for CellCore {
    type Target = Core;

    fn deref(&self) -> &Core {
        &self.core
    }
}

impl CellCore {
    pub fn new(core: Rc<Core>, chip: &CellChip) -> Self {
        let races = |tables| Races::new(tables, core.shared().clone(), core.rank);
        Self {
            races: chip.races.map(races),
            core,
            chip: chip.clone(),
            unwaited: RefCell::default(),
            fetches: RefCell::default(),
        }
    }

    pub fn is_ppe(&self) -> bool {
        self.rank == PPE
    }
}
