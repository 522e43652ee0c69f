//! Clocks and sleeping, all in the host's modelled time.

use super::{Call, functions};
use crate::c::vm::{Host, Pointer, Trap};

functions! { time clock gettimeofday clock_gettime sleep usleep nanosleep }

const SECOND: u64 = 1_000_000_000;
const MICROSECOND: u64 = 1000;

pub async fn run<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Trap> {
    let nanos = match function {
        Function::time => {
            let seconds = call.host.now_nanos() / SECOND;
            return call
                .store_optional(call.pointer(0), seconds)
                .await
                .map(|()| seconds);
        }
        Function::clock => return Ok(call.host.now_nanos() / MICROSECOND),
        Function::gettimeofday => return store_time(call, call.pointer(0), MICROSECOND).await,
        Function::clock_gettime => return store_time(call, call.pointer(1), 1).await,
        Function::sleep => u64::from(call.word(0) as u32) * SECOND,
        Function::usleep => u64::from(call.word(0) as u32) * MICROSECOND,
        Function::nanosleep => {
            let (seconds, nanos) = (
                call.load_word(call.pointer(0), 8).await?,
                call.load_word(call.pointer(0).offset(8), 8).await?,
            );
            if seconds > u32::MAX.into() || nanos >= SECOND {
                call.set_errno(super::EINVAL);
                return Ok(-1i64 as u64);
            }
            seconds * SECOND + nanos
        }
    };
    call.host.sleep(nanos).await;
    Ok(0)
}

/// Stores the seconds, and the rest in `unit`s.
async fn store_time<H: Host>(call: &Call<'_, H>, to: Pointer, unit: u64) -> Result<u64, Trap> {
    let now = call.host.now_nanos();
    call.store(
        to,
        [now / SECOND, now % SECOND / unit]
            .map(u64::to_le_bytes)
            .as_flattened(),
    )
    .await
    .map(|()| 0)
}
