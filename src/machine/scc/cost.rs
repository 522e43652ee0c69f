//! How long the SCC takes, at its default clocks: cores at 533 MHz, mesh and memory at 800 MHz.
//!
//! Figures are core cycles. "Measured" ones are from the Barrelfish SCC technical note; "fitted"
//! ones are ours, chosen so that ping-pong matches the iRCCE authors' table (`docs/fidelity.md`).

use super::LINE_BYTES;
use crate::machine::Access;
use crate::trace::Time;

pub const CYCLE: Time = Time(1875);
/// There and back through one more router: 8 mesh cycles (recalled; the measured slope agrees).
const HOP: Time = Time(8 * 1250);

/// One MPB line on the core's own tile: the measured figures by hops, extended back to none.
const LINE_READ: u64 = 57;
const LINE_WRITE: u64 = 78;
/// An uncached word of off-chip memory at the nearest controller (measured).
const OFF_CHIP_WORD: u64 = 97;

/// The library's instructions around an access (fitted). A flag write includes its dummy store.
const FLAG_READ_CODE: u64 = 45;
const FLAG_WRITE_CODE: u64 = 75;

const L1_BYTES: usize = 16 << 10;
const L2_BYTES: usize = 256 << 10;

/// How the library copies between private memory and an MPB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Copies {
    /// Word by word. The caches do not allocate on a write miss, so each such word stalls.
    Plain,
    /// Reads ahead, so that its writes hit the cache.
    Tuned,
}

/// What a copy costs beyond its MPB accesses (all fitted).
struct CopyCost {
    start: u64,
    /// For each line, when the private buffer is in the L1 cache, in L2, or in memory.
    l1: u64,
    l2: u64,
    memory: u64,
}

impl Copies {
    fn cost(self, mpb_access: Access) -> CopyCost {
        let (start, l1, l2, memory) = match (self, mpb_access) {
            (Copies::Tuned, Access::Write) => (190, 7, 30, 110),
            (Copies::Tuned, Access::Read) => (190, 8, 32, 235),
            (Copies::Plain, Access::Write) => (300, 62, 90, 200),
            (Copies::Plain, Access::Read) => (300, 72, 580, 2650),
        };
        CopyCost {
            start,
            l1,
            l2,
            memory,
        }
    }

    /// The size of buffer from which no line is left in L2 (fitted).
    fn all_in_memory(self) -> usize {
        match self {
            Copies::Tuned => L2_BYTES * 5 / 4,
            Copies::Plain => L2_BYTES * 2,
        }
    }

    /// A copy of `bytes` to or from an MPB, out of a private buffer of `footprint` bytes.
    pub fn time(self, mpb_access: Access, bytes: usize, footprint: usize, hops: u8) -> Time {
        let CopyCost {
            start,
            l1,
            l2,
            memory,
        } = self.cost(mpb_access);
        // A cache starts to miss before the buffer fills it, since other data lives there too.
        let past_l1 = share(
            cycles(l2 - l1),
            footprint,
            L1_BYTES * 7 / 16,
            L1_BYTES * 17 / 16,
        );
        let past_l2 = share(
            cycles(memory - l2),
            footprint,
            L2_BYTES * 3 / 4,
            self.all_in_memory(),
        );
        let each_line = line(mpb_access, hops) + cycles(l1) + past_l1 + past_l2;
        cycles(start) + each_line * bytes.div_ceil(LINE_BYTES) as u64
    }
}

/// None of `penalty` up to `from` bytes, all of it from `to`, and a straight line between.
fn share(penalty: Time, footprint: usize, from: usize, to: usize) -> Time {
    Time(penalty.0 * (footprint.clamp(from, to) - from) as u64 / (to - from) as u64)
}

pub const fn cycles(count: u64) -> Time {
    Time(CYCLE.0 * count)
}

/// One access to a line of an MPB, or to a test-and-set register.
pub fn line(access: Access, hops: u8) -> Time {
    let base = if access == Access::Write {
        LINE_WRITE
    } else {
        LINE_READ
    };
    cycles(base) + HOP * hops.into()
}

pub fn flag(access: Access, hops: u8) -> Time {
    let code = if access == Access::Write {
        FLAG_WRITE_CODE
    } else {
        FLAG_READ_CODE
    };
    cycles(code) + line(access, hops)
}

pub fn off_chip(bytes: usize, hops: u8) -> Time {
    (cycles(OFF_CHIP_WORD) + HOP * hops.into()) * bytes.div_ceil(4) as u64
}
