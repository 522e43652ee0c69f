//! A receive that can be put down and picked up again.
//!
//! This is RCCE's handshake, with the wait for
//! `sent` replaced by a single look at it.

use super::{Ircce, Request, Status};

impl Ircce {
    /// Runs until `sent` is not yet raised. The
    /// request's label says where to resume.
    pub(super) async fn advance_recv(&self, request: &Request) -> Status {
        let (rcce, message) = (&self.rcce, &request.message);

        let mut next = request.piece().or_else(|| self.next_piece(request));
        while let Some(piece) = next {
            if !rcce.core.is_raised(message.channel.sent).await {
                return Status::Pending;
            }
            if !request.started.replace(true) {
                self.publish(request);
            }
            rcce.take_piece(message, piece).await;
            next = self.next_piece(request);
        }
        Status::Success
    }
}
