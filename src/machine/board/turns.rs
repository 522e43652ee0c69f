//! The numbers and times of turns, and who is next by time.

use super::{Board, CLOCKS, NOW, TURNS};
use crate::machine::CoreSet;
use crate::trace::{Rank, Time, Turn};

impl Board {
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
    pub(super) fn now(&self) -> Time {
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
    pub(in crate::machine) fn may_go_on(&self, core: Rank, wanted_at: Time) -> bool {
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
}
