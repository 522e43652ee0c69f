//! What things take on the Cell. `docs/fidelity.md` says which figures are published, which are
//! fitted and which are assumed.

use crate::trace::cell::{Method, Op, PPE, Queue};
use crate::trace::{Rank, Time};

/// At 3.2 GHz, to the nearest picosecond.
pub const CYCLE: Time = Time(312);
/// Entering and leaving a library function (assumed).
pub const CALL: Time = Time::from_nanos(10);
/// A look at, or a store to, the library's tables in the core's own memory (assumed).
pub(super) const TABLE: Time = Time::from_nanos(5);
/// An SPE's channel instruction (assumed).
pub(super) const CHANNEL: Time = Time::from_nanos(2);

/// Fitted to "under 100 ns for one cache line" (Kistler, Perrone and Petrini, 2006).
const SPE_START_UP: Time = Time::from_nanos(90);
/// Fitted, with the slope below.
const MEMORY_GET_START_UP: Time = Time::from_nanos(180);
/// Assumed.
const PROXY_START_UP: Time = Time::from_nanos(900);
/// Assumed.
const MEMCPY_START_UP: Time = Time::from_nanos(20);

/// The size at which memcpy and DMA take equally long: `MEMCPY_GET_TRESHOLD` and
/// `MEMCPY_PUT_TRESHOLD` of `imoc.h`. The slopes of memcpy are fitted to these, not to the settings.
pub const fn break_even(op: Op) -> u32 {
    match op {
        Op::Get => 156,
        Op::Put => 2210,
    }
}

/// How long `bytes` occupy a ramp, at 25.6 GB/s (Kistler, Perrone and Petrini, 2006).
pub(super) fn on_ramp(bytes: usize) -> Time {
    Time(bytes as u64 * 625 / 16)
}

/// The part of a command's start-up for which the issuing core is busy.
pub(super) fn issue(queue: Queue) -> Time {
    Time::from_nanos(if queue.proxy { 10 } else { 3 })
}

/// The rest of the start-up, and the time that the bytes take on idle ramps.
pub(super) fn dma(queue: Queue, source: Rank, bytes: usize) -> (Time, Time) {
    let (start_up, flow) = match (queue.proxy, source) {
        (true, _) => (PROXY_START_UP, on_ramp(bytes)),
        (false, PPE) => (MEMORY_GET_START_UP, Time(bytes as u64 * 1000 / 18)),
        (false, _) => (SPE_START_UP, on_ramp(bytes)),
    };
    (start_up - issue(queue), flow)
}

/// A transfer of the PPE's, from or to a local store, on an idle chip.
pub fn ppe_transfer(op: Op, method: Method, bytes: usize) -> Time {
    let head_start = (PROXY_START_UP - MEMCPY_START_UP).0;
    on_ramp(bytes)
        + match method {
            Method::Dma => PROXY_START_UP,
            Method::Memcpy => {
                MEMCPY_START_UP + Time(head_start * bytes as u64 / u64::from(break_even(op)))
            }
        }
}

/// A copy within a core's own memory: a quadword in two cycles (assumed).
pub(super) fn own_copy(bytes: usize) -> Time {
    TABLE + CYCLE * (2 * bytes.div_ceil(super::QUADWORD) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memcpy_and_dma_tie_at_the_thresholds_of_the_header() {
        for (op, bytes, nanos) in [(Op::Get, 156, 906), (Op::Put, 2210, 986)] {
            let time = |method, bytes| ppe_transfer(op, method, bytes);
            assert_eq!(time(Method::Memcpy, bytes), time(Method::Dma, bytes));
            assert_eq!(time(Method::Dma, bytes).nanos(), nanos);
            assert!(time(Method::Memcpy, bytes - 1) < time(Method::Dma, bytes - 1));
            assert!(time(Method::Memcpy, bytes + 1) > time(Method::Dma, bytes + 1));
        }
    }
}
