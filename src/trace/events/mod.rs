//! Millions of events in little memory. Most differ from an earlier one only in their moment, their
//! core and their serial numbers, so the rest is kept once, as a *shape*.

mod iter;
mod order;

use std::ops::{Bound, RangeBounds};

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Actor, Event, EventKind, Listing, Rank, Site, Time, Turn};
pub use iter::{Classes, Iter, OfKind};

/// A run whose events never repeat would otherwise keep each twice.
const MOST_KNOWN: usize = 100_000;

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

    /// By time, and then by turn. The low 32 bits are free.
    #[inline(always)]
    fn order(&self) -> u128 {
        u128::from(self.time) << 64 | u128::from(self.turn) << 32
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
    /// The place of each shape that `push` has added lately.
    known: FxHashMap<Shape, u32>,
    /// For each shape, the one that followed it last.
    successors: Vec<u32>,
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
        let place = self.place_of(shape);
        self.entries.push(Entry {
            time: event.time.0,
            turn: event.turn,
            shape_and_core: place << 8 | u32::from(event.core.0),
            serials,
        });
    }

    /// A protocol repeats itself, so what followed the latest shape before is tried first.
    #[inline]
    fn place_of(&mut self, shape: Shape) -> u32 {
        let latest = self.entries.last().map_or(0, Entry::shape);
        if self.successors.len() <= latest {
            self.successors.resize(latest + 1, 0);
        }
        let guess = &mut self.successors[latest];
        if self.shapes.get(*guess as usize) != Some(&shape) {
            if self.known.len() == MOST_KNOWN {
                self.known.clear();
            }
            *guess = *self.known.entry(shape).or_insert_with(|| {
                self.shapes.push(shape);
                self.shapes.len() as u32 - 1
            });
        }
        *guess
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
