//! Clocks and sleeping, all in the host's modelled time.

use super::errno::EINVAL;
use super::{Call, EOF, functions};
use crate::c::vm::{Host, Pointer, Trap};

functions! {
    time clock gettimeofday clock_gettime clock_getres timespec_get getrusage sleep usleep nanosleep
}

const SECOND: u64 = 1_000_000_000;
const MICROSECOND: u64 = 1000;

pub async fn run<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Trap> {
    let since_start = || call.host.now_nanos();
    let since_1970 = || since_start().saturating_add(call.host.system().start_time * SECOND);
    let awake = || since_start().saturating_sub(call.process.library.borrow().slept);
    let nanos = match function {
        Function::time => {
            let seconds = since_1970() / SECOND;
            return call
                .store_optional(call.pointer(0), seconds)
                .await
                .map(|()| seconds);
        }
        Function::clock => return Ok(awake() / MICROSECOND),
        Function::gettimeofday => {
            return store_time(call, call.pointer(0), since_1970(), MICROSECOND).await;
        }
        Function::timespec_get => {
            return store_time(call, call.pointer(0), since_1970(), 1)
                .await
                .map(|_| call.word(1));
        }
        Function::clock_getres if call.pointer(1).is_null() => return Ok(0),
        Function::clock_getres => return store_time(call, call.pointer(1), 1, 1).await,
        Function::clock_gettime => {
            // The clocks of `time.h`.
            let nanos = match call.word(0) {
                0 | 5 => since_1970(),
                2 | 3 => awake(),
                _ => since_start(),
            };
            return store_time(call, call.pointer(1), nanos, 1).await;
        }
        Function::getrusage => {
            const RUSAGE_BYTES: usize = 144;
            call.store(call.pointer(1), &[0; RUSAGE_BYTES]).await?;
            return store_time(call, call.pointer(1), awake(), MICROSECOND).await;
        }
        Function::sleep => u64::from(call.word(0) as u32) * SECOND,
        Function::usleep => u64::from(call.word(0) as u32) * MICROSECOND,
        Function::nanosleep => {
            let (seconds, nanos) = (
                call.load_word(call.pointer(0), 8).await?,
                call.load_word(call.pointer(0).offset(8), 8).await?,
            );
            if seconds > u32::MAX.into() || nanos >= SECOND {
                call.set_errno(EINVAL);
                return Ok(EOF);
            }
            seconds * SECOND + nanos
        }
    };
    call.host.sleep(nanos).await;
    // No change of state: a loop that polls and sleeps can still be parked.
    let slept = &mut call.process.library.borrow_mut().slept;
    *slept = slept.saturating_add(nanos);
    Ok(0)
}

/// Stores the seconds, and the rest in `unit`s.
async fn store_time<H: Host>(
    call: &Call<'_, H>,
    to: Pointer,
    nanos: u64,
    unit: u64,
) -> Result<u64, Trap> {
    let fields = [nanos / SECOND, nanos % SECOND / unit].map(u64::to_le_bytes);
    call.store(to, fields.as_flattened()).await.map(|()| 0)
}
