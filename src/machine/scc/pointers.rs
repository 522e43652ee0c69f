//! The program's own loads and stores, through pointers into the MPBs and shared off-chip memory.

use std::ops::Range;
use std::panic::Location;

use super::cache::fetched;
use super::{CORES, CYCLE, LINE_BYTES, MPB_BYTES, OFF_CHIP_BYTES, SccCore, cost};
use crate::machine::core::Watch;
use crate::machine::races::Signal;
use crate::machine::{Access, Address, Role, Spot, Touch};
use crate::trace::{EventKind, FindingKind, Rank, Time, Word};

/// Looking for polls and races takes the host about as long as this many instructions of C.
const WORK_OF_AN_ACCESS: u64 = 120;

/// MPBs lie this far apart in the program's address space, so that running off one hits no other.
const MPB_STRIDE: u32 = 1 << 16;
pub const MPB_WINDOW: Range<u32> = 0xC000_0000..0xC000_0000 + CORES as u32 * MPB_STRIDE;
pub const OFF_CHIP_WINDOW: Range<u32> = 0x8000_0000..0x8000_0000 + OFF_CHIP_BYTES as u32;

/// Where one of the program's addresses leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Mpb { owner: Rank, offset: usize },
    OffChip { offset: usize },
}

impl Place {
    /// Absent for private memory.
    pub fn at(address: u32) -> Option<Place> {
        if MPB_WINDOW.contains(&address) {
            let within = address - MPB_WINDOW.start;
            let owner = Rank((within / MPB_STRIDE) as u8);
            Some(Place::Mpb {
                owner,
                offset: (within % MPB_STRIDE) as usize,
            })
        } else {
            let offset = || (address - OFF_CHIP_WINDOW.start) as usize;
            OFF_CHIP_WINDOW
                .contains(&address)
                .then(|| Place::OffChip { offset: offset() })
        }
    }

    pub fn of(pointer: Address) -> Option<Place> {
        Place::at(pointer.0 as u32)
    }

    /// How far into [`MPB_WINDOW`] a core's MPB starts.
    pub fn in_window(owner: Rank) -> usize {
        owner.index() * MPB_STRIDE as usize
    }

    fn offset(self) -> usize {
        match self {
            Place::Mpb { offset, .. } | Place::OffChip { offset } => offset,
        }
    }

    fn word(self, owner: Rank, bytes: &[u8]) -> Word {
        let (offset, value) = (self.offset() as u16, Watch::value_of(bytes) as u32);
        Word {
            owner,
            offset,
            bytes: bytes.len() as u16,
            value,
        }
    }

    fn off_chip_event(self, access: Access, len: usize) -> EventKind {
        EventKind::OffChip {
            write: access == Access::Write,
            offset: self.offset() as u32,
            bytes: len as u32,
        }
    }
}

impl SccCore {
    /// The `CL1INVMB` instruction, which takes one cycle.
    #[track_caller]
    pub fn invalidate(&self) {
        self.spend(CYCLE);
        self.drop_cached_lines();
        self.emit_once(EventKind::Invalidate);
    }

    /// Stops the run unless `len` bytes at `place` exist.
    pub(super) async fn check_bounds(&self, place: Place, len: usize) {
        let Place::Mpb { owner, offset } = place else {
            return;
        };
        let problem = if owner.index() >= self.cores() {
            format!(
                "This pointer leads to core {owner}'s message buffer, but the run has {} cores.",
                self.cores()
            )
        } else if offset + len > MPB_BYTES {
            let last = offset + len - 1;
            format!(
                "This reaches byte {last} of core {owner}'s message buffer, which has {MPB_BYTES} bytes."
            )
        } else {
            return;
        };
        self.fail(FindingKind::MemoryError, problem);
        self.stop_if_failed().await;
    }

    /// The region, and the address in shared memory.
    fn locate(&self, place: Place) -> (usize, usize) {
        match place {
            Place::Mpb { owner, offset } => (owner.index(), self.chip.mpb(owner) + offset),
            Place::OffChip { offset } => (self.off_chip_region(), self.chip.off_chip + offset),
        }
    }

    fn access_time(&self, place: Place, access: Access, len: usize, lines: usize) -> Time {
        let tile = self.chip.tile(self.rank);
        match place {
            Place::Mpb { owner, .. } => {
                CYCLE + cost::line(access, self.hops_to(owner)) * lines as u64
            }
            Place::OffChip { .. } => cost::off_chip(len, tile.hops_to(tile.memory_controller())),
        }
    }

    /// Reads a buffer that the program gave the library, wherever it lies.
    pub async fn read_buffer(&self, from: Address, into: &mut [u8]) {
        match Place::of(from).filter(|_| !into.is_empty()) {
            Some(place) => Box::pin(self.load(place, into, false)).await,
            None => self.read(from, into),
        }
    }

    pub async fn copy_of(&self, from: Address, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        self.read_buffer(from, &mut bytes).await;
        self.count_copy(len);
        bytes
    }

    pub async fn write_buffer(&self, to: Address, bytes: &[u8]) {
        match Place::of(to).filter(|_| !bytes.is_empty()) {
            Some(place) => Box::pin(self.store(place, bytes, false)).await,
            None => self.deliver(to, bytes),
        }
    }

    /// A `volatile` scalar is taken to be a flag: reading it is a poll, never a race.
    pub async fn load(&self, place: Place, into: &mut [u8], volatile: bool) {
        let len = into.len();
        self.check_bounds(place, len).await;
        let (region, address) = self.locate(place);
        let misses = match place {
            Place::Mpb { .. } => self.cache.borrow().misses(address..address + len),
            Place::OffChip { .. } => 1,
        };
        let time = self.access_time(place, Access::Read, len, misses);
        self.count_work(WORK_OF_AN_ACCESS);
        self.count_copy(len);
        let turn = self.turn(time).await;
        let cached = misses == 0;
        let event = match place {
            Place::Mpb { owner, .. } => {
                into.copy_from_slice(
                    &self
                        .cache
                        .borrow_mut()
                        .read(turn.memory(), address..address + len),
                );
                EventKind::MpbLoad {
                    word: place.word(owner, into),
                    cached,
                }
            }
            Place::OffChip { .. } => {
                turn.memory().read(address, into);
                place.off_chip_event(Access::Read, len)
            }
        };
        let watch = Watch {
            region,
            address,
            len,
            mask: u64::MAX,
            seen: Watch::value_of(into),
            cached,
        };
        self.touch_by_poll(true, || {
            let spot = match place {
                _ if cached => Spot::bytes(address, 0),
                Place::Mpb { .. } => fetched(address, len),
                Place::OffChip { .. } => Spot::bytes(address, len),
            };
            Touch::new(spot, Access::Read, Role::Plain)
        });
        if len <= 8 {
            self.emit_poll(Location::caller(), event, time, Some(watch));
        } else {
            self.emit_access(Location::caller(), event, time);
        }
        if volatile && len <= 8 {
            self.count_poll();
            if watch.value_in(turn.memory()) == watch.seen {
                self.races.acquire(Signal::at(address, 0));
                self.races.acquire(Self::line_signal(address));
            }
        } else {
            self.check_for_race(region, place.offset()..place.offset() + len, Access::Read);
        }
        drop(turn);
        self.tame_polling().await;
    }

    pub async fn store(&self, place: Place, bytes: &[u8], volatile: bool) {
        let len = bytes.len();
        self.check_bounds(place, len).await;
        let (region, address) = self.locate(place);
        let time = self.access_time(place, Access::Write, len, len.div_ceil(LINE_BYTES));
        self.count_work(WORK_OF_AN_ACCESS);
        self.count_copy(len);
        let turn = self.turn(time).await;
        turn.memory().write(address, bytes);
        turn.wrote_to(region);
        turn.touch(|| Touch::new(Spot::bytes(address, len), Access::Write, Role::Plain));
        let event = match place {
            Place::Mpb { owner, offset } => {
                self.check_for_unread_piece(owner, offset..offset + len);
                self.cache.borrow_mut().write(address, bytes);
                EventKind::MpbStore(place.word(owner, bytes))
            }
            Place::OffChip { .. } => place.off_chip_event(Access::Write, len),
        };
        self.emit_access(Location::caller(), event, time);
        self.check_for_race(region, place.offset()..place.offset() + len, Access::Write);
        if volatile {
            self.races.release(Signal::at(address, 0));
        }
    }
}
