//! RCCE_send and RCCE_recv: one handshake a piece.
//!
//! Data goes into the sender's own MPB, and a flag
//! into the MPB of the core that waits for it, so
//! that polling never crosses the mesh.

use super::{Channel, Message, Rcce};
use crate::machine::scc::Portion;

impl Rcce {
    /// Returns once the receiver has every byte.
    pub async fn send(&self, message: &Message) {
        self.core.emit(message.started());
        for piece in message.pieces() {
            self.send_piece(message, piece).await;
        }
        self.core.emit(message.finished());
    }

    pub async fn send_piece(&self, message: &Message, piece: Portion) {
        let (core, me) = (&self.core, self.core.rank);
        let Channel { sent, ready, .. } = message.channel;

        core.put(piece).await;
        core.raise(sent, message.peer).await;
        // The next piece would overwrite this one.
        core.wait_for(ready).await;
        core.clear(ready, me).await;
    }

    pub async fn recv(&self, message: &Message) {
        self.core.emit(message.started());
        for piece in message.pieces() {
            self.core.wait_for(message.channel.sent).await;
            self.take_piece(message, piece).await;
        }
        self.core.emit(message.finished());
    }

    /// The receiver's part, once it has seen `sent`.
    pub async fn take_piece(&self, message: &Message, piece: Portion) {
        let (core, me) = (&self.core, self.core.rank);
        let Channel { sent, ready, .. } = message.channel;

        // Left raised, it would announce the next piece too.
        core.clear(sent, me).await;
        core.get(piece).await;
        core.raise(ready, message.peer).await;
    }

    /// Receives the whole message if the sender has
    /// begun it, and says whether it had.
    pub async fn recv_test(&self, message: &Message) -> bool {
        let sent = message.channel.sent;
        let begun = message.size == 0 || self.core.is_raised(sent).await;
        if begun {
            self.recv(message).await;
        }
        begun
    }
}
