//! Progress: nothing moves unless somebody looks at the
//! driver. That is a call of the program's, or a task in
//! the background while the program computes.

use std::rc::Rc;

use super::driver::{Completion, Driver};
use super::packet::Wrap;
use super::{Envelope, Nmad, Pattern, Request};
use crate::trace::{Holder, Time, WrapFlags as F};

/// The background task leaves a busy library alone.
const BACKGROUND_PERIOD: Time = Time::from_nanos(1000);

impl Nmad {
    /// One lap: deal with what the drivers have done, and
    /// post whatever that has made possible.
    pub async fn progress(&self) {
        self.listen();
        let mut done = self.completions.take();
        if self.loopback.has_news() {
            self.loopback.poll(&self.core, &mut done).await;
        }
        self.driver.poll(&self.core, &mut done).await;
        self.begin_lap();
        for completion in &done {
            match *completion {
                Completion::Sent { to, track } => self.on_sent(to, track),
                Completion::Packet { from, ref bytes } => {
                    self.on_packet(from, bytes).await;
                    self.count_packet_in();
                }
                Completion::Bulk { from, track } => {
                    Box::pin(self.on_bulk(from, track)).await;
                    self.count_packet_in();
                }
            }
        }
        done.clear();
        self.completions.set(done);
        if let Some(questions) = self.core.questions() {
            if questions.has_answered(self.core.rank) {
                self.wake_listeners();
            }
            Box::pin(self.match_held()).await;
        }
        if self.has_runnable_tasks() {
            self.run_tasks().await;
        }
        if !self.stirred.get().is_empty() {
            self.push().await;
        }
        self.prefetch();
        self.last_lap.set(self.core.clock());
    }

    /// Posts on every track that is idle and has work.
    pub async fn push(&self) {
        for peer in self.stirred.take() {
            let gate = self.gate(peer);
            if !gate.accepted.borrow().is_empty() {
                Box::pin(self.receive_accepted(gate)).await;
            }
            if gate.can_send_records() {
                self.send_records(gate).await;
            }
            if !gate.granted.borrow().is_empty() {
                Box::pin(self.send_granted(gate)).await;
            }
        }
    }

    /// The program has computed for `time`.
    pub async fn pass_time(&self, time: Time) {
        let is_due = self.core.clock() + time >= self.last_lap.get() + BACKGROUND_PERIOD;
        if self.settings.background && is_due && !self.in_task() && !self.is_leaving() {
            self.core
                .work_in_background(time, async || self.progress().await)
                .await;
        } else {
            self.core.spend(time);
        }
    }

    /// Blocks the program, or only the task that calls it.
    pub async fn wait(&self, request: &Rc<Request>) {
        self.wait_for_any(std::slice::from_ref(request)).await;
        if !self.in_task() {
            request.is_known.set(true);
        }
    }

    /// Waits until one of `requests` is over.
    pub async fn wait_for_any(&self, requests: &[Rc<Request>]) {
        let over = || requests.iter().any(|request| request.is_over());
        if self.in_task() {
            while !over() {
                self.block_task(|task| {
                    requests
                        .iter()
                        .for_each(|request| request.waiting_tasks.borrow_mut().push(task))
                })
                .await;
            }
        } else if !over() {
            self.awaited.borrow_mut().extend(requests.iter().cloned());
            self.progress_until(over).await;
            self.awaited.borrow_mut().clear();
        }
    }

    /// Waits for a message that fits, and leaves it there.
    pub(super) async fn wait_for_message(&self, pattern: &Pattern) -> Envelope {
        loop {
            if let Some(envelope) = self.find_message(pattern) {
                return envelope;
            } else if self.in_task() {
                self.block_until_message().await;
            } else {
                self.probing.set(Some(*pattern));
                self.progress_until(|| self.find_message(pattern).is_some())
                    .await;
                self.probing.set(None);
            }
        }
    }

    /// For a call that must not block: one lap, unless `done` already.
    pub async fn test(&self, done: impl Fn() -> bool) -> bool {
        if !done() && !self.in_task() {
            self.progress().await;
        }
        done() || {
            self.core.count_poll();
            false
        }
    }

    pub(super) async fn progress_until(&self, done: impl Fn() -> bool) {
        let lap = async || {
            self.listen();
            if let Some(wrap) = &*self.listener.borrow()
                && !wrap.has(F::BLOCKING_CALL)
            {
                self.mark(wrap, F::BLOCKING_CALL);
            }
            self.progress().await;
            done()
        };
        self.core.repeat_until(lap).await;
    }

    /// One receive for the small tracks is always posted.
    #[inline]
    fn listen(&self) {
        if self.listener.borrow().is_none() {
            self.post_listener();
        }
    }

    fn post_listener(&self) {
        let wrap = self.alloc_buffer();
        self.listener.replace(Some(wrap.clone()));
        self.mark(&wrap, F::RECV);
        let lent = if self.capabilities.lent_buffer.is_some() {
            F::BUF_RECV
        } else {
            F::empty()
        };
        self.mark(&wrap, F::POLL_ANY | F::POSTING | lent);
        self.posted(&wrap);
    }

    /// A packet has come for it. The next lap posts another.
    pub(super) fn take_listener(&self) -> Rc<Wrap> {
        self.listen();
        self.listener.take().expect("it has just been posted")
    }

    #[track_caller]
    pub(super) fn begin_completion(&self, wrap: &Wrap) {
        self.mark(wrap, F::COMPLETED);
        self.hold(wrap, Holder::Completion);
        self.release(wrap, Holder::Pioman);
    }

    #[track_caller]
    pub(super) fn end_completion(&self, wrap: &Wrap) {
        self.release(wrap, Holder::Core);
        self.release(wrap, Holder::Completion);
    }
}
