//! The receiver does the work: it matches an envelope,
//! pulls the payload, and clears the sender's flags.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::transfer::{Group, RECEIVE_TAGS};
use super::{Found, Moc, Pattern};
use crate::machine::Topic;
use crate::machine::cell::{Ea, TagWait};
use crate::trace::cell::Cargo;
use crate::trace::{Rank, Site};

#[derive(Clone, Copy, Debug)]
pub struct Incoming {
    /// It may lie in any memory.
    pub buffer: Ea,
    pub capacity: u32,
    pub pattern: Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Received {
    pub source: Rank,
    pub tag: u8,
    /// What was sent, which may not all have fitted.
    pub size: u32,
    pub datatype: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReceiveId(pub(super) u32);

/// A matched receive whose DMA is under way.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    id: ReceiveId,
    pub group: Group,
    pub received: Received,
    /// The id whose flags are still to be cleared.
    unreleased: Option<u8>,
}

#[derive(Default)]
pub(super) struct Receives {
    made: u32,
    pub posted: VecDeque<(ReceiveId, Incoming, Site)>,
    pub pulls: Vec<Pull>,
    finished: FxHashMap<ReceiveId, Received>,
}

impl Moc {
    pub async fn recv(&self, message: Incoming) -> Received {
        let id = self.post_receive(message);
        self.wait_until(async || self.take_finished(id)).await
    }

    pub async fn irecv(&self, message: Incoming) -> ReceiveId {
        let id = self.post_receive(message);
        self.progress().await;
        id
    }

    /// Finds a message without receiving it.
    pub async fn look_for(&self, pattern: Pattern) -> Option<Found> {
        self.test(async || self.find(pattern)).await
    }

    pub async fn wait_for_message(&self, pattern: Pattern) -> Found {
        self.wait_until(async || self.find(pattern)).await
    }

    /// The same for the program, which can tell whose
    /// message it was.
    pub async fn probe(&self, pattern: Pattern, waits: bool) -> Option<Found> {
        let core = &self.core;
        if let Some(question) = core.open_question(core.site(), Topic::Sender) {
            return Box::pin(self.chosen_probe(question, pattern, waits)).await;
        }
        core.heed_polls(pattern.source.is_none());
        match waits {
            true => Some(self.wait_for_message(pattern).await),
            false => self.look_for(pattern).await,
        }
    }

    /// Receives what a probe has found, up to `capacity`.
    pub async fn receive_found(&self, found: Found, buffer: Ea, capacity: u32) {
        let size = found.envelope.size.min(capacity);
        self.take(found).await;
        self.copy(buffer, found.envelope.payload, size, Cargo::Payload)
            .await;
        self.release(found.source, found.envelope.mid).await;
    }

    /// Receives move on only inside the library, so
    /// every test and every wait serves them all.
    pub async fn test<T>(&self, mut done: impl AsyncFnMut() -> Option<T>) -> Option<T> {
        self.progress().await;
        let result = done().await;
        if result.is_none() {
            self.make_room().await;
        }
        result
    }

    pub async fn wait_until<T>(&self, mut done: impl AsyncFnMut() -> Option<T>) -> T {
        self.core
            .repeat_until_some(async || self.test(&mut done).await)
            .await
    }

    /// The oldest receive has the first pick.
    pub(super) async fn progress(&self) {
        if self.has_wildcard() {
            self.core.heed_polls(true);
        }
        self.inbox.borrow_mut().probed = None;
        self.scan().await;
        while let Some((id, message, found)) = self.next_match() {
            Box::pin(self.pull(id, message, found)).await;
        }
        let pulls = self.receives.borrow().pulls.clone();
        for pull in pulls {
            let Group { queue, tag } = pull.group;
            if self
                .core
                .poll_tags(queue, 1 << tag, TagWait::All)
                .await
                .is_some()
            {
                self.receives
                    .borrow_mut()
                    .pulls
                    .retain(|other| other.id != pull.id);
                Box::pin(self.finish(pull.id, pull.received, pull.unreleased)).await;
            }
        }
    }

    async fn pull(&self, id: ReceiveId, message: Incoming, found: Found) {
        let Found {
            source, envelope, ..
        } = found;
        let datatype = self.peek_status(source, envelope.mid).datatype;
        let received = Received {
            source,
            tag: envelope.tag,
            size: envelope.size,
            datatype,
        };
        self.take(found).await;

        let (to, from, lane) = (message.buffer, envelope.payload, 1 + id.0 % RECEIVE_TAGS);
        let size = envelope.size.min(message.capacity);
        let Some(group) = self.start_copy(to, from, size, Cargo::Payload, lane).await else {
            return self.finish(id, received, Some(envelope.mid)).await;
        };
        // An SPE's engine can release the sender by
        // itself. The PPE must come back to do it.
        let by_engine = !self.core.is_ppe() && source != self.core.rank;
        if by_engine {
            let (flags, zero) = self.release_ends(source, envelope.mid);
            self.put_fenced(group, flags, zero, Cargo::Release(envelope.mid))
                .await;
        }
        let unreleased = (!by_engine).then_some(envelope.mid);
        self.receives.borrow_mut().pulls.push(Pull {
            id,
            group,
            received,
            unreleased,
        });
    }

    async fn finish(&self, id: ReceiveId, received: Received, unreleased: Option<u8>) {
        if let Some(mid) = unreleased {
            self.release(received.source, mid).await;
        }
        self.receives.borrow_mut().finished.insert(id, received);
    }

    /// One zero byte clears both `outstanding` and the
    /// flag that holds buffer space.
    pub(super) async fn release(&self, sender: Rank, mid: u8) {
        let (flags, zero) = self.release_ends(sender, mid);
        self.copy(flags, zero, 1, Cargo::Release(mid)).await;
    }

    fn release_ends(&self, sender: Rank, mid: u8) -> (Ea, Ea) {
        let flags = self.flags_of(sender, mid);
        (flags, self.layout.zeroes(self.core.rank).plus(flags.skew()))
    }

    fn post_receive(&self, message: Incoming) -> ReceiveId {
        let mut receives = self.receives.borrow_mut();
        let id = ReceiveId(receives.made);
        receives.made = id.0.wrapping_add(1);
        receives.posted.push_back((id, message, self.core.site()));
        self.requests_made.update(|made| made + 1);
        id
    }

    fn next_match(&self) -> Option<(ReceiveId, Incoming, Found)> {
        if self.inbox.borrow().waiting.is_empty() {
            return None;
        }
        let (index, found) = match self.core.questions() {
            Some(_) => self.chosen_match()?,
            None => self.first_match()?,
        };
        let (id, message, _) = self.receives.borrow_mut().posted.remove(index)?;
        Some((id, message, found))
    }

    fn first_match(&self) -> Option<(usize, Found)> {
        let receives = self.receives.borrow();
        let mut posted = receives.posted.iter().enumerate();
        posted.find_map(|(index, (_, message, _))| Some((index, self.entry(&message.pattern)?)))
    }

    fn has_wildcard(&self) -> bool {
        let receives = self.receives.borrow();
        let mut posted = receives.posted.iter();
        posted.any(|(_, message, _)| message.pattern.source.is_none())
    }

    fn find(&self, pattern: Pattern) -> Option<Found> {
        let found = self.entry(&pattern);
        self.inbox.borrow_mut().probed = found.is_none().then_some(pattern);
        found
    }

    pub fn is_finished(&self, id: ReceiveId) -> bool {
        self.receives.borrow().finished.contains_key(&id)
    }

    pub fn take_finished(&self, id: ReceiveId) -> Option<Received> {
        self.receives.borrow_mut().finished.remove(&id)
    }
}
