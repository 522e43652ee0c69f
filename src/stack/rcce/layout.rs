//! What lies where in an MPB: one dummy line, the flag lines, and then room for payload.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Allocator, Channel, Error};
use crate::machine::scc::{FlagSlot, LINE_BYTES, MPB_BYTES};
use crate::trace::{Flag, Rank};

const GATHER: usize = LINE_BYTES;
const RELEASE: usize = GATHER + 1;
const SENT: usize = GATHER + 2;

/// The world's two barrier flags, and a `sent` and a `ready` for each core.
fn flags_end(cores: usize) -> usize {
    SENT + 2 * cores
}

/// Where the chunk starts, as long as the program has allocated nothing.
pub fn payload_start(cores: usize) -> usize {
    flags_end(cores).next_multiple_of(LINE_BYTES)
}

pub struct Layout {
    cores: usize,
    /// Whether lines outside the flags may hold old payload.
    pub may_be_dirty: bool,
    pub space: Allocator,
    /// Unused bytes of flag lines, all zero.
    spare_flags: BTreeSet<usize>,
    allocated_flags: BTreeMap<usize, Flag>,
}

impl Layout {
    pub fn new(cores: usize, may_be_dirty: bool) -> Self {
        Self {
            cores,
            may_be_dirty,
            space: Allocator::new(payload_start(cores)..MPB_BYTES),
            spare_flags: (flags_end(cores)..payload_start(cores)).collect(),
            allocated_flags: BTreeMap::new(),
        }
    }

    pub fn world_barrier() -> (FlagSlot, FlagSlot) {
        (
            FlagSlot::byte(Flag::Gather(0), GATHER),
            FlagSlot::byte(Flag::Release(0), RELEASE),
        )
    }

    pub fn sent(rank: Rank) -> FlagSlot {
        FlagSlot::byte(Flag::Sent(rank), SENT + rank.index())
    }

    pub fn ready(&self, rank: Rank) -> FlagSlot {
        FlagSlot::byte(Flag::Ready(rank), SENT + self.cores + rank.index())
    }

    /// The original announces first halves on one flag for all senders, and mixes them up. A bit
    /// each in the dummy line mends that, and leaves the chunk its size.
    pub fn half(rank: Rank) -> FlagSlot {
        FlagSlot {
            role: Flag::Half(rank),
            offset: LINE_BYTES / 2 + rank.index() / 8,
            bit: Some(rank.0 % 8),
        }
    }

    /// The chunk: as much as the program's own allocations leave in one piece.
    pub fn payload(&self) -> Range<usize> {
        self.space.largest_gap()
    }

    pub fn channel(&self, sender: Rank, receiver: Rank) -> Result<Channel, Error> {
        let payload = Some(self.payload())
            .filter(|payload| !payload.is_empty())
            .ok_or(Error::Malloc)?;
        let (sent, ready) = (Self::sent(sender), self.ready(receiver));
        Ok(Channel {
            offset: payload.start,
            chunk: payload.len(),
            sent,
            ready,
        })
    }

    /// Makes sure of a spare flag. Gives the line that this took from the payload, if it took one.
    pub fn make_room_for_flag(&mut self) -> Result<Option<usize>, Error> {
        if !self.spare_flags.is_empty() {
            return Ok(None);
        }
        let line = self
            .space
            .allocate(LINE_BYTES)
            .ok_or(Error::FlagNotAllocated)?;
        self.spare_flags.extend(line..line + LINE_BYTES);
        Ok(Some(line))
    }

    pub fn take_flag(&mut self, role: Flag) -> Result<FlagSlot, Error> {
        let offset = self
            .spare_flags
            .pop_first()
            .ok_or(Error::FlagNotAllocated)?;
        self.allocated_flags.insert(offset, role);
        Ok(FlagSlot::byte(role, offset))
    }

    pub fn flag_at(&self, offset: usize) -> Result<FlagSlot, Error> {
        let rank = |first: usize| Rank((offset - first) as u8);
        if (SENT..SENT + self.cores).contains(&offset) {
            return Ok(Self::sent(rank(SENT)));
        } else if (SENT..flags_end(self.cores)).contains(&offset) {
            return Ok(self.ready(rank(SENT + self.cores)));
        }
        let role = self
            .allocated_flags
            .get(&offset)
            .ok_or(Error::FlagUndefined)?;
        Ok(FlagSlot::byte(*role, offset))
    }

    pub fn flags_allocated(&self) -> usize {
        self.allocated_flags.len()
    }

    /// Says whether a block of the program's started there.
    pub fn free_block(&mut self, offset: usize) -> bool {
        self.may_be_dirty = true;
        let holds_flags =
            self.spare_flags.contains(&offset) || self.allocated_flags.contains_key(&offset);
        !holds_flags && self.space.free(offset)
    }

    pub fn give_back_flag(&mut self, flag: FlagSlot) -> Result<(), Error> {
        self.allocated_flags
            .remove(&flag.offset)
            .ok_or(Error::FlagUndefined)?;
        self.spare_flags.insert(flag.offset);
        Ok(())
    }
}
