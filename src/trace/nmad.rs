//! What NewMadeleine's events carry. Each core numbers its own requests and wraps, from 1.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use super::{Name, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NmadEvent {
    /// A message joins those that wait for a packet to `to`. `buffer` names its variable.
    SendSubmitted {
        request: u32,
        to: Rank,
        bytes: u32,
        tag: ShownTag,
        priority: i16,
        buffer: Name,
    },
    /// `from` and `tag` are absent for wildcards. `bytes` is the room in the buffer.
    ReceivePosted {
        request: u32,
        from: Option<Rank>,
        bytes: u32,
        tag: Option<ShownTag>,
    },
    RequestDone {
        request: u32,
        cancelled: bool,
    },
    /// It starts with the holder `core`. Its flags say which allocator made it.
    WrapAllocated {
        wrap: u32,
        gate: Option<Rank>,
        flags: WrapFlags,
        max_len: u32,
    },
    /// `flags` is the new state; `changed` were set or cleared.
    WrapChanged {
        wrap: u32,
        flags: WrapFlags,
        changed: WrapFlags,
    },
    /// A reference is taken or released. With none `left` the wrap goes back to its pool.
    WrapHeld {
        wrap: u32,
        holder: Holder,
        taken: bool,
        left: u32,
    },
    /// A record goes into v\[0\]: `header` bytes of its own, and `copied` bytes of payload. The wrap
    /// gains `entries` iovec entries, which point at `referenced` bytes.
    RecordPacked {
        wrap: u32,
        record: RecordKind,
        request: u32,
        header: u16,
        copied: u16,
        referenced: u16,
        entries: u16,
    },
    /// A wrap with no header stands for these bytes of a large message.
    WrapFilled {
        wrap: u32,
        request: u32,
        offset: u32,
        bytes: u32,
    },
    /// `wrap` keeps its first `kept` bytes, and `rest` takes the others.
    WrapSplit {
        wrap: u32,
        rest: u32,
        kept: u32,
    },
    /// Its `records` are this core's latest `RecordPacked` events.
    PacketPosted {
        wrap: u32,
        to: Rank,
        track: Track,
        bytes: u32,
        records: u16,
    },
    PacketReceived {
        wrap: u32,
        from: Rank,
        track: Track,
        bytes: u32,
    },
    /// `bytes` is the length of the data that the record carries, announces or asks for.
    RecordUnpacked {
        wrap: u32,
        from: Rank,
        record: RecordKind,
        bytes: u32,
        tag: ShownTag,
    },
    /// No receive wants the message yet. `send` is its request on the core `from`.
    MessageUnexpected {
        from: Rank,
        send: u32,
        bytes: u32,
        tag: ShownTag,
    },
    /// `waited` if the message was there before the receive.
    MessageMatched {
        request: u32,
        from: Rank,
        send: u32,
        waited: bool,
    },
    /// An rtr has to wait for its wrap's registration, or for its track.
    RtrPending {
        wrap: u32,
        track: Track,
    },
}

/// One of a gate's channels. Track 0 carries headers and eager data, the others bulk data: one a rail.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Track(pub u8);

impl Track {
    pub const SMALL: Track = Track(0);

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Small packets share the first rail with the first bulk track.
    pub fn rail(self) -> u8 {
        self.0.saturating_sub(1)
    }
}

/// A 64-bit tag in two halves, which keeps events small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub struct ShownTag([u32; 2]);

impl From<u64> for ShownTag {
    fn from(tag: u64) -> Self {
        ShownTag([tag as u32, (tag >> 32) as u32])
    }
}

impl From<ShownTag> for u64 {
    fn from(ShownTag([low, high]): ShownTag) -> Self {
        u64::from(high) << 32 | u64::from(low)
    }
}

impl fmt::Display for ShownTag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        u64::from(*self).fmt(f)
    }
}

/// Each is the low nibble of its record's first byte.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display, strum::FromRepr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[repr(u8)]
pub enum RecordKind {
    Data = 1,
    Short = 2,
    PktData = 3,
    Rdv = 4,
    Rtr = 5,
    Ack = 6,
}

impl RecordKind {
    /// Whether it is the protocol's own, and carries no data.
    pub fn is_control(self) -> bool {
        matches!(self, Self::Rdv | Self::Rtr | Self::Ack)
    }
}

/// Who keeps a wrap alive. A release must name the holder that took the reference.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    EnumCount,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Holder {
    /// From its allocation until its work is done.
    Core,
    /// While its completion is dealt with.
    Completion,
    /// Once for each record in it that no receive has taken.
    Unexpected,
    /// While its memory is registered early.
    Prefetch,
    /// While the progress engine polls the driver for it.
    Pioman,
}

/// The `NM_PW_` flags of a packet wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WrapFlags(u32);

bitflags::bitflags! {
    impl WrapFlags: u32 {
        /// Raw payload only.
        const NOHEADER = 1 << 0;
        /// Owns a buffer for receiving on track 0.
        const BUFFER = 1 << 1;
        /// Owns a buffer prepared for sending on track 0.
        const GLOBAL_HEADER = 1 << 2;
        /// v\[0\] is heap memory, freed with the wrap.
        const DYNAMIC_V0 = 1 << 3;
        /// The length of v\[0\] is written; nothing more can be added.
        const FINALIZED = 1 << 4;
        /// Its memory is being registered while the rendezvous is under way.
        const PREFETCHING = 1 << 5;
        const PREFETCHED = 1 << 6;
        /// It is being handed to the driver.
        const POSTING = 1 << 7;
        const POSTED = 1 << 8;
        const COMPLETED = 1 << 9;
        const SEND = 1 << 10;
        const RECV = 1 << 11;
        /// Its data travels through one flat copy.
        const DATA_COPY = 1 << 12;
        /// It is built in a buffer that the driver lends.
        const BUF_SEND = 1 << 13;
        /// It arrived in a buffer that the driver lends.
        const BUF_RECV = 1 << 14;
        /// The lent buffer was copied, so that the driver can have it back.
        const BUF_MIRROR = 1 << 15;
        /// The connection ended before it was done.
        const CLOSED = 1 << 16;
        /// Its sender is not known yet.
        const POLL_ANY = 1 << 17;
        /// The receive was withdrawn.
        const CANCELED = 1 << 18;
        /// The core sleeps for it, instead of polling.
        const BLOCKING_CALL = 1 << 19;
        /// The receiver has asked for its data.
        const RDV_READY = 1 << 20;
        const DATA_IS_CUDA = 1 << 21;
        const DATA_IS_HIP = 1 << 22;
    }
}

impl fmt::Display for WrapFlags {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        bitflags::parser::to_writer(self, f)
    }
}
