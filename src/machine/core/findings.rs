//! How a core reports its program's mistakes.

use std::collections::HashSet;
use std::panic::Location;

use super::Core;
use crate::machine::Access;
use crate::trace::{Event, EventKind, Finding, FindingKind, Site, Time, Witness};

/// A mistake in a loop is reported once for each core.
pub(super) type Reported = HashSet<(FindingKind, Site, Option<Site>)>;

impl Core {
    pub fn site(&self) -> Site {
        self.guest.site()
    }

    /// Reports a mistake at the present line. The run goes on, so that its effect can be seen.
    pub fn report(&self, kind: FindingKind, message: String, witnesses: Vec<Witness>) {
        self.report_at(self.site(), kind, message, witnesses);
    }

    pub fn report_at(
        &self,
        site: Site,
        kind: FindingKind,
        message: String,
        witnesses: Vec<Witness>,
    ) {
        let other = witnesses.first().map(|witness| witness.site);
        if !self.reported.borrow_mut().insert((kind, site, other)) {
            return;
        }
        let (core, turn) = (self.rank, self.turn.get());
        self.record(Location::caller(), EventKind::Finding(kind), Time::ZERO);
        let mut log = self.log.borrow_mut();
        if log.is_recording()
            && let Some(Event { site: shown, .. }) = log.events.last_mut()
        {
            *shown = site;
        }
        log.findings.push(Finding {
            kind,
            core,
            site,
            turn,
            message,
            witnesses,
        });
    }

    /// Reports a mistake after which the program cannot go on. The run ends at the next turn.
    pub fn fail(&self, kind: FindingKind, message: String) {
        self.fault.borrow_mut().get_or_insert((kind, message));
    }

    /// Does not return if the core has failed.
    pub async fn stop_if_failed(&self) {
        if self.fault.borrow().is_some() {
            self.turn(Time::ZERO).await;
        }
    }

    pub(super) fn report_misuses(&self) {
        for misuse in self.guest.take_misuses() {
            let verb = match misuse.access {
                Access::Read => "reads",
                Access::Write => "changes or gives up",
            };
            let message = format!(
                "Core {} {verb} {} while {} from line {} still uses it. \
                 Wait for that to finish first.",
                self.rank, misuse.object, misuse.borrower, misuse.lent_at.line
            );
            let doing = format!("lends the memory to {}", misuse.borrower);
            let lender = Witness {
                core: self.rank,
                site: misuse.lent_at,
                doing,
            };
            self.report_at(misuse.site, FindingKind::BufferInUse, message, vec![lender]);
        }
    }
}
