//! `nm_sendrecv_interface.h`: starting messages, and probing for them.

use std::rc::Rc;

use super::data::{Description, Form};
use super::launcher::gate_of;
use super::requests::Fields;
use super::{AGAIN, Answer, Failure, NmadLibrary, SUCCESS};
use crate::api::arguments::Arguments;
use crate::machine::{Access, Address};
use crate::stack::nmad::{Outgoing, Pattern, Request, Tag};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Send,
    Synchronous,
    Receive,
}

/// How long a call takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    Started,
    Done,
}

/// All that starts a request.
struct Order {
    mode: Mode,
    gate: Address,
    tag: u64,
    mask: u64,
    priority: i32,
    data: Description,
}

impl NmadLibrary {
    /// From the arguments (session, gate, tag, data..., request).
    pub(super) async fn transfer(
        &self,
        mode: Mode,
        form: Form,
        until: Until,
        args: Arguments<'_>,
    ) -> Answer {
        let (data, handle) = form.read(args, 3)?;
        let order = Order {
            mode,
            gate: args.pointer(1),
            tag: args.unsigned(2),
            mask: u64::MAX,
            priority: 0,
            data,
        };
        let request = self.start(order, args).await?;
        if until == Until::Started {
            return self.hand_over(request, args, handle);
        }
        self.nmad.wait(&request).await;
        SUCCESS
    }

    /// From the arguments (session, request, gate, tag, mask).
    pub(super) async fn start_built(&self, mode: Mode, args: Arguments<'_>) -> Answer {
        let Fields { data, priority, .. } = args.read(1)?;
        let (gate, tag, mask) = (args.pointer(2), args.unsigned(3), args.unsigned(4));
        let request = self
            .start(
                Order {
                    mode,
                    gate,
                    tag,
                    mask,
                    priority: priority as i32,
                    data,
                },
                args,
            )
            .await?;
        self.hand_over(request, args, 1)
    }

    async fn start(&self, order: Order, args: Arguments<'_>) -> Result<Rc<Request>, Failure> {
        let Order {
            mode,
            gate,
            mask,
            priority,
            data,
            ..
        } = order;
        let tag = Tag {
            session: self.session(args, 0)?,
            value: order.tag,
        };
        if mode == Mode::Receive {
            let pattern = Pattern {
                from: self.gate_or_any(gate)?,
                tag,
                mask,
            };
            return Ok(self
                .nmad
                .irecv(pattern, data.checked(args.process, Access::Write)?)
                .await);
        }
        let message = Outgoing::new(
            self.gate(gate)?,
            tag,
            data.checked(args.process, Access::Read)?,
        );
        Ok(self
            .nmad
            .isend(Outgoing {
                priority,
                synchronous: mode == Mode::Synchronous,
                ..message
            })
            .await)
    }

    pub(super) async fn progress(&self, args: Arguments<'_>) -> Answer {
        self.session(args, 0)?;
        self.nmad.test(|| false).await;
        SUCCESS
    }

    /// From the arguments (session, gate, &source, tag, mask, &tag, &len).
    pub(super) async fn probe(&self, args: Arguments<'_>) -> Answer {
        let tag = Tag {
            session: self.session(args, 0)?,
            value: args.unsigned(3),
        };
        let pattern = Pattern {
            from: self.gate_or_any(args.pointer(1))?,
            tag,
            mask: args.unsigned(4),
        };
        let Some(envelope) = self.nmad.probe(&pattern, false).await else {
            args.offer(2, Address::NULL)?;
            return Ok(AGAIN);
        };
        args.offer(2, gate_of(envelope.from))?;
        args.offer(5, envelope.tag.value)?;
        args.offer(6, envelope.size as u64)?;
        SUCCESS
    }
}
