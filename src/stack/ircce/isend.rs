//! A send that can be put down and picked up again.
//!
//! This is RCCE's handshake, with the wait for
//! `ready` replaced by a single look at it.

use super::{Ircce, Request, Status};
use crate::stack::rcce::Channel;

impl Ircce {
    /// Runs until `ready` is not yet raised. The
    /// request's label says where to resume.
    pub(super) async fn advance_send(&self, request: &Request) -> Status {
        let core = &self.rcce.core;
        let Channel { sent, ready, .. } = request.message.channel;

        loop {
            // With a label, a piece is already in the MPB.
            if request.label.get().is_some() {
                if !core.is_raised(ready).await {
                    return Status::Pending;
                }
                core.clear(ready, core.rank).await;
            }
            let Some(piece) = self.next_piece(request) else {
                return Status::Success;
            };
            core.put(piece).await;
            core.raise(sent, request.message.peer).await;
        }
    }
}
