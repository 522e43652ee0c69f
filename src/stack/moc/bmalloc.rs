//! IMOC_bmalloc: space for buffered sends.
//!
//! The status array says where each message's space
//! is, and a list orders the ids by that address. The
//! receiver releases space by clearing a flag with
//! DMA. Nobody tells the sender, who finds out the
//! next time that it allocates.

use bytemuck::Zeroable;

use super::Moc;
use super::ids::{HOLDS_BUFFER, OUTSTANDING, Status};
use crate::machine::cell::{Ea, QUADWORD, Table};
use crate::trace::cell::{CellEvent, Look};

/// Even an empty message gets an address of its own.
fn padded(size: u32) -> u64 {
    u64::from(size.max(1)).next_multiple_of(QUADWORD as u64)
}

impl Moc {
    pub async fn bmalloc(&self, size: u32, mid: u8) -> Option<Ea> {
        let core = &self.core;
        let full = |statuses: &[Status]| {
            let gap = self.first_fit(statuses, size, mid);
            gap.is_none().then_some(Look::Space { bytes: size })
        };
        let statuses = core.look_at(Table::Statuses, full).await;
        let gap = self.first_fit(&statuses, size, mid);

        let listed = self.nodes.borrow().clone();
        for node in listed {
            if statuses[usize::from(node)].flags & HOLDS_BUFFER == 0 {
                self.unlink(node);
            }
        }
        let buffer = gap?;
        self.unlink(mid);
        let flags = statuses[usize::from(mid)].flags & OUTSTANDING | HOLDS_BUFFER;
        let status = Status {
            buffer,
            size,
            flags,
            ..Status::zeroed()
        };
        core.write_table(self.layout.status(core.rank, mid), status)
            .await;

        let mut nodes = self.nodes.borrow_mut();
        let lower = |&node: &u8| statuses[usize::from(node)].buffer < buffer;
        let place = nodes.partition_point(lower);
        nodes.insert(place, mid);
        drop(nodes);
        let offset = (buffer.0 - self.layout.pool(core.rank).0) as u32;
        let bytes = padded(size) as u32;
        core.emit(CellEvent::Allocated { mid, offset, bytes });
        Some(buffer)
    }

    /// The lowest gap between the blocks that are still
    /// held. The old block of `mid` does not count.
    fn first_fit(&self, statuses: &[Status], size: u32, mid: u8) -> Option<Ea> {
        let pool = self.layout.pool(self.core.rank);
        let end = pool.plus(self.core.chip.setup.pool_bytes as usize);
        let mut gap = pool.0;
        for &node in self.nodes.borrow().iter() {
            let block = statuses[usize::from(node)];
            if node == mid || block.flags & HOLDS_BUFFER == 0 {
                continue;
            }
            if block.buffer.0.saturating_sub(gap) >= padded(size) {
                break;
            }
            gap = gap.max(block.buffer.0.saturating_add(padded(block.size)));
        }
        (end.0.saturating_sub(gap) >= padded(size)).then_some(Ea(gap))
    }

    /// An id has one node at most.
    pub(super) fn unlink(&self, mid: u8) {
        let place = self.nodes.borrow().iter().position(|&node| node == mid);
        if let Some(place) = place {
            self.nodes.borrow_mut().remove(place);
            self.core.emit(CellEvent::Reclaimed { mid });
        }
    }
}
