//! Messages, and the receives that wait for them.

use super::WrapId;
use crate::trace::{Name, Names, Rank, ShownTag};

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

impl Receive {
    pub fn wanted_tag(&self) -> String {
        self.tag
            .map_or_else(|| "any tag".to_owned(), |tag| format!("tag {tag}"))
    }
}
