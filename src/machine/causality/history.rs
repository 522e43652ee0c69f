//! The recent accesses to one node's memory: its own program's, and those from afar.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::clocks::{Clocks, raise};
use crate::machine::imprints::covers;
use crate::machine::{Access, Imprint};
use crate::trace::{Rank, Site};

/// Of each sort.
const REMEMBERED: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Get,
    Put,
    /// An atomic read.
    Fetch,
    /// An atomic write.
    Update,
}

impl Deed {
    pub fn writes(self) -> bool {
        matches!(self, Deed::Put | Deed::Update)
    }

    pub fn is_atomic(self) -> bool {
        matches!(self, Deed::Fetch | Deed::Update)
    }
}

/// An operation that has reached its target.
#[derive(Clone, Copy)]
pub struct Visit {
    pub from: Rank,
    pub op: u32,
    pub site: Site,
    pub deed: Deed,
    pub is_answered: bool,
    /// Whether the interface promises that one origin's operations take effect in order. MPI does not.
    pub is_in_order: bool,
}

/// One block of a visit.
pub struct Remote {
    pub visit: Visit,
    pub bytes: Range<u32>,
    /// Whether it could be the raising or the polling of a flag.
    pub may_signal: bool,
    /// The origin's, when it issued the operation.
    pub clock: Rc<[u32]>,
    /// The origin's epoch when it learnt that the operation was over.
    pub completed: Cell<Option<u32>>,
    /// The other cores that have seen that it is over, each with its epoch then.
    pub witnesses: Vec<(Rank, u32)>,
}

#[derive(Clone)]
pub struct Local {
    pub imprint: Imprint,
    pub may_signal: bool,
    pub epoch: u32,
}

pub struct History {
    pub remote: VecDeque<Remote>,
    pub local: VecDeque<Local>,
    /// The clocks of forgotten writes, any of which may have raised a flag.
    pub forgotten: Vec<u32>,
}

impl Remote {
    /// Whether a core with this `clock` knows that the operation is over.
    pub fn is_over_by(&self, clock: &[u32], clocks: &Clocks) -> bool {
        let Visit { from, op, .. } = self.visit;
        if self.completed.get().is_none() {
            let issued = self.clock[from.index()];
            self.completed.set(clocks.completion(from, op, issued));
        }
        let origin = self.completed.get().map(|epoch| (from, epoch));
        let mut witnesses = self.witnesses.iter().chain(&origin);
        witnesses.any(|&(core, epoch)| clock[core.index()] >= epoch)
    }
}

impl Local {
    pub fn writes(&self) -> bool {
        self.imprint.access == Access::Write
    }
}

impl History {
    pub fn new(cores: usize) -> Self {
        Self {
            remote: VecDeque::new(),
            local: VecDeque::new(),
            forgotten: vec![0; cores],
        }
    }

    /// `witness` knows that `from`'s operations up to `op` are over.
    pub fn witness(&mut self, from: Rank, op: u32, witness: (Rank, u32)) {
        for old in &mut self.remote {
            let is_news = old.witnesses.iter().all(|(core, _)| *core != witness.0);
            if old.visit.from == from && old.visit.op <= op && is_news {
                old.witnesses.push(witness);
            }
        }
    }

    pub fn add_remote(&mut self, new: Remote) {
        let sort = |remote: &Remote| (remote.visit.from, remote.visit.deed, remote.may_signal);
        self.remote
            .retain(|old| !(covers(&new.bytes, &old.bytes) && sort(old) == sort(&new)));
        if self.remote.len() == REMEMBERED
            && let Some(oldest) = self.remote.pop_front()
        {
            raise(&mut self.forgotten, &oldest.clock);
        }
        self.remote.push_back(new);
    }

    pub fn add_local(&mut self, mut new: Local) {
        self.local.retain(|old| {
            let alike = (old.writes(), old.may_signal) == (new.writes(), new.may_signal);
            let continues = alike && old.epoch == new.epoch && new.imprint.absorbs(&old.imprint);
            !(continues || (alike && covers(&new.imprint.bytes, &old.imprint.bytes)))
        });
        if self.local.len() == REMEMBERED {
            self.local.pop_front();
        }
        self.local.push_back(new);
    }
}
