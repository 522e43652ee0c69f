//! The Cell at one position: its DMA queues, and the library's tables on every core.

use std::collections::{BTreeMap, BTreeSet};

use super::movement::ends;
use crate::stack::moc::SLOTS;
use crate::trace::cell::{Cargo, CellEvent, Dma, Letter, Look, Method, Op, PPE, Setup};
use crate::trace::{Actor, Event, EventKind, Poll, Rank};

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub setup: Setup,
    /// By rank.
    pub cores: Vec<Core>,
    /// The commands of every queue, oldest first.
    pub commands: Vec<Dma>,
    /// The two cores that had to do with each other last.
    pub pair: [Rank; 2],
    /// The PPE's latest decision about data, or about the protocol's own bytes if it has made none.
    pub choice: Option<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub op: Op,
    pub method: Method,
    pub bytes: u32,
    pub cargo: Cargo,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Core {
    pub heap: u32,
    pub stack: u32,
    /// By sender.
    pub queues: Vec<[Option<Letter>; SLOTS]>,
    /// How many envelopes of each sender it has set aside.
    pub set_aside: BTreeMap<Rank, u32>,
    /// The envelope that it is putting: where to, in which slot, and what it says.
    pub posting: Option<(Rank, u8, Letter)>,
    pub outstanding: BTreeSet<u8>,
    /// The allocator's list.
    pub nodes: Vec<Node>,
    /// How many words each mailbox holds.
    pub mail: [u8; 3],
    /// Whether its latest step was a look in vain.
    pub waiting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    pub mid: u8,
    pub offset: u32,
    pub bytes: u32,
    /// The receiver has cleared its flag, but the allocator has not looked yet.
    pub released: bool,
}

impl Choice {
    fn is_about_data(&self) -> bool {
        matches!(self.cargo, Cargo::Data | Cargo::Payload)
    }
}

impl Scene {
    pub(in crate::analysis) fn start(setup: Setup) -> Self {
        let core = Core {
            queues: vec![[None; SLOTS]; setup.cores],
            ..Core::default()
        };
        let cores = vec![core; setup.cores];
        Self {
            setup,
            cores,
            commands: Vec::new(),
            pair: [PPE, Rank(1)],
            choice: None,
        }
    }

    pub fn core(&self, rank: Rank) -> &Core {
        &self.cores[rank.index()]
    }

    pub(in crate::analysis) fn apply(&mut self, event: &Event) {
        let me = event.core;
        if event.actor != Actor::Hardware {
            self.cores[me.index()].waiting = matches!(
                event.kind,
                EventKind::Cell(CellEvent::Look(_, Poll::NotYet) | CellEvent::QueueFull { .. })
            );
        }
        let partner = match event.kind {
            EventKind::Cell(kind) => {
                self.apply_own(me, kind);
                partner(me, kind)
            }
            _ => None,
        };
        match partner.filter(|&rank| rank != me && rank.index() < self.cores.len()) {
            Some(partner) => self.pair = [me, partner],
            None if self.pair[0] != me => self.pair = [me, self.pair[0]],
            None => {}
        }
    }

    fn apply_own(&mut self, me: Rank, event: CellEvent) {
        let core = &mut self.cores[me.index()];
        match event {
            CellEvent::Choice {
                op,
                method,
                bytes,
                cargo,
                ..
            } => {
                let choice = Choice {
                    op,
                    method,
                    bytes,
                    cargo,
                };
                if choice.is_about_data() || !self.choice.is_some_and(|old| old.is_about_data()) {
                    self.choice = Some(choice);
                }
            }
            CellEvent::Memcpy { to, cargo, .. } => self.land(me, to, cargo),
            CellEvent::DmaIssued(dma) => match self.index_of(dma) {
                Some(index) => self.commands[index] = dma,
                None => self.commands.push(dma),
            },
            CellEvent::DmaDone(dma) => {
                match (self.index_of(dma), dma.more.checked_sub(1)) {
                    (Some(index), Some(more)) => self.commands[index] = Dma { more, ..dma },
                    (Some(index), None) => drop(self.commands.remove(index)),
                    (None, _) => {}
                }
                self.land(me, ends(dma).1, dma.cargo);
            }
            CellEvent::Mail {
                spe,
                mailbox,
                count,
                ..
            } => self.cores[spe.index()].mail[mailbox as usize] = count,
            CellEvent::Usage { heap, stack } => (core.heap, core.stack) = (heap, stack),
            CellEvent::IdTaken { mid, .. } => drop(core.outstanding.insert(mid)),
            // A program that works the protocol by hand clears flags with transfers of its own.
            CellEvent::Look(Look::Outstanding { mid }, Poll::Awaited) => core.release(mid),
            CellEvent::SlotChosen { to, slot, letter } => core.posting = Some((to, slot, letter)),
            CellEvent::Matched {
                from,
                slot: Some(slot),
                ..
            } => core.queues[from.index()][usize::from(slot)] = None,
            CellEvent::Matched {
                from, slot: None, ..
            } => {
                core.set_aside
                    .entry(from)
                    .and_modify(|count| *count = count.saturating_sub(1));
                core.set_aside.retain(|_, count| *count > 0);
            }
            CellEvent::SetAside { from, slots } => {
                for slot in (0..SLOTS).filter(|slot| slots >> slot & 1 == 1) {
                    core.queues[from.index()][slot] = None;
                }
                *core.set_aside.entry(from).or_default() += slots.count_ones();
            }
            CellEvent::Allocated { mid, offset, bytes } => {
                let place = core.nodes.partition_point(|node| node.offset < offset);
                core.nodes.insert(
                    place,
                    Node {
                        mid,
                        offset,
                        bytes,
                        released: false,
                    },
                );
            }
            CellEvent::Reclaimed { mid } => core.nodes.retain(|node| node.mid != mid),
            CellEvent::Word { .. } | CellEvent::Look(..) | CellEvent::QueueFull { .. } => {}
        }
    }

    fn index_of(&self, dma: Dma) -> Option<usize> {
        self.commands
            .iter()
            .position(|old| (old.queue, old.slot) == (dma.queue, dma.slot))
    }

    /// A transfer that `sender` asked for has written to `target`'s memory.
    fn land(&mut self, sender: Rank, target: Rank, cargo: Cargo) {
        match cargo {
            Cargo::Envelope => {
                if let Some((to, slot, letter)) = self.core(sender).posting {
                    self.cores[to.index()].queues[sender.index()][usize::from(slot)] = Some(letter);
                }
            }
            Cargo::Release(mid) => self.cores[target.index()].release(mid),
            _ => {}
        }
    }
}

impl Core {
    fn release(&mut self, mid: u8) {
        self.outstanding.remove(&mid);
        self.nodes
            .iter_mut()
            .filter(|node| node.mid == mid)
            .for_each(|node| node.released = true);
    }
}

/// The other core that an event is about.
fn partner(me: Rank, event: CellEvent) -> Option<Rank> {
    let other = |(from, to): (Rank, Rank)| if from == me { to } else { from };
    match event {
        CellEvent::Memcpy { from, to, .. } => Some(other((from, to))),
        // A buffered payload lies in main memory, but is no business of the PPE's.
        CellEvent::DmaIssued(dma) | CellEvent::DmaDone(dma) => Some(other(ends(dma)))
            .filter(|&rank| rank != PPE || !matches!(dma.cargo, Cargo::Buffered | Cargo::Payload)),
        CellEvent::Choice { spe: rank, .. }
        | CellEvent::Mail { spe: rank, .. }
        | CellEvent::Word { owner: rank, .. }
        | CellEvent::SlotChosen { to: rank, .. }
        | CellEvent::QueueFull { to: rank }
        | CellEvent::Matched { from: rank, .. }
        | CellEvent::SetAside { from: rank, .. } => Some(rank),
        _ => None,
    }
}
