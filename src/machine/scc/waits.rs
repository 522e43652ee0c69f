//! Puts into words what a blocked core waits for.

use super::SccCore;
use crate::machine::{Awaited, Cause, Reason, Stuck, Whom};
use crate::trace::{EventKind, Flag, LockStep, Phase, Poll, Rank, Word};

impl SccCore {
    /// After a deadlock: where this core is stuck, unless its program has ended. `root_of` gives
    /// the root of a communicator's barrier.
    pub fn stuck(&self, root_of: impl Fn(u8) -> Option<Rank>) -> Option<Stuck> {
        self.blockage(|awaited| self.describe(awaited, &root_of))
    }

    fn describe(
        &self,
        &Awaited { event, hidden }: &Awaited,
        root_of: impl Fn(u8) -> Option<Rank>,
    ) -> Option<Reason> {
        let (cause, whom, text) = match event {
            EventKind::FlagRead {
                poll: Poll::Awaited,
                ..
            } => return None,
            EventKind::FlagRead {
                flag, owner, value, ..
            } => return Some(self.describe_flag(flag, owner, value, root_of)),
            EventKind::Lock {
                owner,
                step: LockStep::Busy,
            } => {
                let holder = self.lock_holder(owner);
                let text = format!("for core {holder} to release lock {owner}");
                (Cause::Lock, holder.into(), text)
            }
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
                    None => (Cause::Flag, Whom::Anybody, format!("{byte} from {value}")),
                    Some(real) => (
                        Cause::StaleCache,
                        Whom::Nobody,
                        format!(
                            "{byte}: its cached copy says {value} but the real value is {real}"
                        ),
                    ),
                }
            }
            EventKind::OffChip { offset, .. } => {
                let text = format!("for byte {offset} of off-chip memory to change");
                (Cause::Flag, Whom::Anybody, text)
            }
            EventKind::Message {
                phase: Phase::Blocked,
                ..
            } => {
                let text = "for a request that is not at the head of its queue, so testing it moves nothing";
                (Cause::Request, Whom::Nobody, text.to_owned())
            }
            _ => return None,
        };
        Some(Reason::new(cause, whom, text))
    }

    fn describe_flag(
        &self,
        flag: Flag,
        owner: Rank,
        value: u8,
        root_of: impl Fn(u8) -> Option<Rank>,
    ) -> Reason {
        let label = self.label(flag);
        let (cause, whom, text) = match flag {
            // A pipelined send waits on this flag too, and its receiver is not known here.
            Flag::Sent(peer) if peer == self.rank => (
                Cause::Receive,
                None,
                format!(
                    "`{label}`, which only its own send or the matching `iRCCE_recv` would raise"
                ),
            ),
            Flag::Sent(peer) => (
                Cause::Receive,
                Some(peer),
                format!("`{label}`, which core {peer} raises when it sends"),
            ),
            Flag::Ready(peer) if peer == self.rank => (
                Cause::Send,
                Some(peer),
                format!("`{label}`: it sends to itself, and has no receive that could raise it"),
            ),
            Flag::Ready(peer) => (
                Cause::Send,
                Some(peer),
                format!("`{label}`, which core {peer} raises when it receives"),
            ),
            Flag::Half(peer) => (
                Cause::Receive,
                Some(peer),
                format!("`{label}`, which core {peer} raises only in `iRCCE_send`"),
            ),
            Flag::Gather(_) => (
                Cause::Barrier,
                Some(owner),
                format!("core {owner} to reach the barrier"),
            ),
            Flag::Release(number) => (
                Cause::Barrier,
                root_of(number),
                "the barrier's root to release it".to_owned(),
            ),
            Flag::User(_) => (
                Cause::Flag,
                None,
                format!("`{label}` in core {owner}'s message buffer to change from {value}"),
            ),
        };
        Reason::new(cause, whom, format!("for {text}"))
    }
}
