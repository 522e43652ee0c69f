//! Which of iRCCE's polls a search must try both ways.
//!
//! How far a request gets in one call can decide whether a later call blocks, so all of them count.
//! But where a program only starts requests and then waits for each, it ends up in the same place.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::Function::{self, *};
use super::SccLibrary;
use crate::api::arguments::Arguments;
use crate::machine::Address;
use crate::trace::{Direction, Turn};

/// Calls in a row that only start requests, blind to the result, or wait for them.
#[derive(Default)]
pub(super) struct Stretch {
    /// False if the program has any other means to tell who got how far.
    is_blind: bool,
    began_after: Cell<Option<Turn>>,
    unwaited: RefCell<FxHashMap<Address, Direction>>,
}

impl Stretch {
    pub fn of(called: &[Function]) -> Self {
        Self {
            is_blind: !called.iter().any(|function| function.shows_timing()),
            ..Self::default()
        }
    }
}

impl Function {
    /// Whether a program can learn through it how far another core has got.
    fn shows_timing(self) -> bool {
        matches!(
            self,
            RCCE_shmalloc
                | RCCE_malloc
                | RCCE_malloc_request
                | RCCE_flag_alloc
                | RCCE_acquire_lock
                | RCCE_recv_test
                | iRCCE_isend_test
                | iRCCE_irecv_test
                | iRCCE_isend_push
                | iRCCE_irecv_push
                | iRCCE_isend_cancel
                | iRCCE_irecv_cancel
                | iRCCE_test_all
                | iRCCE_test_any
                | iRCCE_wait_any
        )
    }
}

impl SccLibrary {
    pub(super) fn heed_before(&self, function: Function, args: Arguments) {
        let (stretch, pending) = (&self.stretch, self.ircce.pending_count());
        let mut unwaited = stretch.unwaited.borrow_mut();
        let direction = match function {
            iRCCE_isend | iRCCE_isend_wait => Direction::Send,
            _ => Direction::Receive,
        };
        let (rivals, goes_on) = match function {
            iRCCE_isend | iRCCE_irecv => {
                if pending == 0 && stretch.began_after.get().is_none() {
                    stretch.began_after.set(Some(self.core().latest_turn()));
                }
                unwaited.extend(args.pointer(3).non_null().map(|handle| (handle, direction)));
                (pending, !args.process.uses_result())
            }
            iRCCE_isend_wait | iRCCE_irecv_wait => {
                let handle = args.pointer(0).non_null();
                unwaited.retain(|&at, its| *its != direction || handle.is_some_and(|it| it != at));
                (pending.saturating_sub(1), true)
            }
            iRCCE_wait_all => {
                for listed in self.ircce.listed(args.pointer(0)) {
                    unwaited.remove(&listed);
                }
                (pending.saturating_sub(1), unwaited.is_empty())
            }
            iRCCE_wait_any => (1, false),
            _ if function.is_silent() => return,
            _ => (0, false),
        };
        // A wait for the only request has one way to go.
        self.core().heed_polls(rivals > 0);
        if !goes_on {
            stretch.began_after.set(None);
            unwaited.clear();
        }
    }

    pub(super) fn heed_after(&self) {
        let stretch = &self.stretch;
        if stretch.unwaited.borrow().is_empty()
            && let Some(turn) = stretch.began_after.take().filter(|_| stretch.is_blind)
        {
            self.core().excuse_polls_after(turn);
        }
    }
}
