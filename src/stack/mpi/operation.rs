//! What an `MPI_Request` stands for, and how it ends.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use itertools::Itertools;

use super::collective::Collective;
use super::communicator::place_in;
use super::point_to_point::{Message, Mode, Peer};
use super::{Communicator, Mpi, Result};
use crate::machine::Loan;
use crate::stack::nmad::request::State;
use crate::stack::nmad::{Envelope, Request};

#[derive(Clone)]
pub enum Work {
    Send(Message, Mode),
    Receive(Message),
    Collective(Rc<Collective>),
    /// `deed` continues "waits for the peer to".
    Window {
        comm: Rc<Communicator>,
        peer: usize,
        deed: &'static str,
    },
}

pub struct Operation {
    pub work: Work,
    /// Absent if there is nothing to wait for.
    pub request: Option<Rc<Request>>,
    /// The program's buffers are the library's until
    /// the program has seen the operation end.
    pub loans: RefCell<Vec<Loan>>,
    /// When a receive was posted, in a run that checks ready sends.
    pub posted: Cell<Option<u32>>,
}

#[derive(Clone, Copy)]
pub struct Status {
    pub source: Peer,
    pub tag: Option<u32>,
    pub bytes: usize,
    pub cancelled: bool,
}

impl Status {
    pub const EMPTY: Status = Status {
        source: Peer::Any,
        tag: None,
        bytes: 0,
        cancelled: false,
    };
    pub const FROM_NOBODY: Status = Status {
        source: Peer::Nobody,
        ..Status::EMPTY
    };

    pub fn of(envelope: &Envelope, comm: &Communicator) -> Self {
        Self {
            source: place_in(&comm.group, envelope.from).map_or(Peer::Any, Peer::Rank),
            tag: Some(envelope.tag.value as u32),
            bytes: envelope.size,
            cancelled: false,
        }
    }
}

impl Work {
    pub fn comm(&self) -> &Rc<Communicator> {
        match self {
            Work::Send(message, _) | Work::Receive(message) => &message.comm,
            Work::Collective(collective) => &collective.comm,
            Work::Window { comm, .. } => comm,
        }
    }
}

impl Operation {
    pub fn new(work: Work, request: Option<Rc<Request>>) -> Rc<Self> {
        Rc::new(Self {
            work,
            request,
            loans: RefCell::default(),
            posted: Cell::default(),
        })
    }

    pub fn is_over(&self) -> bool {
        self.request
            .as_ref()
            .is_none_or(|request| request.is_over())
    }
}

fn requests_of(operations: &[Rc<Operation>]) -> Vec<Rc<Request>> {
    let requests = operations.iter().filter_map(|each| each.request.clone());
    requests.collect()
}

impl Mpi {
    pub async fn wait_for_all(&self, operations: &[Rc<Operation>]) {
        self.set_awaited(operations);
        for request in operations.iter().flat_map(|each| &each.request) {
            self.nmad.wait(request).await;
        }
        self.set_awaited(&[]);
    }

    /// The places of those that are over: of one at most,
    /// unless `several`.
    pub async fn pick_over(
        &self,
        operations: &[Rc<Operation>],
        waits: bool,
        several: bool,
    ) -> Vec<usize> {
        let needless = operations.iter().positions(|each| each.request.is_none());
        let mut picked: Vec<_> = needless
            .take(if several { usize::MAX } else { 1 })
            .collect();
        if picked.is_empty() && !operations.is_empty() {
            self.set_awaited(operations);
            let requests = requests_of(operations);
            picked = self.nmad.pick_over(&requests, waits, several).await;
        }
        self.set_awaited(if picked.is_empty() { operations } else { &[] });
        picked
    }

    /// A test moves the library along, but never waits.
    pub async fn test_all(&self, operations: &[Rc<Operation>]) -> bool {
        self.set_awaited(operations);
        let passed = self.nmad.test_all(&requests_of(operations)).await;
        self.set_awaited(if passed { &[] } else { operations });
        passed
    }

    pub fn waits_for_buffer(&self) -> bool {
        self.awaited
            .borrow()
            .iter()
            .any(|each| matches!(each.work, Work::Send(_, Mode::Standard)) && !each.is_over())
    }

    #[inline]
    pub(super) fn set_awaited(&self, operations: &[Rc<Operation>]) {
        let mut awaited = self.awaited.borrow_mut();
        awaited.clear();
        awaited.extend(operations.iter().cloned());
    }

    /// Gives back the buffers of an operation that is
    /// over, and says what became of it.
    pub fn conclude(&self, operation: &Operation) -> (Status, Result) {
        operation.loans.take();
        let Work::Receive(message) = &operation.work else {
            return (Status::EMPTY, Ok(()));
        };
        let Some(request) = &operation.request else {
            return (Status::FROM_NOBODY, Ok(()));
        };
        let Some(envelope) = request.matched.get() else {
            let cancelled = request.state.get() == State::Cancelled;
            return (
                Status {
                    cancelled,
                    ..Status::EMPTY
                },
                Ok(()),
            );
        };
        if let Some(posted) = operation.posted.get() {
            self.check_readiness(posted, request.site, &envelope);
        }
        let bytes = envelope.size.min(request.data.len());
        let status = Status {
            bytes,
            ..Status::of(&envelope, &message.comm)
        };
        (status, self.check_arrival(message, request.site, &envelope))
    }

    /// The program will not ask again. The operation goes
    /// on, and keeps its buffers until it is over.
    pub fn abandon(&self, operation: Rc<Operation>) {
        if let Some(request) = operation
            .request
            .clone()
            .filter(|request| !request.is_over())
        {
            let nmad = self.nmad.clone();
            self.nmad.spawn(async move {
                nmad.wait(&request).await;
                operation.loans.take();
            });
        } else {
            operation.loans.take();
        }
    }
}
