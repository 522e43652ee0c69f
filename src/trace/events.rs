//! Millions of events in little memory. Most differ from an earlier one only in their moment, their
//! core and their serial numbers, so the rest is kept once, as a *shape*.

use std::ops::{Bound, RangeBounds};

use bytemuck::{Pod, Zeroable};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::pace::pause_at;
use super::{Actor, Event, EventKind, Listing, Rank, Site, Time, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shape {
    duration_ns: u32,
    actor: Actor,
    site: Site,
    listing: Listing,
    /// With zeroes for its serial numbers.
    kind: EventKind,
}

/// What is an event's own. Plain bytes, which cross from a worker to the page as they are.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    time: u64,
    turn: Turn,
    /// The core is the low byte.
    shape_and_core: u32,
    serials: [u32; 2],
}

impl Entry {
    #[inline(always)]
    fn shape(&self) -> usize {
        (self.shape_and_core >> 8) as usize
    }

    #[inline(always)]
    fn core(&self) -> Rank {
        Rank(self.shape_and_core as u8)
    }

    #[inline(always)]
    fn is_before(&self, other: &Entry) -> bool {
        self.time < other.time || (self.time == other.time && self.turn < other.turn)
    }

    #[inline(always)]
    fn event(&self, shapes: &[Shape]) -> Event {
        let shape = &shapes[self.shape()];
        let mut event = Event {
            time: Time(self.time),
            duration_ns: shape.duration_ns,
            turn: self.turn,
            core: self.core(),
            actor: shape.actor,
            site: shape.site,
            listing: shape.listing,
            kind: shape.kind,
        };
        event.kind.swap_serials(self.serials);
        event
    }
}

#[derive(Clone, Debug, Default)]
pub struct Events {
    pub(crate) shapes: Vec<Shape>,
    pub(crate) entries: Vec<Entry>,
    /// The place of each shape that `push` has added.
    known: FxHashMap<Shape, u32>,
}

impl Events {
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    pub fn push(&mut self, mut event: Event) {
        let serials = event.kind.swap_serials([0; 2]);
        let shape = Shape {
            duration_ns: event.duration_ns,
            actor: event.actor,
            site: event.site,
            listing: event.listing,
            kind: event.kind,
        };
        let place = *self.known.entry(shape).or_insert_with(|| {
            self.shapes.push(shape);
            self.shapes.len() as u32 - 1
        });
        self.entries.push(Entry {
            time: event.time.0,
            turn: event.turn,
            shape_and_core: place << 8 | u32::from(event.core.0),
            serials,
        });
    }

    pub fn pop(&mut self) -> Option<Event> {
        Some(self.entries.pop()?.event(&self.shapes))
    }

    pub fn truncate(&mut self, len: usize) {
        self.entries.truncate(len);
    }

    pub fn get(&self, index: usize) -> Option<Event> {
        Some(self.entries.get(index)?.event(&self.shapes))
    }

    /// Panics past the end, as an index does.
    pub fn at(&self, index: usize) -> Event {
        self.entries[index].event(&self.shapes)
    }

    pub fn last(&self) -> Option<Event> {
        self.iter().next_back()
    }

    pub fn iter(&self) -> Iter<'_> {
        self.range(..)
    }

    pub fn range(&self, range: impl RangeBounds<usize>) -> Iter<'_> {
        let bounds: (Bound<_>, Bound<_>) =
            (range.start_bound().cloned(), range.end_bound().cloned());
        Iter {
            shapes: &self.shapes,
            entries: &self.entries[bounds],
        }
    }

    /// How many have happened by `time`.
    pub fn count_by(&self, time: Time) -> usize {
        self.entries.partition_point(|entry| entry.time <= time.0)
    }

    /// The highest turn among the first `count`.
    pub fn latest_turn(&self, count: usize) -> Turn {
        let turns = self.entries[..count].iter().map(|entry| entry.turn);
        turns.max().unwrap_or(0)
    }

    /// How many of the first `count` are a core's own, and not its hardware's.
    pub fn made_by(&self, core: Rank, count: usize) -> usize {
        let is_own = |entry: &&Entry| {
            entry.core() == core && self.shapes[entry.shape()].actor != Actor::Hardware
        };
        self.entries[..count].iter().filter(is_own).count()
    }

    /// What `class` makes of each event. It is asked once a shape, and sees no serial numbers.
    pub fn classes<T: Copy>(&self, class: impl Fn(&EventKind) -> T) -> Classes<'_, T> {
        Classes {
            of_shape: self.shapes.iter().map(|shape| class(&shape.kind)).collect(),
            entries: &self.entries,
        }
    }

    /// The events of the kinds that are `wanted`, each with its index.
    pub fn of_kind(&self, wanted: impl Fn(&EventKind) -> bool) -> OfKind<'_> {
        let wanted = self.classes(wanted);
        let has_any = wanted.of_shape.contains(&true);
        OfKind {
            shapes: &self.shapes,
            next: if has_any { 0 } else { self.len() },
            wanted,
        }
    }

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
            list.sort_by_key(|entry| (entry.time, entry.turn));
        }
        let merged = lists.iter().kmerge_by(|a, b| a.is_before(b));
        self.entries.clear();
        self.entries.extend(merged);
    }

    /// One list from sorted ones, in a [pass](super::pace) that pauses.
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
        for entry in renumbered.kmerge_by(Entry::is_before) {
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

impl PartialEq for Events {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl<'a> IntoIterator for &'a Events {
    type Item = Event;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}

// The page is built for size, and so inlines only what it is told to.

#[derive(Clone)]
pub struct Iter<'a> {
    shapes: &'a [Shape],
    entries: &'a [Entry],
}

impl Iterator for Iter<'_> {
    type Item = Event;

    #[inline(always)]
    fn next(&mut self) -> Option<Event> {
        let [first, rest @ ..] = self.entries else {
            return None;
        };
        self.entries = rest;
        Some(first.event(self.shapes))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.entries.len(), Some(self.entries.len()))
    }
}

impl DoubleEndedIterator for Iter<'_> {
    fn next_back(&mut self) -> Option<Event> {
        Some(self.entries.split_off_last()?.event(self.shapes))
    }
}

impl ExactSizeIterator for Iter<'_> {}

pub struct Classes<'a, T> {
    of_shape: Vec<T>,
    entries: &'a [Entry],
}

impl<T: Copy> Classes<'_, T> {
    #[inline(always)]
    pub fn at(&self, index: usize) -> T {
        self.of_shape[self.entries[index].shape()]
    }
}

pub struct OfKind<'a> {
    shapes: &'a [Shape],
    wanted: Classes<'a, bool>,
    next: usize,
}

impl Iterator for OfKind<'_> {
    type Item = (usize, Event);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, Event)> {
        let (entries, wanted) = (self.wanted.entries, &self.wanted.of_shape[..]);
        let mut index = self.next;
        while index < entries.len() && !wanted[entries[index].shape()] {
            index += 1;
        }
        self.next = index + 1;
        Some((index, entries.get(index)?.event(self.shapes)))
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use std::panic::Location;

    use proptest::prelude::*;

    use super::*;
    use crate::trace::NmadEvent;
    use crate::trace::pace::at_once;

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
    fn events_that_differ_only_in_their_numbers_share_a_shape() {
        let events = sorted((0..1000).map(|at| event((at.into(), 1, at, 2 * at))));
        assert_eq!((events.len(), events.shapes.len()), (1000, 1));
    }
}
