//! Races between a core's plain loads and stores and the transfers that reach its memory.
//!
//! A small transfer may raise or poll a flag. Those are remembered apart, so that a plain load of
//! a flag learns what its writer knew, and a plain store to one wakes its pollers.

use std::ops::Range;

use super::hazards::{BY_PROGRAM, Write};
use super::{CellCore, Ea, QUADWORD};
use crate::machine::imprints::covers;
use crate::machine::races::{Conflict, History, Races};
use crate::machine::{Access, Address, Imprint, Imprints};
use crate::trace::cell::memory_of;
use crate::trace::{Bytes, FindingKind, Rank, Site, Witness};

/// From this size on, a read that one line's stores cover is of data, not of a flag.
const DATA_BYTES: usize = 64;

/// Each memory has one history of each.
#[derive(Clone, Copy)]
pub(super) enum Accesses {
    Transfers,
    Owners,
    Flags,
}

pub(super) const HISTORIES: usize = 3;

impl Accesses {
    pub(super) fn to(self, owner: Rank) -> usize {
        owner.index() * HISTORIES + self as usize
    }
}

pub(super) fn span(start: Ea, len: usize) -> Range<usize> {
    start.0 as usize..start.0 as usize + len
}

impl CellCore {
    fn span_of(&self, print: &Imprint) -> Range<usize> {
        let start = self.ea_of(Address(print.bytes.start.into()));
        span(start, print.bytes.len())
    }

    /// Accounts for what the program has done since the library last ran.
    pub fn check_own_accesses(&self) {
        let (Some(races), me) = (&self.races, self.rank) else {
            return;
        };
        let Imprints { list, is_cut } = self.take_imprints();
        let aside = self.lock_aside();
        let of = |access| list.iter().filter(move |print| print.access == access);
        of(Access::Read).for_each(|print| self.note_read(&self.span_of(print)));

        let (sees_flag, raises_flag) = races.with_history(Accesses::Flags.to(me), |flags| {
            let meets = |print: &Imprint, other| {
                flags.is_full() || flags.find(&self.span_of(print), other).is_some()
            };
            of(Access::Write).for_each(|print| self.check_against_small_reads(flags, print));
            let mut small = of(Access::Read).filter(|print| print.bytes.len() <= QUADWORD);
            (
                is_cut || small.any(|print| meets(print, Access::Write)),
                is_cut || of(Access::Write).any(|print| meets(print, Access::Read)),
            )
        });
        if sees_flag {
            self.observe(me, &BY_PROGRAM);
        }
        if raises_flag {
            // In a live run a poller may have seen the flag, and gone on, before this moment.
            aside.wrote_to(me.index());
        } else {
            self.compare_with_transfers(races, &list);
        }
        if is_cut || of(Access::Write).next().is_some() {
            self.publish(me, Write::Bulk);
        }
    }

    fn check_against_small_reads(&self, flags: &History, print: &Imprint) {
        let written = self.span_of(print);
        let is_data = |read: &Range<usize>| read.len() >= DATA_BYTES && covers(&written, read);
        if let Some(other) = flags.conflict_where(&written, Access::Write, is_data) {
            self.report_race(self.rank, Access::Write, print.site, other);
        }
    }

    /// Needs the turn. The other way round: a small read of what one line of the owner's has written.
    pub(super) fn check_small_read(&self, races: &Races, source: Ea, len: usize) {
        let (owner, read) = (source.owner(), span(source, len));
        let is_data = |written: &Range<usize>| len >= DATA_BYTES && covers(written, &read);
        let find = |owners: &mut History| owners.conflict_where(&read, Access::Read, is_data);
        if let Some(other) = races.with_history(Accesses::Owners.to(owner), find) {
            self.report_race(owner, Access::Read, self.site(), other);
        }
    }

    fn compare_with_transfers(&self, races: &Races, prints: &[Imprint]) {
        let (me, mut polled) = (self.rank, Vec::new());
        races.with_history(Accesses::Transfers.to(me), |transfers| {
            for print in prints {
                let bytes = self.span_of(print);
                if print.is_volatile && print.access == Access::Read {
                    polled.extend(transfers.find(&bytes, Access::Write));
                } else if let Some(other) = transfers.conflict(&bytes, print.access) {
                    self.report_race(me, print.access, print.site, other);
                }
            }
        });
        for bytes in polled {
            let note = |flags: &mut History| flags.add(bytes, Access::Read, self.site());
            races.with_history(Accesses::Flags.to(me), note);
        }
        if prints.iter().any(|print| !print.is_volatile) {
            races.with_history(Accesses::Owners.to(me), |owners| {
                for print in prints.iter().filter(|print| !print.is_volatile) {
                    owners.add(self.span_of(print), print.access, print.site);
                }
            });
        }
    }

    pub(super) fn report_race(&self, owner: Rank, access: Access, site: Site, other: Conflict) {
        let (size, start) = (Bytes(other.bytes.len() as u32), other.bytes.start);
        let place = format!("{size} at {start:#x} in {}", memory_of(owner));
        let message = format!(
            "{} {} {place}, which {} {} at line {}. Nothing orders the two, so the result depends \
             on timing. Wait for a transfer's tag, and only then send the message, mail or flag that \
             lets the other go on.",
            self.title(),
            access.verb(),
            self.naming.name_of(other.core),
            other.access.verb(),
            other.site.line
        );
        let witness = Witness {
            core: other.core,
            site: other.site,
            doing: format!("{} {place}", other.access.verb()),
        };
        self.report_at(site, FindingKind::Race, message, vec![witness]);
    }
}
