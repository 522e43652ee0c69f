//! Pairs messages with receives. The oldest that fits wins, wildcard or not.
//!
//! Both lists are sorted by what a receive asks for, so that a long list is no slower than a short one.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Request;
use super::order::Turns;
use super::unexpected::Arrival;
use super::wire::Label;
use crate::machine::Origin;
use crate::trace::Rank;

/// A tag within its session. Sessions never see each other's messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    /// A hash of the session's name.
    pub session: u32,
    pub value: u64,
}

/// What a receive asks for.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    /// Absent for any gate.
    pub from: Option<Rank>,
    pub tag: Tag,
    /// The bits of the tag that must agree.
    pub mask: u64,
}

/// What is known of a message once its first chunk is here.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    pub from: Rank,
    pub tag: Tag,
    /// As far as its chunks have come.
    pub size: usize,
    pub origin: Origin,
}

/// A session, and a gate and tag unless they are left open.
type Shelf = (u32, Option<Rank>, Option<u64>);

impl Pattern {
    pub fn exactly(from: Rank, tag: Tag) -> Self {
        Self {
            from: Some(from),
            tag,
            mask: u64::MAX,
        }
    }

    /// The tag, unless any of its bits is left open.
    pub fn whole_tag(&self) -> Option<u64> {
        (self.mask == u64::MAX).then_some(self.tag.value)
    }

    fn is_open(&self) -> bool {
        self.from.is_none() || self.whole_tag().is_none()
    }

    fn shelf(&self) -> Shelf {
        (self.tag.session, self.from, self.whole_tag())
    }

    pub(super) fn accepts_tag(&self, tag: Tag) -> bool {
        (self.tag.value ^ tag.value) & self.mask == 0
    }
}

fn shelves_of(from: Rank, Tag { session, value }: Tag) -> [Shelf; 4] {
    [
        (Some(from), Some(value)),
        (None, Some(value)),
        (Some(from), None),
        (None, None),
    ]
    .map(|(from, tag)| (session, from, tag))
}

/// Where the later chunks of a message go.
#[derive(Clone)]
pub(super) enum Destination {
    Receive(Rc<Request>),
    /// The unexpected message with this number.
    Unexpected(u64),
}

#[derive(Default)]
pub(super) struct Matching {
    /// By shelf, and then by age.
    posted: BTreeMap<(Shelf, u32), (Pattern, Rc<Request>)>,
    /// How many of those leave their gate or tag open.
    wildcards: usize,
    pub unexpected: BTreeMap<u64, Arrival>,
    /// Each unexpected message is on all four of its shelves.
    shelved: BTreeSet<(Shelf, u64)>,
    arrivals: u64,
    /// Messages of which more chunks will come.
    pub unfinished: FxHashMap<(Rank, Label), Destination>,
    /// The memory that unexpected messages hold.
    pub held_bytes: usize,
    pub turns: Turns,
}

impl Matching {
    pub fn post(&mut self, pattern: Pattern, request: Rc<Request>) {
        self.wildcards += usize::from(pattern.is_open());
        self.posted
            .insert((pattern.shelf(), request.id), (pattern, request));
    }

    /// Says whether the receive was still unmatched.
    pub fn withdraw(&mut self, pattern: Pattern, request: &Request) -> bool {
        self.take_receive((pattern.shelf(), request.id)).is_some()
    }

    fn take_receive(&mut self, key: (Shelf, u32)) -> Option<Rc<Request>> {
        let (pattern, request) = self.posted.remove(&key)?;
        self.wildcards -= usize::from(pattern.is_open());
        Some(request)
    }

    pub fn posted(&self) -> impl Iterator<Item = &Rc<Request>> {
        self.posted.values().map(|(_, request)| request)
    }

    pub fn take_receive_for(&mut self, from: Rank, tag: Tag) -> Option<Rc<Request>> {
        let oldest_on = |shelf| {
            let mut receives = self.posted.range((shelf, 0)..=(shelf, u32::MAX));
            receives
                .find(|(_, (pattern, _))| pattern.accepts_tag(tag))
                .map(|(&key, _)| key)
        };
        let oldest = shelves_of(from, tag)
            .into_iter()
            .take(if self.wildcards == 0 { 1 } else { 4 })
            .filter_map(oldest_on)
            .min_by_key(|&(_, id)| id)?;
        self.take_receive(oldest)
    }

    /// Keeps a message where no receive finds it, and gives its number.
    pub fn store(&mut self, arrival: Arrival) -> u64 {
        self.arrivals += 1;
        self.unexpected.insert(self.arrivals, arrival);
        self.arrivals
    }

    /// Gives the message's number.
    pub fn shelve(&mut self, arrival: Arrival) -> u64 {
        let Envelope { from, tag, .. } = arrival.envelope;
        let number = self.store(arrival);
        self.shelved
            .extend(shelves_of(from, tag).map(|shelf| (shelf, number)));
        number
    }

    /// The number of the oldest unexpected message that fits.
    pub fn find(&self, pattern: &Pattern) -> Option<u64> {
        let numbers = self
            .shelved
            .range((pattern.shelf(), 0)..=(pattern.shelf(), u64::MAX));
        numbers
            .map(|&(_, number)| number)
            .find(|number| pattern.accepts_tag(self.unexpected[number].envelope.tag))
    }

    pub fn take_message_for(&mut self, pattern: &Pattern) -> Option<Arrival> {
        self.take_message(self.find(pattern)?)
    }

    /// The unexpected messages whose turn has come, each session's in order.
    pub fn receivable(&self) -> impl Iterator<Item = (u64, Envelope)> {
        let shelved = self.shelved.iter();
        let once = shelved.filter(|((_, from, tag), _)| from.is_none() && tag.is_none());
        once.map(|(_, number)| (*number, self.unexpected[number].envelope))
    }

    pub fn take_message(&mut self, number: u64) -> Option<Arrival> {
        let arrival = self.unexpected.remove(&number)?;
        for shelf in shelves_of(arrival.envelope.from, arrival.envelope.tag) {
            self.shelved.remove(&(shelf, number));
        }
        Some(arrival)
    }
}
