//! Each core's test-and-set register: a read wins it if it is free, and any core's write frees it.

use std::panic::Location;

use super::{SccCore, cost};
use crate::machine::core::Watch;
use crate::machine::races::Signal;
use crate::machine::{Access, Role, Spot, Touch};
use crate::trace::{EventKind, LockStep, Rank};

fn touch(register: usize, access: Access, role: Role, value: u8) -> Touch {
    Touch::new(Spot::bytes(register, 1), access, role).with_value(Some(value))
}

impl SccCore {
    fn register(&self, owner: Rank) -> usize {
        self.chip.locks + 4 * owner.index()
    }

    /// Only the register's first byte is the chip's. The next is a side record of the winner.
    pub(super) fn lock_holder(&self, owner: Rank) -> Rank {
        Rank(self.shared().load_bytes(self.register(owner) + 1, 1) as u8)
    }

    /// Says whether this core won `owner`'s register.
    #[track_caller]
    pub fn test_and_set(&self, owner: Rank) -> impl Future<Output = bool> {
        let caller = Location::caller();
        async move {
            let time = cost::flag(Access::Read, self.hops_to(owner));
            let turn = self.turn(time).await;
            let (region, address) = (owner.index(), self.register(owner));
            let won = turn
                .memory()
                .claim(address, u32::from_le_bytes([1, self.rank.0, 0, 0]));
            self.touch_by_poll(won, || touch(address, Access::Read, Role::Awaits, 0));
            if won {
                turn.touch(|| touch(address, Access::Write, Role::Awaits, 0));
                self.races.acquire(Signal::at(address, 0));
                self.emit_access(
                    caller,
                    EventKind::Lock {
                        owner,
                        step: LockStep::Acquired,
                    },
                    time,
                );
            } else {
                let watch = Watch::bytes(turn.memory(), region, address, 1);
                self.emit_poll(
                    caller,
                    EventKind::Lock {
                        owner,
                        step: LockStep::Busy,
                    },
                    time,
                    Some(watch),
                );
            }
            won
        }
    }

    #[track_caller]
    pub fn free_register(&self, owner: Rank) -> impl Future<Output = ()> {
        let caller = Location::caller();
        async move {
            let time = cost::flag(Access::Write, self.hops_to(owner));
            let turn = self.turn(time).await;
            let was = turn.memory().swap(self.register(owner), 0) as u8;
            turn.touch(|| touch(self.register(owner), Access::Write, Role::Plain, was));
            self.races.release(Signal::at(self.register(owner), 0));
            turn.wrote_to(owner.index());
            self.emit_access(
                caller,
                EventKind::Lock {
                    owner,
                    step: LockStep::Released,
                },
                time,
            );
        }
    }
}
