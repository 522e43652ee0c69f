//! A core's unfinished messages, in the order in which the library serves them.

use std::collections::{BTreeMap, VecDeque};

use crate::trace::{Direction, Event, EventKind, Name, Phase, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Message {
    pub direction: Direction,
    pub peer: Rank,
    pub bytes: u32,
    pub request: Option<Name>,
}

impl Message {
    /// The message that an event is about, and its new phase.
    pub fn of(event: &Event) -> Option<(Self, Phase)> {
        let EventKind::Message {
            direction,
            phase,
            peer,
            bytes,
            request,
        } = event.kind
        else {
            return None;
        };
        Some((
            Self {
                direction,
                peer,
                bytes,
                request,
            },
            phase,
        ))
    }

    /// All sends share one queue. Receives have one for each source.
    fn queue(&self) -> Option<Rank> {
        (self.direction == Direction::Receive).then_some(self.peer)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Queues(BTreeMap<Option<Rank>, VecDeque<Message>>);

impl Queues {
    pub fn apply(&mut self, message: Message, phase: Phase) {
        let queue = self.0.entry(message.queue()).or_default();
        match phase {
            Phase::Started if queue.front() == Some(&message) => {}
            Phase::Queued | Phase::Started => queue.push_back(message),
            Phase::Blocked => {}
            Phase::Finished | Phase::Cancelled => {
                if let Some(index) = queue.iter().position(|queued| *queued == message) {
                    queue.remove(index);
                }
                if queue.is_empty() {
                    self.0.remove(&message.queue());
                }
            }
        }
    }

    /// The message that is first in the queue to which `message` belongs.
    pub fn head_before(&self, message: &Message) -> Option<&Message> {
        self.0.get(&message.queue())?.front()
    }
}
