//! What the cores of one worker leave behind.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Board;
use crate::trace::{
    Ending, Event, Events, Finding, Listings, Name, Names, Note, Printed, Rank, Time, Turn,
};

/// Why a worker ended the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    With(Ending),
    /// The finding is made when the logs merge, because it names the cores of every worker.
    Deadlock,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Log {
    /// They travel to the page apart from the rest.
    #[serde(skip)]
    pub events: Events,
    /// How many events to keep: none if the run is not recorded.
    pub capacity: usize,
    /// The turn of the first event that did not fit.
    pub cut_at: Option<Turn>,
    /// The last turn that this worker took, and its time.
    pub latest: (Turn, Time),
    pub names: Names,
    #[serde(skip)]
    pub(super) listings: Listings,
    /// The name of each library function so far, by the address of its text.
    #[serde(skip)]
    functions: FxHashMap<(usize, usize), Name>,
    pub output: Vec<Printed>,
    pub received: BTreeMap<Rank, Vec<u8>>,
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    pub end: Option<End>,
}

impl Log {
    pub fn keeping(capacity: usize) -> Self {
        Self {
            capacity,
            ..Self::default()
        }
    }

    #[inline]
    pub fn is_recording(&self) -> bool {
        self.capacity > 0 && self.cut_at.is_none()
    }

    pub(super) fn name_of_function(&mut self, function: &'static str) -> Name {
        let known = (self.functions).entry((function.as_ptr().addr(), function.len()));
        *known.or_insert_with(|| self.names.add(function))
    }

    /// A core runs ahead to its next access, so cores log out of order. Each one's own is kept.
    pub fn sorted(mut self) -> Self {
        self.events.sort();
        self.findings.sort_by_key(|finding| finding.turn);
        self
    }

    /// Ends the run, unless another worker already has.
    pub fn end_run(&mut self, board: &Board, end: End) {
        if Board::end_in(board.memory()) {
            self.end = Some(end);
        }
    }

    pub(super) fn end_if_nobody_can_move(&mut self, board: &Board) {
        let may_be_answered = || board.questions().is_some_and(|open| open.any_on_offer());
        if board.is_settled() && !may_be_answered() {
            let finished = board.all_retired();
            self.end_run(
                board,
                if finished {
                    End::With(Ending::Finished)
                } else {
                    End::Deadlock
                },
            );
        }
    }

    #[inline]
    pub(super) fn record(&mut self, event: Event) {
        if self.events.len() < self.capacity {
            self.events.push(event);
        } else {
            self.cut_at = Some(event.turn);
        }
    }
}
