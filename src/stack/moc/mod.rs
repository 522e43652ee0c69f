//! MOC, MPI-style messages on the Cell: the sender pushes an envelope, and the receiver pulls the
//! payload. Only the library's internal header survives, so this is a reconstruction.
//!
//! Buffers are named by effective address; [`CellCore::ea_of`] gives that of a program's pointer.
//! A library on top of this one needs [`Moc::try_send`] and [`Moc::is_received`], [`Moc::look_for`]
//! and [`Moc::receive_found`] on [`PRIVATE`], [`Moc::copy`], and [`Moc::allocate_main`]. None of
//! them waits for another core, and each that says "not yet" has registered what to sleep on.

mod bmalloc;
mod chosen;
mod collectives;
mod envelope;
mod error;
mod finalize;
mod ids;
mod inbox;
mod inspect;
mod layout;
mod receive;
mod send;
mod transfer;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Allocator;
use super::wildcards::Wildcards;
use crate::machine::cell::{CellCore, Ea, QUADWORD};
use crate::trace::Rank;
pub use collectives::Collective;
pub use envelope::{Envelope, Label, Pattern, SLOTS, Slots, free_entry};
pub use error::Error;
pub use ids::Ticket;
pub use inbox::Found;
pub use layout::Layout;
pub use receive::{Incoming, ReceiveId, Received};
pub use send::{Busy, Outgoing};

/// A communicator that no program can name.
pub const PRIVATE: u8 = u8::MAX;

/// One core's copy of the library.
pub struct Moc {
    pub core: CellCore,
    pub layout: Layout,
    ids: RefCell<Vec<ids::Use>>,
    /// The ids that hold buffer space, by ascending address.
    nodes: RefCell<Vec<u8>>,
    /// By receiver: the last copy of a queue that had no room, and its stamp.
    full_queues: RefCell<Vec<Option<(u32, Slots)>>>,
    inbox: RefCell<inbox::Inbox>,
    receives: RefCell<receive::Receives>,
    wildcards: RefCell<Wildcards<Pattern>>,
    /// The sender and id of the message that a probe last showed, until it is received.
    shown: Cell<Option<(Rank, u8)>>,
    requests_made: Cell<u64>,
    communicators: Cell<u8>,
    arena: RefCell<Allocator>,
}

impl Moc {
    pub fn new(core: CellCore) -> Rc<Self> {
        let setup = core.chip.setup;
        let layout = Layout(setup);
        let arena = layout.arena(core.rank).0 as usize;
        Rc::new(Self {
            core,
            layout,
            ids: RefCell::new(vec![ids::Use::default(); layout.statuses()]),
            nodes: RefCell::default(),
            full_queues: RefCell::new(vec![None; setup.cores]),
            inbox: RefCell::default(),
            receives: RefCell::default(),
            wildcards: RefCell::default(),
            shown: Cell::default(),
            requests_made: Cell::default(),
            communicators: Cell::new(1),
            arena: RefCell::new(Allocator::new(arena..arena + setup.arena_bytes as usize)),
        })
    }

    /// Every rank makes the same calls, and so gets the same number without asking.
    pub fn new_communicator(&self) -> Result<u8, Error> {
        match self.communicators.get() {
            PRIVATE => Err(Error::Communicators),
            next => Ok(self.communicators.replace(next + 1)),
        }
    }

    pub fn communicator(&self, number: i32) -> Result<u8, Error> {
        let known = u8::try_from(number)
            .ok()
            .filter(|&comm| comm < self.communicators.get());
        known.ok_or(Error::Comm)
    }

    /// A 16-byte-aligned block of this rank's share of main memory.
    pub fn allocate_main(&self, len: usize) -> Option<Ea> {
        let len = len.max(1).checked_next_multiple_of(QUADWORD)?;
        self.arena
            .borrow_mut()
            .allocate(len)
            .map(|start| Ea(start as u64))
    }

    /// Says whether this rank had allocated that block.
    pub fn free_main(&self, block: Ea) -> bool {
        usize::try_from(block.0).is_ok_and(|start| self.arena.borrow_mut().free(start))
    }
}
