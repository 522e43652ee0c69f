//! The scheduler's state, kept at the start of shared memory. All zeroes is a run about to begin.

mod sleep;
mod turns;
mod workers;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::lineup::Lineup;
use super::{Agenda, CoreSet, Plan, Questions, SharedMemory, Trail, agenda};
use crate::trace::{Rank, Turn};

/// One worker a core up to this many; several cores a worker beyond.
pub const MAX_WORKERS: usize = 9;
const MAX_CORES: usize = 64;
const HOST_LINE: usize = 64;

// Any worker may touch these at any time.
const ENDED: usize = 0;
const LOCK: usize = HOST_LINE;
const HOLDER: usize = 2 * HOST_LINE;
const IDLE: usize = HOLDER + 8;
const BELLS: usize = 3 * HOST_LINE;
// These belong to the holder of the turn. The first two share the lock's host cache line.
const TURNS: usize = LOCK + 8;
const NOW: usize = LOCK + 16;
const SUSPECTED: usize = BELLS + MAX_WORKERS * HOST_LINE;
const SPINNING: usize = SUSPECTED + 8;
const VAIN_POLLS: usize = SUSPECTED + 16;
const RETIRED: usize = SUSPECTED + 24;
const NAPPING: usize = SUSPECTED + 32;
const WORK: usize = SUSPECTED + HOST_LINE;
const PRINTED: usize = WORK + 8;
const CLOCKS: usize = WORK + HOST_LINE;
const WATCHERS: usize = CLOCKS + 8 * MAX_CORES;
const AGENDA: usize = WATCHERS + 8 * (MAX_CORES + 1);
const BYTES: usize = AGENDA + agenda::BYTES;

/// A worker's view of the scheduler's state.
#[derive(Clone)]
pub struct Board {
    memory: SharedMemory,
    lineup: Rc<RefCell<Lineup>>,
    /// Up to this turn, a core that is next by time need not ask the scheduler.
    unasked_until: Rc<Cell<Turn>>,
    cores: usize,
    workers: usize,
    /// Whether workers race for the turn, instead of being handed it.
    live: bool,
    questions: Option<Rc<Questions>>,
    trail: Option<Rc<Trail>>,
}

impl Board {
    /// A plan that holds the board and nothing else yet.
    pub fn plan() -> Plan {
        let mut plan = Plan::default();
        plan.reserve(BYTES);
        plan
    }

    pub fn new(memory: SharedMemory, cores: usize, workers: usize, live: bool) -> Self {
        Self {
            memory,
            lineup: Rc::default(),
            unasked_until: Rc::default(),
            cores,
            workers,
            live,
            questions: None,
            trail: None,
        }
    }

    /// For a run on one worker: lets the schedule answer questions, or a search follow the turns.
    pub fn watched(self, questions: bool, trail: bool) -> Self {
        Self {
            questions: questions.then(Rc::default),
            trail: trail.then(Rc::default),
            ..self
        }
    }

    #[inline]
    pub fn questions(&self) -> Option<&Rc<Questions>> {
        self.questions.as_ref()
    }

    #[inline]
    pub fn trail(&self) -> Option<&Rc<Trail>> {
        self.trail.as_ref()
    }

    #[inline]
    pub fn memory(&self) -> &SharedMemory {
        &self.memory
    }

    #[inline]
    pub fn agenda(&self) -> Agenda<'_> {
        Agenda {
            memory: &self.memory,
            start: AGENDA,
        }
    }

    #[inline]
    pub fn cores(&self) -> usize {
        self.cores
    }

    pub fn worker_of(&self, core: Rank) -> usize {
        core.index() % self.workers
    }

    /// The high word is skipped where it can hold no core: each access may be a JavaScript call.
    #[inline(always)]
    fn set_at(&self, address: usize) -> u64 {
        match self.cores {
            0..=32 => self.memory.load(address).into(),
            _ => self.memory.load_wide(address),
        }
    }

    #[inline(always)]
    fn store_set(&self, address: usize, set: u64) {
        match self.cores {
            0..=32 => self.memory.store(address, set as u32),
            _ => self.memory.store_wide(address, set),
        }
    }

    fn add(&self, address: usize, amount: u64) -> u64 {
        let total = self.memory.load_wide(address) + amount;
        self.memory.store_wide(address, total);
        total
    }
}

/// Totals that limits apply to.
impl Board {
    pub(super) fn add_work(&self, work: u64) -> u64 {
        self.add(WORK, work)
    }

    pub fn work(&self) -> u64 {
        self.memory.load_wide(WORK)
    }

    pub(super) fn add_printed(&self, bytes: u64) -> u64 {
        self.add(PRINTED, bytes)
    }

    /// Gives the number of vain polls made while nobody could do anything else. A core counts as
    /// spinning from its second batch with no write between: by then it has seen every write.
    pub(super) fn add_vain_polls(&self, core: Rank, polls: u64) -> u64 {
        if CoreSet(self.set_at(SUSPECTED)).contains(core) {
            self.include(SPINNING, core);
        }
        self.include(SUSPECTED, core);
        let stuck = self.awake().0 & !self.set_at(SPINNING) == 0 && self.agenda().is_empty();
        if stuck {
            self.add(VAIN_POLLS, polls)
        } else {
            0
        }
    }

    pub(super) fn stop_spinning(&self, core: Rank) {
        self.store_set(SPINNING, self.set_at(SPINNING) & !CoreSet::of(core).0);
    }
}
