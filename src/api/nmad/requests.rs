//! `nm_sr_request_t`: ties the program's struct to a request, until a wait or test sees it end.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use bytemuck::{Pod, Zeroable};

use super::data::Description;
use super::launcher::gate_of;
use super::{AGAIN, ALREADY, Answer, CANCELED, Failure, IN_PROGRESS, NmadLibrary, SUCCESS};
use crate::api::arguments::Arguments;
use crate::machine::{Access, Address, Loan};
use crate::stack::nmad::Request;
use crate::stack::nmad::request::{Purpose, State};
use crate::trace::FindingKind;

/// Values of `state`, unlikely in a struct that was never started.
const PENDING: u32 = 0x6E6D_0001;
const DONE: u32 = 0x6E6D_0002;
const CANCELLED: u32 = 0x6E6D_0003;

/// The part of the struct that the library writes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Status {
    id: u32,
    state: u32,
    gate: Address,
    tag: u64,
    size: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Fields {
    status: Status,
    pub data: Description,
    pub priority: i64,
}

/// A request with its loans: the buffer is the library's until the program has seen the end.
type Lent = (Rc<Request>, Vec<Loan>);

#[derive(Default)]
pub(super) struct Requests(RefCell<BTreeMap<u32, Lent>>);

impl Requests {
    /// Any loans that the request had until now end.
    pub fn keep(&self, request: Rc<Request>, loans: Vec<Loan>) {
        self.0.borrow_mut().insert(request.id, (request, loans));
    }

    pub fn get(&self, id: u32) -> Option<Rc<Request>> {
        self.0.borrow().get(&id).map(|(request, _)| request.clone())
    }

    pub fn forget(&self, id: u32) {
        self.0.borrow_mut().remove(&id);
    }
}

fn status_of(request: &Request) -> Status {
    let (gate, tag, size) = match (request.purpose, request.matched.get()) {
        (Purpose::Send { to, tag, .. }, _) => (Some(to), tag.value, request.data.len()),
        (_, Some(envelope)) => (Some(envelope.from), envelope.tag.value, envelope.size),
        (Purpose::Receive(pattern), None) => (pattern.from, pattern.tag.value, 0),
        (Purpose::Other(_), None) => (None, 0, 0),
    };
    let state = match request.state.get() {
        State::Pending => PENDING,
        State::Done => DONE,
        State::Cancelled => CANCELLED,
    };
    Status {
        id: request.id,
        state,
        gate: gate.map(gate_of).unwrap_or_default(),
        tag,
        size: size as u64,
    }
}

impl NmadLibrary {
    /// Hands a request to the program, through the struct at `index`.
    pub(super) fn hand_over(&self, request: Rc<Request>, args: Arguments, index: usize) -> Answer {
        args.give(
            index,
            Status {
                state: PENDING,
                ..status_of(&request)
            },
        )?;
        self.lend(request);
        SUCCESS
    }

    /// The buffer is the library's from now on.
    pub(super) fn lend(&self, request: Rc<Request>) {
        let (use_of, borrower) = match request.purpose {
            Purpose::Receive(_) => (Access::Write, "the pending receive"),
            _ => (Access::Read, "the pending send"),
        };
        let loans = request.data.borrow(&self.nmad.core, use_of, borrower);
        self.requests.keep(request, loans);
    }

    /// A callback tells the program of the end, so it need not wait. Its struct may be gone by now.
    pub(super) fn settle_unasked(&self, request: &Request, at: Address) {
        let core = &self.nmad.core;
        self.requests.forget(request.id);
        if core.check(at, size_of::<Status>(), Access::Write).is_ok()
            && core.read_value::<Status>(at).id == request.id
        {
            core.write_value(at, status_of(request));
        }
    }

    /// From the arguments (session, request). Absent if the program has seen it end.
    fn request(&self, args: Arguments) -> Result<Option<Rc<Request>>, Failure> {
        self.session(args, 0)?;
        let Status { id, state, .. } = args.read(1)?;
        match (state, self.requests.get(id)) {
            (PENDING, Some(request)) => Ok(Some(request)),
            (DONE | CANCELLED, _) => Ok(None),
            _ => Err(Failure::BadArgument(
                "This request was never started, or is a stale copy of one.".to_owned(),
            )),
        }
    }

    /// Tells the program how its request stands.
    fn settle(&self, request: Option<Rc<Request>>, args: Arguments) -> Answer {
        if let Some(request) = request.filter(|request| request.is_over()) {
            self.requests.forget(request.id);
            args.give(1, status_of(&request))?;
        }
        Ok(match args.read::<Status>(1)?.state {
            DONE => 0,
            CANCELLED => CANCELED,
            _ => AGAIN,
        })
    }

    pub(super) async fn wait(&self, args: Arguments<'_>) -> Answer {
        let request = self.request(args)?;
        if let Some(request) = &request {
            self.nmad.wait(request).await;
        }
        self.settle(request, args)
    }

    pub(super) async fn test(&self, args: Arguments<'_>) -> Answer {
        let request = self.request(args)?;
        let passed = self.nmad.test_all(request.as_slice()).await;
        self.settle(request.filter(|_| passed), args)
    }

    pub(super) fn cancel(&self, args: Arguments) -> Answer {
        match self.request(args)? {
            Some(request) if !matches!(request.purpose, Purpose::Receive(_)) => Err(
                Failure::BadArgument("Only a receive can be cancelled.".to_owned()),
            ),
            Some(request) if self.nmad.cancel(&request) => {
                self.settle(Some(request), args).and(SUCCESS)
            }
            Some(request) if !request.is_over() => Ok(IN_PROGRESS),
            request => self.settle(request, args).and(Ok(ALREADY)),
        }
    }

    /// `occasion` reads as in "the program ends".
    pub(super) fn report_forgotten(&self, occasion: &str) {
        let core = &self.nmad.core;
        for (request, _) in self.requests.0.take().into_values() {
            self.nmad.cancel(&request);
            let message = format!(
                "{} has not waited for {} when {occasion}. Wait for every request, even one \
                 that you know to be complete, or cancel it.",
                core.title(),
                self.nmad.describe(&request),
            );
            core.report_at(request.site, FindingKind::Leak, message, Vec::new());
        }
    }
}
