//! One-sided operations: the origin names the target's memory, and the target's library does the
//! rest without its program. Each is one remote call, served in the order in which it was sent.
//!
//! - `origin`: starting operations. `target`: carrying them out.
//! - `mailbox`: the queues and notices that wait for the target's program.

mod header;
mod mailbox;
mod origin;
mod rivals;
mod target;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use async_trait::async_trait;

use super::rpc::{self, Urgency};
use super::{Data, Nmad, Request, Tag};
use crate::trace::{EventKind, Head, Name, OneSidedEvent, Rank};
pub use header::{BYTES as HEADER_BYTES, Span};
use mailbox::Mailbox;
pub use mailbox::{Notice, TargetRequest};
use rivals::rivals;

/// Gives updates their meaning at the target.
#[async_trait(?Send)]
pub trait Combiner {
    /// Changes `value`, the target's blocks end to end. `code` and `operand` are the origin's.
    async fn combine(&self, code: u64, value: &mut [u8], operand: &[u8]);
    /// Whether updates with this code leave the same value in any order.
    fn commutes(&self, code: u64) -> bool;
}

/// One node's end of a one-sided service.
pub struct OneSided {
    nmad: Rc<Nmad>,
    calls: Tag,
    /// A target answers in the order in which it was asked, so one tag does for all.
    replies: Tag,
    refusals: Tag,
    combiner: Option<Rc<dyn Combiner>>,
    /// The operations that are not over here, by target and age.
    open: RefCell<BTreeMap<(Rank, u32), Rc<Request>>>,
    mailbox: RefCell<Mailbox>,
}

impl OneSided {
    /// Ends that were opened with the same `session` talk to each other. It serves until the job ends.
    pub fn open(nmad: &Rc<Nmad>, session: u32, combiner: Option<Rc<dyn Combiner>>) -> Rc<Self> {
        let tag = |service| Tag {
            session: rpc::session_of(session, service),
            value: 0,
        };
        let this = Rc::new(Self {
            nmad: nmad.clone(),
            calls: tag("onesided"),
            replies: tag("onesided replies"),
            refusals: tag("onesided refusals"),
            combiner: combiner.clone(),
            open: RefCell::default(),
            mailbox: RefCell::default(),
        });
        for service in [this.calls, this.replies, this.refusals] {
            nmad.core.order(|order| order.hide(service.session));
        }
        let (target, origin) = (this.clone(), this.clone());
        nmad.serve(
            this.calls.session,
            Urgency::AfterMessages,
            Some(Box::new(move |one, other| {
                rivals(one, other, combiner.as_deref())
            })),
            async move |call| target.on_header(call).await,
        );
        nmad.serve(
            this.refusals.session,
            Urgency::AtOnce,
            None,
            async move |call| origin.on_refusal(call).await,
        );
        this
    }

    #[track_caller]
    fn emit(&self, event: OneSidedEvent) {
        self.nmad.core.emit(EventKind::OneSided(event));
    }

    /// For the views: how the program's memory in `data` begins. Looking costs no modelled time.
    fn head_of(&self, data: &Data) -> Head {
        let (mut head, mut filled) = (Head::default(), 0);
        for block in data.parts(0, head.len()) {
            if let Some(address) = block.address() {
                self.nmad
                    .core
                    .glance(address, &mut head[filled..][..block.len]);
            }
            filled += block.len;
        }
        head
    }

    fn name_of(&self, data: &Data) -> Name {
        let start = data.blocks().find_map(|block| block.address());
        start
            .and_then(|start| self.nmad.core.name_at(start, ""))
            .unwrap_or_else(|| self.nmad.core.name(""))
    }
}
