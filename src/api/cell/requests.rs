//! `moc.h`: sends and receives that outlast their call.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};

use super::moc::{Expected, StatusFields, give_status};
use super::{Answer, CellLibrary, Failure, SUCCESS};
use crate::api::arguments::Arguments;
use crate::machine::{Access, Loan};
use crate::stack::moc::{Error, Outgoing, ReceiveId, Ticket};
use crate::trace::{Direction, FindingKind, Phase, Site};

const TYPE_DMA: i32 = 0;
const TYPE_ISSEND: i32 = 1;

/// `MOC_Request`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct RequestFields {
    request_type: i32,
    mid: i32,
    handle: u32,
}

#[derive(Clone, Copy)]
enum Work {
    Send(Ticket, Outgoing),
    Receive(ReceiveId, Expected),
}

struct Request {
    work: Work,
    site: Site,
    _buffer: Loan,
}

#[derive(Default)]
pub(super) struct Requests {
    made: u32,
    pending: BTreeMap<u32, Request>,
}

impl CellLibrary {
    pub(super) async fn issend(&self, args: Arguments<'_>) -> Answer {
        let message = self.outgoing(args)?;
        args.give(6, RequestFields::zeroed())?;
        let ticket = self
            .or_serve_receives(self.moc.issend(message).await)
            .await?;
        let loan = self.core().borrow(
            args.pointer(0),
            message.size as usize,
            Access::Read,
            "a pending send",
        );
        self.keep(args, Work::Send(ticket, message), loan)
    }

    pub(super) async fn irecv(&self, args: Arguments<'_>) -> Answer {
        let (message, expected) = self.incoming(args)?;
        args.give(6, RequestFields::zeroed())?;
        let size = message.capacity as usize;
        let loan = self
            .core()
            .borrow(args.pointer(0), size, Access::Write, "a pending receive");
        self.keep(
            args,
            Work::Receive(self.moc.irecv(message).await, expected),
            loan,
        )
    }

    fn keep(&self, args: Arguments, work: Work, loan: Loan) -> Answer {
        let mut requests = self.requests.borrow_mut();
        requests.made += 1;
        let (handle, site) = (requests.made, self.core().site());
        requests.pending.insert(
            handle,
            Request {
                work,
                site,
                _buffer: loan,
            },
        );
        let (request_type, mid) = match work {
            Work::Send(ticket, _) => (TYPE_ISSEND, ticket.mid.into()),
            Work::Receive(..) => (TYPE_DMA, -1),
        };
        args.give(
            6,
            RequestFields {
                request_type,
                mid,
                handle,
            },
        )?;
        SUCCESS
    }

    /// Absent for a request that has finished.
    fn work_of(&self, args: Arguments) -> Result<Option<Work>, Failure> {
        let handle = args.read::<RequestFields>(0)?.handle;
        let work = self
            .requests
            .borrow()
            .pending
            .get(&handle)
            .map(|request| request.work);
        match work {
            None if handle != 0 => Err(Error::Request.into()),
            work => Ok(work),
        }
    }

    async fn is_over(&self, work: Option<Work>) -> bool {
        match work {
            None => true,
            Some(Work::Send(ticket, _)) => self.moc.is_received(ticket).await,
            Some(Work::Receive(id, _)) => self.moc.is_finished(id),
        }
    }

    /// For work that is over.
    fn conclude_work(&self, work: Option<Work>) -> Option<StatusFields> {
        match work {
            None => Some(StatusFields::EMPTY),
            Some(Work::Send(_, message)) => {
                self.announce(Direction::Send, Phase::Finished, message.to, message.size);
                Some(StatusFields::EMPTY)
            }
            Some(Work::Receive(id, expected)) => self
                .moc
                .take_finished(id)
                .map(|received| self.conclude(received, expected)),
        }
    }

    fn retire(&self, args: Arguments) -> Result<(), Failure> {
        let fields = args.read::<RequestFields>(0)?;
        self.requests.borrow_mut().pending.remove(&fields.handle);
        Ok(args.give(
            0,
            RequestFields {
                handle: 0,
                ..fields
            },
        )?)
    }

    pub(super) async fn wait(&self, args: Arguments<'_>) -> Answer {
        let work = self.work_of(args)?;
        let outcome = async || self.is_over(work).await.then(|| self.conclude_work(work))?;
        let status = self.moc.wait_until(outcome).await;
        self.retire(args)?;
        give_status(args, 1, status)
    }

    pub(super) async fn test(&self, args: Arguments<'_>) -> Answer {
        let work = self.work_of(args)?;
        let is_over = async || self.is_over(work).await;
        let subject = args.read::<RequestFields>(0)?.handle.into();
        let passed = work.is_none() || self.moc.test_for(subject, is_over).await;
        let status = passed.then(|| self.conclude_work(work)).flatten();
        if status.is_some() {
            self.retire(args)?;
        }
        self.give_flag(args, 1, status)
    }

    pub(super) fn report_leaks(&self, when: &str) {
        let pending = std::mem::take(&mut self.requests.borrow_mut().pending);
        for Request { work, site, .. } in pending.into_values() {
            let call = match work {
                Work::Send(..) => "MOC_Issend",
                Work::Receive(..) => "MOC_Irecv",
            };
            let message = format!(
                "The request of this `{call}` is still open when {when}. Finish it with `MOC_Wait` or `MOC_Test`."
            );
            self.core()
                .report_at(site, FindingKind::Leak, message, Vec::new());
        }
    }
}
