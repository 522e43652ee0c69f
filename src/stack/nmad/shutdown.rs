//! Leaving. A core serves the others until every core has come this far and no packet is on its
//! way, and then accounts for all that it still holds.

use std::cell::Cell;

use super::gate::Gate;
use super::{Envelope, Nmad};
use crate::machine::{Causality, Launcher};
use crate::trace::{Bytes, FindingKind, Holder, WrapFlags as F};

/// This core's part in the job's count of unfinished work: one for each packet that is sent and not
/// yet dealt with, and much more for each core that is busy or has not begun to leave.
#[derive(Default)]
pub struct Ledger {
    leaving: Cell<bool>,
    /// Whether the core has given up its own count.
    idle: Cell<bool>,
    /// Changes that the launcher has not heard of. Until the core leaves, its own count covers them.
    untold: Cell<i64>,
}

impl Nmad {
    pub(super) async fn count_packet_out(&self) {
        // Its receiver may count it off at once, so a leaving core must count it first.
        match self.ledger.leaving.get() {
            true => self.core.add_work(1).await,
            false => self.ledger.untold.update(|untold| untold + 1),
        }
    }

    pub(super) fn count_packet_in(&self) {
        self.ledger.untold.update(|untold| untold - 1);
    }

    pub fn is_leaving(&self) -> bool {
        self.ledger.leaving.get()
    }

    pub async fn shut_down(&self) {
        for envelope in self.leave().await {
            self.report_unreceived(envelope);
        }
    }

    /// Gives the messages that were never received.
    pub async fn leave(&self) -> Vec<Envelope> {
        let ledger = &self.ledger;
        ledger.leaving.set(true);
        self.core.order(Causality::leaves);
        let lap = async || {
            self.progress().await;
            let idle = !self.gates.iter().any(Gate::is_sending)
                && self.stirred.get().is_empty()
                && !self.has_runnable_tasks()
                && !self.is_asking();
            let became_busy = i64::from(ledger.idle.replace(idle)) - i64::from(idle);
            let change = ledger.untold.take() + became_busy * Launcher::BUSY_CORE;
            if change != 0 {
                self.core.add_work(change).await;
            }
            idle && self.core.is_job_done().await
        };
        self.core.repeat_until(lap).await;
        self.drop_tasks();
        let unreceived = self.unexpected_messages();
        let arrivals = std::mem::take(&mut self.matching.borrow_mut().unexpected);
        for wrap in arrivals.values().flat_map(|arrival| arrival.wraps()) {
            self.release(wrap, Holder::Unexpected);
        }
        self.close_wraps();
        unreceived
    }

    /// Oldest first.
    pub fn unexpected_messages(&self) -> Vec<Envelope> {
        let matching = self.matching.borrow();
        matching
            .unexpected
            .values()
            .map(|arrival| arrival.envelope)
            .collect()
    }

    fn report_unreceived(&self, envelope: Envelope) {
        let message = format!(
            "{} never receives the message of {} with tag {} that {} sends at this line. \
             Is a receive missing, or does it name another tag or sender?",
            self.core.title(),
            Bytes(envelope.size as u32),
            envelope.tag.value,
            self.name(envelope.from),
        );
        self.core
            .report_at(envelope.origin.site, FindingKind::Leak, message, Vec::new());
    }

    /// The standing receive is withdrawn, and large messages that never met their peer are closed.
    fn close_wraps(&self) {
        if let Some(listener) = self.listener.take() {
            self.mark(&listener, F::CANCELED);
            self.begin_completion(&listener);
            self.end_completion(&listener);
        }
        while !self.prefetching.borrow().is_empty() {
            self.prefetch();
        }
        let mut parked: Vec<_> = self.parked.take().into_values().collect();
        parked.sort_by_key(|wrap| wrap.id.get());
        for wrap in parked {
            self.mark(&wrap, F::CLOSED);
            self.mark(&wrap, F::COMPLETED);
            self.release(&wrap, Holder::Core);
        }
        assert!(self.pool.live().is_empty(), "a wrap is still held at exit");
    }
}
