//! RCCE, Intel's library for the SCC: blocking messages, collectives, and raw access to the MPBs.

mod barrier;
mod blocking;
mod collectives;
mod error;
mod gory;
mod layout;
mod message;

use std::cell::RefCell;

use super::{Allocator, Panel};
use crate::machine::Address;
use crate::machine::scc::{OFF_CHIP_BYTES, SccCore};
use crate::trace::{Bytes, Direction, Rank};
pub use barrier::Communicator;
pub use error::Error;
pub use layout::{Layout, payload_start};
pub use message::{Channel, Message, Stretch};

/// One core's copy of the library.
pub struct Rcce {
    pub core: SccCore,
    /// Every core makes the same allocations, so all MPBs have this same layout.
    pub layout: RefCell<Layout>,
    pub off_chip: RefCell<Allocator>,
    communicators: RefCell<Vec<Communicator>>,
}

impl Rcce {
    /// `carries_messages` says whether the program ever lets the library put payload in the MPB.
    pub fn new(core: SccCore, carries_messages: bool) -> Self {
        let world = Communicator::world(core.cores());
        Self {
            layout: RefCell::new(Layout::new(core.cores(), carries_messages)),
            off_chip: RefCell::new(Allocator::new(0..OFF_CHIP_BYTES)),
            communicators: RefCell::new(vec![world]),
            core,
        }
    }

    /// A message between this core and `peer`, through the library's own flags and payload area.
    pub fn message(
        &self,
        direction: Direction,
        buffer: Address,
        size: usize,
        peer: Rank,
    ) -> Result<Message, Error> {
        let (sender, receiver) = match direction {
            Direction::Send => (self.core.rank, peer),
            Direction::Receive => (peer, self.core.rank),
        };
        let channel = self.layout.borrow().channel(sender, receiver)?;
        Ok(Message {
            direction,
            peer,
            buffer,
            size,
            channel,
            site: self.core.site(),
        })
    }

    pub fn panel(&self) -> Panel {
        let payload = self.layout.borrow().payload();
        let rows = [
            ("chunk starts at byte", payload.start.to_string()),
            ("chunk", Bytes(payload.len() as u32).to_string()),
        ];
        Panel {
            title: "Message buffer".to_owned(),
            rows: rows.map(|(name, value)| (name.to_owned(), value)).into(),
        }
    }
}
