//! What one-sided events carry. An operation is known by its origin and its number there, `op`.

use serde::{Deserialize, Serialize};

use super::{Name, Rank};

/// The first bytes of a buffer, followed by zeros if it is shorter.
pub type Head = [u8; 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OneSidedEvent {
    /// At the origin. `buffer` names its variable, which holds `head`.
    Issued {
        op: u32,
        operation: Operation,
        to: Rank,
        bytes: u32,
        buffer: Name,
        head: Head,
    },
    /// The origin's request is over, and its buffer holds `head`.
    Completed {
        op: u32,
        operation: Operation,
        head: Head,
    },
    /// The target's handler has read the header. `place` names what it points at, which holds `head`.
    Reached {
        op: u32,
        from: Rank,
        address: u32,
        place: Name,
        head: Head,
    },
    /// It has taken effect at the target, whose memory now holds `head`.
    Applied {
        op: u32,
        operation: Operation,
        from: Rank,
        head: Head,
    },
    /// The header names no memory or queue of the target's.
    Refused {
        op: u32,
        from: Rank,
    },
    /// A request of the target's learns of the access.
    Noticed {
        op: u32,
        from: Rank,
    },
    Dequeued {
        op: u32,
        from: Rank,
        left: u32,
    },
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display, strum::FromRepr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[repr(u8)]
pub enum Operation {
    Put,
    Get,
    /// Reads, changes and writes back, with nothing in between.
    Update,
    Enqueue,
    Fence,
}
