//! What each turn touches, for a search that must know which turns commute.
//!
//! Only places that the program could notice are noted: side records and the hardware's own
//! bookkeeping leave no trail.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Access, imprints};
use crate::trace::{Rank, Site};

/// The most runs of a core's own memory that one turn tells apart.
const OWN_RUNS: usize = 32;
/// Places that are no memory lie above all that is, this far apart.
const REGISTERS: u64 = 1 << 40;

/// Bits of shared memory, or of a register.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spot(pub Range<u64>);

/// State that is not plain memory, named by what it means.
#[derive(Clone, Copy)]
pub enum Register {
    /// One bit for each tag group of a DMA queue.
    Tags(usize),
    /// One bit for each word that ever enters a mailbox, and one for its leaving.
    Mailbox(usize),
    Folder,
}

impl Spot {
    pub fn bytes(address: usize, len: usize) -> Self {
        Spot(8 * address as u64..8 * (address + len) as u64)
    }

    pub fn register(register: Register) -> Self {
        let number = match register {
            Register::Folder => 1,
            Register::Tags(queue) => 2 + 2 * queue,
            Register::Mailbox(mailbox) => 3 + 2 * mailbox,
        };
        let start = number as u64 * REGISTERS;
        Spot(start..start + REGISTERS)
    }

    pub fn bit(&self, bit: u32) -> Self {
        let start = self.0.start + u64::from(bit);
        Spot(start..start + 1)
    }

    pub fn overlaps(&self, other: &Spot) -> bool {
        imprints::overlap(&self.0, &other.0)
    }

    pub fn covers(&self, other: &Spot) -> bool {
        imprints::covers(&self.0, &other.0)
    }

    /// The blocks that it reaches into: a few lines of memory each, or a whole register.
    pub fn blocks(&self) -> Range<u64> {
        const BLOCK: u64 = 8 * 256;
        match self.0.start {
            _ if self.0.is_empty() => 0..0,
            start @ ..REGISTERS => start / BLOCK..self.0.end.div_ceil(BLOCK),
            start => REGISTERS + start / REGISTERS..REGISTERS + start / REGISTERS + 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Reads,
    Writes,
    /// A change that commutes with its like, as when one command of several completes.
    Adds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The program can tell which of two such touches came first.
    Plain,
    /// A library's own traffic, whose order makes no difference to the program.
    Protocol,
    /// The read that ends a wait, or one lap of the program's own polling.
    Awaits,
}

#[derive(Clone, Debug)]
pub struct Touch {
    pub spot: Spot,
    pub effect: Effect,
    pub role: Role,
    /// Of a flag or lock: what a write replaced, or what a wait needs.
    pub value: Option<u8>,
}

impl Touch {
    pub fn new(spot: Spot, access: Access, role: Role) -> Self {
        let effect = match access {
            Access::Read => Effect::Reads,
            Access::Write => Effect::Writes,
        };
        Self {
            spot,
            effect,
            role,
            value: None,
        }
    }

    pub fn with_value(self, value: Option<u8>) -> Self {
        Self { value, ..self }
    }

    pub fn conflicts_with(&self, other: &Touch) -> bool {
        (self.effect != other.effect || self.effect == Effect::Writes)
            && self.spot.overlaps(&other.spot)
    }
}

/// A read whose result the program sees, and so may repeat.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub site: Site,
    pub spot: Spot,
    /// Equal twice if the program has gone round in a circle.
    pub mark: Option<u64>,
}

/// All that one turn leaves.
#[derive(Default)]
pub struct Footprint {
    pub touches: Vec<Touch>,
    /// What the program went on to do to its own memory, where DMA can reach that.
    pub own: Vec<Touch>,
    pub look: Option<Look>,
    /// The read with which a library's wait failed.
    pub in_vain: Option<Touch>,
    /// The core's looks from this turn on, up to now, have turned out to make no difference.
    pub excuses_from: Option<u32>,
}

#[derive(Default)]
pub struct Trail {
    pub(super) footprint: RefCell<Footprint>,
    /// The cores whose present call shows the program in which order its polls passed.
    heeding: Cell<u64>,
    counters: RefCell<FxHashMap<(usize, bool), u32>>,
}

impl Trail {
    pub fn take(&self) -> Footprint {
        self.footprint.take()
    }

    pub fn touch(&self, touch: Touch) {
        self.footprint.borrow_mut().touches.push(touch);
    }

    /// Runs are widened rather than multiplied, which can only add schedules.
    pub fn touch_own(&self, spot: Spot, access: Access) {
        let new = Touch::new(spot, access, Role::Plain);
        let own = &mut self.footprint.borrow_mut().own;
        let gap = |old: &Touch| {
            let (old, new) = (&old.spot.0, &new.spot.0);
            old.start
                .max(new.start)
                .saturating_sub(old.end.min(new.end))
        };
        let is_full = own.len() >= OWN_RUNS;
        let alike = own.iter_mut().filter(|old| old.effect == new.effect);
        match alike.min_by_key(|old| gap(old)) {
            Some(old) if is_full || gap(old) == 0 => {
                let (old, new) = (&mut old.spot.0, new.spot.0);
                *old = old.start.min(new.start)..old.end.max(new.end);
            }
            _ => own.push(new),
        }
    }

    /// Numbers the words that enter or leave a mailbox, from 0.
    pub(super) fn count_mail(&self, mailbox: usize, leaves: bool) -> u32 {
        let mut counters = self.counters.borrow_mut();
        let count = counters.entry((mailbox, leaves)).or_default();
        std::mem::replace(count, *count + 1)
    }

    pub(super) fn heed(&self, core: Rank, heeds: bool) {
        let others = self.heeding.get() & !(1 << core.0);
        self.heeding.set(others | u64::from(heeds) << core.0);
    }

    pub(super) fn heeds(&self, core: Rank) -> bool {
        self.heeding.get() >> core.0 & 1 == 1
    }
}
