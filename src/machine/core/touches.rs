//! How a core leaves its [`Trail`]. With no search, these do nothing.

use std::rc::Rc;

use super::{Core, TurnGuard};
use crate::machine::{Effect, Look, Role, Touch, Trail};
use crate::trace::Turn;

impl TurnGuard<'_> {
    #[inline]
    pub(in crate::machine) fn touch(&self, touch: impl FnOnce() -> Touch) {
        if let Some(trail) = self.0.trail() {
            trail.touch(touch());
        }
    }
}

impl Core {
    #[inline]
    pub fn trail(&self) -> Option<&Rc<Trail>> {
        self.board.trail()
    }

    /// Until the call ends: whether the program can tell in which order a wait's polls pass.
    #[inline]
    pub fn heed_polls(&self, heeds: bool) {
        if let Some(trail) = self.board.trail() {
            trail.heed(self.rank, heeds);
        }
    }

    pub(in crate::machine) fn is_heeding(&self) -> bool {
        let heeds = self
            .board
            .trail()
            .is_some_and(|trail| trail.heeds(self.rank));
        heeds || !self.is_waiting.get()
    }

    /// Notes a poll. Inside a wait it counts only if it `passed`: failing changes nothing.
    #[inline]
    pub(in crate::machine) fn touch_by_poll(&self, passed: bool, read: impl FnOnce() -> Touch) {
        let Some(trail) = self.board.trail() else {
            return;
        };
        let read = read();
        debug_assert_eq!(read.effect, Effect::Reads);
        let mut footprint = trail.footprint.borrow_mut();
        if self.is_heeding() {
            footprint.look = Some(Look {
                site: self.site(),
                spot: read.spot.clone(),
                mark: self.loop_mark(),
            });
            footprint.touches.push(Touch {
                role: Role::Awaits,
                value: None,
                ..read
            });
        } else if passed {
            footprint.touches.push(read);
        } else {
            footprint.in_vain = Some(read);
        }
    }

    /// The number of this core's latest turn.
    pub fn latest_turn(&self) -> Turn {
        self.turn.get()
    }

    /// Whichever way the core's polls after `turn` went, it would be where it is now.
    pub fn excuse_polls_after(&self, turn: Turn) {
        if let Some(trail) = self.board.trail() {
            trail.footprint.borrow_mut().excuses_from = Some(turn + 1);
        }
    }
}
