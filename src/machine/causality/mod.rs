//! What comes before what in a job on NewMadeleine, for the search for races on remote memory.
//!
//! Only what the program can rely on orders accesses: its messages and collectives, a finished
//! fence or get, a lock, a notice, a queue's item, an atomic fetch, or a flag that it has seen. The
//! library's own calls and answers order nothing. Every access to a node's memory is checked at that
//! node, so only clocks are shared. None of this costs modelled time.

mod accesses;
mod clocks;
mod history;
mod report;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use super::Core;
use crate::trace::Rank;
pub use clocks::ClockTables;
use clocks::{Clocks, Meeting, STAMPS};
pub use history::{Deed, Visit};
use history::{History, Local};

pub struct Causality {
    core: Rc<Core>,
    clocks: Clocks,
    /// Whether the program has calls that serve to poll a flag which is not `volatile`.
    may_poll: bool,
    /// The library's own sessions.
    hidden: RefCell<BTreeSet<u32>>,
    /// By target: the operations that are not known to have taken effect, oldest first.
    unconfirmed: RefCell<Vec<VecDeque<u32>>>,
    locks_held: Cell<u32>,
    history: RefCell<History>,
    latest_polls: RefCell<Vec<Local>>,
    has_left: Cell<bool>,
}

impl Causality {
    pub fn new(core: Rc<Core>, tables: ClockTables, may_poll: bool) -> Self {
        Self {
            clocks: Clocks::new(core.clone(), tables),
            unconfirmed: RefCell::new(vec![VecDeque::new(); core.cores()]),
            history: RefCell::new(History::new(core.cores())),
            core,
            may_poll,
            hidden: RefCell::default(),
            locks_held: Cell::default(),
            latest_polls: RefCell::default(),
            has_left: Cell::default(),
        }
    }

    /// The clock, once all that the program has done is accounted for under its present value.
    fn clocks(&self) -> &Clocks {
        self.check_own_accesses();
        &self.clocks
    }

    pub fn hide(&self, session: u32) {
        self.hidden.borrow_mut().insert(session);
    }

    fn is_visible(&self, session: u32) -> bool {
        !self.hidden.borrow().contains(&session)
    }

    pub fn sends(&self, request: u32) {
        self.clocks().stamp(request, self.locks_held.get() > 0);
    }

    /// A receive or a probe has found the message that `from` sent as `request`.
    pub fn hears(&self, session: u32, from: Rank, request: u32) {
        if self.is_visible(session) {
            let clocks = self.clocks();
            clocks.join(&clocks.stamp_of(from, request).clock);
        }
    }

    pub fn acknowledges(&self, session: u32, to: Rank) {
        if self.is_visible(session) {
            self.clocks().release(Meeting::Match(self.core.rank, to));
        }
    }

    pub fn is_acknowledged(&self, session: u32, by: Rank) {
        if self.is_visible(session) {
            self.clocks().acquire(Meeting::Match(by, self.core.rank));
        }
    }

    pub fn locks(&self, lock: u64, exclusive: bool) {
        self.clocks().acquire(Meeting::Unlock(lock, true));
        if exclusive {
            self.clocks.acquire(Meeting::Unlock(lock, false));
        }
        self.locks_held.update(|held| held + 1);
    }

    pub fn unlocks(&self, lock: u64, exclusive: bool) {
        self.clocks().release(Meeting::Unlock(lock, exclusive));
        self.locks_held.update(|held| held - 1);
    }

    pub fn issues(&self, to: Rank, op: u32) {
        let unconfirmed = &mut self.unconfirmed.borrow_mut()[to.index()];
        if unconfirmed.len() == STAMPS as usize {
            unconfirmed.pop_front();
        }
        unconfirmed.push_back(op);
    }

    /// A target serves each origin in order, so its answer to `op` confirms all that went before.
    pub fn is_answered(&self, by: Rank, op: u32) {
        self.clocks().acquire(Meeting::Answer(by, self.core.rank));
        let unconfirmed = &mut self.unconfirmed.borrow_mut()[by.index()];
        while let Some(done) = unconfirmed.pop_front_if(|&mut earlier| earlier <= op) {
            self.clocks.complete(done);
        }
    }

    /// The program is told that `from`'s operation `op` has been carried out here.
    pub fn learns_of(&self, from: Rank, op: u32) {
        let clocks = self.clocks();
        clocks.join(&clocks.stamp_of(from, op).clock);
        let witness = (self.core.rank, clocks.epoch());
        self.history.borrow_mut().witness(from, op, witness);
    }

    /// Names the present moment, for [`Self::was_known_to`].
    pub fn epoch(&self) -> u32 {
        self.clocks.epoch()
    }

    /// Whether that moment of this core's came before `from` sent `request`.
    pub fn was_known_to(&self, epoch: u32, from: Rank, request: u32) -> bool {
        self.clocks.stamp_of(from, request).clock[self.core.rank.index()] >= epoch
    }

    /// Leaving the job waits for every operation, so whatever the program does afterwards is safe.
    pub fn leaves(&self) {
        self.check_own_accesses();
        self.has_left.set(true);
    }
}
