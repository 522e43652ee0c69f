//! How a core reports its program's mistakes.

use std::collections::HashSet;
use std::panic::Location;

use super::Core;
use crate::machine::Access;
use crate::trace::{Event, EventKind, Finding, FindingKind, Note, Rank, Site, Time, Witness};

/// A mistake in a loop is reported once for each core.
pub(super) type Reported = HashSet<(FindingKind, Site, Option<Site>)>;

impl Core {
    pub fn site(&self) -> Site {
        self.guest.site()
    }

    /// This core's name, at the start of a sentence.
    pub fn title(&self) -> String {
        self.naming.title_of(self.rank)
    }

    pub fn note(&self, site: Site, message: String) {
        let core = self.rank;
        let note = Note {
            core,
            site,
            message,
        };
        self.log.borrow_mut().notes.push(note);
    }

    /// The program ends between a library's first call and `finalize`, its last.
    pub fn report_unfinalized(&self, finalize: &str) {
        let message = format!(
            "{} ends without calling `{finalize}`. Every {} must call it, on every path.",
            self.title(),
            self.naming.noun()
        );
        self.report(FindingKind::Leak, message, Vec::new());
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
        self.report_for((self.rank, site), kind, message, witnesses);
    }

    /// Reports a mistake that this core sees, and that any core may have made.
    pub fn report_for(
        &self,
        (core, site): (Rank, Site),
        kind: FindingKind,
        message: String,
        witnesses: Vec<Witness>,
    ) {
        let other = witnesses.first().map(|witness| witness.site);
        if !self.reported.borrow_mut().insert((kind, site, other)) {
            return;
        }
        self.is_in_trouble.set(true);
        let turn = self.turn.get();
        self.record(Location::caller(), EventKind::Finding(kind), Time::ZERO);
        let mut log = self.log.borrow_mut();
        if log.is_recording()
            && let Some(event) = log.events.pop()
        {
            log.events.push(Event { site, ..event });
        }
        log.findings.push(Finding {
            kind,
            core,
            site,
            turn,
            message,
            witnesses,
            graph: None,
        });
    }

    /// Reports a mistake after which the program cannot go on. The run ends at the next turn.
    pub fn fail(&self, kind: FindingKind, mut message: String) {
        // The C machine's messages are written to continue a sentence.
        if let Some(first) = message.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.is_in_trouble.set(true);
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
                "{} {verb} {} while {} from line {} still uses it. \
                 Wait for that to finish first.",
                self.title(),
                misuse.object,
                misuse.borrower,
                misuse.lent_at.line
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
