//! How workers keep out of each other's way, wait for each other, and learn that the run is over.

use super::{BELLS, Board, ENDED, HOLDER, HOST_LINE, LOCK, MAX_WORKERS};
use crate::machine::SharedMemory;
use crate::trace::Rank;

const FREE: u32 = 0;
const TAKEN: u32 = 1;
const CONTENDED: u32 = 2;
const PARKED: u32 = 1;

impl Board {
    #[inline]
    pub fn has_ended(&self) -> bool {
        // The cheaper load comes first, for this is asked at every turn.
        self.memory.load(ENDED) != 0 && self.memory.acquire(ENDED) != 0
    }

    /// Ends the run in `memory`, and says whether this call was the first to. It never blocks, so
    /// the page may use it.
    pub fn end_in(memory: &SharedMemory) -> bool {
        let first = memory.claim(ENDED, 1);
        (0..MAX_WORKERS).for_each(|worker| ring(memory, worker));
        first
    }

    /// Live runs race for this lock; its holder has the turn.
    pub fn lock(&self) {
        let won = || self.memory.load(LOCK) == FREE && self.memory.claim(LOCK, TAKEN);
        if !self.memory.claim(LOCK, TAKEN) && !self.spin_until(&won) {
            while self.memory.swap(LOCK, CONTENDED) != FREE {
                self.memory.wait(LOCK, CONTENDED);
            }
        }
    }

    #[inline]
    pub fn unlock(&self) {
        if self.live && self.memory.swap(LOCK, FREE) == CONTENDED {
            self.memory.notify(LOCK);
        }
    }

    /// Keeps other workers out without taking a turn. In a stepped run they are out already.
    pub(in crate::machine) fn lock_aside(&self) {
        if self.live {
            self.lock();
        }
    }

    /// The core to which a stepped run has given the turn.
    pub fn holder(&self) -> Option<Rank> {
        let holder = self.memory.acquire(HOLDER).checked_sub(1)?;
        Some(Rank(holder as u8))
    }

    /// Passes the turn to a core of another worker.
    pub fn hand_over(&self, next: Rank) {
        self.lineup.take();
        self.memory.swap(HOLDER, u32::from(next.0) + 1);
        ring(&self.memory, self.worker_of(next));
    }

    /// Blocks `worker` until `ready` holds. Whoever makes it true rings the worker's bell.
    pub fn park_until(&self, worker: usize, ready: impl Fn() -> bool) {
        let bell = BELLS + worker * HOST_LINE;
        while !self.spin_until(&ready) {
            self.memory.swap(bell, PARKED);
            if !ready() {
                self.memory.wait(bell, PARKED);
            }
        }
    }

    /// Sleeping costs tens of microseconds, but with many workers a spin only steals their time.
    fn spin_until(&self, ready: &impl Fn() -> bool) -> bool {
        let spins = match (self.workers, self.live) {
            // A live spin must outlast the other worker's waking, or the two take turns to sleep.
            (..=2, true) => 50_000,
            (..=2, false) => 2000,
            _ => 40,
        };
        (0..spins).any(|_| {
            ready() || {
                std::hint::spin_loop();
                false
            }
        })
    }
}

pub(super) fn ring(memory: &SharedMemory, worker: usize) {
    let bell = BELLS + worker * HOST_LINE;
    if memory.swap(bell, 0) == PARKED {
        memory.notify(bell);
    }
}
