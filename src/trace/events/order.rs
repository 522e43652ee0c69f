//! From the order in which workers log their events to the order of modelled time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use itertools::Itertools;

use super::{Entry, Events};
use crate::trace::pace::pause_at;
use crate::trace::{Actor, Turn};

impl Events {
    /// Orders them by time and turn. Each core's own are nearly always in order, so they are merged.
    pub fn sort(&mut self) {
        let source = |entry: &Entry| match self.shapes[entry.shape()].actor {
            Actor::Hardware => 0,
            _ => 1 + entry.core().index(),
        };
        let mut counts = [0; 2 + u8::MAX as usize];
        (self.entries.iter()).for_each(|entry| counts[source(entry)] += 1);
        let mut lists = counts.map(Vec::with_capacity);
        (self.entries.iter()).for_each(|entry| lists[source(entry)].push(*entry));
        for list in &mut lists {
            list.sort_by_key(Entry::order);
        }
        let mut rests = lists.each_ref().map(|list| list.iter());
        let head = |(source, rest): (usize, &std::slice::Iter<Entry>)| {
            Some(Reverse(rest.as_slice().first()?.order() | source as u128))
        };
        let mut heads: BinaryHeap<_> = rests.iter().enumerate().filter_map(head).collect();
        self.entries.clear();
        while let Some(mut least) = heads.peek_mut() {
            let source = least.0 as u32 as usize;
            self.entries.extend(rests[source].next());
            match head((source, &rests[source])) {
                Some(next) => *least = next,
                None => _ = PeekMut::pop(least),
            }
        }
    }

    /// One list from sorted ones, in a [pass](crate::trace::pace) that pauses.
    pub async fn merged(mut lists: Vec<Events>) -> Events {
        if let [only] = &mut lists[..] {
            return std::mem::take(only);
        }
        let mut all = Events::default();
        (all.entries).reserve_exact(lists.iter().map(Events::len).sum::<usize>() + 1);
        let renumbered = lists.into_iter().map(|list| {
            let shift = (all.shapes.len() as u32) << 8;
            all.shapes.extend(list.shapes);
            list.entries
                .into_iter()
                .update(move |entry| entry.shape_and_core += shift)
        });
        for entry in renumbered.kmerge_by(|a, b| a.order() < b.order()) {
            pause_at(all.entries.len()).await;
            all.entries.push(entry);
        }
        all
    }

    /// Drops those of turn `cut` and later, in a pass that pauses.
    pub async fn keep_before(&mut self, cut: Turn) {
        let mut kept = 0;
        for index in 0..self.len() {
            pause_at(index).await;
            self.entries[kept] = self.entries[index];
            kept += usize::from(self.entries[kept].turn < cut);
        }
        self.truncate(kept);
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use std::panic::Location;

    use proptest::prelude::*;

    use super::*;
    use crate::trace::pace::at_once;
    use crate::trace::{Event, EventKind, Listing, NmadEvent, Rank, Site, Time};

    /// A turn is one core's, or the hardware's.
    fn event((time, turn, request, send): (u64, Turn, u32, u32)) -> Event {
        let (core, waited) = (Rank(turn as u8 % 5), send % 2 == 0);
        Event {
            time: Time(time),
            duration_ns: turn % 2,
            turn,
            core,
            actor: if turn % 7 == 0 {
                Actor::Hardware
            } else {
                Actor::Program
            },
            site: Site::default(),
            listing: Listing::at(Location::caller()),
            kind: EventKind::Nmad(NmadEvent::MessageMatched {
                request,
                from: core,
                send,
                waited,
            }),
        }
    }

    fn sorted(list: impl Iterator<Item = Event>) -> Events {
        let mut events = Events::default();
        list.for_each(|event| events.push(event));
        events.sort();
        events
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_logs_of_two_workers_merge_into_what_a_stable_sort_gives(
            logged in prop::collection::vec((0..9u64, 0..12u32, any::<u32>(), any::<u32>()), 0..80)
        ) {
            let mut plain: Vec<_> = logged.into_iter().map(event).collect();
            let of_worker = |worker| plain.iter().copied().filter(move |it| it.core.0 % 2 == worker);
            let merged = at_once(Events::merged(vec![sorted(of_worker(0)), sorted(of_worker(1))]));
            plain.sort_by_key(|event| (event.time, event.turn));
            prop_assert_eq!(merged.iter().collect_vec(), plain);
        }
    }

    #[test]
    fn shapes_that_are_no_longer_looked_up_keep_their_events() {
        let lasting = |duration_ns| Event {
            duration_ns,
            ..event((0, 1, 2, 3))
        };
        let twice = || (0..110_000).chain(0..110_000).map(lasting);
        assert!(sorted(twice()).iter().eq(twice()));
    }

    #[test]
    fn events_that_differ_only_in_their_numbers_share_a_shape() {
        let events = sorted((0..1000).map(|at| event((at.into(), 1, at, 2 * at))));
        assert_eq!((events.len(), events.shapes.len()), (1000, 1));
    }
}
