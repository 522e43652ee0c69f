//! What events on the SCC carry.

use serde::{Deserialize, Serialize};

use super::{Name, Names, Rank};

/// A flag's role. Every message passing buffer (MPB) has its own copy of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Flag {
    /// This rank has put a piece in its own MPB for the flag's owner.
    /// In its own MPB it acknowledges the second half of a pipelined chunk.
    Sent(Rank),
    /// This rank has copied the owner's piece, or the first half of a pipelined chunk.
    Ready(Rank),
    /// This rank has put the first half of a pipelined chunk.
    Half(Rank),
    /// Toggled by its owner on entering a barrier. The number is the communicator's, 0 for the world.
    Gather(u8),
    /// Written by the barrier's root to let the owner leave.
    Release(u8),
    /// Allocated by the program, and named after its variable.
    User(Name),
}

impl Flag {
    pub fn label(self, names: &Names) -> String {
        match self {
            Flag::Sent(rank) => format!("sent[{rank}]"),
            Flag::Ready(rank) => format!("ready[{rank}]"),
            Flag::Half(rank) => format!("half[{rank}]"),
            Flag::Gather(0) => "gather".to_owned(),
            Flag::Release(0) => "release".to_owned(),
            Flag::Gather(communicator) => format!("gather{communicator}"),
            Flag::Release(communicator) => format!("release{communicator}"),
            Flag::User(name) => names.text(name).to_owned(),
        }
    }
}

/// What a read of a flag meant to the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Poll {
    /// It has the value that the reader waits for.
    Awaited,
    /// It has not. Repeats of this read make no further event.
    NotYet,
    /// The program only asked for its value.
    Asked,
}

/// A copy into or out of an MPB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Transfer {
    pub owner: Rank,
    pub offset: u16,
    /// With padding: the last 1 to 31 bytes of a message travel as a whole line.
    pub bytes: u16,
    /// Absent when the program copies by itself.
    pub piece: Option<Piece>,
}

/// The part of a message that one handshake moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piece {
    /// The other end of the message.
    pub peer: Rank,
    /// Counted from 1.
    pub number: u16,
    pub count: u16,
    /// Where the piece starts in the message.
    pub start: u32,
    /// The size of the whole message.
    pub total: u32,
    /// Whether this is half of a pipelined chunk: the first half if `number` is odd.
    pub half: bool,
}

/// The program's own access to an MPB through a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Word {
    pub owner: Rank,
    pub offset: u16,
    pub bytes: u16,
    /// The first four bytes at most, little-endian.
    pub value: u32,
}

/// An access to a test-and-set register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LockStep {
    Acquired,
    Busy,
    Released,
}
