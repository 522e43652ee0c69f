//! Buffered sends. The program attaches a buffer, and
//! each message takes up part of it until it has left.

use std::rc::Rc;

use super::operation::Operation;
use super::point_to_point::Message;
use super::{Class, Mpi, Result};
use crate::machine::{Access, Address, Loan};

/// `MPI_BSEND_OVERHEAD`
const OVERHEAD: usize = 96;

pub struct Attached {
    start: Address,
    size: usize,
    sends: Vec<Rc<Operation>>,
    /// What `sends` take up.
    used: usize,
    _loan: Loan,
}

fn room_for(send: &Operation) -> usize {
    send.request
        .as_ref()
        .map_or(0, |request| request.data.len() + OVERHEAD)
}

impl Mpi {
    pub fn attach(&self, start: Address, size: usize) -> Result {
        if self.attached.borrow().is_some() {
            return Err(
                Class::Buffer.because("a buffer is attached already. Detach that one first.")
            );
        }
        let _loan = self
            .nmad
            .core
            .borrow(start, size, Access::Write, "`MPI_Buffer_attach`");
        self.attached.replace(Some(Attached {
            start,
            size,
            sends: Vec::new(),
            used: 0,
            _loan,
        }));
        Ok(())
    }

    /// Waits until every message in it has left.
    pub async fn detach(&self) -> (Address, usize) {
        let Some(attached) = self.attached.take() else {
            return (Address::NULL, 0);
        };
        self.wait_for_all(&attached.sends).await;
        (attached.start, attached.size)
    }

    pub(super) async fn find_room(&self, message: &Message) -> Result {
        let len = message.buffer.data.len();
        if !self.has_room(len) {
            self.nmad.progress().await;
        }
        if self.has_room(len) {
            return Ok(());
        }
        Err(Class::Buffer.because(match &*self.attached.borrow() {
            None => "no buffer is attached. Call `MPI_Buffer_attach` first.".to_owned(),
            Some(Attached { size, used, .. }) => format!(
                "the message needs {len} bytes and {OVERHEAD} of `MPI_BSEND_OVERHEAD`, \
                 but only {} of the attached buffer's {size} are free.",
                size - used
            ),
        }))
    }

    fn has_room(&self, len: usize) -> bool {
        let Some(attached) = &mut *self.attached.borrow_mut() else {
            return false;
        };
        if attached.size - attached.used < len + OVERHEAD {
            attached.sends.retain(|send| !send.is_over());
            attached.used = attached.sends.iter().map(|send| room_for(send)).sum();
        }
        attached.size - attached.used >= len + OVERHEAD
    }

    /// For the program, the send is over.
    pub(super) fn leave_in_buffer(&self, send: Rc<Operation>) -> Rc<Operation> {
        let done = Operation::new(send.work.clone(), None);
        if let Some(attached) = &mut *self.attached.borrow_mut() {
            attached.used += room_for(&send);
            attached.sends.push(send);
        }
        done
    }
}
