//! Sends, receives and probes.

use std::rc::Rc;

use super::call::Call;
use super::function::functions;
use super::requests::Request;
use super::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use crate::machine::Access;
use crate::stack::mpi::operation::Work;
use crate::stack::mpi::point_to_point::Mode::{self, Buffered, Ready, Standard, Synchronous};
use crate::stack::mpi::point_to_point::{Message, Peer};
use crate::stack::mpi::{Buffer, Class, Communicator, Result};

functions! {
    MPI_Send: Step(send, Standard);
    MPI_Ssend: Step(send, Synchronous);
    MPI_Bsend: Step(send, Buffered);
    MPI_Rsend: Step(send, Ready);
    MPI_Recv: Step(recv);
    MPI_Isend: Step(begin, Some(Standard));
    MPI_Issend: Step(begin, Some(Synchronous));
    MPI_Ibsend: Step(begin, Some(Buffered));
    MPI_Irsend: Step(begin, Some(Ready));
    MPI_Irecv: Step(begin, None);
    MPI_Send_init: Local(prepare, Some(Standard));
    MPI_Ssend_init: Local(prepare, Some(Synchronous));
    MPI_Bsend_init: Local(prepare, Some(Buffered));
    MPI_Rsend_init: Local(prepare, Some(Ready));
    MPI_Recv_init: Local(prepare, None);
    MPI_Sendrecv: Step(sendrecv, false);
    MPI_Sendrecv_replace: Step(sendrecv, true);
    MPI_Probe: Step(probe);
    MPI_Iprobe: Step(iprobe);
    MPI_Buffer_attach: Local(attach);
    MPI_Buffer_detach: Quiet(detach);
}

impl Call<'_> {
    pub fn tag(&self, at: usize) -> Result<u32> {
        match self.int(at) {
            ANY_TAG => Err(self.refuse(
                Class::Tag,
                at,
                "is `MPI_ANY_TAG`, which only a receive may use.",
            )),
            tag => Ok(self.natural(Class::Tag, at, tag.into())? as u32),
        }
    }

    pub fn destination(&self, at: usize, comm: &Communicator) -> Result<Peer> {
        match self.int(at) {
            PROC_NULL => Ok(Peer::Nobody),
            ANY_SOURCE => Err(self.refuse(
                Class::Rank,
                at,
                "is `MPI_ANY_SOURCE`, which only a receive may use.",
            )),
            rank => self
                .rank_among(Class::Rank, at, rank, comm.size())
                .map(Peer::Rank),
        }
    }

    /// From the arguments (peer, tag). `access` tells a receive from a send.
    fn envelope(&self, at: usize, comm: Rc<Communicator>, access: Access) -> Result<Message> {
        let is_open = |at, wildcard| access == Access::Write && self.int(at) == wildcard;
        let peer = if is_open(at, ANY_SOURCE) {
            Peer::Any
        } else {
            self.destination(at, &comm)?
        };
        let tag = if is_open(at + 1, ANY_TAG) {
            None
        } else {
            Some(self.tag(at + 1)?)
        };
        Ok(Message {
            comm,
            peer,
            tag,
            buffer: Buffer::default(),
        })
    }

    /// A message for `MPI_PROC_NULL` touches no memory, so its buffer may point anywhere.
    fn message(
        &self,
        buffer_at: usize,
        peer_at: usize,
        comm_at: usize,
        access: Access,
    ) -> Result<Message> {
        let message = self.envelope(peer_at, self.comm(comm_at)?, access)?;
        if message.peer == Peer::Nobody {
            return self
                .count(buffer_at + 1)
                .and(self.datatype(buffer_at + 2))
                .and(Ok(message));
        }
        Ok(Message {
            buffer: self.buffer(buffer_at, access)?,
            ..message
        })
    }

    /// A send in this mode, or else a receive.
    fn work(&self, mode: Option<Mode>) -> Result<Work> {
        Ok(match mode {
            Some(mode) => Work::Send(self.message(0, 3, 5, Access::Read)?, mode),
            None => Work::Receive(self.message(0, 3, 5, Access::Write)?),
        })
    }
}

async fn send(call: &Call<'_>, mode: Mode) -> Result {
    let send = call
        .mpi
        .isend(call.message(0, 3, 5, Access::Read)?, mode)
        .await?;
    call.mpi.wait_for_all(&[send]).await;
    Ok(())
}

async fn recv(call: &Call<'_>) -> Result {
    let message = call.message(0, 3, 5, Access::Write)?;
    call.check_statuses(6, 1)?;
    let receive = [call.mpi.irecv(message).await];
    call.mpi.wait_for_all(&receive).await;
    call.conclude(&receive[0], 6)
}

async fn begin(call: &Call<'_>, mode: Option<Mode>) -> Result {
    let work = call.work(mode)?;
    call.memory(6, size_of::<i32>(), Access::Write)?;
    let operation = call.start(work).await?;
    call.create(6, Some(Request::active(call, operation)))
}

fn prepare(call: &Call, mode: Option<Mode>) -> Result {
    call.create(6, Some(Request::persistent(call.work(mode)?)))
}

async fn sendrecv(call: &Call<'_>, replaces: bool) -> Result {
    let comm_at = call.last() - 1;
    let mut out = call.message(0, 3, comm_at, Access::Read)?;
    let back = call.message(
        if replaces { 0 } else { 5 },
        comm_at - 2,
        comm_at,
        Access::Write,
    )?;
    call.check_statuses(call.last(), 1)?;
    if replaces {
        out.buffer = out.buffer.duplicate(&call.mpi.nmad).await;
    } else {
        call.check_overlap("`MPI_Sendrecv_replace`");
    }
    let receive = call.mpi.sendrecv(out, back).await?;
    call.conclude(&receive, call.last())
}

async fn probe(call: &Call<'_>) -> Result {
    let wanted = call.envelope(0, call.comm(2)?, Access::Write)?;
    call.check_statuses(3, 1)?;
    let found = call.mpi.probe(&wanted, true).await;
    found.map_or(Ok(()), |status| call.give_status(3, 0, status, None))
}

async fn iprobe(call: &Call<'_>) -> Result {
    let wanted = call.envelope(0, call.comm(2)?, Access::Write)?;
    let found = call.mpi.probe(&wanted, false).await;
    call.give_flag(3, found.is_some())?;
    found.map_or(Ok(()), |status| call.give_status(4, 0, status, None))
}

fn attach(call: &Call) -> Result {
    let size = call.count(1)?;
    call.mpi.attach(call.memory(0, size, Access::Write)?, size)
}

async fn detach(call: &Call<'_>) -> Result {
    let (start, size) = call.mpi.detach().await;
    call.give(0, start)?;
    call.give_number(1, size)
}
