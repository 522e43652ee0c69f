//! IMOC_get and IMOC_put: any size, any alignment.
//!
//! An SPE has only DMA. The PPE can also memcpy, which
//! starts at once but is slow for each byte, and far
//! slower to read than to write.

use super::Moc;
use crate::machine::cell::{Command, Ea, Extent, MAX_TRANSFER, QUADWORD, TagWait, tag_count};
use crate::trace::cell::{Cargo, CellEvent, Method, Op, Ordering, Queue};

/// The library keeps to a queue's highest tags: one for
/// transfers that it waits for, and these for receives.
pub(super) const RECEIVE_TAGS: u32 = 3;

/// A tag group, which is idle once a transfer is done.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub queue: Queue,
    pub tag: u32,
}

/// Between this core's own memory and another.
#[derive(Clone, Copy)]
struct Transfer {
    op: Op,
    local: Ea,
    remote: Ea,
    size: usize,
    cargo: Cargo,
}

impl Moc {
    /// Returns once the bytes have moved. It is a get if
    /// `to` is this core's memory, and a put if `from` is.
    pub async fn copy(&self, to: Ea, from: Ea, size: u32, cargo: Cargo) {
        let group = Box::pin(self.start_copy(to, from, size, cargo, 0)).await;
        self.wait_for(group).await;
    }

    /// Gives the tag group, if the bytes have yet to move.
    pub(super) async fn start_copy(
        &self,
        to: Ea,
        from: Ea,
        size: u32,
        cargo: Cargo,
        lane: u32,
    ) -> Option<Group> {
        let (core, size) = (&self.core, size as usize);
        if size == 0 {
            return None;
        }
        core.check_range(from, size).await;
        core.check_range(to, size).await;
        let (op, local, remote) = match (core.owns(to), core.owns(from)) {
            (true, false) => (Op::Get, to, from),
            (false, true) => (Op::Put, from, to),
            (true, true) => {
                core.memcpy(to, from, size, cargo).await;
                return None;
            }
            (false, false) => {
                self.relay(to, from, size, cargo).await;
                return None;
            }
        };
        let transfer = Transfer {
            op,
            local,
            remote,
            size,
            cargo,
        };

        if core.is_ppe() && self.choose(transfer) == Method::Memcpy {
            core.memcpy(to, from, size, cargo).await;
            None
        } else if local.skew() == remote.skew() {
            Some(self.dma(transfer, lane).await)
        } else {
            self.bounce(transfer).await;
            None
        }
    }

    fn choose(&self, transfer: Transfer) -> Method {
        let Transfer { op, cargo, .. } = transfer;
        let (bytes, spe) = (transfer.size as u32, transfer.remote.owner());
        let threshold = self.core.chip.setup.threshold(op);
        let method = if bytes < threshold {
            Method::Memcpy
        } else {
            Method::Dma
        };
        self.core.emit(CellEvent::Choice {
            op,
            method,
            spe,
            bytes,
            cargo,
        });
        method
    }

    /// Splits the transfer into legal commands: small
    /// ones up to a 16-byte boundary, large ones for the
    /// body, and small ones again for what is left.
    async fn dma(&self, transfer: Transfer, lane: u32) -> Group {
        let spe = if self.core.is_ppe() {
            transfer.remote.owner()
        } else {
            self.core.rank
        };
        let queue = Queue {
            spe,
            proxy: self.core.is_ppe(),
        };
        let group = Group {
            queue,
            tag: tag_count(queue) - 1 - lane,
        };
        let mut done = 0;
        while done < transfer.size {
            let part = transfer.part(done, MAX_TRANSFER);
            let size = legal_size(part.local, part.size);
            let part = Transfer { size, ..part };
            self.core
                .issue(part.command(group, Ordering::Unordered))
                .await;
            done += size;
        }
        group
    }

    /// DMA cannot shift bytes within a quadword. They go
    /// through a buffer that is aligned like the far end.
    async fn bounce(&self, transfer: Transfer) {
        let core = &self.core;
        let room = self.layout.bounce_bytes(core.rank);
        for done in (0..transfer.size).step_by(room) {
            let part = transfer.part(done, room);
            let local = self.bounce_like(part.remote);
            if part.op == Op::Put {
                core.memcpy(local, part.local, part.size, Cargo::Bounce)
                    .await;
            }
            let group = self.dma(Transfer { local, ..part }, 0).await;
            self.wait_for(Some(group)).await;
            if part.op == Op::Get {
                core.memcpy(part.local, local, part.size, Cargo::Bounce)
                    .await;
            }
        }
    }

    /// Neither end is this core's: a get, and then a put.
    async fn relay(&self, to: Ea, from: Ea, size: usize, cargo: Cargo) {
        let room = self.layout.bounce_bytes(self.core.rank);
        let (landed, leaving) = (self.bounce_like(from), self.bounce_like(to));
        for done in (0..size).step_by(room) {
            let part = room.min(size - done) as u32;
            self.copy(landed, from.plus(done), part, cargo).await;
            if landed != leaving {
                self.copy(leaving, landed, part, Cargo::Bounce).await;
            }
            self.copy(to.plus(done), leaving, part, cargo).await;
        }
    }

    /// An SPE's put of one byte, after all of `group`.
    pub(super) async fn put_fenced(&self, group: Group, remote: Ea, local: Ea, cargo: Cargo) {
        let byte = Transfer {
            op: Op::Put,
            local,
            remote,
            size: 1,
            cargo,
        };
        self.core.issue(byte.command(group, Ordering::Fence)).await;
    }

    async fn wait_for(&self, group: Option<Group>) {
        if let Some(Group { queue, tag }) = group {
            self.core.wait_for_tags(queue, 1 << tag, TagWait::All).await;
        }
    }

    pub(super) fn bounce_like(&self, remote: Ea) -> Ea {
        self.layout.bounce(self.core.rank).plus(remote.skew())
    }
}

/// The largest command that may start at `at`.
fn legal_size(at: Ea, left: usize) -> usize {
    if at.skew() == 0 && left >= QUADWORD {
        return left - left % QUADWORD;
    }
    let fits = |&size: &usize| size <= left && at.skew().is_multiple_of(size);
    [8, 4, 2].into_iter().find(fits).unwrap_or(1)
}

impl Transfer {
    fn part(self, from: usize, most: usize) -> Self {
        let (local, remote) = (self.local.plus(from), self.remote.plus(from));
        Self {
            local,
            remote,
            size: most.min(self.size - from),
            ..self
        }
    }

    /// The hardware names a command from the SPE's side,
    /// so the PPE's get is a put.
    fn command(self, Group { queue, tag }: Group, ordering: Ordering) -> Command {
        let (op, in_store, ea) = match queue.proxy {
            true => (self.op.reversed(), self.remote, self.local),
            false => (self.op, self.local, self.remote),
        };
        let (local, extent) = (in_store.local(), Extent::Bytes(self.size));
        Command {
            queue,
            op,
            ordering,
            tag,
            local,
            ea,
            extent,
            cargo: self.cargo,
        }
    }
}
