//! Each SPE's three mailboxes: short queues of 32-bit words between it and the PPE.

use std::panic::Location;

use super::hazards::{BY_LIBRARY, Write};
use super::{CellCore, cost};
use crate::machine::TurnGuard;
use crate::trace::cell::{CellEvent, Look, Mailbox, Method, Op};
use crate::trace::{Poll, Rank, Time};

const DEEPEST: usize = 4;
/// A count, and then the words, oldest first.
const MAILBOX_BYTES: usize = 4 + 4 * DEEPEST;
pub(super) const BYTES: usize = 3 * MAILBOX_BYTES;

/// From the Cell SDK's programming tutorial.
pub fn capacity(mailbox: Mailbox) -> u32 {
    match mailbox {
        Mailbox::Inbound => DEEPEST as u32,
        Mailbox::Outbound | Mailbox::Interrupting => 1,
    }
}

impl CellCore {
    fn mailbox_address(&self, spe: Rank, mailbox: Mailbox) -> usize {
        self.chip.mailboxes + spe.index() * BYTES + mailbox as usize * MAILBOX_BYTES
    }

    /// The PPE reaches a mailbox through a mapped register, and must first read its status.
    fn mail_time(&self) -> Time {
        match self.is_ppe() {
            true => cost::ppe_transfer(Op::Get, Method::Memcpy, super::QUADWORD),
            false => cost::CHANNEL,
        }
    }

    fn look_in(&self, turn: &TurnGuard, spe: Rank, mailbox: Mailbox, poll: Poll) -> u32 {
        let address = self.mailbox_address(spe, mailbox);
        let count = turn.memory().load(address);
        self.touch_mailbox(address);
        let look = Look::Mail {
            spe,
            mailbox,
            count: count as u8,
        };
        self.watch_word(
            Location::caller(),
            turn,
            (spe, address, u32::MAX),
            look,
            poll,
        );
        count
    }

    /// How many words the mailbox holds.
    pub async fn count_mail(&self, spe: Rank, mailbox: Mailbox) -> u32 {
        let count = self.look_in(
            &self.turn(self.mail_time()).await,
            spe,
            mailbox,
            Poll::Asked,
        );
        self.count_poll();
        count
    }

    /// Says whether there was room.
    pub async fn try_write_mail(&self, spe: Rank, mailbox: Mailbox, value: u32) -> bool {
        let turn = self.turn(self.mail_time()).await;
        let address = self.mailbox_address(spe, mailbox);
        let count = turn.memory().load(address);
        if count == capacity(mailbox) {
            self.look_in(&turn, spe, mailbox, Poll::NotYet);
            return false;
        }
        turn.memory().store(address + 4 + 4 * count as usize, value);
        self.settle_mail(&turn, (spe, mailbox), Op::Put, value, count + 1);
        true
    }

    pub async fn try_read_mail(&self, spe: Rank, mailbox: Mailbox) -> Option<u32> {
        let turn = self.turn(self.mail_time()).await;
        let address = self.mailbox_address(spe, mailbox);
        let mut words = [0u32; 1 + DEEPEST];
        turn.memory()
            .read(address, bytemuck::bytes_of_mut(&mut words));
        let [count, value, later @ ..] = words;
        if count == 0 {
            self.look_in(&turn, spe, mailbox, Poll::NotYet);
            return None;
        }
        turn.memory().write(address + 4, bytemuck::bytes_of(&later));
        self.settle_mail(&turn, (spe, mailbox), Op::Get, value, count - 1);
        Some(value)
    }

    fn settle_mail(
        &self,
        turn: &TurnGuard,
        (spe, mailbox): (Rank, Mailbox),
        op: Op,
        value: u32,
        count: u32,
    ) {
        turn.memory()
            .store(self.mailbox_address(spe, mailbox), count);
        turn.wrote_to(spe.index());
        self.touch_mail(
            turn,
            self.mailbox_address(spe, mailbox),
            op,
            capacity(mailbox),
        );
        self.observe(spe, &BY_LIBRARY);
        self.publish(spe, Write::Small);
        let event = CellEvent::Mail {
            op,
            spe,
            mailbox,
            value,
            count: count as u8,
        };
        self.emit_access(Location::caller(), event.into(), self.mail_time());
    }
}
