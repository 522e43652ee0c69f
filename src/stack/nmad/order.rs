//! Messages from one gate with one tag match in the order
//! in which they were sent. A driver keeps that order, but
//! a multicast goes a longer way round. So each message has
//! a sequence number, and one that is early waits its turn.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::matching::Destination;
use super::request::Purpose;
use super::unexpected::Arrival;
use super::wire::Label;
use super::{Data, Envelope, Nmad, Request, Tag};
use crate::trace::{EventKind, MulticastEvent, Rank};

/// As many bits of a number as a multicast carries.
const SEQUENCE_MASK: u32 = (1 << 24) - 1;

/// The first message carries 2, and 0 is never used.
pub(super) const NOTHING_SENT: u32 = 1;

pub(super) fn following(last: u32) -> u32 {
    last.wrapping_add(1).max(1)
}

#[derive(Default)]
pub(super) struct Turns {
    last: FxHashMap<(Rank, Tag), u32>,
    /// The unexpected messages that are early.
    early: FxHashMap<(Rank, Tag, u32), u64>,
}

impl Turns {
    /// Whether this message is the next. If so, it has had its turn.
    pub fn take(&mut self, from: Rank, Label { tag, seq }: Label) -> bool {
        let last = self.last.entry((from, tag)).or_insert(NOTHING_SENT);
        let is_next = (following(*last) ^ seq) & SEQUENCE_MASK == 0;
        if is_next {
            *last = following(*last);
        }
        is_next
    }

    fn take_early(&mut self, from: Rank, tag: Tag) -> Option<u64> {
        if self.early.is_empty() {
            return None;
        }
        let last = self.last.get_mut(&(from, tag))?;
        let number = self
            .early
            .remove(&(from, tag, following(*last) & SEQUENCE_MASK))?;
        *last = following(*last);
        Some(number)
    }
}

/// Stands in for a message whose bytes a layer above brings.
pub struct Claim {
    /// The program's receive, once one has matched.
    pub receive: OnceCell<Rc<Request>>,
    /// Over from then on.
    pub matched: Rc<Request>,
}

impl Nmad {
    /// Matches like a message from `envelope.from`. The
    /// caller fills the receive's buffer and completes it.
    pub async fn present(&self, envelope: Envelope, seq: u32) -> Rc<Claim> {
        let (from, tag) = (envelope.from, envelope.tag);
        let matched = self.new_request(Purpose::Other("a receive"), Data::default());
        let claim = Rc::new(Claim {
            receive: OnceCell::new(),
            matched,
        });
        let label = Label { tag, seq };
        let arrival = Arrival::claimed(envelope, label, claim.clone());
        self.matching.borrow_mut().held_bytes += arrival.overhead();
        let is_next = self.matching.borrow_mut().turns.take(from, label);
        if is_next {
            self.offer(arrival).await;
            self.offer_early(from, tag).await;
        } else {
            self.hold_back(arrival);
        }
        if claim.receive.get().is_none() {
            self.check_flood(envelope).await;
        }
        claim
    }

    /// No receive can see the message until its turn.
    pub(super) fn hold_back(&self, arrival: Arrival) -> u64 {
        let (root, Label { tag, seq }) = (arrival.envelope.from, arrival.label);
        let number = self.matching.borrow_mut().store(arrival);
        self.matching
            .borrow_mut()
            .turns
            .early
            .insert((root, tag, seq & SEQUENCE_MASK), number);
        let tag = tag.value.into();
        self.core
            .emit(EventKind::Multicast(MulticastEvent::Overtook { root, tag }));
        number
    }

    /// Lets in the early messages whose turn has now come.
    pub(super) async fn offer_early(&self, from: Rank, tag: Tag) {
        loop {
            let number = self.matching.borrow_mut().turns.take_early(from, tag);
            let arrival =
                number.and_then(|number| self.matching.borrow_mut().unexpected.remove(&number));
            let Some(arrival) = arrival else { return };
            Box::pin(self.offer(arrival)).await;
        }
    }

    async fn offer(&self, arrival: Arrival) {
        let (from, label) = (arrival.envelope.from, arrival.label);
        self.note_arrival(from, label.tag);
        let receive = self.matching.borrow_mut().take_receive_for(from, label.tag);
        if let Some(request) = receive {
            return self.take_unexpected(&request, arrival).await;
        }
        let mut matching = self.matching.borrow_mut();
        let number = matching.shelve(arrival);
        if let Some(rest) = matching.unfinished.get_mut(&(from, label)) {
            *rest = Destination::Unexpected(number);
        }
        self.wake_listeners();
    }
}
