//! The library's tables, which lie at the start of each rank's home and which other cores write to.
//!
//! A core can sleep only on a word. So that it can sleep on a whole table, a side record counts the
//! writes to each.

use std::ops::Range;
use std::panic::Location;

use super::hazards::BY_LIBRARY;
use super::{CORES, CellChip, CellCore, Ea, cost};
use crate::machine::core::Watch;
use crate::machine::{Access, Caller, Role, Spot, Touch, TurnGuard};
use crate::trace::cell::{CellEvent, Look};
use crate::trace::{Poll, Rank, Time};

/// A cache line, and the most that one request on the bus moves.
pub const LINE_BYTES: usize = 128;
pub(super) const BYTES: usize = 4 * (CORES + 2);

#[derive(Clone, Copy)]
pub enum Table {
    /// The line that this rank writes to.
    Queue(Rank),
    /// Those lines together.
    Queues,
    /// All that follows them.
    Statuses,
}

impl CellChip {
    /// Its bytes, counted from the home's start.
    pub fn extent_of(&self, table: Table) -> Range<usize> {
        let queues_end = self.setup.cores * LINE_BYTES;
        match table {
            Table::Queue(rank) => rank.index() * LINE_BYTES..(rank.index() + 1) * LINE_BYTES,
            Table::Queues => 0..queues_end,
            Table::Statuses => queues_end..self.sizes.tables,
        }
    }

    fn stamp_address(&self, owner: Rank, table: Table) -> usize {
        let index = match table {
            Table::Queue(rank) => rank.index(),
            Table::Queues => CORES,
            Table::Statuses => CORES + 1,
        };
        self.stamps + owner.index() * BYTES + 4 * index
    }

    /// Every write that takes a turn goes through here.
    pub(super) fn write(&self, turn: &TurnGuard, to: Ea, bytes: &[u8]) {
        let (memory, owner) = (turn.memory(), to.owner());
        memory.write(self.shared_address(to), bytes);
        let start = to.0.wrapping_sub(Ea::home(owner).0);
        if start < self.sizes.tables as u64 {
            let written = start as usize..start as usize + bytes.len();
            let queues = Rank::all(self.setup.cores).map(Table::Queue);
            for table in queues.chain([Table::Queues, Table::Statuses]) {
                let extent = self.extent_of(table);
                if extent.start < written.end && written.start < extent.end {
                    let stamp = self.stamp_address(owner, table);
                    memory.store(stamp, memory.load(stamp).wrapping_add(1));
                }
            }
        }
        turn.wrote_to(owner.index());
    }

    pub(super) fn copy(&self, turn: &TurnGuard, to: Ea, from: Ea, len: usize) {
        if len > 0 {
            let mut bytes = vec![0; len];
            turn.memory().read(self.shared_address(from), &mut bytes);
            self.write(turn, to, &bytes);
        }
    }
}

impl CellCore {
    /// Notes a poll of some bits of a word in shared memory, given with the rank that it belongs to.
    pub(super) fn watch_word(
        &self,
        caller: Caller,
        turn: &TurnGuard,
        (owner, address, mask): (Rank, usize, u32),
        look: Look,
        poll: Poll,
    ) {
        let seen = (turn.memory().load(address) & mask).into();
        let watch = Watch {
            region: owner.index(),
            address,
            len: 4,
            mask: mask.into(),
            seen,
            cached: false,
        };
        self.emit_poll(
            caller,
            CellEvent::Look(look, poll).into(),
            Time::ZERO,
            Some(watch),
        );
    }

    /// Reads a table of this core's own. If `vain` names what is missing from it, that was a poll.
    #[track_caller]
    pub fn look_at<T: bytemuck::Pod>(
        &self,
        table: Table,
        vain: impl FnOnce(&[T]) -> Option<Look>,
    ) -> impl Future<Output = Vec<T>> {
        let caller = Location::caller();
        async move {
            let turn = self.turn(cost::TABLE).await;
            let extent = self.chip.extent_of(table);
            let mut rows = vec![T::zeroed(); extent.len() / size_of::<T>()];
            let start = self.chip.shared_address(Ea::home(self.rank)) + extent.start;
            turn.memory()
                .read(start, bytemuck::cast_slice_mut(&mut rows));
            self.count_work(rows.len() as u64);
            let spot = Spot::bytes(start, extent.len());
            self.touch_by_poll(false, || Touch::new(spot, Access::Read, Role::Protocol));
            self.observe(self.rank, &BY_LIBRARY);
            if let Some(look) = vain(&rows) {
                let stamp = (
                    self.rank,
                    self.chip.stamp_address(self.rank, table),
                    u32::MAX,
                );
                self.watch_word(caller, &turn, stamp, look, Poll::NotYet);
            }
            rows
        }
    }

    /// How often `owner`'s queue for this core has been written to. It is absent, and a poll, while
    /// that is still `stale`: this stands for fetching the queue again and again.
    #[track_caller]
    pub fn queue_stamp(
        &self,
        owner: Rank,
        stale: Option<u32>,
    ) -> impl Future<Output = Option<u32>> {
        let caller = Location::caller();
        async move {
            let turn = self.turn(Time::ZERO).await;
            let address = self.chip.stamp_address(owner, Table::Queue(self.rank));
            let stamp = Some(turn.memory().load(address)).filter(|&stamp| Some(stamp) != stale);
            if stamp.is_none() {
                let look = Look::Slot { at: owner };
                self.watch_word(
                    caller,
                    &turn,
                    (owner, address, u32::MAX),
                    look,
                    Poll::NotYet,
                );
            }
            stamp
        }
    }

    /// Says whether the bits `mask` of the aligned word at `at` are `wanted`.
    #[track_caller]
    pub fn poll_bits(
        &self,
        at: Ea,
        mask: u32,
        wanted: u32,
        look: Look,
    ) -> impl Future<Output = bool> {
        let caller = Location::caller();
        async move {
            let turn = self.turn(cost::TABLE).await;
            let address = self.chip.shared_address(at);
            let found = turn.memory().load(address) & mask == wanted;
            self.touch_by_poll(found, || {
                self.chip.touch(at, 4, Access::Read, Role::Protocol)
            });
            let poll = if found { Poll::Awaited } else { Poll::NotYet };
            self.watch_word(caller, &turn, (at.owner(), address, mask), look, poll);
            self.observe(self.rank, &BY_LIBRARY);
            found
        }
    }

    /// Writes to a table of this core's own.
    pub async fn write_table<T: bytemuck::Pod>(&self, at: Ea, value: T) {
        let turn = self.turn(cost::TABLE).await;
        self.chip.write(&turn, at, bytemuck::bytes_of(&value));
        turn.touch(|| {
            self.chip
                .touch(at, size_of::<T>(), Access::Write, Role::Protocol)
        });
    }
}
