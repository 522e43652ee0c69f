//! Flags: single bytes of an MPB, through which cores signal to each other.

use std::panic::Location;

use super::{LINE_BYTES, SccCore, cost};
use crate::machine::core::Watch;
use crate::machine::races::Signal;
use crate::machine::{Access, Caller, CoreSet, Role, Spot, Touch};
use crate::trace::{EventKind, Flag, Poll, Rank};

/// A flag's place, which is the same in every MPB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlagSlot {
    pub role: Flag,
    pub offset: usize,
    /// A flag that is one bit of its byte can only be changed under the owner's lock.
    pub bit: Option<u8>,
}

impl FlagSlot {
    pub fn byte(role: Flag, offset: usize) -> Self {
        Self {
            role,
            offset,
            bit: None,
        }
    }

    fn mask(self) -> u8 {
        self.bit.map_or(0xFF, |bit| 1 << bit)
    }

    fn value_in(self, byte: u8) -> u8 {
        (byte & self.mask()) >> self.bit.unwrap_or(0)
    }

    fn spot_at(self, address: usize) -> Spot {
        let byte = Spot::bytes(address, 1);
        self.bit.map_or(byte.clone(), |bit| byte.bit(bit.into()))
    }

    fn signal_at(self, address: usize) -> Signal {
        Signal::at(address, self.bit.map_or(0, u32::from))
    }
}

impl SccCore {
    /// Writes 1 to `flag` in `owner`'s MPB.
    #[track_caller]
    pub fn raise(&self, flag: FlagSlot, owner: Rank) -> impl Future<Output = ()> {
        self.write_flag(flag, owner, 1)
    }

    #[track_caller]
    pub fn clear(&self, flag: FlagSlot, owner: Rank) -> impl Future<Output = ()> {
        self.write_flag(flag, owner, 0)
    }

    #[track_caller]
    pub fn write_flag(&self, flag: FlagSlot, owner: Rank, value: u8) -> impl Future<Output = ()> {
        let caller = Location::caller();
        async move {
            let hops = self.hops_to(owner);
            let mut time = cost::flag(Access::Write, hops);
            if flag.bit.is_some() {
                // Taking the lock, reading the byte, and freeing the lock.
                time += cost::line(Access::Read, hops) * 2 + cost::line(Access::Write, hops);
            }
            let turn = self.turn(time).await;
            let address = self.chip.mpb(owner) + flag.offset;
            let old = turn.memory().load_bytes(address, 1) as u8;
            turn.memory().write(
                address,
                &[old & !flag.mask() | value << flag.bit.unwrap_or(0)],
            );
            self.races.release(flag.signal_at(address));
            turn.wrote_to(owner.index());
            let previous = flag.value_in(old);
            turn.touch(|| {
                Touch::new(flag.spot_at(address), Access::Write, Role::Plain)
                    .with_value(Some(previous))
            });
            drop(turn);
            self.drop_cached_lines();
            let event = EventKind::FlagWrite {
                flag: flag.role,
                owner,
                value,
                previous,
            };
            self.emit_access(caller, event, time);
        }
    }

    /// Looks once at `flag` in this core's own MPB.
    #[track_caller]
    pub fn is_raised(&self, flag: FlagSlot) -> impl Future<Output = bool> {
        self.flag_is(flag, self.rank, 1)
    }

    #[track_caller]
    pub fn flag_is(&self, flag: FlagSlot, owner: Rank, value: u8) -> impl Future<Output = bool> {
        let caller = Location::caller();
        async move { self.poll_flag(caller, flag, owner, Some(value)).await == value }
    }

    /// Polls `flag` in this core's own MPB until it is 1.
    #[track_caller]
    pub fn wait_for(&self, flag: FlagSlot) -> impl Future<Output = ()> {
        self.wait_until(flag, 1)
    }

    #[track_caller]
    pub fn wait_until(&self, flag: FlagSlot, value: u8) -> impl Future<Output = ()> {
        let caller = Location::caller();
        self.repeat_until(async move || {
            self.poll_flag(caller, flag, self.rank, Some(value)).await == value
        })
    }

    #[track_caller]
    pub fn read_flag(&self, flag: FlagSlot, owner: Rank) -> impl Future<Output = u8> {
        self.poll_flag(Location::caller(), flag, owner, None)
    }

    /// Invalidates first, or it would see the cached line for ever.
    async fn poll_flag(
        &self,
        caller: Caller,
        flag: FlagSlot,
        owner: Rank,
        awaited: Option<u8>,
    ) -> u8 {
        let time = cost::flag(Access::Read, self.hops_to(owner));
        let turn = self.turn(time).await;
        let address = self.chip.mpb(owner) + flag.offset;
        self.drop_cached_lines();
        let byte = self
            .cache
            .borrow_mut()
            .read(turn.memory(), address..address + 1)[0];
        let value = flag.value_in(byte);
        let poll = match awaited {
            None => Poll::Asked,
            Some(awaited) if awaited == value => Poll::Awaited,
            Some(_) => Poll::NotYet,
        };
        if poll != Poll::NotYet {
            self.races.acquire(flag.signal_at(address));
        }
        self.touch_by_poll(poll != Poll::NotYet, || {
            Touch::new(flag.spot_at(address), Access::Read, Role::Awaits).with_value(awaited)
        });
        drop(turn);
        let (mask, seen) = (flag.mask().into(), (byte & flag.mask()).into());
        let watch = Watch {
            region: owner.index(),
            address,
            len: 1,
            mask,
            seen,
            cached: false,
        };
        let event = EventKind::FlagRead {
            flag: flag.role,
            owner,
            value,
            poll,
        };
        self.emit_poll(caller, event, time, Some(watch));
        if poll != Poll::Awaited {
            self.count_poll();
        }
        value
    }

    /// Reads a row of flags in this core's own MPB, one for each rank, and gives those that are raised.
    pub async fn raised_among(&self, first: FlagSlot) -> CoreSet {
        let lines = self.cores().div_ceil(LINE_BYTES) as u64;
        let turn = self.turn(cost::flag(Access::Read, 0) * lines).await;
        self.drop_cached_lines();
        let (row, mut raised) = (self.chip.mpb(self.rank) + first.offset, CoreSet::default());
        for start in (0..self.cores()).step_by(8) {
            let watch = Watch::bytes(
                turn.memory(),
                self.rank.index(),
                row + start,
                8.min(self.cores() - start),
            );
            self.watch(watch);
            let ranks = (start as u8..).map(Rank).zip(watch.seen.to_le_bytes());
            raised = ranks
                .filter(|&(_, flag)| flag != 0)
                .fold(raised, |set, (rank, _)| set.with(rank));
        }
        raised
    }

    /// Zeroes bytes of this core's MPB that are about to become flags.
    pub async fn wipe(&self, offset: usize, len: usize) {
        let turn = self.turn(cost::line(Access::Write, 0)).await;
        let address = self.chip.mpb(self.rank) + offset;
        self.check_for_unread_piece(self.rank, offset..offset + len);
        turn.memory().write(address, &vec![0; len]);
        turn.touch(|| Touch::new(Spot::bytes(address, len), Access::Write, Role::Plain));
        turn.wrote_to(self.rank.index());
        self.drop_cached_lines();
    }
}
