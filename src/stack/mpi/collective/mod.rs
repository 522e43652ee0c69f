//! A collective is nothing but sends and receives, in a
//! session that the program's own receives cannot see.
//!
//! Each algorithm is written once. A blocking call runs it
//! there and then; a nonblocking one hands it to a task.

mod broadcast;
mod gather;
mod reduce;
mod split;

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use strum::{FromRepr, IntoStaticStr};

use super::note::Note;
use super::op::Op;
use super::operation::{Operation, Work};
use super::{Buffer, Communicator, Mpi};
use crate::stack::nmad::request::Purpose;
use crate::stack::nmad::{Data, Nmad, Outgoing, Pattern, Request, Tag};

#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[repr(u8)]
pub enum Kind {
    Barrier = 1,
    Bcast,
    Gather,
    Gatherv,
    Scatter,
    Scatterv,
    Allgather,
    Allgatherv,
    Alltoall,
    Alltoallv,
    Reduce,
    Allreduce,
    ReduceScatter,
    ReduceScatterBlock,
    Scan,
    Exscan,
    CommDup,
    CommSplit,
    CommSplitType,
    CommCreate,
    CommCreateGroup,
    CartCreate,
    CartSub,
    WinCreate,
    WinAllocate,
    WinFence,
    WinFree,
}

/// One rank's part in one call.
pub struct Collective {
    pub(super) nmad: Rc<Nmad>,
    pub kind: Kind,
    pub comm: Rc<Communicator>,
    pub(super) tag: Tag,
    pub(super) note: Cell<Note>,
    /// Begun, and not yet waited for.
    pub(super) pending: RefCell<Vec<Transfer>>,
}

#[derive(Clone)]
pub(super) struct Transfer {
    pub peer: usize,
    pub request: Rc<Request>,
    /// For a receive: where the message is to go.
    pub into: Option<Buffer>,
}

pub type Algorithm = Pin<Box<dyn Future<Output = ()>>>;

impl Collective {
    pub fn new(mpi: &Mpi, comm: Rc<Communicator>, kind: Kind, blocking: bool) -> Rc<Self> {
        // Blocking calls cannot overtake each other. The
        // others can, so each gets a tag of its own.
        comm.begun.update(|begun| begun + u32::from(!blocking));
        let value = if blocking { 0 } else { comm.begun.get().into() };
        Rc::new(Self {
            kind,
            nmad: mpi.nmad.clone(),
            tag: Tag {
                session: comm.context + 1,
                value,
            },
            note: Note::of_collective(kind, blocking).into(),
            pending: RefCell::default(),
            comm,
        })
    }

    /// All ranks must name the same root, and so its
    /// messages say which this rank has named.
    pub fn agree_on_root(&self, root: usize) {
        self.note.update(|note| note.with_root(root));
    }

    pub fn agree_on_op(&self, op: &Op) {
        self.note.update(|note| note.with_op(op));
    }

    async fn isend(&self, to: usize, buffer: &Buffer) {
        let mut outgoing = Outgoing::new(self.comm.group[to], self.tag, buffer.data.clone());
        outgoing.note = self.note.get().carrying(buffer.element);
        let request = self.nmad.isend(outgoing).await;
        self.pending.borrow_mut().push(Transfer {
            peer: to,
            request,
            into: None,
        });
    }

    async fn irecv(&self, from: usize, buffer: &Buffer) {
        let pattern = Pattern::exactly(self.comm.group[from], self.tag);
        let request = self
            .nmad
            .irecv_truncating(pattern, buffer.data.clone())
            .await;
        let into = Some(buffer.clone());
        self.pending.borrow_mut().push(Transfer {
            peer: from,
            request,
            into,
        });
    }

    /// Waits for all that has been begun.
    async fn wait(&self) {
        for index in 0.. {
            let Some(transfer) = self.pending.borrow().get(index).cloned() else {
                break;
            };
            self.nmad.wait(&transfer.request).await;
            if let (Some(into), Some(envelope)) = (&transfer.into, transfer.request.matched.get()) {
                self.check_agreement(into, &envelope).await;
            }
        }
        self.pending.borrow_mut().clear();
    }

    async fn send(&self, to: usize, buffer: &Buffer) {
        self.isend(to, buffer).await;
        self.wait().await;
    }

    async fn recv(&self, from: usize, buffer: &Buffer) {
        self.irecv(from, buffer).await;
        self.wait().await;
    }

    async fn exchange(&self, to: usize, out: &Buffer, from: usize, into: &Buffer) {
        self.irecv(from, into).await;
        self.send(to, out).await;
    }

    /// A rank's own share needs no message. It has
    /// no source if it is in place already.
    async fn keep(&self, own: Option<&Buffer>, into: &Buffer) {
        if let Some(own) = own {
            self.check_own_share(own, into).await;
            self.nmad.copy(&own.data, &into.data).await;
        }
    }
}

impl Mpi {
    /// Blocks the program until the algorithm is through.
    pub async fn run<T>(
        &self,
        collective: &Rc<Collective>,
        algorithm: impl Future<Output = T>,
    ) -> T {
        self.set_awaited(&[Operation::new(Work::Collective(collective.clone()), None)]);
        let result = algorithm.await;
        self.set_awaited(&[]);
        result
    }

    /// Lets the algorithm go on behind the program's back.
    pub async fn start(&self, collective: Rc<Collective>, algorithm: Algorithm) -> Rc<Operation> {
        let nmad = self.nmad.clone();
        let request = nmad.new_request(Purpose::Other("a collective"), Data::default());
        let operation = Operation::new(Work::Collective(collective), Some(request.clone()));
        self.nmad.spawn(async move {
            algorithm.await;
            nmad.complete(&request);
        });
        self.nmad.run_tasks().await;
        operation
    }
}
