//! What events on the Cell carry. Rank 0 is the PPE, whose memory is main memory.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Poll, Rank};

pub const PPE: Rank = Rank(0);

/// `PPE` or `SPE 2`.
pub fn processor(rank: Rank) -> String {
    match rank.0.checked_sub(1) {
        None => "PPE".to_owned(),
        Some(spe) => format!("SPE {spe}"),
    }
}

/// A core by both its numbers: `rank 3 · SPE 2`.
pub fn full_name(rank: Rank) -> String {
    format!("rank {rank} · {}", processor(rank))
}

/// The memory that belongs to a rank.
pub fn memory_of(rank: Rank) -> String {
    match rank {
        PPE => "main memory".to_owned(),
        spe => format!("{}'s local store", processor(spe)),
    }
}

/// The settings of a run, and what its program takes of each local store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub cores: usize,
    pub get_threshold: u32,
    pub put_threshold: u32,
    pub message_ids: u8,
    /// Each rank's space for buffered sends.
    pub pool_bytes: u32,
    /// What each rank may allocate of main memory.
    pub arena_bytes: u32,
    pub code_bytes: u32,
    pub global_bytes: u32,
}

impl Setup {
    pub fn threshold(&self, op: Op) -> u32 {
        match op {
            Op::Get => self.get_threshold,
            Op::Put => self.put_threshold,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CellEvent {
    /// The PPE decides how to reach a local store.
    Choice {
        op: Op,
        method: Method,
        spe: Rank,
        bytes: u32,
        cargo: Cargo,
    },
    /// A core has copied with its own loads and stores, between the memories of these ranks.
    Memcpy {
        from: Rank,
        to: Rank,
        bytes: u32,
        cargo: Cargo,
    },
    DmaIssued(Dma),
    /// The bytes of a command, or of one element of a list, have moved.
    DmaDone(Dma),
    /// The program's own access to a `volatile` or mapped word.
    Word {
        op: Op,
        owner: Rank,
        address: u32,
        value: u32,
    },
    /// A word enters (`Put`) or leaves a mailbox, which then holds `count`.
    Mail {
        op: Op,
        spe: Rank,
        mailbox: Mailbox,
        value: u32,
        count: u8,
    },
    Look(Look, Poll),
    /// An SPE's heap or stack has changed since its last call.
    Usage {
        heap: u32,
        stack: u32,
    },
    /// The sender marks a message id as outstanding.
    IdTaken {
        mid: u8,
        bytes: u32,
    },
    /// The sender has found a place for its envelope in its copy of the queue.
    SlotChosen {
        to: Rank,
        slot: u8,
        letter: Letter,
    },
    QueueFull {
        to: Rank,
    },
    /// A receive takes an envelope, from a slot or from among those set aside.
    Matched {
        from: Rank,
        slot: Option<u8>,
        letter: Letter,
    },
    /// The receiver empties these slots, one bit each, of a queue that it has no receive for.
    SetAside {
        from: Rank,
        slots: u8,
    },
    /// `offset` counts from the start of the rank's pool.
    Allocated {
        mid: u8,
        offset: u32,
        bytes: u32,
    },
    /// The allocator unlinks a node whose space the receiver has released.
    Reclaimed {
        mid: u8,
    },
}

/// A DMA command's direction is named from the SPE's side; any other from the side of who acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Op {
    Get,
    Put,
}

impl Op {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn reversed(self) -> Op {
        match self {
            Op::Get => Op::Put,
            Op::Put => Op::Get,
        }
    }

    /// Source and target, given the near and the far end.
    pub fn ends<T>(self, local: T, remote: T) -> (T, T) {
        match self {
            Op::Get => (remote, local),
            Op::Put => (local, remote),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Memcpy,
    Dma,
}

/// What a transfer is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Cargo {
    /// The program asked for this very transfer.
    Data,
    Queue,
    Envelope,
    Payload,
    /// The byte that clears this message id's flags at its sender.
    Release(u8),
    /// A buffered send's payload, on its way to the pool.
    Buffered,
    /// Bytes on their way into or out of the bounce buffer.
    Bounce,
}

/// One of an SPE's two command queues: its own, or the proxy queue that the PPE fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Queue {
    pub spe: Rank,
    pub proxy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::FromRepr)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Ordering {
    Unordered,
    /// It waits for the earlier commands of its tag group.
    Fence,
    /// So do the later commands of that group.
    Barrier,
    /// The command that moves nothing, and is a barrier for every group.
    QueueBarrier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dma {
    pub queue: Queue,
    /// Its place in the queue, which no other pending command has.
    pub slot: u8,
    pub tag: u8,
    pub op: Op,
    pub ordering: Ordering,
    pub cargo: Cargo,
    /// The address in the SPE's local store.
    pub local: u32,
    pub ea: u32,
    pub bytes: u16,
    /// The elements of a list that come after this one.
    pub more: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mailbox {
    Inbound,
    Outbound,
    Interrupting,
}

impl Mailbox {
    pub fn name(self) -> &'static str {
        match self {
            Mailbox::Inbound => "inbound mailbox",
            Mailbox::Outbound => "outbound mailbox",
            Mailbox::Interrupting => "interrupting mailbox",
        }
    }
}

/// What a core polls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Look {
    /// `idle` holds the groups of `mask` that have no command left.
    Tags {
        queue: Queue,
        mask: u32,
        idle: u32,
    },
    /// Room for a command.
    Commands {
        queue: Queue,
        free: u8,
    },
    /// The groups with a list that has stalled.
    Stalls {
        tags: u32,
    },
    Mail {
        spe: Rank,
        mailbox: Mailbox,
        count: u8,
    },
    /// Its own envelope queues.
    Envelopes {
        count: u8,
    },
    /// Room in its queue at another rank.
    Slot {
        at: Rank,
    },
    Outstanding {
        mid: u8,
    },
    /// A free message id.
    Id,
    /// A gap in its pool.
    Space {
        bytes: u32,
    },
    /// Whether a rank has called `MOC_Finalize`.
    Departure {
        of: Rank,
    },
}

/// What an envelope says, apart from where the payload is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Letter {
    pub bytes: u32,
    pub mid: u8,
    pub tag: u8,
    pub comm: u8,
    pub special: bool,
}

const _: () = assert!(size_of::<CellEvent>() <= 24);

impl From<CellEvent> for super::EventKind {
    fn from(event: CellEvent) -> Self {
        Self::Cell(event)
    }
}

/// `tag 5`, or `tags 0, 1`.
pub fn tag_list(mask: u32) -> String {
    let tags: Vec<_> = (0..32).filter(|tag| mask >> tag & 1 == 1).collect();
    match tags[..] {
        [] => "an empty tag mask".to_owned(),
        [tag] => format!("tag {tag}"),
        _ if tags.len() > 4 => format!("{} tags", tags.len()),
        _ => format!("tags {}", itertools::join(tags, ", ")),
    }
}
