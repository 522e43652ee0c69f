//! Sets of cores, one bit each.

use crate::trace::Rank;

/// A set of ranks, which iterates in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CoreSet(pub(super) u64);

impl CoreSet {
    #[inline]
    pub(super) fn of(rank: Rank) -> Self {
        CoreSet(1 << rank.0)
    }

    #[inline]
    pub fn contains(self, rank: Rank) -> bool {
        self.0 & Self::of(rank).0 != 0
    }

    #[inline]
    pub fn with(self, rank: Rank) -> Self {
        CoreSet(self.0 | Self::of(rank).0)
    }

    #[inline]
    pub(super) fn without(self, others: CoreSet) -> Self {
        CoreSet(self.0 & !others.0)
    }

    #[inline]
    pub(super) fn has_at_most(self, count: usize) -> bool {
        (0..count).fold(self.0, |set, _| set & set.wrapping_sub(1)) == 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for CoreSet {
    type Item = Rank;

    #[inline]
    fn next(&mut self) -> Option<Rank> {
        let lowest = Rank(self.0.trailing_zeros() as u8);
        (self.0 != 0).then(|| {
            self.0 &= self.0 - 1;
            lowest
        })
    }

    #[inline]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}
