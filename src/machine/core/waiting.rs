//! Waiting is an event, not a spin: a core sleeps until something that it polled changes.

use itertools::Itertools;

use super::{Core, TurnGuard, Watch};
use crate::machine::{Cause, End, Reason, Stuck, Whom};
use crate::trace::{Actor, EventKind, Site, Time, Witness};

/// This many vain polls, while nobody else can move, are a deadlock.
const ENDLESS_POLLS: u64 = 1_000_000;
const POLL_BATCH: u64 = 1000;
/// A loop that reads the clock gets this many times as long.
const PATIENCE_WITH_TIMED_POLLS: u64 = 4;
/// After its first million polls, each batch of them also lets this much time pass. That outlasts a
/// timeout of a minute, however fast the core polls.
const LEAP: Time = Time::from_nanos(20_100_000);

/// A poll that a blocked core keeps making.
pub struct Awaited {
    pub event: EventKind,
    /// The value that the core cannot see, because it reads a cached copy.
    pub hidden: Option<u64>,
}

impl Core {
    /// Repeats `attempt` until it succeeds, sleeping whenever a lap of it has changed nothing.
    pub async fn repeat_until(&self, mut attempt: impl AsyncFnMut() -> bool) {
        self.repeat_until_some(async || attempt().await.then_some(()))
            .await;
    }

    /// The same for an attempt with a result.
    pub async fn repeat_until_some<T>(&self, mut attempt: impl AsyncFnMut() -> Option<T>) -> T {
        let was_waiting = self.is_waiting.replace(true);
        let outer_lap = self.polls().lap_start;
        loop {
            let before = self.polls().begin_lap();
            if let Some(result) = attempt().await {
                self.is_waiting.set(was_waiting);
                // A loop around this wait still depends on what it polled before.
                self.polls().lap_start = outer_lap;
                return result;
            }
            if self.polls().progress == before {
                self.sleep().await;
            }
        }
    }

    /// Lets `time` pass for the program, while the library's progress task repeats `lap`.
    ///
    /// The program has already run ahead through that time. Since it could not see the library
    /// meanwhile, doing the task's work afterwards, at its own earlier times, comes to the same;
    /// and a core needs no second thread and no lock.
    pub async fn work_in_background(&self, time: Time, mut lap: impl AsyncFnMut()) {
        let deadline = self.clock() + time;
        self.actor.set(Actor::Background);
        while self.clock() < deadline {
            let before = self.polls().progress;
            lap().await;
            if self.polls().progress == before {
                self.nap_until(deadline).await;
            }
        }
        self.actor.set(Actor::Program);
    }

    async fn nap_until(&self, deadline: Time) {
        let turn = self.turn(Time::ZERO).await;
        if self.clock() < deadline && self.set_watches(&turn) {
            self.board.begin_nap(self.rank);
            self.alarm.set(Some(deadline));
            drop(turn);
            self.turn(Time::ZERO).await;
        }
    }

    /// Asks to be woken by a change to anything polled, unless one has happened already.
    fn set_watches(&self, turn: &TurnGuard) -> bool {
        let mut polls = self.polls();
        let has_changed = |watch: Watch| watch.value_in(turn.memory()) != watch.seen;
        if self.questions().is_some_and(|it| it.take_news(self.rank)) {
            // This may be a wait inside the one that asked, which must go round again too.
            polls.note_progress();
            return false;
        }
        if polls.watches().any(has_changed) {
            polls.forget_mark();
            return false;
        }
        polls
            .watches()
            .for_each(|watch| self.board.watch(self.rank, watch.region));
        true
    }

    /// Tells a later deadlock report why the present call cannot finish. It continues "waits in f".
    pub fn explain_wait(&self, hint: &'static str) {
        self.polls().hint = Some(hint);
    }

    async fn sleep(&self) {
        loop {
            let turn = self.turn(Time::ZERO).await;
            if !self.set_watches(&turn) {
                return;
            }
            self.board.put_to_sleep(self.rank);
            self.end_if_nobody_can_move();
        }
    }

    /// The program's own read was a poll, and vain if it turns out to repeat an earlier one.
    pub fn count_poll(&self) {
        self.polls().count_vain();
    }

    /// Runs before the library returns to the program. It parks a polling loop that can only repeat
    /// itself, and ends one that has counted in vain for too long.
    pub(in crate::machine) async fn tame_polling(&self) {
        let Some(vain) = self.polls().take_repeat() else {
            return;
        };
        let state = self.guest.state_mark();
        if self.polls().closes_cycle(state) {
            self.sleep().await;
        } else if vain.is_some_and(|vain| vain.is_multiple_of(POLL_BATCH)) {
            let turn = self.turn(Time::ZERO).await;
            let is_timed = self.polls().take_timed();
            let polls = match is_timed {
                true => POLL_BATCH / PATIENCE_WITH_TIMED_POLLS,
                false => POLL_BATCH,
            };
            let total = self.board.add_vain_polls(self.rank, polls);
            if total >= ENDLESS_POLLS {
                self.end_run(turn, End::Deadlock).await
            } else if is_timed && total >= ENDLESS_POLLS / PATIENCE_WITH_TIMED_POLLS {
                self.spend(LEAP);
            }
        }
    }

    /// Counts what the core has changed.
    #[inline]
    pub(in crate::machine) fn progress(&self) -> u64 {
        self.polls().progress
    }

    /// Whether the present lap has a poll at this line that is not shown.
    pub(in crate::machine) fn watches_at(&self, site: Site) -> bool {
        let polls = self.polls();
        let mut lap = polls.lap();
        lap.any(|polled| polled.site == site && polled.event.is_none())
    }

    /// After a deadlock: where this core is stuck. `describe` says what a poll waits for.
    pub fn blockage(&self, mut describe: impl FnMut(&Awaited) -> Option<Reason>) -> Option<Stuck> {
        let polls = self.polls();
        let awaited = polls.lap().filter_map(|polled| {
            Some(Awaited {
                event: polled.event?,
                hidden: polled.watch.and_then(|watch| {
                    Some(watch.value_in(self.shared()))
                        .filter(|&real| watch.cached && real != watch.seen)
                }),
            })
        });
        let (awaited, hint): (Vec<_>, _) = (awaited.collect(), polls.hint);
        drop(polls);
        let reasons: Vec<_> = awaited.iter().filter_map(&mut describe).collect();
        let hopeless = |text| vec![Reason::new(Cause::Request, Whom::Nobody, text)];
        self.blocked(match hint {
            Some(hint) => hopeless(hint),
            None if reasons.is_empty() => hopeless("for something that nobody can change"),
            None => reasons,
        })
    }

    /// The same where a library knows the reasons.
    pub fn blocked(&self, reasons: Vec<Reason>) -> Option<Stuck> {
        const NAMED: usize = 3;
        if self.exited.get() {
            return None;
        }
        let named = reasons.iter().take(NAMED).map(|reason| reason.text.clone());
        let more = (reasons.len() > NAMED).then(|| format!("for {} more", reasons.len() - NAMED));
        let text = named.chain(more).join(", and ");
        let doing = match self.call.get() {
            Some(call) => format!("waits in `{}` {text}", call.function),
            None => format!("waits in a loop {text}"),
        };
        let witness = Witness {
            core: self.rank,
            site: self.guest.site(),
            doing,
        };
        Some(Stuck {
            witness,
            reasons,
            holds: Vec::new(),
        })
    }
}
