//! Finds conflicting accesses to shared memory that nothing orders, by vector clocks.
//!
//! All of this is a side record: it lives in shared memory so that every worker sees it, and costs
//! no modelled time. Where a table is full it forgets accesses or merges clocks, which can hide a
//! race but never invents one.

use std::cell::RefCell;
use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::imprints::overlap;
use super::{Access, Plan, SharedMemory};
use crate::trace::{Rank, Site};

/// Accesses remembered for each region.
const HISTORY: usize = 160;
const HISTORY_BYTES: usize = 4 + HISTORY * size_of::<Remembered>();
const MAX_PROBES: usize = 16;

/// Where the side record lies.
#[derive(Clone, Copy)]
pub struct RaceTables {
    cores: usize,
    histories: usize,
    /// A hash table from each signal to the clock of its last writer, and one slot for overflow.
    slots: usize,
    keys: usize,
    clocks: usize,
}

impl RaceTables {
    pub fn plan(plan: &mut Plan, cores: usize, regions: usize) -> Self {
        let slots = (4 * cores * cores + 2048).next_power_of_two();
        Self {
            cores,
            histories: plan.reserve(regions * HISTORY_BYTES),
            slots,
            keys: plan.reserve(4 * slots),
            clocks: plan.reserve(4 * cores * (slots + 1)),
        }
    }
}

/// Names a place through which cores synchronise: a flag, a lock, a polled word. Never zero.
#[derive(Clone, Copy)]
pub struct Signal(u32);

impl Signal {
    /// `part` tells apart up to 16 signals at one address.
    pub fn at(address: usize, part: u32) -> Self {
        Signal((address as u32) << 4 | part)
    }
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Remembered {
    start: u32,
    end: u32,
    epoch: u32,
    line: u32,
    file: u16,
    core: u8,
    wrote: u8,
}

/// An earlier access that conflicts with the present one.
pub struct Conflict {
    pub core: Rank,
    pub site: Site,
    pub access: Access,
    pub bytes: Range<usize>,
}

/// One core's vector clock. Use it only while holding the turn.
pub struct Races {
    tables: RaceTables,
    memory: SharedMemory,
    me: Rank,
    clock: RefCell<Vec<u32>>,
    other_clock: RefCell<Vec<u32>>,
    history: RefCell<Vec<Remembered>>,
}

impl Races {
    pub fn new(tables: RaceTables, memory: SharedMemory, me: Rank) -> Self {
        let mut clock = vec![0; tables.cores];
        let other_clock = RefCell::new(clock.clone());
        clock[me.index()] = 1;
        Self {
            tables,
            memory,
            me,
            clock: RefCell::new(clock),
            other_clock,
            history: RefCell::default(),
        }
    }

    /// The signal's slot, and whether it is in use.
    fn find(&self, Signal(key): Signal) -> (usize, bool) {
        let RaceTables { slots, keys, .. } = self.tables;
        let home = (key.wrapping_mul(0x9E37_79B9) >> (32 - slots.ilog2())) as usize;
        for slot in (home..home + MAX_PROBES).map(|slot| slot & (slots - 1)) {
            match self.memory.load(keys + 4 * slot) {
                0 => return (slot, false),
                found if found == key => return (slot, true),
                _ => {}
            }
        }
        (slots, true)
    }

    fn clock_address(&self, slot: usize) -> usize {
        self.tables.clocks + 4 * self.tables.cores * slot
    }

    /// All that this core has done comes before whatever a reader of `signal` does next.
    pub fn release(&self, signal: Signal) {
        let (slot, in_use) = self.find(signal);
        if !in_use {
            self.memory.store(self.tables.keys + 4 * slot, signal.0);
        } else if slot == self.tables.slots {
            self.join(slot);
        }
        let mut clock = self.clock.borrow_mut();
        self.memory
            .write(self.clock_address(slot), cast_slice(&clock));
        clock[self.me.index()] += 1;
    }

    pub fn acquire(&self, signal: Signal) {
        if let (slot, true) = self.find(signal) {
            self.join(slot);
        }
    }

    fn join(&self, slot: usize) {
        let mut other = self.other_clock.borrow_mut();
        self.memory
            .read(self.clock_address(slot), cast_slice_mut(&mut other));
        for (mine, &theirs) in self.clock.borrow_mut().iter_mut().zip(other.iter()) {
            *mine = theirs.max(*mine);
        }
    }

    /// Remembers an access to `bytes` of `region`, and gives the latest one that it races with.
    pub fn check(
        &self,
        region: usize,
        bytes: Range<usize>,
        access: Access,
        site: Site,
    ) -> Option<Conflict> {
        self.with_history(region, |history| {
            let conflict = history.conflict(&bytes, access);
            history.add(bytes, access, site);
            conflict
        })
    }

    /// `act` may not move the clock.
    #[inline]
    pub fn with_history<T>(&self, region: usize, act: impl FnOnce(&mut History) -> T) -> T {
        let at = self.tables.histories + region * HISTORY_BYTES;
        let mut accesses = self.history.borrow_mut();
        let remembered = self.memory.load(at) as usize;
        accesses.resize(remembered, Remembered::zeroed());
        self.memory.read(at + 4, cast_slice_mut(&mut accesses));
        let mut history = History {
            accesses: &mut accesses,
            clock: &self.clock.borrow(),
            me: self.me,
            has_changed: false,
        };
        let result = act(&mut history);
        if history.has_changed {
            if history.accesses.len() != remembered {
                self.memory.store(at, history.accesses.len() as u32);
            }
            self.memory.write(at + 4, cast_slice(history.accesses));
        }
        result
    }
}

/// The recent accesses to one region, oldest first, as one core sees them.
pub struct History<'a> {
    accesses: &'a mut Vec<Remembered>,
    clock: &'a [u32],
    me: Rank,
    has_changed: bool,
}

impl History<'_> {
    /// Whether it may have forgotten some.
    pub fn is_full(&self) -> bool {
        self.accesses.len() == HISTORY
    }

    /// All the bytes of the latest `access` that overlaps `bytes`, ordered or not.
    pub fn find(&self, bytes: &Range<usize>, access: Access) -> Option<Range<usize>> {
        let alike = self.accesses.iter().filter(|old| old.access() == access);
        alike
            .map(Remembered::bytes)
            .rfind(|old| overlap(old, bytes))
    }

    /// The latest one that this access would race with.
    #[inline]
    pub fn conflict(&self, bytes: &Range<usize>, access: Access) -> Option<Conflict> {
        self.conflict_where(bytes, access, |_| true)
    }

    /// The same among those whose bytes `count`.
    #[inline]
    pub fn conflict_where(
        &self,
        bytes: &Range<usize>,
        access: Access,
        count: impl Fn(&Range<usize>) -> bool,
    ) -> Option<Conflict> {
        let old = self.accesses.iter().rfind(|old| {
            overlap(&old.bytes(), bytes)
                && (old.wrote == 1 || access == Access::Write)
                && old.epoch > self.clock[usize::from(old.core)]
                && count(&old.bytes())
        })?;
        Some(Conflict {
            core: Rank(old.core),
            site: Site {
                file: old.file,
                line: old.line,
            },
            access: old.access(),
            bytes: bytes.start.max(old.start as usize)..bytes.end.min(old.end as usize),
        })
    }

    #[inline]
    pub fn add(&mut self, bytes: Range<usize>, access: Access, site: Site) {
        let mut new = Remembered {
            start: bytes.start as u32,
            end: bytes.end as u32,
            epoch: self.clock[self.me.index()],
            line: site.line,
            file: site.file,
            core: self.me.0,
            wrote: u8::from(access == Access::Write),
        };
        self.accesses.retain(|old| !new.supersedes(old));
        if let Some(index) = self.accesses.iter().rposition(|old| new.continues(old)) {
            let old = self.accesses.remove(index);
            (new.start, new.end) = (new.start.min(old.start), new.end.max(old.end));
        }
        if self.is_full() {
            self.accesses.remove(0);
        }
        self.accesses.push(new);
        self.has_changed = true;
    }
}

impl Remembered {
    fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    fn access(&self) -> Access {
        match self.wrote {
            0 => Access::Read,
            _ => Access::Write,
        }
    }

    /// Whatever would race with `old` from now on races with this access too.
    fn supersedes(&self, old: &Self) -> bool {
        let covers = self.start <= old.start && old.end <= self.end;
        covers && (self.wrote == 1 || (old.wrote == 0 && old.core == self.core))
    }

    /// The same line of the program, walking through an array.
    fn continues(&self, old: &Self) -> bool {
        let touches = self.start <= old.end && old.start <= self.end;
        touches
            && *self
                == Self {
                    start: self.start,
                    end: self.end,
                    ..*old
                }
    }
}
