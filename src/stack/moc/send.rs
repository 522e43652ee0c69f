//! Sending moves no payload. It only puts an envelope
//! in the receiver's memory, which says where the
//! payload is.

use bytemuck::{Zeroable, bytes_of, bytes_of_mut};

use super::ids::{HOLDS_BUFFER, OUTSTANDING};
use super::{Envelope, Error, Label, Moc, SLOTS, Ticket, free_entry};
use crate::machine::cell::Ea;
use crate::trace::Rank;
use crate::trace::cell::{Cargo, CellEvent};

#[derive(Clone, Copy, Debug)]
pub struct Outgoing {
    /// It may lie in any memory.
    pub buffer: Ea,
    pub size: u32,
    pub to: Rank,
    pub label: Label,
    /// 0 for plain bytes, which suit any receive.
    pub datatype: u8,
}

/// Why a send must be tried again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Busy {
    NoId,
    QueueFull,
}

impl Moc {
    /// Returns once the envelope is out.
    pub async fn issend(&self, message: Outgoing) -> Result<Ticket, Error> {
        let mid = self.free_id().await.ok_or(Error::MessageExhausted)?;
        Ok(self.post(message, mid, OUTSTANDING).await)
    }

    /// Returns once the receiver has the payload.
    pub async fn ssend(&self, message: Outgoing) {
        // Only one send can block at a time, so one
        // spare id is enough.
        let spare = self.core.chip.setup.message_ids;
        let mid = self.free_id().await.unwrap_or(spare);
        self.post(message, mid, OUTSTANDING).await;
        self.wait_for_completion(mid).await;
    }

    /// Sends a copy, so the buffer is free at once.
    pub async fn bsend(&self, message: Outgoing) -> Result<Ticket, Error> {
        let mid = self.free_id().await.ok_or(Error::MessageExhausted)?;
        let space = self.bmalloc(message.size, mid).await;
        let buffer = space.ok_or(Error::Buffer)?;
        self.copy(buffer, message.buffer, message.size, Cargo::Buffered)
            .await;
        let copy = Outgoing { buffer, ..message };
        Ok(self.post(copy, mid, OUTSTANDING | HOLDS_BUFFER).await)
    }

    /// Never waits for another core.
    pub async fn try_send(&self, message: Outgoing) -> Result<Ticket, Busy> {
        let mid = self.free_id().await.ok_or(Busy::NoId)?;
        let slot = self.free_slot(&message).await.ok_or(Busy::QueueFull)?;
        let ticket = self.open(mid, Some(message), OUTSTANDING).await;
        self.put_envelope(&message, mid, slot).await;
        Ok(ticket)
    }

    /// IMOC_waitForMessageCompletion.
    pub async fn wait_for_completion(&self, mid: u8) {
        self.wait_until(async || self.is_complete(mid).await.then_some(()))
            .await;
    }

    /// A full queue makes the sender wait.
    async fn post(&self, message: Outgoing, mid: u8, flags: u8) -> Ticket {
        let ticket = self.open(mid, Some(message), flags).await;
        let slot = match self.free_slot(&message).await {
            Some(slot) => slot,
            None => {
                self.wait_until(async || self.free_slot(&message).await)
                    .await
            }
        };
        self.put_envelope(&message, mid, slot).await;
        ticket
    }

    /// Only this core fills its queue at the receiver,
    /// so a slot that is free in a copy stays free.
    async fn free_slot(&self, message: &Outgoing) -> Option<usize> {
        let (core, me, to) = (&self.core, self.core.rank, message.to);
        let last = self.full_queues.borrow()[to.index()];
        let full = last.filter(|(_, queue)| free_entry(queue, message.label).is_none());
        let stamp = core.queue_stamp(to, full.map(|(stamp, _)| stamp)).await?;

        let mut queue = [Envelope::zeroed(); SLOTS];
        let (copy, size) = (self.layout.queue_copy(me), size_of_val(&queue) as u32);
        self.copy(copy, self.layout.queue(to, me), size, Cargo::Queue)
            .await;
        core.peek(copy, bytes_of_mut(&mut queue));

        let slot = free_entry(&queue, message.label);
        if slot.is_none() {
            self.full_queues.borrow_mut()[to.index()] = Some((stamp, queue));
            core.emit(CellEvent::QueueFull { to });
        }
        slot
    }

    async fn put_envelope(&self, message: &Outgoing, mid: u8, slot: usize) {
        let (core, me, to) = (&self.core, self.core.rank, message.to);
        let envelope = Envelope::new(message.buffer, message.size, mid, message.label);
        let letter = envelope.letter();
        self.requests_made.update(|made| made + 1);
        core.emit(CellEvent::SlotChosen {
            to,
            slot: slot as u8,
            letter,
        });

        let (staged, size) = (self.layout.outgoing_envelope(me), size_of::<Envelope>());
        core.stage(staged, bytes_of(&envelope));
        let target = self.layout.queue(to, me).plus(slot * size);
        self.copy(target, staged, size as u32, Cargo::Envelope)
            .await;
    }
}
