//! One-sided requests. The program learns that one is over from a wait or a test, or from a later
//! fence to the same gate.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};

use super::launcher::gate_of;
use super::sendrecv::Until;
use super::{AGAIN, Answer, Failure, NmadLibrary, SUCCESS};
use crate::api::arguments::Arguments;
use crate::c::Process;
use crate::machine::{Address, Loan};
use crate::stack::nmad::Request;
use crate::stack::nmad::onesided::TargetRequest;
use crate::trace::Rank;

/// Values of `state`, unlikely in a struct that was never started.
const STARTED: u32 = 0x6F73_0001;
const NOTICED: u32 = 0x6F73_0002;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Status {
    id: u32,
    state: u32,
    pub source: Address,
    pub address: Address,
    pub size: u64,
}

/// An instance and a gate: what one fence covers.
type Line = (usize, Rank);

pub(super) enum Started {
    Operation(Line),
    Fence(Line),
    Target(Rc<TargetRequest>),
}

/// The requests whose end the program has not seen.
#[derive(Default)]
pub(super) struct Unseen {
    started: BTreeMap<u32, Started>,
    by_line: BTreeSet<(Line, u32)>,
}

fn read_status(process: &Process, at: Address) -> Result<Status, Failure> {
    let mut status = Status::default();
    process.read(at.into(), bytes_of_mut(&mut status))?;
    match status.state {
        STARTED | NOTICED => Ok(status),
        _ => Err(Failure::BadArgument(
            "This request was never started.".to_owned(),
        )),
    }
}

/// What the target request in the first argument has learnt.
pub(super) fn notice(args: Arguments) -> Result<Status, Failure> {
    let status = read_status(args.process, args.pointer(0))?;
    let too_early = || Failure::BadArgument("Call `nm_onesided_target_wait` first.".to_owned());
    (status.state == NOTICED)
        .then_some(status)
        .ok_or_else(too_early)
}

impl NmadLibrary {
    /// Waits for a new request, or hands it to the program through the struct at `handle`.
    pub(super) async fn follow(
        &self,
        started: Started,
        request: Rc<Request>,
        loans: Vec<Loan>,
        until: Until,
        args: Arguments<'_>,
        handle: usize,
    ) -> Answer {
        let id = request.id;
        if let Started::Operation(line) | Started::Fence(line) = started {
            self.unseen.borrow_mut().by_line.insert((line, id));
        }
        self.unseen.borrow_mut().started.insert(id, started);
        self.requests.keep(request.clone(), loans);
        match until {
            Until::Started => args.give(
                handle,
                Status {
                    id,
                    state: STARTED,
                    ..Status::default()
                },
            )?,
            Until::Done => {
                self.nmad.wait(&request).await;
                self.see_end(id);
            }
        }
        SUCCESS
    }

    /// Gives the request, if it was the target's.
    fn see_end(&self, id: u32) -> Option<Rc<TargetRequest>> {
        let Unseen { started, by_line } = &mut *self.unseen.borrow_mut();
        self.requests.forget(id);
        let (line, first) = match started.remove(&id)? {
            Started::Operation(line) => (line, id),
            Started::Fence(line) => (line, 0),
            Started::Target(target) => return Some(target),
        };
        for (_, covered) in by_line.extract_if((line, first)..=(line, id), |_| true) {
            started.remove(&covered);
            self.requests.forget(covered);
        }
        None
    }

    pub(super) async fn wait_onesided(&self, process: &Process, at: Address) -> Answer {
        let status = read_status(process, at)?;
        if let Some(request) = self.requests.get(status.id) {
            self.nmad.wait(&request).await;
        }
        if let Some(notice) = self
            .see_end(status.id)
            .as_ref()
            .and_then(|target| target.notice.get())
        {
            let (source, address, size) =
                (gate_of(notice.from), notice.address, notice.size as u64);
            process.write(
                at.into(),
                bytes_of(&Status {
                    state: NOTICED,
                    source,
                    address,
                    size,
                    ..status
                }),
            )?;
        }
        SUCCESS
    }

    /// From the arguments (pointers to requests, count).
    pub(super) async fn wait_all_onesided(&self, args: Arguments<'_>) -> Answer {
        let count = args.int(1);
        let count = usize::try_from(count)
            .map_err(|_| Failure::BadArgument(format!("The count is {count}.")))?;
        for index in 0..count {
            let mut at = Address::NULL;
            args.process.read(
                args.pointer(0).plus(index * size_of::<Address>()).into(),
                bytes_of_mut(&mut at),
            )?;
            self.wait_onesided(args.process, at).await?;
        }
        SUCCESS
    }

    pub(super) async fn test_onesided(&self, args: Arguments<'_>) -> Answer {
        let request = self
            .requests
            .get(read_status(args.process, args.pointer(0))?.id);
        match self.nmad.test_all(request.as_slice()).await {
            true => self.wait_onesided(args.process, args.pointer(0)).await,
            false => Ok(AGAIN),
        }
    }
}
