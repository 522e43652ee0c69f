//! Messages, and the receives that wait for them.

use std::collections::HashMap;

use super::WrapId;
use crate::trace::{EventKind, Events, Name, Names, NmadEvent, Rank, ShownTag};

/// A message is known by its sender's request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MessageId {
    pub from: Rank,
    pub request: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Message {
    pub id: MessageId,
    /// How many its core had sent before it.
    pub ordinal: usize,
    pub to: Rank,
    pub bytes: u32,
    pub tag: ShownTag,
    pub priority: i16,
    pub buffer: Name,
    pub way: Way,
    /// Whether the send is complete.
    pub sent: bool,
    /// The sender's latest wrap for it.
    pub wrap: Option<WrapId>,
    /// The receiver's latest.
    pub arrived_in: Option<WrapId>,
}

/// How far the strategy has got with a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Waiting,
    Copied,
    PointedAt,
    /// Its rdv is packed, and its data is parked.
    Announced,
    /// An rtr has asked for its data.
    AskedFor,
    Bulk,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Receive {
    pub request: u32,
    pub from: Option<Rank>,
    pub tag: Option<ShownTag>,
    pub room: u32,
    pub matched: Option<MessageId>,
}

impl Message {
    /// Its variable's name, if it has one.
    pub fn name(&self, names: &Names) -> String {
        match names.text(self.buffer) {
            "" | "?" => format!("message {}", self.ordinal + 1),
            name => name.to_owned(),
        }
    }

    pub fn is_eager(&self) -> bool {
        matches!(self.way, Way::Copied | Way::PointedAt)
    }

    pub fn state(&self) -> &'static str {
        match self.way {
            Way::Waiting => "waiting",
            Way::Copied => "copied",
            Way::PointedAt => "pointed at",
            Way::Announced => "awaits an rtr",
            Way::AskedFor => "asked for",
            Way::Bulk => "bulk data",
        }
    }
}

/// How many bytes the completed receives of `to` have had from `from`.
pub fn delivered(events: &Events, from: Rank, to: Rank) -> u64 {
    let (mut sends, mut receives, mut total) = (HashMap::new(), HashMap::new(), 0);
    for event in events {
        let EventKind::Nmad(kind) = event.kind else {
            continue;
        };
        match kind {
            NmadEvent::SendSubmitted { request, bytes, .. } if event.core == from => {
                sends.insert(request, u64::from(bytes));
            }
            NmadEvent::MessageMatched {
                request,
                from: sender,
                send,
                ..
            } if (sender, event.core) == (from, to) => {
                receives.extend(sends.remove(&send).map(|bytes| (request, bytes)));
            }
            NmadEvent::RequestDone { request, .. } if event.core == to => {
                total += receives.remove(&request).unwrap_or(0)
            }
            _ => {}
        }
    }
    total
}

impl Receive {
    pub fn wanted_tag(&self) -> String {
        self.tag
            .map_or_else(|| "any tag".to_owned(), |tag| format!("tag {tag}"))
    }
}
