//! An envelope says where a message's payload is.
//! Each receiver has a queue of them for each sender.

use bytemuck::{Pod, Zeroable};

use crate::machine::cell::Ea;
use crate::trace::Rank;
use crate::trace::cell::Letter;

/// A queue is one cache line.
pub const SLOTS: usize = 8;

pub type Slots = [Envelope; SLOTS];

const VALID: u8 = 1;
const SPECIAL: u8 = 2;

/// `moc_message_envelope_t`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Envelope {
    pub payload: Ea,
    pub size: u32,
    pub tag: u8,
    pub comm: u8,
    pub mid: u8,
    flags: u8,
}

/// What a receive can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub tag: u8,
    pub comm: u8,
    /// The library's own traffic, which no receive
    /// of the program's matches.
    pub special: bool,
}

/// What a receive does ask for. `None` is "any".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub source: Option<Rank>,
    pub tag: Option<u8>,
    pub comm: u8,
    pub special: bool,
}

/// IMOC_getFreeEntry, on a copy of the remote queue.
///
/// A receiver takes the lowest slot that matches. So
/// a message must go after every earlier one that the
/// same receive could match, even if a lower slot is
/// free. Receives may ask for any tag, so the tag
/// cannot narrow that down.
pub fn free_entry(queue: &Slots, label: Label) -> Option<usize> {
    let rival = |old: &Envelope| old.travels_with(label.comm, label.special);
    let first = queue.iter().rposition(rival).map_or(0, |last| last + 1);
    (first..SLOTS).find(|&slot| !queue[slot].is_valid())
}

impl Pattern {
    pub fn matches(&self, source: Rank, envelope: &Envelope) -> bool {
        envelope.travels_with(self.comm, self.special)
            && self.source.is_none_or(|wanted| wanted == source)
            && self.tag.is_none_or(|wanted| wanted == envelope.tag)
    }
}

impl Envelope {
    pub fn new(payload: Ea, size: u32, mid: u8, label: Label) -> Self {
        let Label { tag, comm, special } = label;
        let flags = if special { VALID | SPECIAL } else { VALID };
        Self {
            payload,
            size,
            tag,
            comm,
            mid,
            flags,
        }
    }

    pub fn is_valid(&self) -> bool {
        self.flags & VALID != 0
    }

    pub fn is_special(&self) -> bool {
        self.flags & SPECIAL != 0
    }

    fn travels_with(&self, comm: u8, special: bool) -> bool {
        self.is_valid() && self.comm == comm && self.is_special() == special
    }

    pub(super) fn letter(&self) -> Letter {
        let Envelope {
            size,
            mid,
            tag,
            comm,
            ..
        } = *self;
        Letter {
            bytes: size,
            mid,
            tag,
            comm,
            special: self.is_special(),
        }
    }
}
