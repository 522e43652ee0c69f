//! iRCCE: non-blocking and pipelined messages on top of RCCE.
//!
//! The SCC has no DMA and iRCCE has no thread, so a message moves only while its core is inside a
//! library call. A core has one queue of sends, because all use the same bytes of its MPB, and one
//! queue of receives for each source. Only the head of a queue ever advances.

mod fields;
mod inspect;
mod irecv;
mod isend;
mod list_index;
mod pipelined;
mod queues;
mod request;
mod wait_list;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::rcce::Rcce;
use crate::machine::Address;
use crate::trace::{Direction, Rank};
pub use fields::{FlagFields, request_bytes};
use list_index::ListIndex;
pub use request::Request;
pub use wait_list::Entry;

/// What a non-blocking call returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    /// At the head of its queue, and waiting for the other core.
    Pending = -1,
    /// Waiting behind another request.
    Reserved = -2,
    NotEnqueued = -3,
}

impl Status {
    pub fn of(finished: bool) -> Self {
        if finished {
            Status::Success
        } else {
            Status::Pending
        }
    }
}

type Queue = RefCell<VecDeque<Rc<Request>>>;

/// One core's copy of the library.
pub struct Ircce {
    pub rcce: Rcce,
    sends: Queue,
    receives: Vec<Queue>,
    /// The queued requests, by the address of the program's struct for each.
    pending: RefCell<FxHashMap<Address, Rc<Request>>>,
    listed: RefCell<ListIndex>,
    /// The program's pointer to the start of the MPBs.
    mpb_window: Address,
    /// An `RCCE_FLAG` for each byte of the flag lines, for requests to point at. Made on demand.
    flag_structs: Cell<Option<Address>>,
}

impl Ircce {
    pub fn new(rcce: Rcce, mpb_window: Address) -> Self {
        Self {
            sends: Queue::default(),
            receives: vec![Queue::default(); rcce.core.cores()],
            pending: RefCell::default(),
            listed: RefCell::default(),
            mpb_window,
            flag_structs: Cell::default(),
            rcce,
        }
    }

    /// `iRCCE_init`: forgets every request, finished or not.
    pub fn init(&self) {
        self.report_leaks("`iRCCE_init` empties the queues");
    }

    pub fn pending_count(&self) -> usize {
        self.all_queues().map(|queue| queue.borrow().len()).sum()
    }

    fn queue(&self, direction: Direction, peer: Rank) -> &Queue {
        match direction {
            Direction::Send => &self.sends,
            Direction::Receive => &self.receives[peer.index()],
        }
    }

    fn queues(&self, direction: Direction) -> &[Queue] {
        match direction {
            Direction::Send => std::slice::from_ref(&self.sends),
            Direction::Receive => &self.receives,
        }
    }

    fn all_queues(&self) -> impl Iterator<Item = &Queue> {
        std::iter::once(&self.sends).chain(&self.receives)
    }
}
