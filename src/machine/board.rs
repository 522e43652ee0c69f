//! The scheduler's state, kept at the start of shared memory. All zeroes is a run about to begin.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::lineup::Lineup;
use super::{Agenda, Answer, CoreSet, OpenQuestion, Plan, Questions, SharedMemory, Trail, agenda};
use crate::trace::{Rank, Time, Turn};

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
const HANDOVERS: usize = SUSPECTED + HOST_LINE;
const WORK: usize = HANDOVERS + 8;
const PRINTED: usize = HANDOVERS + 16;
const CLOCKS: usize = HANDOVERS + HOST_LINE;
const WATCHERS: usize = CLOCKS + 8 * MAX_CORES;
const AGENDA: usize = WATCHERS + 8 * (MAX_CORES + 1);
const BYTES: usize = AGENDA + agenda::BYTES;

const FREE: u32 = 0;
const TAKEN: u32 = 1;
const CONTENDED: u32 = 2;
const PARKED: u32 = 1;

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

/// The end of a run.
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
}

/// Turns.
impl Board {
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
    pub(super) fn lock_aside(&self) {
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
        self.add(HANDOVERS, 1);
        self.memory.swap(HOLDER, u32::from(next.0) + 1);
        ring(&self.memory, self.worker_of(next));
    }

    pub fn handovers(&self) -> u64 {
        self.memory.load_wide(HANDOVERS)
    }

    #[inline]
    pub fn turns_taken(&self) -> Turn {
        self.memory.load(TURNS)
    }

    /// Numbers a turn, from 1, and gives its time. Time never runs backwards: an actor that was
    /// passed over has been delayed.
    #[inline(always)]
    pub fn begin_turn(&self, wanted_at: Time) -> (Turn, Time) {
        let turn = self.turns_taken() + 1;
        self.memory.store(TURNS, turn);
        let now = self.now();
        if wanted_at > now {
            self.memory.store_wide(NOW, wanted_at.0);
        }
        (turn, wanted_at.max(now))
    }

    #[inline]
    fn now(&self) -> Time {
        Time(self.memory.load_wide(NOW))
    }

    /// When `core` wants its next turn.
    #[inline]
    pub fn clock(&self, core: Rank) -> Time {
        Time(self.memory.load_wide(CLOCKS + 8 * core.index()))
    }

    #[inline]
    pub fn set_clock(&self, core: Rank, time: Time) {
        self.memory.store_wide(CLOCKS + 8 * core.index(), time.0);
        self.lineup.borrow_mut().forget(core);
    }

    /// The awake core with the lowest clock, and of those the lowest rank.
    #[inline]
    pub fn earliest_core(&self) -> Option<(Time, Rank)> {
        self.earliest_of(self.awake())
    }

    #[inline]
    fn earliest_of(&self, cores: CoreSet) -> Option<(Time, Rank)> {
        let mut lineup = self.lineup.borrow_mut();
        lineup.earliest(cores, |core| self.clock(core))
    }

    /// For a single worker that goes by time. Leaving a core's future and coming back is most of
    /// the cost of a turn, and often the same core would be next.
    pub fn let_cores_go_on(&self, until: Turn) {
        self.unasked_until.set(until);
    }

    /// Whether `core` may take a turn at `wanted_at` without asking. Hardware goes first in a tie.
    #[inline]
    pub(super) fn may_go_on(&self, core: Rank, wanted_at: Time) -> bool {
        let is_first = || {
            let awake = self.awake();
            let others = awake.without(CoreSet::of(core));
            awake.contains(core)
                && (others.is_empty() || self.earliest_of(others) > Some((wanted_at, core)))
        };
        self.turns_taken() < self.unasked_until.get()
            && self.agenda().is_later_than(wanted_at)
            && is_first()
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

fn ring(memory: &SharedMemory, worker: usize) {
    let bell = BELLS + worker * HOST_LINE;
    if memory.swap(bell, 0) == PARKED {
        memory.notify(bell);
    }
}

/// Sleeping and waking. A region is one core's memory, or the memory common to all.
impl Board {
    #[inline]
    fn everyone(&self) -> u64 {
        u64::MAX >> (MAX_CORES - self.cores)
    }

    /// The cores that could take a turn.
    #[inline]
    pub fn awake(&self) -> CoreSet {
        CoreSet(self.everyone() & !self.set_at(IDLE))
    }

    pub fn all_retired(&self) -> bool {
        self.set_at(RETIRED) == self.everyone()
    }

    #[inline]
    fn include(&self, address: usize, core: Rank) {
        self.store_set(address, self.set_at(address) | CoreSet::of(core).0);
    }

    #[inline]
    pub(super) fn watch(&self, core: Rank, region: usize) {
        self.include(WATCHERS + 8 * region, core);
    }

    pub(super) fn put_to_sleep(&self, core: Rank) {
        self.include(IDLE, core);
    }

    /// A napping core stays awake, with its clock at the end of the nap until a write cuts it short.
    pub(super) fn begin_nap(&self, core: Rank) {
        self.include(NAPPING, core);
    }

    /// Says whether the nap ran its full length.
    pub(super) fn end_nap(&self, core: Rank) -> bool {
        let napping = self.set_at(NAPPING);
        self.store_set(NAPPING, napping & !CoreSet::of(core).0);
        CoreSet(napping).contains(core)
    }

    pub(super) fn retire(&self, core: Rank) {
        self.include(IDLE, core);
        self.include(RETIRED, core);
    }

    /// Whether nothing can happen without an answer.
    pub fn is_settled(&self) -> bool {
        self.awake().is_empty() && self.agenda().is_empty()
    }

    /// The questions that a run by time answers before its next turn.
    pub fn due_questions(&self) -> Vec<OpenQuestion> {
        let due = |questions: &Rc<Questions>| questions.due(self.is_settled(), self.work());
        self.questions().map(due).unwrap_or_default()
    }

    /// Answers a question in a turn of its own, and wakes the core that asked.
    pub fn answer(&self, answer: Answer) -> Turn {
        let (turn, now) = self.begin_turn(Time::ZERO);
        if let Some(core) = self
            .questions()
            .and_then(|questions| questions.give(answer, self.work()))
        {
            self.store_set(IDLE, self.set_at(IDLE) & !CoreSet::of(core).0);
            if self.end_nap(core) {
                self.set_clock(core, now);
            }
        }
        turn
    }

    /// Follows every write to `region`: wakes its watchers, and gives pollers new hope.
    #[inline]
    pub(super) fn announce_write(&self, region: usize) {
        if self.set_at(SUSPECTED) != 0 {
            for word in [SUSPECTED, SPINNING, VAIN_POLLS] {
                self.memory.store_wide(word, 0);
            }
        }
        let watchers = self.set_at(WATCHERS + 8 * region);
        if watchers != 0 {
            self.store_set(WATCHERS + 8 * region, 0);
            let woken = watchers & !self.set_at(RETIRED);
            self.store_set(IDLE, self.set_at(IDLE) & !woken);
            for core in CoreSet(woken & self.set_at(NAPPING)) {
                self.end_nap(core);
                self.set_clock(core, self.now());
            }
            if self.live {
                CoreSet(woken).for_each(|core| ring(&self.memory, self.worker_of(core)));
            }
        }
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
