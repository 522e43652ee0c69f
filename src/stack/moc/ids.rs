//! Message ids. An id is an index into the sender's
//! status array, where the receiver clears the
//! message's flags once it has the payload.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::{Moc, Outgoing};
use crate::machine::cell::{Ea, Table};
use crate::trace::cell::{CellEvent, Look};
use crate::trace::{Rank, Site};

pub(super) const OUTSTANDING: u8 = 1;
pub(super) const HOLDS_BUFFER: u8 = 2;

/// `moc_message_status_t`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Status {
    pub buffer: Ea,
    pub size: u32,
    pub flags: u8,
    /// The lab's own note, to find mismatched types.
    pub datatype: u8,
    pub unused: [u8; 2],
}

/// What an id was last used for.
#[derive(Clone, Copy, Default)]
pub(super) struct Use {
    pub serial: u64,
    pub message: Option<Outgoing>,
    pub site: Site,
}

/// Names a message for good, though its id is reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub mid: u8,
    serial: u64,
}

impl Moc {
    /// IMOC_getFreeMID: the lowest id with no flag set.
    pub async fn free_id(&self) -> Option<u8> {
        let ids = self.core.chip.setup.message_ids;
        let free =
            |statuses: &[Status]| (0..ids).find(|&mid| statuses[usize::from(mid)].flags == 0);
        let none = |statuses: &[Status]| free(statuses).is_none().then_some(Look::Id);
        free(&self.core.look_at(Table::Statuses, none).await)
    }

    /// Marks `mid` as outstanding, with no message yet.
    pub async fn reserve(&self, mid: u8) {
        self.open(mid, None, OUTSTANDING).await;
    }

    pub(super) async fn open(&self, mid: u8, message: Option<Outgoing>, flags: u8) -> Ticket {
        let core = &self.core;
        if flags & HOLDS_BUFFER == 0 {
            self.unlink(mid);
        }
        let mut status = Status {
            flags,
            ..Status::zeroed()
        };
        if let Some(message) = message {
            (status.buffer, status.size) = (message.buffer, message.size);
            status.datatype = message.datatype;
        }
        core.write_table(self.layout.status(core.rank, mid), status)
            .await;
        core.emit(CellEvent::IdTaken {
            mid,
            bytes: status.size,
        });

        let used = &mut self.ids.borrow_mut()[usize::from(mid)];
        *used = Use {
            serial: used.serial + 1,
            message,
            site: core.site(),
        };
        Ticket {
            mid,
            serial: used.serial,
        }
    }

    /// IMOC_testForMessageCompletion.
    pub async fn is_complete(&self, mid: u8) -> bool {
        let flags = self.flags_of(self.core.rank, mid);
        let look = Look::Outstanding { mid };
        self.core
            .poll_bits(flags, OUTSTANDING.into(), 0, look)
            .await
    }

    /// An id is reused only once its message is received.
    pub async fn is_received(&self, ticket: Ticket) -> bool {
        let serial = self.ids.borrow()[usize::from(ticket.mid)].serial;
        serial != ticket.serial || self.is_complete(ticket.mid).await
    }

    pub(super) fn flags_of(&self, sender: Rank, mid: u8) -> Ea {
        self.layout
            .status(sender, mid)
            .plus(offset_of!(Status, flags))
    }

    /// Takes no turn, so it is only for what the flags
    /// do not decide, and for the inspector.
    pub(super) fn peek_status(&self, sender: Rank, mid: u8) -> Status {
        let mut status = Status::zeroed();
        let at = self.layout.status(sender, mid);
        self.core.peek(at, bytemuck::bytes_of_mut(&mut status));
        status
    }
}
