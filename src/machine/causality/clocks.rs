//! Vector clocks that travel beside messages, in shared memory.
//!
//! Both tables are of fixed size. A reader that finds its entry overwritten or shared takes a later
//! clock than it should, which can hide a race but never invents one.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use bytemuck::{cast_slice, cast_slice_mut};
use fnv::FnvBuildHasher;

use crate::machine::{Core, Plan};
use crate::trace::Rank;

/// Each core keeps the stamps of this many of its latest requests.
pub const STAMPS: u32 = 512;
const MEETINGS: u64 = 1021;

// The words of a stamp.
const REQUEST: usize = 0;
const COMPLETED: usize = 1;
const UNDER_LOCK: usize = 2;
const CLOCK: usize = 3;

#[derive(Clone, Copy)]
pub struct ClockTables {
    stamps: usize,
    meetings: usize,
}

impl ClockTables {
    pub fn plan(plan: &mut Plan, cores: usize) -> Self {
        Self {
            stamps: plan.reserve(cores * STAMPS as usize * 4 * (CLOCK + cores)),
            meetings: plan.reserve(MEETINGS as usize * 4 * cores),
        }
    }
}

/// A place where clocks meet without a message of the program's.
#[derive(Clone, Copy)]
pub enum Meeting {
    /// What a receiver has done before it matched a synchronous send, as (receiver, sender).
    Match(Rank, Rank),
    /// What a target's answers have told an origin, as (target, origin).
    Answer(Rank, Rank),
    /// A lock's number, and whether its holders were exclusive.
    Unlock(u64, bool),
}

/// What a core knew when it sent a message.
pub struct Stamp {
    pub clock: Rc<[u32]>,
    pub under_lock: bool,
}

/// One core's clock. Its own entry, the *epoch*, moves on whenever others may learn of it.
pub struct Clocks {
    core: Rc<Core>,
    tables: ClockTables,
    own: RefCell<Vec<u32>>,
}

impl Clocks {
    pub fn new(core: Rc<Core>, tables: ClockTables) -> Self {
        let own = Rank::all(core.cores()).map(|rank| u32::from(rank == core.rank));
        Self {
            own: RefCell::new(own.collect()),
            core,
            tables,
        }
    }

    pub fn now(&self) -> Vec<u32> {
        self.own.borrow().clone()
    }

    pub fn epoch(&self) -> u32 {
        self.own.borrow()[self.core.rank.index()]
    }

    fn tick(&self) {
        self.own.borrow_mut()[self.core.rank.index()] += 1;
    }

    pub fn join(&self, other: &[u32]) {
        raise(&mut self.own.borrow_mut(), other);
    }

    fn stamp_address(&self, core: Rank, request: u32) -> usize {
        let slot = core.index() * STAMPS as usize + (request % STAMPS) as usize;
        self.tables.stamps + slot * 4 * (CLOCK + self.core.cores())
    }

    fn words(&self, address: usize, count: usize) -> Vec<u32> {
        let mut words = vec![0; count];
        self.core.shared().read(address, cast_slice_mut(&mut words));
        words
    }

    pub fn stamp(&self, request: u32, under_lock: bool) {
        let words = [&[request, 0, under_lock.into()], &self.own.borrow()[..]].concat();
        let aside = self.core.lock_aside();
        let address = self.stamp_address(self.core.rank, request);
        aside.memory().write(address, cast_slice(&words));
        self.tick();
    }

    pub fn stamp_of(&self, core: Rank, request: u32) -> Stamp {
        let _aside = self.core.lock_aside();
        let words = self.words(self.stamp_address(core, request), CLOCK + self.core.cores());
        Stamp {
            clock: words[CLOCK..].into(),
            under_lock: words[UNDER_LOCK] == 1 || words[REQUEST] != request,
        }
    }

    /// This core knows from now on that the target has carried out this request.
    pub fn complete(&self, request: u32) {
        let address = self.stamp_address(self.core.rank, request);
        let aside = self.core.lock_aside();
        if aside.memory().load(address) == request {
            aside.memory().store(address + 4 * COMPLETED, self.epoch());
        }
    }

    /// The epoch in which `core` learnt that, if it has. It is `issued` once the stamp is lost.
    pub fn completion(&self, core: Rank, request: u32, issued: u32) -> Option<u32> {
        let _aside = self.core.lock_aside();
        let words = self.words(self.stamp_address(core, request), CLOCK);
        match words[REQUEST] == request {
            true => Some(words[COMPLETED]).filter(|&epoch| epoch != 0),
            false => Some(issued),
        }
    }

    fn meeting_address(&self, meeting: Meeting) -> usize {
        // A derived hash depends on the width of a pointer, and findings must not.
        let key: [u64; 3] = match meeting {
            Meeting::Match(one, other) => [0, one.0.into(), other.0.into()],
            Meeting::Answer(one, other) => [1, one.0.into(), other.0.into()],
            Meeting::Unlock(lock, exclusive) => [2, lock, exclusive.into()],
        };
        let hash = FnvBuildHasher::default().hash_one((key[0], key[1], key[2]));
        self.tables.meetings + (hash % MEETINGS) as usize * 4 * self.core.cores()
    }

    pub fn leave_at(&self, meeting: Meeting, clock: &[u32]) {
        let (aside, address) = (self.core.lock_aside(), self.meeting_address(meeting));
        let mut there = self.words(address, clock.len());
        raise(&mut there, clock);
        aside.memory().write(address, cast_slice(&there));
    }

    pub fn release(&self, meeting: Meeting) {
        self.leave_at(meeting, &self.own.borrow());
        self.tick();
    }

    pub fn acquire(&self, meeting: Meeting) {
        let _aside = self.core.lock_aside();
        self.join(&self.words(self.meeting_address(meeting), self.core.cores()));
    }
}

pub fn raise(clock: &mut [u32], other: &[u32]) {
    for (mine, &theirs) in clock.iter_mut().zip(other) {
        *mine = theirs.max(*mine);
    }
}
