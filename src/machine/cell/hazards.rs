//! The program's own transfers, and the mistakes that it can make with them.
//!
//! Memory under a command is on loan until the program has seen its tag group idle. Two commands of
//! one core race unless a fence, a barrier or a wait orders them. Transfers of different cores are
//! ordered by vector clocks, generously: whoever looks at a memory learns of every write to it.

use std::ops::Range;
use std::panic::Location;

use itertools::Itertools;

use super::command::{ELEMENT_BYTES, Piece, Precedence};
use super::{CellCore, Command, Ea, Extent, LINE_BYTES, QUADWORD};
use crate::machine::races::Signal;
use crate::machine::{Access, Address, Loan};
use crate::trace::cell::{Cargo, Ordering, Queue, memory_of};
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
    _loans: Vec<Loan>,
}

fn overlap(a: &Range<u64>, b: &Range<u64>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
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
        let span = |start: Ea| start.0..start.plus(len).0;
        let near = span(Ea::home(command.queue.spe).plus(command.local as usize));
        let use_of = command.use_of_own_memory();
        let mut loans = vec![self.borrow(buffer, len, use_of, "a DMA command")];
        let far = match command.extent {
            Extent::Bytes(_) => span(command.ea),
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
            _loans: loans,
        });
        len
    }

    fn remember(&self, new: Unwaited) {
        let mut unwaited = self.unwaited.borrow_mut();
        let mut precedence = Precedence::of(new.tag, new.ordering);
        let rival = unwaited.iter().rev().find(|old| {
            let ordered = old.queue == new.queue && precedence.follows(old.tag, old.ordering);
            !ordered && new.conflicts_with(old)
        });
        let rival = rival.map(|old| old.site);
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
            !done
        });
        unwaited.reverse();
    }

    pub(super) fn note_transfers(&self, command: &Command, pieces: &[Piece]) {
        for piece in pieces.iter().filter(|_| self.races.is_some()) {
            let near = Ea::home(command.queue.spe).plus(piece.local as usize);
            let (source, target) = command.op.ends(near, piece.ea);
            self.note_transfer(source, target, piece.bytes, command.cargo);
        }
    }

    /// Needs the turn. A small transfer may be a flag or a poll of one, and so is never a race.
    pub(super) fn note_transfer(&self, source: Ea, target: Ea, bytes: usize, cargo: Cargo) {
        if bytes == 0 {
            return;
        }
        let (own, bulk) = (cargo == Cargo::Data, bytes > LINE_BYTES);
        if !bulk && !self.owns(source) {
            self.observe(source.owner(), if own { &BY_PROGRAM } else { &BY_LIBRARY });
        }
        let ends = [
            (source, Access::Read, LINE_BYTES),
            (target, Access::Write, QUADWORD),
        ];
        for (ea, access, small) in ends {
            if own && bytes > small && !self.owns(ea) {
                self.check_for_race(ea, bytes, access);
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

    fn check_for_race(&self, ea: Ea, bytes: usize, access: Access) {
        let (owner, start) = (ea.owner(), ea.0 as usize);
        let races = self.races.as_ref();
        let check = |races: &super::Races| {
            races.check(owner.index(), start..start + bytes, access, self.site())
        };
        let Some(other) = races.and_then(check) else {
            return;
        };
        let place = format!(
            "{} bytes at {:#x} in {}",
            other.bytes.len(),
            other.bytes.start,
            memory_of(owner)
        );
        let doing = format!("{} {place}", other.access.verb());
        let message = format!(
            "Core {} {} {place}, which core {} {} at line {}. No message, mailbox or flag orders the \
             two transfers, so the result depends on timing.",
            self.rank,
            access.verb(),
            other.core,
            other.access.verb(),
            other.site.line
        );
        let witness = Witness {
            core: other.core,
            site: other.site,
            doing,
        };
        self.report(FindingKind::Race, message, vec![witness]);
    }
}
