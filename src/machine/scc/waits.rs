//! Puts into words what a blocked core waits for.

use super::SccCore;
use crate::machine::{Awaited, Stuck};
use crate::trace::{EventKind, Flag, LockStep, Phase, Poll, Rank, Word};

impl SccCore {
    /// After a deadlock: where this core is stuck, unless its program has ended.
    pub fn stuck(&self) -> Option<Stuck> {
        let mut at_barrier = false;
        let witness = self.blockage(|awaited| {
            at_barrier |= matches!(
                awaited.event,
                EventKind::FlagRead {
                    flag: Flag::Gather(_) | Flag::Release(_),
                    ..
                }
            );
            self.describe(awaited)
        })?;
        Some(Stuck {
            witness,
            at_barrier,
        })
    }

    fn describe(&self, &Awaited { event, hidden }: &Awaited) -> Option<String> {
        Some(match event {
            EventKind::FlagRead {
                poll: Poll::Awaited,
                ..
            } => return None,
            EventKind::FlagRead {
                flag, owner, value, ..
            } => self.describe_flag(flag, owner, value),
            EventKind::Lock {
                owner,
                step: LockStep::Busy,
            } => format!("for lock {owner} to be released"),
            EventKind::MpbLoad {
                word:
                    Word {
                        owner,
                        offset,
                        value,
                        ..
                    },
                ..
            } => {
                let byte = format!("for byte {offset} of core {owner}'s message buffer to change");
                match hidden {
                    None => format!("{byte} from {value}"),
                    Some(real) => format!(
                        "{byte}: its cached copy says {value} but the real value is {real}, \
                         so call `RC_cache_invalidate` before each read"
                    ),
                }
            }
            EventKind::OffChip { offset, .. } => {
                format!("for byte {offset} of off-chip memory to change")
            }
            EventKind::Message {
                phase: Phase::Blocked,
                ..
            } => "for a request that is not at the head of its queue, so testing it moves nothing"
                .to_owned(),
            _ => return None,
        })
    }

    fn describe_flag(&self, flag: Flag, owner: Rank, value: u8) -> String {
        let label = self.label(flag);
        match flag {
            Flag::Sent(peer) if peer == self.rank => format!(
                "for `{label}`, which only its own send or the matching `iRCCE_recv` would raise"
            ),
            Flag::Sent(peer) => format!("for `{label}`, which core {peer} raises when it sends"),
            Flag::Ready(peer) if peer == self.rank => {
                format!("for `{label}`: it sends to itself, and has no receive that could raise it")
            }
            Flag::Ready(peer) => {
                format!("for `{label}`, which core {peer} raises when it receives")
            }
            Flag::Half(peer) => {
                format!("for `{label}`, which core {peer} raises only in `iRCCE_send`")
            }
            Flag::Gather(_) => format!("for core {owner} to reach the barrier"),
            Flag::Release(_) => "for the barrier's root to release it".to_owned(),
            Flag::User(_) => {
                format!("for `{label}` in core {owner}'s message buffer to change from {value}")
            }
        }
    }
}
