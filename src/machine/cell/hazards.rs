//! The program's own transfers, and the mistakes that it can make with them.
//!
//! Memory under a command is on loan until the program has seen its tag group idle. Two commands of
//! one core race unless a fence, a barrier or a wait orders them. Transfers of different cores are
//! ordered by vector clocks, generously: whoever looks at a memory learns of every write to it.

use std::ops::Range;
use std::panic::Location;

use itertools::Itertools;

use super::command::{ELEMENT_BYTES, Piece, Precedence};
use super::owner::{Accesses, span};
use super::{CellCore, Command, Ea, Extent, LINE_BYTES, QUADWORD};
use crate::machine::imprints::overlap;
use crate::machine::races::{History, Races, Signal};
use crate::machine::{Access, Address, Loan};
use crate::trace::cell::{Cargo, Ordering, Queue};
use crate::trace::{FindingKind, Rank, Site, Witness};

/// A program that never waits has its oldest commands forgotten.
const REMEMBERED: usize = 64;

/// A program may keep a flag inside its bulk data, but the library never looks there.
#[derive(Clone, Copy)]
pub(super) enum Write {
    Small,
    Bulk,
}

pub(super) const BY_PROGRAM: [Write; 2] = [Write::Small, Write::Bulk];
pub(super) const BY_LIBRARY: [Write; 1] = [Write::Small];

pub(super) struct Unwaited {
    queue: Queue,
    tag: u8,
    ordering: Ordering,
    site: Site,
    /// The far end of a list is left out.
    reads: Range<u64>,
    writes: Range<u64>,
    /// Its first transfers, each by the end that is in another core's memory.
    far: Vec<(Ea, usize, Access)>,
    /// Whether a later command waits for it, and so may tell others that it is over.
    is_followed: bool,
    _loans: Vec<Loan>,
}

impl Unwaited {
    /// The same transfer twice leaves the same bytes in either order.
    fn conflicts_with(&self, other: &Unwaited) -> bool {
        let repeats = (&self.reads, &self.writes) == (&other.reads, &other.writes);
        overlap(&self.writes, &other.reads)
            || overlap(&self.reads, &other.writes)
            || (overlap(&self.writes, &other.writes) && !repeats)
    }
}

impl CellCore {
    /// A command of the program's, about its own memory at `buffer`. Gives the bytes that it covers there.
    pub async fn issue_for_program(
        &self,
        command: Command,
        buffer: Address,
        list: Address,
    ) -> usize {
        let pieces = self.issue_at(Location::caller(), command).await;
        let len = pieces
            .last()
            .map_or(0, |last| (last.local - command.local) as usize + last.bytes);
        let reach = |start: Ea| start.0..start.plus(len).0;
        let near = reach(Ea::home(command.queue.spe).plus(command.local as usize));
        let use_of = command.use_of_own_memory();
        let mut loans = vec![self.borrow(buffer, len, use_of, "a DMA command")];
        let far = match command.extent {
            Extent::Bytes(_) => reach(command.ea),
            Extent::List { .. } => {
                let bytes = pieces.len() * ELEMENT_BYTES;
                loans.push(self.borrow(list, bytes, Access::Read, "a DMA list command"));
                0..0
            }
        };
        // The program is meant to work on a list that stalls, and on its data, while it is pending.
        if pieces.last().is_some_and(|last| last.stalls) {
            loans.clear();
        }
        let (reads, writes) = command.op.ends(near, far);
        let Command {
            queue, ordering, ..
        } = command;
        let (tag, site) = (command.tag as u8, self.site());
        self.remember(Unwaited {
            queue,
            tag,
            ordering,
            site,
            reads,
            writes,
            far: self.far_ends(&command, &pieces),
            is_followed: false,
            _loans: loans,
        });
        len
    }

    fn far_ends(&self, command: &Command, pieces: &[Piece]) -> Vec<(Ea, usize, Access)> {
        let ends = pieces.iter().take(REMEMBERED).flat_map(|piece| {
            let (source, target) = piece.ends(command);
            [
                (source, piece.bytes, Access::Read),
                (target, piece.bytes, Access::Write),
            ]
        });
        ends.filter(|&(ea, bytes, _)| bytes > 0 && !self.owns(ea))
            .collect()
    }

    fn remember(&self, new: Unwaited) {
        let mut unwaited = self.unwaited.borrow_mut();
        let mut precedence = Precedence::of(new.tag, new.ordering);
        let mut rival = None;
        for old in unwaited.iter_mut().rev() {
            let ordered = old.queue == new.queue && precedence.follows(old.tag, old.ordering);
            old.is_followed |= ordered;
            rival = rival.or((!ordered && new.conflicts_with(old)).then_some(old.site));
        }
        if unwaited.len() == REMEMBERED {
            unwaited.remove(0);
        }
        unwaited.push(new);
        drop(unwaited);
        if let Some(site) = rival {
            let message = format!(
                "This DMA command and the one from line {} use the same bytes, and one of them \
                 writes there. Commands complete in any order: wait for the first one's tag, or \
                 give both the same tag and fence this one.",
                site.line
            );
            let doing = "gives the earlier command".to_owned();
            self.report(
                FindingKind::Race,
                message,
                vec![Witness {
                    core: self.rank,
                    site,
                    doing,
                }],
            );
        }
    }

    /// The program has seen these tag groups idle, and so may use their memory again.
    pub fn end_loans(&self, queue: Queue, idle: u32) {
        let mut unwaited = self.unwaited.borrow_mut();
        let (mut later_is_done, mut behind_barrier) = (false, false);
        unwaited.reverse();
        unwaited.retain(|old| {
            let done = old.queue == queue && (behind_barrier || idle >> old.tag & 1 == 1);
            later_is_done |= done;
            behind_barrier |= later_is_done && old.ordering == Ordering::QueueBarrier;
            if done {
                self.note_completion(old);
            }
            !done
        });
        unwaited.reverse();
    }

    /// The program has ended, and never waited for these.
    pub fn drop_commands(&self) {
        let unwaited = self.unwaited.take();
        unwaited.iter().for_each(|old| self.note_completion(old));
    }

    /// A command may have moved its bytes as late as this, so it is checked once more. It is spared
    /// that if others could have seen its end: by a fenced command, or by polling its bytes.
    fn note_completion(&self, command: &Unwaited) {
        let Some(races) = &self.races else { return };
        let _aside = self.lock_aside();
        for &(ea, bytes, access) in &command.far {
            let polled = |flags: &mut History| {
                flags.is_full() || flags.find(&span(ea, bytes), Access::Read).is_some()
            };
            if !is_data(bytes, access) {
                if access == Access::Read {
                    self.observe(ea.owner(), &BY_PROGRAM);
                }
            } else if !command.is_followed
                && !races.with_history(Accesses::Flags.to(ea.owner()), polled)
            {
                self.check_for_race(races, ea, bytes, access, command.site);
                if access == Access::Write {
                    self.publish(ea.owner(), Write::Bulk);
                }
            }
        }
    }

    pub(super) fn note_transfers(&self, command: &Command, pieces: &[Piece]) {
        for piece in pieces.iter().filter(|_| self.races.is_some()) {
            let (source, target) = piece.ends(command);
            self.note_transfer(source, target, piece.bytes, command.cargo);
        }
    }

    /// Needs the turn. A small transfer may be a flag or a poll of one, and so is never a race.
    pub(super) fn note_transfer(&self, source: Ea, target: Ea, bytes: usize, cargo: Cargo) {
        let Some(races) = self.races.as_ref().filter(|_| bytes > 0) else {
            return;
        };
        let (own, bulk) = (cargo == Cargo::Data, bytes > LINE_BYTES);
        if !bulk && !self.owns(source) {
            if own {
                self.check_small_read(races, source, bytes);
            }
            self.observe(source.owner(), if own { &BY_PROGRAM } else { &BY_LIBRARY });
        }
        let ends = [(source, Access::Read), (target, Access::Write)];
        for (ea, access) in ends.into_iter().filter(|&(ea, _)| own && !self.owns(ea)) {
            if is_data(bytes, access) {
                self.check_for_race(races, ea, bytes, access, self.site());
            } else {
                let note = |flags: &mut History| flags.add(span(ea, bytes), access, self.site());
                races.with_history(Accesses::Flags.to(ea.owner()), note);
            }
        }
        self.publish(
            target.owner(),
            if own && bulk {
                Write::Bulk
            } else {
                Write::Small
            },
        );
    }

    fn signal(memory: Rank, write: Write, writer: Rank) -> Signal {
        Signal::at(2 * memory.index() + write as usize + 1, writer.0.into())
    }

    /// Needs the turn. What this core has done comes before what follows a look at `memory`.
    pub(super) fn publish(&self, memory: Rank, write: Write) {
        if let Some(races) = &self.races {
            races.release(Self::signal(memory, write, self.rank));
        }
    }

    /// Needs the turn. The core may pass on what it learns by a plain store, which takes no turn.
    pub(super) fn observe(&self, memory: Rank, writes: &[Write]) {
        if let Some(races) = &self.races {
            for (writer, &write) in Rank::all(self.cores()).cartesian_product(writes) {
                races.acquire(Self::signal(memory, write, writer));
            }
            self.publish(self.rank, Write::Small);
        }
    }

    fn check_for_race(&self, races: &Races, ea: Ea, bytes: usize, access: Access, site: Site) {
        let (owner, bytes) = (ea.owner(), span(ea, bytes));
        let owners = |owners: &mut History| owners.conflict(&bytes, access);
        let rivals = [
            races.with_history(Accesses::Owners.to(owner), owners),
            races.check(Accesses::Transfers.to(owner), bytes, access, site),
        ];
        for other in rivals.into_iter().flatten() {
            self.report_race(owner, access, site, other);
        }
    }
}

/// Whether a transfer is too large to be the raising or the polling of a flag.
fn is_data(bytes: usize, access: Access) -> bool {
    match access {
        Access::Read => bytes > LINE_BYTES,
        Access::Write => bytes > QUADWORD,
    }
}
