//! Calls whose result the schedule chooses: waits for one of several things, and tests.
//!
//! A test may always fail. So that a polling loop is not a choice in every lap, its failures come
//! in stretches: each is one answer, and after the last the test waits for something to find.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Core, PATIENCE};
use crate::machine::{Hint, Offer, Question, QuestionId, Questions, Reply, Topic};
use crate::trace::Site;

/// How many stretches of failures a test gets, if the program communicates between them.
const STRETCHES: u8 = 2;

/// What a call could tell the program now.
#[derive(Default)]
pub struct Ready {
    pub picks: Vec<u32>,
    pub may_grow: bool,
    /// The program has already been told of one of them, so a test cannot fail.
    pub is_known: bool,
}

/// How a call asks.
#[derive(Clone, Copy)]
pub enum Asking {
    Waits,
    /// `subject` tells apart the tests of one line. `activity` changes when the program communicates.
    Tests {
        subject: u64,
        activity: u64,
    },
    /// Looks once, and is no part of a polling loop.
    Glances,
}

impl Ready {
    pub fn if_done(done: bool) -> Self {
        Self {
            picks: done.then_some(0).into_iter().collect(),
            may_grow: !done,
            is_known: false,
        }
    }
}

impl Asking {
    pub fn new(waits: bool, subject: u64, activity: u64) -> Self {
        match waits {
            true => Asking::Waits,
            false => Asking::Tests { subject, activity },
        }
    }
}

/// The failures of one test since it last passed.
#[derive(Clone, Copy, Default)]
struct Streak {
    stretches: u8,
    /// What is left of the present stretch.
    repeats: u32,
    activity: u64,
    mark: Option<u64>,
    /// The core's `epoch` when the test last failed for want of anything else.
    gave_up_at: Option<u64>,
}

#[derive(Default)]
pub(super) struct Streaks {
    by_test: FxHashMap<(Site, u64), Streak>,
    /// The test that the latest answer failed.
    latest: Option<((Site, u64), QuestionId)>,
    /// Failures that the schedule chose.
    chosen: u64,
}

impl Core {
    /// Present if the schedule chooses what the standards leave open.
    pub fn questions(&self) -> Option<&Rc<Questions>> {
        self.board.questions()
    }

    pub fn open_question(&self, site: Site, topic: Topic) -> Option<Question> {
        Some(self.questions()?.open(self.rank, site, topic))
    }

    pub fn hint(&self, hint: Hint) {
        self.questions().inspect(|questions| questions.hint(hint));
    }

    /// Repeats `lap`, which moves the library along, until the schedule has answered. Absent if a
    /// test fails.
    pub async fn ask(
        &self,
        question: &Question,
        asking: Asking,
        mut lap: impl AsyncFnMut() -> Ready,
    ) -> Option<u32> {
        let latest = self.streaks.borrow_mut().latest.take();
        let Asking::Tests { subject, activity } = asking else {
            let refusal = matches!(asking, Asking::Glances).then_some(Reply::NotYet);
            return match self.await_reply(question, lap, || refusal).await {
                Reply::Pick(pick) => Some(pick),
                _ => None,
            };
        };
        let (test, mark) = ((self.site(), subject), self.loop_mark());
        let earlier = self.streaks.borrow_mut().by_test.remove(&test);
        let mut streak = earlier.unwrap_or_default();
        let goes_in_circles = mark.is_some() && streak.mark == mark;
        if goes_in_circles {
            (streak.stretches, streak.repeats) = (STRETCHES, 0);
            if let Some((_, failed)) = latest.filter(|&(last, _)| last == test) {
                self.hint(Hint::Idle(failed));
            }
        }
        if streak.repeats > 0 && streak.activity == activity && !lap().await.is_known {
            streak.repeats -= 1;
            if streak.repeats == 0 {
                streak.stretches = STRETCHES;
            }
        } else {
            let refusal = || {
                let is_stuck = goes_in_circles && streak.gave_up_at == Some(self.epoch());
                match streak.stretches < STRETCHES {
                    true => Some(Reply::NotYet),
                    false => (!is_stuck).then_some(Reply::StillNot),
                }
            };
            match self.await_reply(question, lap, refusal).await {
                Reply::Pick(pick) => return Some(pick),
                Reply::StillNot => streak.gave_up_at = Some(self.epoch()),
                Reply::NotYet => {
                    let mut streaks = self.streaks.borrow_mut();
                    streaks.latest = Some((test, question.id));
                    streaks.chosen += 1;
                    streak.stretches += 1;
                }
            }
            streak.repeats = PATIENCE;
        }
        (streak.mark, streak.activity) = (mark, activity);
        self.streaks.borrow_mut().by_test.insert(test, streak);
        // What the test failed to find may be there already, so no write would wake the loop.
        self.keep_awake();
        None
    }

    async fn await_reply(
        &self,
        question: &Question,
        mut lap: impl AsyncFnMut() -> Ready,
        refusal: impl Fn() -> Option<Reply>,
    ) -> Reply {
        let attempt = async || {
            let ready = lap().await;
            let picks = ready.picks.into_iter().map(Reply::Pick);
            let refusal = refusal().filter(|_| !ready.is_known);
            question.put(Offer {
                replies: picks.chain(refusal).collect(),
                version: 0,
                may_grow: ready.may_grow,
            })
        };
        self.repeat_until_some(attempt).await
    }

    /// Changes whenever a loop of tests could turn out otherwise.
    fn epoch(&self) -> u64 {
        self.polls().progress + self.streaks.borrow().chosen
    }

    /// Equal twice only if the program is at the same place with the same variables, and has not
    /// looked at the clock between.
    pub(super) fn loop_mark(&self) -> Option<u64> {
        let mark = self.guest.variables_mark()?;
        Some(mark.wrapping_add(self.polls().clock_reads))
    }
}
