//! Packet wraps: a packet on its way through the library, with all that is known about it.

mod fill;
mod flags;
mod large;
mod pool;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use strum::EnumCount;

use super::data::Block;
use super::wire::{Extent, Label};
use super::{Data, Nmad, Request};
use crate::trace::{Holder, Rank, Track, WrapFlags};
pub use flags::may_set;
pub use pool::Pool;

/// The most that a packet on the small track can hold.
pub const MAX_UNEXPECTED: usize = 65_536;
/// The iovec entries that come with a wrap. It moves to the heap as it reaches this many.
pub const PREALLOC_IOV_LEN: usize = 32;

/// Part of a message, waiting for a packet or travelling in one.
#[derive(Clone)]
pub struct Chunk {
    pub request: Rc<Request>,
    pub label: Label,
    pub extent: Extent,
    pub data: Data,
    pub priority: i32,
    pub eagerness: Eagerness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eagerness {
    /// Eager if it fits a packet.
    BySize,
    /// Above the setting `eager_limit`.
    Never,
    /// The receiver has answered its rdv by asking for it on the small track.
    Invited,
}

impl Chunk {
    /// Whether its bytes go on the small track, given whether the strategy thinks that they fit.
    pub fn may_be_eager(&self, fits: bool) -> bool {
        match self.eagerness {
            Eagerness::BySize => fits,
            Eagerness::Never => false,
            Eagerness::Invited => true,
        }
    }
}

/// An rtr that cannot be served yet.
#[derive(Clone, Copy)]
pub struct PendingRtr {
    pub track: Track,
    pub key: Option<u64>,
}

/// The entries after v\[0\].
pub struct Iovec {
    pub entries: Vec<Block>,
    /// `v_size`: the room for entries, v\[0\] included.
    pub size: usize,
}

impl Default for Iovec {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            size: PREALLOC_IOV_LEN,
        }
    }
}

impl Iovec {
    /// `v_nb`.
    pub fn used(&self) -> usize {
        1 + self.entries.len()
    }

    /// `nm_pw_grow_iovec`: the room doubles just before it runs out.
    pub fn grow(&mut self, entry: Block) {
        if self.used() + 1 >= self.size {
            self.size *= 2;
            self.entries.reserve_exact(self.size - self.used());
        }
        self.entries.push(entry);
    }
}

pub type Destructor = fn(&Nmad, &Wrap);

#[derive(Default)]
pub struct Wrap {
    pub id: Cell<u32>,
    pub gate: Cell<Option<Rank>>,
    pub track: Cell<Track>,
    flags: Cell<WrapFlags>,
    /// Where it is among the living wraps.
    place: Cell<usize>,
    holders: [Cell<u32>; Holder::COUNT],
    /// The bytes in all iovec entries.
    pub length: Cell<usize>,
    pub max_len: Cell<usize>,
    /// That of the most urgent chunk in it.
    pub priority: Cell<i32>,
    /// v\[0\] of a packet on the small track.
    pub buffer: RefCell<Vec<u8>>,
    pub iovec: RefCell<Iovec>,
    pub records: Cell<u16>,
    /// The chunks that are done once a sent wrap is. A large wrap, sent or received, has one.
    pub chunks: RefCell<Vec<Chunk>>,
    /// v\[0\] where that is memory from the heap: a flat copy, or a packet that has to be kept.
    pub dynamic: RefCell<Option<Data>>,
    pub pending_rtr: Cell<Option<PendingRtr>>,
    /// How many bytes of a large wrap the network card has been told about.
    pub registered: Cell<usize>,
    /// Runs when the last reference goes.
    pub destructor: Cell<Option<Destructor>>,
}

impl Wrap {
    pub fn flags(&self) -> WrapFlags {
        self.flags.get()
    }

    pub fn has(&self, flags: WrapFlags) -> bool {
        self.flags().intersects(flags)
    }

    pub fn references(&self, holder: Holder) -> u32 {
        self.holders[holder as usize].get()
    }

    /// `nm_pw_remaining_buf`.
    pub fn remaining(&self) -> usize {
        self.max_len.get() - self.length.get()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Address;

    #[test]
    fn the_thirty_second_entry_moves_an_iovec_to_the_heap() {
        let data = Data::contiguous(Address(64), 512);
        let mut iovec = Iovec::default();
        let sizes: Vec<_> = (2..=64)
            .map(|_| {
                data.blocks().for_each(|block| iovec.grow(block.clone()));
                (iovec.used(), iovec.size)
            })
            .collect();
        assert_eq!(
            [sizes[29], sizes[30], sizes[61], sizes[62]],
            [(31, 32), (32, 64), (63, 64), (64, 128)]
        );
    }
}
