//! Remote procedure calls: a header that arrives first,
//! and a handler that says where the body lands.
//!
//! The header is always eager, so it can be read while a
//! large body still waits at the sender. Each service has
//! a session of its own, out of the program's sight.

use std::hash::Hasher;
use std::rc::Rc;

use super::deliveries::Deliveries;
pub use super::deliveries::Rivalry;
use super::{Data, Envelope, Nmad, Outgoing, Pattern, Request, Tag};
use crate::trace::Rank;

/// The session of a service that belongs to `session`.
pub fn session_of(session: u32, service: &str) -> u32 {
    let mut hasher = fnv::FnvHasher::with_key(session.into());
    hasher.write(service.as_bytes());
    let hash = hasher.finish();
    (hash ^ (hash >> 32)) as u32
}

/// A call whose body has nowhere to go yet.
#[derive(Clone)]
pub struct Call {
    pub envelope: Envelope,
    /// The header, and any of the body that came with it.
    pub start: Vec<u8>,
}

impl Nmad {
    /// The request is over once the body may be reused.
    pub async fn call(
        &self,
        to: Rank,
        tag: Tag,
        header: Vec<u8>,
        body: &Data,
        priority: i32,
    ) -> Rc<Request> {
        let len = header.len();
        let data = Data::holding(header).followed_by(body);
        let message = Outgoing::new(to, tag, data);
        self.isend(Outgoing {
            header: len,
            priority,
            ..message
        })
        .await
    }

    /// Gives each call on `session` to `handler`, one at a
    /// time, until the job ends. The handler must `land` it.
    /// With no `rivalry`, the callers' order cannot matter.
    pub fn serve(
        self: &Rc<Self>,
        session: u32,
        urgency: Urgency,
        rivalry: Option<Rivalry>,
        handler: impl AsyncFn(Call) + 'static,
    ) {
        let nmad = self.clone();
        let anything = Pattern {
            from: None,
            tag: Tag { session, value: 0 },
            mask: 0,
        };
        let mut chosen = self.core.questions().and(rivalry).map(Deliveries::new);
        self.spawn(async move {
            loop {
                let call = match &mut chosen {
                    Some(deliveries) => Some(deliveries.next(&nmad, anything).await),
                    None => nmad.first_call(&anything, urgency).await,
                };
                if let Some(call) = call {
                    nmad.work_for(call.envelope.origin.site);
                    handler(call).await;
                }
            }
        });
    }

    async fn first_call(&self, pattern: &Pattern, urgency: Urgency) -> Option<Call> {
        let was_idle = self.find_message(pattern).is_none();
        self.wait_for_message(pattern).await;
        if was_idle && urgency == Urgency::AfterMessages {
            self.give_way().await;
        }
        self.read_call(pattern).await
    }

    pub(super) async fn read_call(&self, pattern: &Pattern) -> Option<Call> {
        let envelope = self.find_message(pattern)?;
        let start = self.peek(pattern).unwrap_or_default();
        let start = start.to_vec(&self.core).await;
        Some(Call { envelope, start })
    }

    /// For a header that the handler cannot read.
    pub async fn refuse_call(&self, call: &Call) {
        self.refuse_damaged(call.envelope.from, "a call's header is cut short")
            .await;
    }

    /// The request is over once the body is in `place`.
    pub async fn land(&self, call: &Call, header: usize, place: &Data) -> Rc<Request> {
        let Envelope { from, tag, .. } = call.envelope;
        let data = Data::holding(vec![0; header]).followed_by(place);
        self.irecv(Pattern::exactly(from, tag), data).await
    }
}

/// When a sleeping service's handler runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// In the lap that brought the header.
    AtOnce,
    /// A few laps later, so that a message behind it may be received first.
    AfterMessages,
}
