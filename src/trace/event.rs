use serde::{Deserialize, Serialize};

use super::cell::CellEvent;
use super::{
    FindingKind, Flag, Listing, LockStep, MulticastEvent, Name, NicEvent, NmadEvent, OneSidedEvent,
    Poll, Rank, Site, Time, Transfer, Turn, Word,
};

/// One thing that one core did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// When it took effect. An access began `duration_ns` earlier.
    pub time: Time,
    pub duration_ns: u32,
    /// The core's latest turn: the event's own, if it touches the chip.
    pub turn: Turn,
    pub core: Rank,
    pub actor: Actor,
    pub site: Site,
    /// The line of Rust that caused it, which need not be in `src/stack/`.
    pub listing: Listing,
    pub kind: EventKind,
}

impl Event {
    #[inline]
    pub fn began(&self) -> Time {
        self.time - Time::from_nanos(self.duration_ns.into())
    }
}

/// Who acts for an event's core.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    /// The program, or a library call that it made.
    #[default]
    Program,
    /// The library's progress task, while the program computes.
    Background,
    /// A DMA engine or a network, finishing what the core began at the event's line.
    Hardware,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EventKind {
    /// The program enters a library call. Start-up, shut-down and getters make no events,
    /// and neither does a call that only repeats a vain poll.
    Call {
        function: Name,
    },
    /// `code` is absent for a function that returns a pointer or nothing.
    Return {
        function: Name,
        code: Option<i32>,
    },
    /// A send or receive reaches a new phase. A blocking one has no `request`.
    Message {
        direction: Direction,
        phase: Phase,
        peer: Rank,
        bytes: u32,
        request: Option<Name>,
    },
    FlagWrite {
        flag: Flag,
        owner: Rank,
        value: u8,
        previous: u8,
    },
    FlagRead {
        flag: Flag,
        owner: Rank,
        value: u8,
        poll: Poll,
    },
    MpbPut(Transfer),
    MpbGet(Transfer),
    MpbStore(Word),
    /// `cached` if the core's own cache answered, without crossing the mesh.
    MpbLoad {
        word: Word,
        cached: bool,
    },
    /// The program drops its cached MPB lines by hand.
    Invalidate,
    /// An access to shared off-chip memory.
    OffChip {
        write: bool,
        offset: u32,
        bytes: u32,
    },
    Lock {
        owner: Rank,
        step: LockStep,
    },
    Cell(CellEvent),
    Nmad(NmadEvent),
    Nic(NicEvent),
    Multicast(MulticastEvent),
    OneSided(OneSidedEvent),
    /// The text is the [`Printed`](super::Printed) with this event's turn.
    Print,
    /// The details are the [`Finding`](super::Finding) with this event's line, turn and kind.
    Finding(FindingKind),
    Exit {
        status: i32,
    },
}

impl EventKind {
    /// Exchanges the numbers that count up through a run, such as those of requests and wraps.
    #[inline(always)]
    pub(super) fn swap_serials(&mut self, [first, second]: [u32; 2]) -> [u32; 2] {
        use std::mem::replace;
        use {MulticastEvent as M, NmadEvent as N, OneSidedEvent as O};
        match self {
            Self::Nmad(
                N::RecordPacked {
                    wrap: a,
                    request: b,
                    ..
                }
                | N::WrapFilled {
                    wrap: a,
                    request: b,
                    ..
                }
                | N::WrapSplit {
                    wrap: a, rest: b, ..
                }
                | N::MessageMatched {
                    request: a,
                    send: b,
                    ..
                },
            )
            | Self::Multicast(
                M::Send {
                    cast: a, send: b, ..
                }
                | M::Arrived {
                    cast: a, send: b, ..
                },
            ) => [replace(a, first), replace(b, second)],
            Self::Nmad(
                N::SendSubmitted { request: a, .. }
                | N::ReceivePosted { request: a, .. }
                | N::RequestDone { request: a, .. }
                | N::WrapAllocated { wrap: a, .. }
                | N::WrapChanged { wrap: a, .. }
                | N::WrapHeld { wrap: a, .. }
                | N::PacketPosted { wrap: a, .. }
                | N::PacketReceived { wrap: a, .. }
                | N::RecordUnpacked { wrap: a, .. }
                | N::MessageUnexpected { send: a, .. }
                | N::RtrPending { wrap: a, .. },
            )
            | Self::Multicast(
                M::Begun { cast: a, .. }
                | M::Landed { cast: a }
                | M::Delivered { cast: a, .. }
                | M::Served { cast: a },
            )
            | Self::OneSided(
                O::Issued { op: a, .. }
                | O::Completed { op: a, .. }
                | O::Reached { op: a, .. }
                | O::Applied { op: a, .. }
                | O::Refused { op: a, .. }
                | O::Noticed { op: a, .. }
                | O::Dequeued { op: a, .. },
            ) => [replace(a, first), 0],
            _ => [0; 2],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Send,
    Receive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// It waits behind an earlier request in its queue.
    Queued,
    /// It was tested while still behind another, so nothing moved.
    Blocked,
    Started,
    Finished,
    Cancelled,
}
