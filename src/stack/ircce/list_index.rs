//! Which entries of the wait lists are worth testing.
//!
//! Testing a request behind the head of its queue does nothing. The original walks past each of
//! them on every call; this side record lets a long list cost no more than a short one.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::machine::Address;

/// A list's address, and a number that grows along the list.
pub type Place = (u32, u64);

#[derive(Default)]
pub struct ListIndex {
    added: u64,
    /// Each element, and its request.
    elements: BTreeMap<Place, (Address, Address)>,
    by_request: BTreeSet<(u32, Place)>,
    testable: BTreeSet<Place>,
}

/// An element, between the two that its links should lead from and to.
pub struct Neighbours {
    pub place: Place,
    pub previous: Address,
    pub at: Address,
    pub next: Address,
}

fn after(list: Address, number: u64) -> RangeInclusive<Place> {
    (list.flat(), number + 1)..=(list.flat(), u64::MAX)
}

impl ListIndex {
    pub fn append(&mut self, list: Address, element: Address, request: Address, testable: bool) {
        self.added += 1;
        let place = (list.flat(), self.added);
        self.elements.insert(place, (element, request));
        self.by_request.insert((request.flat(), place));
        self.testable.extend(testable.then_some(place));
    }

    pub fn remove(&mut self, place: Place) {
        if let Some((_, request)) = self.elements.remove(&place) {
            self.by_request.remove(&(request.flat(), place));
            self.testable.remove(&place);
        }
    }

    pub fn forget(&mut self, list: Address) {
        while let Some((&place, _)) = self.elements.range(after(list, 0)).next() {
            self.remove(place);
        }
    }

    /// The request has come to the head of its queue, or has left the queue.
    pub fn make_testable(&mut self, request: Address) {
        let places = (request.flat(), (0, 0))..=(request.flat(), (u32::MAX, u64::MAX));
        let places = self.by_request.range(places).map(|&(_, place)| place);
        self.testable.extend(places);
    }

    /// The first and the last element, which are null for an empty list.
    pub fn ends(&self, list: Address) -> [Address; 2] {
        let all = self.elements.range(after(list, 0));
        [all.clone().next(), all.clone().next_back()].map(element_of)
    }

    pub fn next_testable(&self, list: Address, tested: u64) -> Option<Neighbours> {
        let place = *self.testable.range(after(list, tested)).next()?;
        Some(Neighbours {
            place,
            previous: element_of(self.elements.range((place.0, 0)..place).next_back()),
            at: self.elements[&place].0,
            next: element_of(self.elements.range(after(list, place.1)).next()),
        })
    }
}

fn element_of(entry: Option<(&Place, &(Address, Address))>) -> Address {
    entry.map_or(Address::NULL, |(_, &(element, _))| element)
}
