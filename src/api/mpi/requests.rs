//! Starting, testing, waiting for and giving up requests.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::call::Call;
use super::function::functions;
use super::handles::Object;
use super::{MpiLibrary, UNDEFINED};
use crate::machine::Access;
use crate::stack::mpi::operation::{Operation, Status, Work};
use crate::stack::mpi::{Class, Result};
use crate::trace::{FindingKind, Site};
use Goal::{All, Any, One, Several};

functions! {
    MPI_Wait: Step(complete, One, true);
    MPI_Test: Step(complete, One, false);
    MPI_Waitall: Step(complete, All, true);
    MPI_Testall: Step(complete, All, false);
    MPI_Waitany: Step(complete, Any, true);
    MPI_Testany: Step(complete, Any, false);
    MPI_Waitsome: Step(complete, Several, true);
    MPI_Testsome: Step(complete, Several, false);
    MPI_Request_get_status: Step(get_status);
    MPI_Start: Step(start, false);
    MPI_Startall: Step(start, true);
    MPI_Cancel: Step(cancel);
    MPI_Request_free: Local(free);
}

const NULL: i32 = Request::SORT.null();

pub struct Request {
    /// What a persistent request does each time that it is started.
    repeats: Option<Work>,
    operation: RefCell<Option<Rc<Operation>>>,
    started_at: Cell<Site>,
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    One,
    All,
    Any,
    Several,
}

/// An active request, with its place in the program's list.
struct Listed {
    index: usize,
    handle: i32,
    request: Rc<Request>,
    operation: Rc<Operation>,
}

impl Request {
    pub fn active(call: &Call, operation: Rc<Operation>) -> Self {
        Self {
            repeats: None,
            operation: Some(operation).into(),
            started_at: call.core.site().into(),
        }
    }

    pub fn persistent(work: Work) -> Self {
        Self {
            repeats: Some(work),
            operation: None.into(),
            started_at: Cell::default(),
        }
    }

    fn operation(&self) -> Option<Rc<Operation>> {
        self.operation.borrow().clone()
    }
}

impl Call<'_> {
    /// Begins a send or receive, which borrows the buffer that the call has claimed.
    pub async fn start(&self, work: Work) -> Result<Rc<Operation>> {
        let (operation, borrower) = match work {
            Work::Send(message, mode) => (self.mpi.isend(message, mode).await?, "the pending send"),
            Work::Receive(message) => (self.mpi.irecv(message).await, "the pending receive"),
            _ => unreachable!("only sends and receives are started this way"),
        };
        operation.loans.replace(self.borrow_buffers(borrower));
        Ok(operation)
    }

    /// From the arguments (count, requests), or (request): where they are, and the handles.
    fn handles(&self, is_list: bool) -> Result<(usize, Vec<i32>)> {
        let (at, count) = if is_list { (1, self.count(0)?) } else { (0, 1) };
        self.memory(at, count.saturating_mul(size_of::<i32>()), Access::Write)?;
        Ok((at, self.array(at, count)?))
    }

    fn active_among(&self, at: usize, handles: &[i32]) -> Result<Vec<Listed>> {
        let mut listed = Vec::with_capacity(handles.len());
        for (index, &handle) in handles
            .iter()
            .enumerate()
            .filter(|&(_, &handle)| handle != NULL)
        {
            let request: Rc<Request> = self.look_up(at, handle)?;
            listed.extend(request.operation().map(|operation| Listed {
                index,
                handle,
                request,
                operation,
            }));
        }
        self.core.count_work(handles.len() as u64);
        Ok(listed)
    }

    /// Ends a request that is over, into entry `place` of the statuses.
    fn retire(&self, at: usize, listed: &Listed, place: usize) -> Result {
        listed.request.operation.take();
        if listed.request.repeats.is_none() {
            self.library.handles.remove(listed.handle);
            self.core.write_value(
                self.args.pointer(at).plus(listed.index * size_of::<i32>()),
                NULL,
            );
        }
        self.conclude_into(&listed.operation, self.last(), place)
    }
}

async fn complete(call: &Call<'_>, goal: Goal, waits: bool) -> Result {
    let (at, handles) = call.handles(goal != One)?;
    let mut listed = call.active_among(at, &handles)?;
    let statuses = call.last();
    if goal != Several {
        call.check_statuses(statuses, if goal == All { handles.len() } else { 1 })?;
    }
    let operations: Vec<_> = listed.iter().map(|each| each.operation.clone()).collect();
    if matches!(goal, Any | Several) {
        let picked = call
            .mpi
            .pick_over(&operations, waits, goal == Several)
            .await;
        let mut places = 0..;
        listed.retain(|_| {
            places
                .next()
                .is_some_and(|place| picked.binary_search(&place).is_ok())
        });
    } else if waits {
        call.mpi.wait_for_all(&operations).await;
    } else if !call.mpi.test_all(&operations).await {
        listed.clear();
    }
    let passed = operations.is_empty() || !listed.is_empty();
    if !waits && goal != Several {
        call.give_flag(statuses - 1, passed)?;
    }

    if goal == Any {
        call.give(
            2,
            listed.first().map_or(UNDEFINED, |each| each.index as i32),
        )?;
    }
    if goal == Several {
        call.give(
            2,
            if operations.is_empty() {
                UNDEFINED
            } else {
                listed.len() as i32
            },
        )?;
        call.give_numbers(3, &listed.iter().map(|each| each.index).collect::<Vec<_>>())?;
    } else if passed {
        let places = if goal == All { handles.len() } else { 1 };
        for place in (0..places).filter(|_| listed.len() < places) {
            call.give_status(statuses, place, Status::EMPTY, None)?;
        }
    }
    let mut result = Ok(());
    for (place, each) in listed.iter().enumerate() {
        result = result.and(call.retire(at, each, if goal == All { each.index } else { place }));
    }
    result.map_err(|mut error| {
        if matches!(goal, All | Several) && error.class == Class::Truncate {
            error.class = Class::InStatus;
        }
        error
    })
}

async fn get_status(call: &Call<'_>) -> Result {
    let Some(Listed { operation, .. }) = call.active_among(0, &[call.int(0)])?.pop() else {
        return call
            .give_flag(1, true)
            .and(call.give_status(2, 0, Status::EMPTY, None));
    };
    let is_over = call.mpi.test_all(std::slice::from_ref(&operation)).await;
    call.give_flag(1, is_over)?;
    if is_over {
        call.conclude(&operation, 2)
    } else {
        Ok(())
    }
}

async fn start(call: &Call<'_>, is_list: bool) -> Result {
    let (at, handles) = call.handles(is_list)?;
    for handle in handles {
        let request: Rc<Request> = call.look_up(at, handle)?;
        let work = match (request.repeats.clone(), request.operation()) {
            (None, _) => {
                return Err(call.refuse(Class::Request, at, "is not a persistent request."));
            }
            (_, Some(_)) => {
                return Err(call.refuse(
                    Class::Request,
                    at,
                    "is still active. Wait for it before starting it again.",
                ));
            }
            (Some(work), None) => work,
        };
        call.subject.replace(Some(work.comm().clone()));
        match &work {
            Work::Send(message, _) => call.claim(&message.buffer.data, Access::Read),
            Work::Receive(message) => call.claim(&message.buffer.data, Access::Write),
            _ => {}
        }
        let operation = call.start(work).await?;
        request.operation.replace(Some(operation));
        request.started_at.set(call.core.site());
    }
    Ok(())
}

/// The operation behind the argument, unless it is a collective, which must be waited for.
fn withdrawable(call: &Call) -> Result<Option<Rc<Operation>>> {
    match call.look_up::<Request>(0, call.read(0)?)?.operation() {
        Some(operation) if matches!(operation.work, Work::Collective(_)) => Err(call.refuse(
            Class::Request,
            0,
            "belongs to a collective, which can only be waited for.",
        )),
        operation => Ok(operation),
    }
}

async fn cancel(call: &Call<'_>) -> Result {
    if let Some(request) = withdrawable(call)?.and_then(|operation| operation.request.clone()) {
        call.mpi.nmad.cancel(&request);
    }
    Ok(())
}

fn free(call: &Call) -> Result {
    let operation = withdrawable(call)?;
    call.free::<Request>(0)?;
    operation
        .into_iter()
        .for_each(|operation| call.mpi.abandon(operation));
    Ok(())
}

impl MpiLibrary {
    /// Reports the requests that the program has started and never seen end.
    pub(super) fn drop_requests(&self) {
        for (_, request) in self.handles.all::<Request>() {
            let Some(operation) = request.operation.take() else {
                continue;
            };
            operation.loans.take();
            let message = format!(
                "Rank {} never waits for {} that it starts at this line. \
                 Keep each request in a variable of its own, and pass it to `MPI_Wait`.",
                self.core().rank,
                operation.work.title()
            );
            self.core().report_at(
                request.started_at.get(),
                FindingKind::Leak,
                message,
                Vec::new(),
            );
        }
    }
}
