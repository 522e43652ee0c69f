//! `nm_onesided_interface.h`: instances, and starting their operations.

use std::rc::Rc;

use super::data::Form;
use super::onesided_requests::Started;
use super::sendrecv::Until;
use super::{Answer, Failure, NmadLibrary, SUCCESS};
use crate::api::arguments::Arguments;
use crate::machine::{Access, Address};
use crate::stack::nmad::onesided::{OneSided, Span};
use crate::stack::nmad::{Data, rpc};
use crate::trace::Operation;

/// No object lies at these addresses.
const FIRST_INSTANCE: u64 = 0x7C00_0000;

pub(super) struct Instance {
    pub end: Rc<OneSided>,
    session: u32,
    is_open: bool,
}

/// The data that the arguments from `index` on name, and the index after them.
fn data_at(
    form: Form,
    args: Arguments,
    index: usize,
    access: Access,
) -> Result<(Data, usize), Failure> {
    let (description, next) = form.read(args, index)?;
    Ok((description.checked(args.process, access)?, next))
}

impl NmadLibrary {
    pub(super) fn open_onesided(&self, args: Arguments) -> Answer {
        let (session, mut instances) = (self.session(args, 0)?, self.instances.borrow_mut());
        args.give(1, Address(FIRST_INSTANCE + instances.len() as u64))?;
        let earlier = instances
            .iter()
            .filter(|instance| instance.session == session)
            .count();
        let end = OneSided::open(
            &self.nmad,
            rpc::session_of(session, &earlier.to_string()),
            None,
        );
        instances.push(Instance {
            end,
            session,
            is_open: true,
        });
        SUCCESS
    }

    /// The number and the end of the instance in the first argument.
    fn instance(&self, args: Arguments) -> Result<(usize, Rc<OneSided>), Failure> {
        let slot =
            usize::try_from(args.unsigned(0).wrapping_sub(FIRST_INSTANCE)).unwrap_or(usize::MAX);
        let problem = match self.instances.borrow().get(slot) {
            Some(instance) if instance.is_open => return Ok((slot, instance.end.clone())),
            Some(_) => "This comes after `nm_onesided_finalize`.",
            None => "This is not a one-sided instance. Get one from `nm_onesided_init`.",
        };
        Err(Failure::BadArgument(problem.to_owned()))
    }

    pub(super) fn close_onesided(&self, args: Arguments) -> Answer {
        let (slot, _) = self.instance(args)?;
        self.instances.borrow_mut()[slot].is_open = false;
        SUCCESS
    }

    /// From the arguments (instance, gate, data..., address, [notice, len,] request).
    pub(super) async fn access(
        &self,
        operation: Operation,
        form: Form,
        with_target: bool,
        until: Until,
        args: Arguments<'_>,
    ) -> Answer {
        let ((slot, end), to) = (self.instance(args)?, self.gate(args.pointer(1))?);
        let (access, borrower) = match operation {
            Operation::Get => (Access::Write, "the pending get"),
            _ => (Access::Read, "the pending put"),
        };
        let (data, next) = data_at(form, args, 2, access)?;
        let spans = [Span::new(args.pointer(next), data.len())];
        let mut loans = data.borrow(&self.nmad.core, access, borrower);
        let (mut notice, mut handle) = (None, next + 1);
        if with_target {
            let (bytes, next) = data_at(Form::Buffer, args, handle, Access::Read)?;
            loans.extend(bytes.borrow(&self.nmad.core, Access::Read, borrower));
            (notice, handle) = (Some(bytes), next);
        }
        let request = match operation {
            Operation::Get => end.get(to, data, &spans, notice).await,
            _ => end.put(to, data, &spans, notice).await,
        };
        let started = Started::Operation((slot, to));
        self.follow(started, request, loans, until, args, handle)
            .await
    }

    /// From the arguments (instance, gate, request).
    pub(super) async fn fence(&self, until: Until, args: Arguments<'_>) -> Answer {
        let ((slot, end), to) = (self.instance(args)?, self.gate(args.pointer(1))?);
        let request = end.fence(to).await;
        let started = Started::Fence((slot, to));
        self.follow(started, request, Vec::new(), until, args, 2)
            .await
    }

    pub(super) fn create_queue(&self, args: Arguments) -> Answer {
        Ok(self.instance(args)?.1.create_queue().into())
    }

    /// From the arguments (instance, gate, queue, item, len, request).
    pub(super) async fn enqueue(&self, until: Until, args: Arguments<'_>) -> Answer {
        let ((slot, end), to) = (self.instance(args)?, self.gate(args.pointer(1))?);
        let (item, handle) = data_at(Form::Buffer, args, 3, Access::Read)?;
        let loans = item.borrow(&self.nmad.core, Access::Read, "the pending enqueue");
        let request = end.enqueue(to, args.int(2), item).await;
        let started = Started::Operation((slot, to));
        self.follow(started, request, loans, until, args, handle)
            .await
    }

    pub(super) async fn dequeue(&self, args: Arguments<'_>) -> Answer {
        let ((_, end), queue) = (self.instance(args)?, args.int(1));
        if !end.has_queue(queue) {
            return Err(Failure::BadArgument(format!(
                "This core has no queue {queue}. Get one from `nm_onesided_queue_create`."
            )));
        }
        let Some(item) = end.dequeue(queue).await else {
            return Ok(0);
        };
        let block = self.nmad.core.allocate(item.len().max(1));
        self.nmad
            .copy(&item, &Data::contiguous(block, item.len()))
            .await;
        Ok(block.0 as i64)
    }

    /// From the arguments (instance, gate, notice, len, request).
    pub(super) async fn expect_notice(&self, args: Arguments<'_>) -> Answer {
        let ((_, end), from) = (self.instance(args)?, self.gate_or_any(args.pointer(1))?);
        let (into, handle) = data_at(Form::Buffer, args, 2, Access::Write)?;
        let loans = into.borrow(&self.nmad.core, Access::Write, "the pending target request");
        let target = end.target_irecv(from, into).await;
        let request = target.request.clone();
        let started = Started::Target(target);
        self.follow(started, request, loans, Until::Started, args, handle)
            .await
    }
}
