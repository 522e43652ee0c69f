//! The Intel Single-chip Cloud Computer: 48 cores on a mesh, with no cache coherence and no DMA.
//!
//! Each core has an 8 KiB message passing buffer (MPB) that every core can read and write, and one
//! test-and-set register. [`SccCore`] is one core's access to all of that.

mod cache;
mod cost;
mod flags;
mod lengths;
mod locks;
pub mod measured;
mod mesh;
mod pointers;
mod transfers;
mod unread;
mod waits;

use std::cell::{Cell, RefCell};
use std::ops::{Deref, Range};
use std::rc::Rc;

use super::races::{RaceTables, Races};
use super::{Access, Core, Plan};
use crate::trace::{FindingKind, Rank, Witness};
use cache::Cache;
pub use cost::{CYCLE, Copies, cycles};
pub use flags::FlagSlot;
pub use mesh::{COLUMNS, CORES, ROWS, Tile};
pub use pointers::{MPB_WINDOW, OFF_CHIP_WINDOW, Place};
pub use transfers::Portion;

/// Each core's share of its tile's message passing buffer (`RCCE.h` of RCCE 1.1).
pub const MPB_BYTES: usize = 8192;
/// The unit in which the mesh and the caches move data (`RCCE.h` of RCCE 1.1).
pub const LINE_BYTES: usize = 32;
/// Shared off-chip memory, for programs that ask for any.
pub const OFF_CHIP_BYTES: usize = 32 << 20;

/// A chip's settings, and where its parts lie in shared memory.
#[derive(Clone)]
pub struct Scc {
    /// The core on which each rank sits.
    pub placement: Vec<u8>,
    copies: Copies,
    mpbs: usize,
    locks: usize,
    lengths: usize,
    races: RaceTables,
    off_chip: usize,
}

impl Scc {
    pub fn plan(plan: &mut Plan, placement: Vec<u8>, copies: Copies, off_chip: bool) -> Self {
        let cores = placement.len();
        Self {
            placement,
            copies,
            mpbs: plan.reserve(cores * MPB_BYTES),
            locks: plan.reserve(4 * cores),
            lengths: plan.reserve(lengths::bytes(cores)),
            races: RaceTables::plan(plan, cores, cores + 1),
            off_chip: plan.reserve(if off_chip { OFF_CHIP_BYTES } else { 0 }),
        }
    }

    /// Where a rank's MPB starts in shared memory.
    pub fn mpb(&self, owner: Rank) -> usize {
        self.mpbs + owner.index() * MPB_BYTES
    }

    fn tile(&self, rank: Rank) -> Tile {
        Tile::of_core(self.placement[rank.index()])
    }
}

/// One core of the chip.
pub struct SccCore {
    core: Rc<Core>,
    chip: Scc,
    cache: RefCell<Cache>,
    races: Races,
    /// Holds bytes on their way from private memory to an MPB.
    staging: RefCell<Vec<u8>>,
    /// The piece that a pending send has left in the MPB, and the flag that acknowledges it.
    left_piece: Cell<Option<(Portion, FlagSlot)>>,
    /// The signature of the collective that the core is in, or 0.
    collective: Cell<u8>,
}

impl Deref for SccCore {
    type Target = Core;

    #[inline]
    fn deref(&self) -> &Core {
        &self.core
    }
}

impl SccCore {
    pub fn new(core: Rc<Core>, chip: &Scc) -> Self {
        let races = Races::new(chip.races, core.shared().clone(), core.rank);
        Self {
            core,
            chip: chip.clone(),
            cache: RefCell::default(),
            races,
            staging: RefCell::default(),
            left_piece: Cell::default(),
            collective: Cell::default(),
        }
    }

    /// This core's MPB, for the inspector.
    pub fn mpb_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; MPB_BYTES];
        self.shared().read(self.chip.mpb(self.rank), &mut bytes);
        bytes
    }

    fn hops_to(&self, owner: Rank) -> u8 {
        self.chip.tile(self.rank).hops_to(self.chip.tile(owner))
    }

    /// Regions are numbered by owner; off-chip memory comes after the last MPB.
    fn off_chip_region(&self) -> usize {
        self.cores()
    }

    fn check_for_race(&self, region: usize, bytes: Range<usize>, access: Access) {
        let Some(other) = self.races.check(region, bytes, access, self.site()) else {
            return;
        };
        let memory = match region == self.off_chip_region() {
            true => "shared off-chip memory".to_owned(),
            false => format!("core {region}'s message buffer"),
        };
        let place = format!(
            "bytes {} to {} of {memory}",
            other.bytes.start,
            other.bytes.end - 1
        );
        let message = format!(
            "Core {} {} {place}, which core {} {} at line {}. No flag, lock or message orders the \
             two, so the result depends on timing. Make one wait for the other.",
            self.rank,
            access.verb(),
            other.core,
            other.access.verb(),
            other.site.line,
        );
        let doing = format!("{} {place}", other.access.verb());
        let witness = Witness {
            core: other.core,
            site: other.site,
            doing,
        };
        self.report(FindingKind::Race, message, vec![witness]);
    }
}
