//! Sleeping and waking. A region is one core's memory, or the memory common to all.

use std::rc::Rc;

use super::workers::ring;
use super::{Board, IDLE, MAX_CORES, NAPPING, RETIRED, SPINNING, SUSPECTED, VAIN_POLLS, WATCHERS};
use crate::machine::{Answer, CoreSet, OpenQuestion, Questions};
use crate::trace::{Rank, Time, Turn};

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
    pub(super) fn include(&self, address: usize, core: Rank) {
        self.store_set(address, self.set_at(address) | CoreSet::of(core).0);
    }

    #[inline]
    pub(in crate::machine) fn watch(&self, core: Rank, region: usize) {
        self.include(WATCHERS + 8 * region, core);
    }

    pub(in crate::machine) fn put_to_sleep(&self, core: Rank) {
        self.include(IDLE, core);
    }

    /// A napping core stays awake, with its clock at the end of the nap until a write cuts it short.
    pub(in crate::machine) fn begin_nap(&self, core: Rank) {
        self.include(NAPPING, core);
    }

    /// Says whether the nap ran its full length.
    pub(in crate::machine) fn end_nap(&self, core: Rank) -> bool {
        let napping = self.set_at(NAPPING);
        self.store_set(NAPPING, napping & !CoreSet::of(core).0);
        CoreSet(napping).contains(core)
    }

    pub(in crate::machine) fn retire(&self, core: Rank) {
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
    pub(in crate::machine) fn announce_write(&self, region: usize) {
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
