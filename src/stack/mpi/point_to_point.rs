//! Sends and receives. Each is one NewMadeleine request,
//! whose session is the communicator's context and whose
//! tag is the program's own.

use std::rc::Rc;

use super::note::Note;
use super::operation::{Operation, Status, Work};
use super::{Buffer, Communicator, Mpi, Result};
use crate::machine::Causality;
use crate::stack::nmad::{Outgoing, Pattern, Tag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    Rank(usize),
    /// `MPI_ANY_SOURCE`
    Any,
    /// `MPI_PROC_NULL`
    Nobody,
}

/// When a send completes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Once its data has left. A small message leaves at
    /// once, but a large one waits for its receive.
    Standard,
    /// Once a receive has matched it.
    Synchronous,
    /// At once, for a copy is sent.
    Buffered,
    /// As a standard one. The program promises that the
    /// receive has been posted.
    Ready,
}

#[derive(Clone)]
pub struct Message {
    pub comm: Rc<Communicator>,
    pub peer: Peer,
    /// Absent for `MPI_ANY_TAG`.
    pub tag: Option<u32>,
    pub buffer: Buffer,
}

impl Message {
    fn tag(&self) -> Tag {
        Tag {
            session: self.comm.context,
            value: self.tag.unwrap_or(0).into(),
        }
    }

    pub(super) fn pattern(&self) -> Option<Pattern> {
        let from = match self.peer {
            Peer::Rank(rank) => Some(self.comm.group[rank]),
            Peer::Any => None,
            Peer::Nobody => return None,
        };
        let mask = if self.tag.is_some() { u64::MAX } else { 0 };
        Some(Pattern {
            from,
            tag: self.tag(),
            mask,
        })
    }
}

impl Mpi {
    pub async fn isend(&self, mut message: Message, mode: Mode) -> Result<Rc<Operation>> {
        let Peer::Rank(to) = message.peer else {
            return Ok(Operation::new(Work::Send(message, mode), None));
        };
        if mode == Mode::Buffered {
            Box::pin(self.find_room(&message)).await?;
            message.buffer = Box::pin(message.buffer.duplicate(&self.nmad)).await;
        }
        let Buffer { data, element } = message.buffer.clone();
        let mut outgoing = Outgoing::new(message.comm.group[to], message.tag(), data);
        outgoing.synchronous = mode == Mode::Synchronous;
        outgoing.note = Note::of_message(mode == Mode::Ready).carrying(element);
        let request = self.nmad.isend(outgoing).await;

        let send = Operation::new(Work::Send(message, mode), Some(request));
        Ok(if mode == Mode::Buffered {
            self.leave_in_buffer(send)
        } else {
            send
        })
    }

    pub async fn irecv(&self, message: Message) -> Rc<Operation> {
        let data = message.buffer.data.clone();
        let posted = self.nmad.core.order(Causality::epoch);
        let request = match message.pattern() {
            Some(pattern) => Some(self.nmad.irecv_truncating(pattern, data).await),
            None => None,
        };
        let receive = Operation::new(Work::Receive(message), request);
        receive.posted.set(posted);
        receive
    }

    /// The receive is posted first, and neither half waits
    /// until both have begun: a ring cannot deadlock.
    pub async fn sendrecv(&self, out: Message, back: Message) -> Result<Rc<Operation>> {
        let receive = self.irecv(back).await;
        let send = self.isend(out, Mode::Standard).await?;
        self.wait_for_all(&[receive.clone(), send]).await;
        Ok(receive)
    }

    /// Finds a message, and leaves it to be received.
    pub async fn probe(&self, wanted: &Message, waits: bool) -> Option<Status> {
        let Some(pattern) = wanted.pattern() else {
            return Some(Status::FROM_NOBODY);
        };
        self.set_awaited(&[Operation::new(Work::Receive(wanted.clone()), None)]);
        let envelope = self.nmad.probe(&pattern, waits).await?;
        self.set_awaited(&[]);
        Some(Status::of(&envelope, &wanted.comm))
    }
}
