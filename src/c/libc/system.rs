//! What a program can learn of the system around it. None of it is the host's.

use super::errno::EINVAL;
use super::{Call, EOF, functions};
use crate::c::vm::{Host, Trap};

functions! { getpid getppid gethostname getcwd getpagesize sysconf sched_yield setlocale }

const LAUNCHER_PID: u64 = 4000;
const PAGE: u64 = 4096;

pub async fn run<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Trap> {
    use Function::*;
    let rank = call.host.system().rank;
    let give_text = async |text: &str| {
        let fits = text.len() < call.size(1);
        if fits {
            call.store_string(call.pointer(0), text.as_bytes()).await?;
        }
        Ok::<_, Trap>(fits)
    };
    Ok(match function {
        getpid => LAUNCHER_PID + 1 + u64::from(rank.0),
        getppid => LAUNCHER_PID,
        gethostname if give_text(&format!("core{rank}")).await? => 0,
        gethostname => EOF,
        getcwd if give_text("/").await? => call.word(0),
        getcwd | sched_yield => 0,
        getpagesize => PAGE,
        // The names of `unistd.h`.
        sysconf => match call.word(0) {
            2 => 100,
            30 => PAGE,
            83 | 84 => 1,
            _ => {
                call.set_errno(EINVAL);
                EOF
            }
        },
        setlocale => call.result_buffer("setlocale", b"C\0").await?.0,
    })
}
