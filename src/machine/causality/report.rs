//! Puts a race on remote memory into words.

use std::ops::Range;

use super::Causality;
use super::history::{Deed, Remote};
use crate::machine::{Address, Imprint};
use crate::trace::{Bytes, FindingKind, Rank, Site, Witness};

/// One side of a race.
struct Side<'a> {
    core: Rank,
    site: Site,
    verb: &'static str,
    bytes: &'a Range<u32>,
}

impl Remote {
    fn side(&self) -> Side<'_> {
        let verb = match self.visit.deed {
            Deed::Get => "gets",
            Deed::Put => "puts to",
            Deed::Fetch => "fetches",
            Deed::Update => "accumulates to",
        };
        Side {
            core: self.visit.from,
            site: self.visit.site,
            verb,
            bytes: &self.bytes,
        }
    }
}

impl Causality {
    /// It stands at the owner's line, whichever access came first.
    pub(super) fn report_local(&self, own: &Imprint, remote: &Remote) {
        let advice = if remote.visit.is_in_order {
            "Let the owner send a message when its memory is ready, and the origin one after \
             `nm_onesided_fence`. A flag that is polled must be `volatile`."
        } else {
            "Put them in different epochs: call `MPI_Win_fence` between them, or take an exclusive \
             lock for each, or end the earlier one and then call `MPI_Barrier`."
        };
        let own = Side {
            core: self.core.rank,
            site: own.site,
            verb: own.access.verb(),
            bytes: &own.bytes,
        };
        self.report(own, remote.side(), advice);
    }

    pub(super) fn report_remote(&self, old: &Remote, new: &Remote) {
        let advice = if new.visit.is_in_order {
            "Give each origin its own bytes, or let one call `nm_onesided_fence` and then tell the other."
        } else if old.visit.from == new.visit.from {
            "Accesses within an epoch take effect in any order: call `MPI_Win_flush` or \
             `MPI_Win_fence` between them."
        } else {
            "Give each rank its own bytes, take exclusive locks, or use `MPI_Accumulate` for both."
        };
        self.report(new.side(), old.side(), advice);
    }

    fn report(&self, one: Side, other: Side, advice: &str) {
        let (core, naming) = (&self.core, self.core.naming);
        let start = one.bytes.start.max(other.bytes.start);
        let size = Bytes(one.bytes.end.min(other.bytes.end) - start);
        let owner = naming.name_of(core.rank);
        let place = match core.variable_at(Address(start.into())) {
            Some(name) => format!("{size} at `{name}` of {owner}"),
            None => format!("{size} at address {start:#x} of {owner}"),
        };
        let message = format!(
            "{} {} {place}, which {} {} at line {}. Nothing orders the two, so the result depends \
             on timing. {advice}",
            naming.title_of(one.core),
            one.verb,
            naming.name_of(other.core),
            other.verb,
            other.site.line,
        );
        let witness = Witness {
            core: other.core,
            site: other.site,
            doing: format!("{} {place}", other.verb),
        };
        core.report_for(
            (one.core, one.site),
            FindingKind::Race,
            message,
            vec![witness],
        );
    }
}
