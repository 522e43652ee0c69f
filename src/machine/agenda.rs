//! Hardware acts late. What it will do waits here, as actors that the scheduler can delay.

use std::cell::RefCell;
use std::ops::Deref;
use std::panic::Location;

use serde::{Deserialize, Serialize};

use super::{Board, Log, SharedMemory, TurnGuard};
use crate::trace::{Actor, Event, EventKind, Rank, Site, Time, Turn};

/// Enough for every link of the largest machine at once.
const CAPACITY: usize = 16_384;
const ENTRY_BYTES: usize = 12;
pub(super) const BYTES: usize = 4 + CAPACITY * ENTRY_BYTES;

/// One thing that hardware can complete, such as a DMA command. Its machine chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Action(pub u32);

/// A machine's hardware. All its state is in shared memory, so any worker can act for it.
pub trait Devices {
    fn complete(&self, action: Action, turn: &DeviceTurn);
}

/// The actions that may complete now, in any order: a binary heap by due time, in shared memory.
#[derive(Clone, Copy)]
pub struct Agenda<'a> {
    pub(super) memory: &'a SharedMemory,
    pub(super) start: usize,
}

impl Agenda<'_> {
    #[inline]
    fn len(self) -> usize {
        self.memory.load(self.start) as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    fn address(self, index: usize) -> usize {
        self.start + 4 + index * ENTRY_BYTES
    }

    #[inline]
    fn get(self, index: usize) -> (Time, Action) {
        let address = self.address(index);
        (
            Time(self.memory.load_wide(address)),
            Action(self.memory.load(address + 8)),
        )
    }

    #[inline]
    fn set(self, index: usize, (due, action): (Time, Action)) {
        self.memory.store_wide(self.address(index), due.0);
        self.memory.store(self.address(index) + 8, action.0);
    }

    #[inline]
    pub fn earliest(self) -> Option<(Time, Action)> {
        (!self.is_empty()).then(|| self.get(0))
    }

    #[inline(always)]
    pub(super) fn is_later_than(self, time: Time) -> bool {
        self.is_empty() || time.0 < self.memory.load_wide(self.address(0))
    }

    pub fn actions(self) -> impl Iterator<Item = Action> + Clone {
        (0..self.len()).map(move |index| self.get(index).1)
    }

    pub(super) fn add(self, action: Action, due: Time) {
        let len = self.len();
        assert!(
            len < CAPACITY,
            "a machine has more actions than the agenda holds"
        );
        self.memory.store(self.start, len as u32 + 1);
        self.settle(len, (due, action), len + 1);
    }

    /// Gives the time at which it was due.
    fn remove(self, action: Action) -> Option<Time> {
        let index = self.actions().position(|listed| listed == action)?;
        let (due, len) = (self.get(index).0, self.len() - 1);
        self.memory.store(self.start, len as u32);
        if index < len {
            self.settle(index, self.get(len), len);
        }
        Some(due)
    }

    /// Moves the hole at `index` up or down to where `entry` belongs, and fills it.
    fn settle(self, mut index: usize, entry: (Time, Action), len: usize) {
        while index > 0 && self.get((index - 1) / 2) > entry {
            self.set(index, self.get((index - 1) / 2));
            index = (index - 1) / 2;
        }
        while 2 * index + 1 < len {
            let (left, right) = (2 * index + 1, 2 * index + 2);
            let is_right = right < len && self.get(right) < self.get(left);
            let child = if is_right { right } else { left };
            if self.get(child) >= entry {
                break;
            }
            self.set(index, self.get(child));
            index = child;
        }
        self.set(index, entry);
    }
}

/// A turn of the hardware's.
pub struct DeviceTurn<'a> {
    guard: TurnGuard<'a>,
    log: &'a RefCell<Log>,
    pub turn: Turn,
    pub time: Time,
}

impl<'a> Deref for DeviceTurn<'a> {
    type Target = TurnGuard<'a>;

    fn deref(&self) -> &TurnGuard<'a> {
        &self.guard
    }
}

impl DeviceTurn<'_> {
    /// Completes `action` in a turn of its own. In a live run the caller holds the lock, and loses it.
    pub fn take(board: &Board, log: &RefCell<Log>, devices: &dyn Devices, action: Action) -> Turn {
        let (turn, time) = board.begin_turn(board.agenda().remove(action).unwrap_or_default());
        log.borrow_mut().latest = (turn, time);
        let device_turn = DeviceTurn {
            guard: TurnGuard(board),
            log,
            turn,
            time,
        };
        devices.complete(action, &device_turn);
        log.borrow_mut().end_if_nobody_can_move(board);
        turn
    }

    /// `core` and `site` are those that set the hardware going.
    #[track_caller]
    pub fn emit(&self, core: Rank, site: Site, kind: EventKind, duration: Time) {
        let mut log = self.log.borrow_mut();
        if log.is_recording() {
            let (time, turn, listing) = (self.time, self.turn, log.listings.at(Location::caller()));
            log.record(Event {
                time,
                duration_ns: duration.short_nanos(),
                turn,
                core,
                site,
                listing,
                kind,
                actor: Actor::Hardware,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_earliest_action_is_first_whichever_were_taken_out_of_turn() {
        let memory = SharedMemory::new(BYTES);
        let agenda = Agenda {
            memory: &memory,
            start: 0,
        };
        let mut model: Vec<_> = (0..200)
            .map(|id| (Time(u64::from(id * 7919 % 101)), Action(id)))
            .collect();
        model
            .iter()
            .for_each(|&(due, action)| agenda.add(action, due));
        while !model.is_empty() {
            assert_eq!(agenda.earliest(), model.iter().min().copied());
            let (due, action) = model.swap_remove(model.len() * 5 / 7);
            assert_eq!(agenda.remove(action), Some(due));
        }
        assert!(agenda.is_empty());
    }
}
