//! The cores in order of their clocks, so that finding the earliest takes no look at each.

use super::CoreSet;
use crate::trace::{Rank, Time};

const FEW: usize = 3;

/// One worker's notes on the board's clocks. They hold only while that worker keeps the turn.
#[derive(Default)]
pub struct Lineup {
    /// The earliest is last. A core that has fallen asleep stays until it gets there.
    order: Vec<(Time, Rank)>,
    members: CoreSet,
}

impl Lineup {
    /// The core's clock has changed.
    #[inline]
    pub fn forget(&mut self, core: Rank) {
        if self.members.contains(core) {
            self.members = self.members.without(CoreSet::of(core));
            if self.order.pop_if(|last| last.1 == core).is_none() {
                self.order.retain(|&(_, listed)| listed != core);
            }
        }
    }

    #[inline]
    pub fn earliest(
        &mut self,
        awake: CoreSet,
        clock: impl Fn(Rank) -> Time,
    ) -> Option<(Time, Rank)> {
        // A scan of so few is quicker than keeping them in order.
        if awake.has_at_most(FEW) {
            let mut earliest = None;
            for core in awake {
                let time = clock(core);
                if earliest.is_none_or(|(least, _)| time < least) {
                    earliest = Some((time, core));
                }
            }
            return earliest;
        }
        self.earliest_of_many(awake, clock)
    }

    #[inline(never)]
    fn earliest_of_many(
        &mut self,
        awake: CoreSet,
        clock: impl Fn(Rank) -> Time,
    ) -> Option<(Time, Rank)> {
        for core in awake.without(self.members) {
            let entry = (clock(core), core);
            let place = self.order.partition_point(|&other| other > entry);
            self.order.insert(place, entry);
            self.members = self.members.with(core);
        }
        loop {
            let (time, core) = *self.order.last()?;
            if awake.contains(core) {
                return Some((time, core));
            }
            self.forget(core);
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_agrees_with_a_look_at_every_clock(
            changes in prop::collection::vec((0..8u8, 0..6u64, any::<u8>()), 0..60)
        ) {
            let (mut lineup, mut clocks) = (Lineup::default(), [Time::ZERO; 8]);
            for (core, time, mask) in changes {
                clocks[usize::from(core)] = Time(time);
                lineup.forget(Rank(core));
                let awake = Rank::all(8).filter(|core| mask >> core.0 & 1 == 1);
                let earliest = awake.clone().map(|core| (clocks[core.index()], core)).min();
                let awake = awake.fold(CoreSet::default(), CoreSet::with);
                prop_assert_eq!(lineup.earliest(awake, |core| clocks[core.index()]), earliest);
            }
        }
    }
}
