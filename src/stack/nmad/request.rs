//! A request: a send or receive that is under way.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::tasks::TaskId;
use super::{Data, Envelope, Nmad, Pattern, Tag};
use crate::trace::{NmadEvent, Rank, Site};

#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Send {
        to: Rank,
        tag: Tag,
        synchronous: bool,
    },
    Receive(Pattern),
    /// Work of a layer above, which completes the request itself. The text continues "waits for".
    Other(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Pending,
    Done,
    Cancelled,
}

pub struct Request {
    pub id: u32,
    pub purpose: Purpose,
    pub data: Data,
    pub site: Site,
    pub state: Cell<State>,
    /// Whether the program has been told that it is over.
    pub(super) is_known: Cell<bool>,
    /// The message that a receive has matched.
    pub matched: Cell<Option<Envelope>>,
    /// What is still to happen. A send counts its chunks and its ack; a receive counts its bytes.
    pub(super) outstanding: Cell<usize>,
    /// A send's note for its receiver.
    pub(super) note: Cell<u32>,
    /// Whether a receive drops what does not fit, and leaves the complaint to its owner.
    pub(super) truncates: Cell<bool>,
    pub(super) waiting_tasks: RefCell<Vec<TaskId>>,
}

impl Request {
    pub fn is_over(&self) -> bool {
        self.state.get() != State::Pending
    }
}

impl Nmad {
    /// The number that the next request will have.
    pub fn next_request_id(&self) -> u32 {
        self.requests_made.get().wrapping_add(1)
    }

    pub fn new_request(&self, purpose: Purpose, data: Data) -> Rc<Request> {
        self.requests_made.set(self.next_request_id());
        Rc::new(Request {
            id: self.requests_made.get(),
            purpose,
            data,
            site: self.site(),
            state: Cell::new(State::Pending),
            is_known: Cell::default(),
            matched: Cell::default(),
            outstanding: Cell::default(),
            note: Cell::default(),
            truncates: Cell::default(),
            waiting_tasks: RefCell::default(),
        })
    }

    #[track_caller]
    pub fn complete(&self, request: &Request) {
        self.conclude(request, State::Done);
    }

    #[track_caller]
    pub(super) fn conclude(&self, request: &Request, state: State) {
        request.state.set(state);
        self.wake_all(&request.waiting_tasks);
        match request.purpose {
            Purpose::Other(_) => self.core.note_progress(),
            _ => self.emit(NmadEvent::RequestDone {
                request: request.id,
                cancelled: state == State::Cancelled,
            }),
        }
    }

    /// Counts something outstanding as done. The last one completes the request.
    #[track_caller]
    pub(super) fn count_off(&self, request: &Request, done: usize) {
        request.outstanding.update(|outstanding| outstanding - done);
        if request.outstanding.get() == 0 {
            self.complete(request);
        }
    }
}
