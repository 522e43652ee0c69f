//! Compares each access to a node's memory with the earlier ones.
//!
//! Reading a flag while it is raised is no race: it is how a program waits. The reader then learns
//! all that the writer knew.

use std::cell::Cell;
use std::ops::Range;

use super::Causality;
use super::clocks::Meeting;
use super::history::{Deed, History, Local, Remote, Visit};
use crate::machine::imprints::overlap;
use crate::machine::{Imprint, Imprints};

/// The most that a flag holds.
const FLAG_BYTES: usize = 8;
/// Of a scattered access, only the first blocks are compared.
const MOST_BLOCKS: usize = 64;

fn conflict(local: &Local, remote: &Remote) -> bool {
    overlap(&local.imprint.bytes, &remote.bytes) && (local.writes() || remote.visit.deed.writes())
}

fn is_signal(local: &Local, remote: &Remote) -> bool {
    let is_poll = !local.writes() && local.imprint.is_volatile;
    let one_reads = local.writes() != remote.visit.deed.writes();
    is_poll || (one_reads && local.may_signal && remote.may_signal)
}

fn are_signals(one: &Remote, other: &Remote) -> bool {
    let (first, second) = (one.visit.deed, other.visit.deed);
    (first.is_atomic() && second.is_atomic())
        || (first.writes() != second.writes() && one.may_signal && other.may_signal)
}

impl Causality {
    /// Accounts for what the program has done since the library last ran.
    pub fn check_own_accesses(&self) {
        let Imprints { list, is_cut } = self.core.take_imprints();
        if list.is_empty() || self.has_left.get() {
            return;
        }
        let history = &mut *self.history.borrow_mut();
        let locals: Vec<_> = list.into_iter().map(|print| self.local(print)).collect();
        // On the Cell a poll takes a turn, in which the flag may rise after its imprint was left.
        let earlier_polls = self.latest_polls.take();
        let polls = locals.iter().filter(|new| new.may_signal && !new.writes());
        self.latest_polls.replace(polls.cloned().collect());
        for poll in earlier_polls
            .iter()
            .chain(self.latest_polls.borrow().iter())
        {
            self.see_flags(history, |old| conflict(poll, old) && is_signal(poll, old));
        }
        if is_cut {
            self.see_flags(history, |old| old.may_signal && old.visit.deed.writes());
        }

        let now = self.clocks.now();
        for new in locals {
            let rival = history.remote.iter().rfind(|old| {
                conflict(&new, old) && !is_signal(&new, old) && !old.is_over_by(&now, &self.clocks)
            });
            rival.inspect(|rival| self.report_local(&new.imprint, rival));
            history.add_local(new);
        }
    }

    fn local(&self, imprint: Imprint) -> Local {
        let may_poll = self.may_poll || self.locks_held.get() > 0;
        Local {
            may_signal: imprint.is_volatile || (may_poll && imprint.bytes.len() <= FLAG_BYTES),
            epoch: self.clocks.epoch(),
            imprint,
        }
    }

    fn see_flags(&self, history: &mut History, is_seen: impl Fn(&Remote) -> bool) {
        self.clocks.join(&history.forgotten);
        let mut seen = Vec::new();
        for old in history.remote.iter().filter(|old| is_seen(old)) {
            self.clocks.join(&old.clock);
            seen.push(old.visit);
        }
        for Visit { from, op, .. } in seen {
            history.witness(from, op, (self.core.rank, self.clocks.epoch()));
        }
    }

    /// `visit` is about to be carried out on these blocks of this core's memory.
    pub fn serves(&self, visit: Visit, blocks: impl Iterator<Item = Range<u32>>) {
        let stamp = self.clocks().stamp_of(visit.from, visit.op);
        let history = &mut *self.history.borrow_mut();
        // In MPI only a passive epoch allows polling, and then not with a plain get.
        let may_signal = visit.is_in_order || (stamp.under_lock && visit.deed != Deed::Get);
        let remote = |bytes: Range<u32>| Remote {
            visit,
            may_signal: may_signal && bytes.len() <= FLAG_BYTES,
            bytes,
            clock: stamp.clock.clone(),
            completed: Cell::default(),
            witnesses: Vec::new(),
        };
        let blocks: Vec<_> = blocks.take(MOST_BLOCKS).map(remote).collect();
        for new in &blocks {
            self.compare_with_local(history, new);
            self.compare_with_remote(history, new);
        }
        blocks.into_iter().for_each(|new| history.add_remote(new));
    }

    fn compare_with_local(&self, history: &History, new: &Remote) {
        let me = self.core.rank;
        let conflicting = history.local.iter().rev().filter(|old| conflict(old, new));
        for old in conflicting.filter(|old| old.epoch > new.clock[me.index()]) {
            if !is_signal(old, new) {
                return self.report_local(&old.imprint, new);
            } else if old.writes() {
                self.clocks.release(Meeting::Answer(me, new.visit.from));
            }
        }
    }

    fn compare_with_remote(&self, history: &mut History, new: &Remote) {
        let (visit, mut seen) = (new.visit, Vec::new());
        let answer = Meeting::Answer(self.core.rank, visit.from);
        if visit.is_answered && (new.may_signal || visit.deed.is_atomic()) {
            self.clocks.leave_at(answer, &history.forgotten);
        }
        for old in history.remote.iter().rev() {
            let writes = old.visit.deed.writes();
            let is_queued = visit.is_in_order && old.visit.from == visit.from;
            if !overlap(&old.bytes, &new.bytes) || !(writes || visit.deed.writes()) || is_queued {
                continue;
            }
            if !are_signals(old, new) {
                if !old.is_over_by(&new.clock, &self.clocks) {
                    self.report_remote(old, new);
                }
            } else if writes && visit.is_answered {
                self.clocks.leave_at(answer, &old.clock);
                seen.push(old.visit);
            }
        }
        let reader = (visit.from, new.clock[visit.from.index()] + 1);
        for Visit { from, op, .. } in seen {
            history.witness(from, op, reader);
        }
    }
}
