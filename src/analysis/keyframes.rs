//! Scenes that are kept, so that the one at any position is a short fold away.

use std::cell::RefCell;

use super::Scene;
use crate::trace::pace::pause;
use crate::trace::{Chip, Events};

/// A seek folds at most this many events, once the keyframes before it are made.
const EVERY: usize = 16_384;

#[derive(Debug)]
pub struct Keyframes {
    /// As far as they have been made. The first step does not wait for them.
    made: RefCell<Vec<Scene>>,
    /// The scene that was last asked for: the next is usually just after it.
    latest: RefCell<Scene>,
}

impl Keyframes {
    pub(super) fn new(chip: &Chip) -> Self {
        Self {
            made: RefCell::new(vec![Scene::start(chip)]),
            latest: RefCell::new(Scene::start(chip)),
        }
    }

    pub(super) fn scene(&self, events: &Events, position: usize) -> Scene {
        while self.add_one(events, position) {}
        let mut latest = self.latest.borrow_mut();
        if !(position / EVERY * EVERY..=position).contains(&latest.position) {
            latest.clone_from(&self.made.borrow()[position / EVERY]);
        }
        latest.advance(events, position);
        latest.clone()
    }

    /// Makes one more on the way to `position`, and says whether one was missing.
    pub fn add_one(&self, events: &Events, position: usize) -> bool {
        let mut made = self.made.borrow_mut();
        let next = made.len() * EVERY;
        if next <= position {
            let mut keyframe = made[made.len() - 1].clone();
            keyframe.advance(events, next);
            made.push(keyframe);
        }
        next <= position
    }

    /// Frees them in a [pass](crate::trace::pace) that pauses. Each holds what it adds to the one
    /// before, so the last goes first.
    pub fn clear(&mut self) -> impl Future<Output = ()> + use<> {
        let later = self.made.get_mut().split_off(1);
        async move {
            for keyframe in later.into_iter().rev() {
                drop(keyframe);
                pause().await;
            }
        }
    }
}
