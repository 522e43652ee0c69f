//! Where the library keeps things. Every rank can work out every other's addresses.
//!
//! A rank's home, which for an SPE is its local store, starts with one envelope queue for each
//! sender, the status array, and scratch space. In main memory the pools and arenas follow.

use super::ids::Status;
use crate::machine::cell::{Ea, LINE_BYTES, QUADWORD, Sizes};
use crate::trace::Rank;
use crate::trace::cell::{PPE, Setup};

/// What the library's own code would take of a local store (assumed).
const CODE_BYTES: usize = 8 << 10;
/// A queue's copy, an envelope to send, one to show, zeroes, and the mark of `MOC_Finalize`.
const SCRATCH_BYTES: usize = LINE_BYTES + 4 * QUADWORD;

#[derive(Clone, Copy)]
pub struct Layout(pub Setup);

impl Layout {
    /// One more than there are ids: a blocking send can always have the last.
    pub fn statuses(self) -> usize {
        usize::from(self.0.message_ids) + 1
    }

    pub fn queue_bytes(self) -> usize {
        self.0.cores * LINE_BYTES
    }

    pub fn status_bytes(self) -> usize {
        self.statuses() * size_of::<Status>()
    }

    fn table_bytes(self) -> usize {
        self.queue_bytes() + self.status_bytes()
    }

    pub fn queue(self, owner: Rank, sender: Rank) -> Ea {
        Ea::home(owner).plus(sender.index() * LINE_BYTES)
    }

    pub fn status(self, owner: Rank, mid: u8) -> Ea {
        Ea::home(owner).plus(self.queue_bytes() + usize::from(mid) * size_of::<Status>())
    }

    pub(super) fn queue_copy(self, owner: Rank) -> Ea {
        Ea::home(owner).plus(self.table_bytes())
    }

    pub(super) fn outgoing_envelope(self, owner: Rank) -> Ea {
        self.queue_copy(owner).plus(LINE_BYTES)
    }

    pub(super) fn shown_envelope(self, owner: Rank) -> Ea {
        self.outgoing_envelope(owner).plus(QUADWORD)
    }

    pub(super) fn zeroes(self, owner: Rank) -> Ea {
        self.shown_envelope(owner).plus(QUADWORD)
    }

    pub(super) fn departure(self, owner: Rank) -> Ea {
        self.zeroes(owner).plus(QUADWORD)
    }

    /// The tables and the scratch space.
    pub fn data_bytes(self) -> usize {
        self.table_bytes() + SCRATCH_BYTES
    }

    /// It has a quadword to spare, so that its contents can start at any alignment.
    pub(super) fn bounce(self, owner: Rank) -> Ea {
        Ea::home(owner).plus(self.data_bytes())
    }

    pub(super) fn bounce_bytes(self, owner: Rank) -> usize {
        if owner == PPE { 256 << 10 } else { 4 << 10 }
    }

    fn home_bytes(self, owner: Rank) -> usize {
        (self.data_bytes() + self.bounce_bytes(owner) + QUADWORD).next_multiple_of(LINE_BYTES)
    }

    /// All that the library takes of a local store.
    pub fn library_bytes(self) -> usize {
        self.home_bytes(Rank(1)) + CODE_BYTES
    }

    pub fn pool(self, owner: Rank) -> Ea {
        let share = (self.0.pool_bytes + self.0.arena_bytes) as usize;
        Ea::home(PPE).plus(self.home_bytes(PPE) + owner.index() * share)
    }

    pub(super) fn arena(self, owner: Rank) -> Ea {
        self.pool(owner).plus(self.0.pool_bytes as usize)
    }

    /// `program` is what the PPE's program may take of main memory.
    pub fn sizes(self, program: usize) -> Sizes {
        let end = self.pool(Rank(self.0.cores as u8));
        Sizes {
            program,
            library: (end.0 - Ea::home(PPE).0) as usize,
            tables: self.table_bytes(),
        }
    }
}
