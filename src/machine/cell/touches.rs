//! The Cell's part of a [`Trail`](crate::machine::Trail).

use super::{CellChip, CellCore, Ea};
use crate::machine::{Access, Effect, Register, Role, Spot, Touch, TurnGuard};
use crate::trace::cell::{Cargo, Op, Queue};

fn tags_of(queue: Queue) -> Spot {
    let number = 2 * queue.spe.index() + usize::from(queue.proxy);
    Spot::register(Register::Tags(number))
}

pub(super) fn touch_completion(turn: &TurnGuard, queue: Queue, tag: u8) {
    turn.touch(|| Touch {
        spot: tags_of(queue).bit(tag.into()),
        effect: Effect::Adds,
        role: Role::Protocol,
        value: None,
    });
}

impl CellChip {
    pub(super) fn touch(&self, at: Ea, len: usize, access: Access, role: Role) -> Touch {
        Touch::new(Spot::bytes(self.shared_address(at), len), access, role)
    }

    pub(super) fn touch_copy(&self, turn: &TurnGuard, to: Ea, from: Ea, len: usize, cargo: Cargo) {
        let role = match cargo {
            // Which slot a sender finds free makes no difference to the program.
            Cargo::Queue => return,
            _ if len == 0 => return,
            Cargo::Data => Role::Plain,
            _ => Role::Protocol,
        };
        turn.touch(|| self.touch(from, len, Access::Read, role));
        turn.touch(|| self.touch(to, len, Access::Write, role));
    }
}

impl CellCore {
    /// A look at the tag groups of `mask`, which `passed` if it ends a wait for them.
    pub(super) fn touch_tags(&self, turn: &TurnGuard, queue: Queue, mask: u32, passed: bool) {
        let read = |spot| Touch::new(spot, Access::Read, Role::Protocol);
        if self.trail().is_some() && passed && !self.is_heeding() {
            for tag in (0..u32::BITS).filter(|tag| mask >> tag & 1 == 1) {
                turn.touch(|| read(tags_of(queue).bit(tag)));
            }
        } else {
            self.touch_by_poll(false, || read(tags_of(queue)));
        }
    }

    /// A look that moves no word.
    pub(super) fn touch_mailbox(&self, mailbox: usize) {
        let all = || Spot::register(Register::Mailbox(mailbox));
        self.touch_by_poll(false, || Touch::new(all(), Access::Read, Role::Protocol));
    }

    /// A word leaves after it has entered, and enters after an earlier one has made room.
    pub(super) fn touch_mail(&self, turn: &TurnGuard, mailbox: usize, op: Op, capacity: u32) {
        let Some(trail) = self.trail() else { return };
        let word = trail.count_mail(mailbox, op == Op::Get);
        let (done, needed) = match op {
            Op::Get => (2 * word + 1, Some(2 * word)),
            Op::Put => (2 * word, word.checked_sub(capacity).map(|old| 2 * old + 1)),
        };
        let role = match self.is_heeding() {
            true => Role::Plain,
            false => Role::Protocol,
        };
        let bit = |bit| Spot::register(Register::Mailbox(mailbox)).bit(bit);
        turn.touch(|| Touch::new(bit(done), Access::Write, Role::Protocol));
        if let Some(needed) = needed {
            turn.touch(|| Touch::new(bit(needed), Access::Read, role));
        }
    }
}
