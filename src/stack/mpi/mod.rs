//! MPI over NewMadeleine. A communicator is a session, a datatype turns a buffer into `nm_data`,
//! and a collective is an ordinary exchange of messages in a second, hidden session.
//!
//! - [`communicator`], [`topology`]: who takes part.
//! - [`basic`], [`datatype`]: what a message is made of. [`op`]: how two are combined.
//! - [`point_to_point`], [`buffered`], [`operation`]: sends and receives, and their completion.
//! - [`collective`]: the algorithms. [`window`]: one-sided access.

pub mod basic;
pub mod buffered;
pub mod collective;
pub mod communicator;
pub mod datatype;
mod error;
mod explain;
mod note;
pub mod op;
pub mod operation;
pub mod point_to_point;
pub mod topology;
mod waits;
pub mod window;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::nmad::onesided::OneSided;
use super::nmad::{Data, Nmad};
use basic::Element;
use buffered::Attached;
pub use communicator::{Communicator, Group};
pub use error::{Class, Error, Result};
pub use explain::amount;
use operation::Operation;

/// One rank's copy of the library.
pub struct Mpi {
    pub nmad: Rc<Nmad>,
    pub world: Rc<Communicator>,
    attached: RefCell<Option<Attached>>,
    one_sided: OnceCell<Rc<OneSided>>,
    /// What the program is blocked on, for a deadlock's report.
    awaited: RefCell<Vec<Rc<Operation>>>,
}

/// A buffer, a count and a datatype, taken together.
#[derive(Clone, Default)]
pub struct Buffer {
    pub data: Data,
    pub element: Element,
}

impl Mpi {
    pub fn new(nmad: Rc<Nmad>) -> Self {
        Self {
            world: Rc::new(Communicator::world(&nmad.core)),
            nmad,
            attached: RefCell::default(),
            one_sided: OnceCell::new(),
            awaited: RefCell::default(),
        }
    }
}

impl Buffer {
    pub fn holding(bytes: Vec<u8>) -> Self {
        Self {
            data: Data::holding(bytes),
            element: Element::Byte,
        }
    }

    pub fn slice(&self, offset: usize, len: usize) -> Buffer {
        Buffer {
            data: self.data.slice(offset, len),
            ..*self
        }
    }

    /// Room of the same size and type, in the library's memory.
    pub async fn spare(&self, nmad: &Nmad) -> Buffer {
        Buffer {
            data: nmad.allocate(self.data.len()).await,
            ..*self
        }
    }

    pub async fn duplicate(&self, nmad: &Nmad) -> Buffer {
        let copy = self.spare(nmad).await;
        nmad.copy(&self.data, &copy.data).await;
        copy
    }
}
