//! A wrap's life is written in its flags. Each may be set once, and only at its own moment.

use super::Wrap;
use crate::stack::nmad::Nmad;
use crate::trace::{NmadEvent, WrapFlags as F};

/// Whether `flag` may join the flags `now`.
#[inline]
pub fn may_set(now: F, flag: F) -> bool {
    let allocator = F::NOHEADER | F::BUFFER | F::GLOBAL_HEADER | F::BUF_SEND;
    let direction = F::SEND | F::RECV;
    let handed_over = F::POSTING | F::POSTED | F::COMPLETED;
    let none = F::empty();
    // One of the first must be set already, if there are any, and none of the second.
    let (after_one_of, not_after) = match flag {
        F::NOHEADER | F::BUFFER | F::GLOBAL_HEADER | F::BUF_SEND => (none, allocator),
        F::SEND => (
            F::GLOBAL_HEADER | F::BUF_SEND | F::RDV_READY,
            direction | F::COMPLETED,
        ),
        F::RECV => (
            F::BUFFER | F::NOHEADER,
            direction | F::RDV_READY | F::COMPLETED,
        ),
        F::FINALIZED => (F::SEND, F::NOHEADER | handed_over),
        F::DATA_COPY => (F::NOHEADER, handed_over),
        F::DATA_IS_CUDA | F::DATA_IS_HIP => {
            (F::NOHEADER | F::GLOBAL_HEADER | F::BUF_SEND, handed_over)
        }
        F::DYNAMIC_V0 => (F::DATA_COPY, handed_over),
        F::PREFETCHING => (F::NOHEADER, F::PREFETCHED | F::DATA_COPY | direction),
        F::PREFETCHED => (F::PREFETCHING, direction),
        F::RDV_READY => (F::NOHEADER, direction | F::COMPLETED),
        F::POLL_ANY | F::BUF_RECV => (F::RECV, F::NOHEADER | F::COMPLETED),
        F::POSTING if now.contains(F::SEND) => {
            (F::FINALIZED | F::NOHEADER, F::PREFETCHING | handed_over)
        }
        F::POSTING => (F::RECV, handed_over),
        F::POSTED => (F::POSTING, F::COMPLETED),
        F::BLOCKING_CALL | F::CANCELED => (F::RECV, F::COMPLETED),
        F::CLOSED => (allocator, F::COMPLETED),
        F::COMPLETED => (F::POSTED | F::CLOSED | F::CANCELED, none),
        F::BUF_MIRROR => (F::COMPLETED, F::SEND | F::NOHEADER),
        _ => return false,
    };
    (after_one_of.is_empty() || now.intersects(after_one_of)) && !now.intersects(not_after | flag)
}

impl Nmad {
    /// Sets each of `flags`, which may be none.
    #[inline]
    #[track_caller]
    pub(in crate::stack::nmad) fn mark(&self, wrap: &Wrap, flags: F) {
        self.change(wrap, F::empty(), flags);
    }

    #[inline]
    #[track_caller]
    pub(in crate::stack::nmad) fn change(&self, wrap: &Wrap, cleared: F, set: F) {
        let before = wrap.flags();
        debug_assert!(
            set.iter().all(|flag| may_set(before, flag)),
            "a wrap with {before} cannot become {set}"
        );
        let flags = before.difference(cleared) | set;
        if flags != before {
            wrap.flags.set(flags);
            self.emit(NmadEvent::WrapChanged {
                wrap: wrap.id.get(),
                flags,
                changed: flags ^ before,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(life: &[F]) -> bool {
        life.iter()
            .try_fold(F::empty(), |now, &flag| {
                may_set(now, flag).then_some(now | flag)
            })
            .is_some()
    }

    #[test]
    fn a_wrap_lives_its_life_in_order() {
        let posted = [F::POSTING, F::POSTED, F::COMPLETED];
        let life = |start: &[F]| allowed(&[start, &posted].concat());
        assert!(life(&[F::GLOBAL_HEADER, F::SEND, F::FINALIZED]));
        assert!(life(&[
            F::NOHEADER,
            F::DATA_COPY,
            F::RDV_READY,
            F::SEND,
            F::DYNAMIC_V0
        ]));
        assert!(life(&[F::BUFFER, F::RECV, F::POLL_ANY, F::BUF_RECV]));

        assert!(
            !life(&[F::GLOBAL_HEADER, F::SEND]),
            "a small packet is finalized first"
        );
        assert!(
            !life(&[F::NOHEADER, F::SEND]),
            "a large one waits for its rtr"
        );
        assert!(
            !life(&[F::NOHEADER, F::RDV_READY, F::SEND, F::FINALIZED]),
            "and has no header"
        );
        assert!(!life(&[
            F::GLOBAL_HEADER,
            F::BUF_SEND,
            F::SEND,
            F::FINALIZED
        ]));
        assert!(!allowed(&[
            F::BUFFER,
            F::RECV,
            F::CANCELED,
            F::COMPLETED,
            F::COMPLETED
        ]));
    }
}
