//! Ways through the events. The page is built for size, and so inlines only what it is told to.

use super::{Entry, Shape};
use crate::trace::Event;
use crate::trace::pace::pause_at;

#[derive(Clone)]
pub struct Iter<'a> {
    pub(super) shapes: &'a [Shape],
    pub(super) entries: &'a [Entry],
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
    pub(super) of_shape: Vec<T>,
    pub(super) entries: &'a [Entry],
}

impl<T: Copy> Classes<'_, T> {
    #[inline(always)]
    pub fn at(&self, index: usize) -> T {
        self.of_shape[self.entries[index].shape()]
    }
}

pub struct OfKind<'a> {
    pub(super) shapes: &'a [Shape],
    pub(super) wanted: Classes<'a, bool>,
    pub(super) next: usize,
}

impl OfKind<'_> {
    /// Hands each to `take` with its index, in a [pass](crate::trace::pace) that pauses.
    pub async fn pass(self, mut take: impl FnMut(usize, Event)) {
        for (count, (index, event)) in self.enumerate() {
            pause_at(count).await;
            take(index, event);
        }
    }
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
