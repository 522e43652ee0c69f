//! iRCCE_send and iRCCE_recv: blocking, but pipelined.
//!
//! Each full chunk travels as two halves, so that the
//! sender fills one while the receiver empties the
//! other. Each half has its own pair of flags.

use super::Ircce;
use crate::stack::rcce::{Channel, Layout, Message};

impl Ircce {
    pub async fn send(&self, message: &Message) {
        let (core, me) = (&self.rcce.core, self.rcce.core.rank);
        let Channel { sent, ready, .. } = message.channel;
        let (dest, half) = (message.peer, Layout::half(me));

        self.drain_queue_of(message).await;
        core.emit(message.started());
        let mut second_in_flight = false;
        for (first, second) in message.halves() {
            core.put(first).await;
            core.raise(half, dest).await;
            if second_in_flight {
                // The receiver answers a second half
                // on the sender's own copy of `sent`.
                core.wait_for(sent).await;
                core.clear(sent, me).await;
            }
            core.put(second).await;
            core.raise(sent, dest).await;
            second_in_flight = true;
            core.wait_for(ready).await;
            core.clear(ready, me).await;
        }
        if second_in_flight {
            core.wait_for(sent).await;
            core.clear(sent, me).await;
        }
        // Less than a chunk takes the plain handshake.
        for piece in message.pieces_from(message.full_bytes(), 2) {
            self.rcce.send_piece(message, piece).await;
        }
        core.emit(message.finished());
    }

    pub async fn recv(&self, message: &Message) {
        let (core, me) = (&self.rcce.core, self.rcce.core.rank);
        let Channel { sent, ready, .. } = message.channel;
        let (source, half) = (message.peer, Layout::half(message.peer));

        self.drain_queue_of(message).await;
        core.emit(message.started());
        for (first, second) in message.halves() {
            core.wait_for(half).await;
            core.clear(half, me).await;
            core.get(first).await;
            core.raise(ready, source).await;

            core.wait_for(sent).await;
            core.clear(sent, me).await;
            core.get(second).await;
            core.raise(sent, source).await;
        }
        for piece in message.pieces_from(message.full_bytes(), 2) {
            core.wait_for(sent).await;
            self.rcce.take_piece(message, piece).await;
        }
        core.emit(message.finished());
    }

    /// Earlier requests use the same flags, and go first.
    async fn drain_queue_of(&self, message: &Message) {
        let queue = self.queue(message.direction, message.peer);
        self.push_until(message.direction, || queue.borrow().is_empty())
            .await;
    }
}
