//! The MPBs, their flags and what each core is in the middle of.

use std::collections::BTreeMap;
use std::ops::Range;

use super::queues::{Message, Queues};
use crate::machine::scc::{LINE_BYTES, MPB_BYTES};
use crate::trace::{
    Direction, Event, EventKind, Flag, LockStep, Phase, Piece, Poll, Rank, Transfer, Word,
};

const LINES: usize = MPB_BYTES / LINE_BYTES;

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// By rank.
    pub cores: Vec<Core>,
    /// The core of the latest step and the one it deals with, in ascending order.
    pub pair: [Rank; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Empty,
    /// Written, and not read since.
    Unread,
    Read,
}

/// A core and its MPB.
#[derive(Clone, Debug, PartialEq)]
pub struct Core {
    pub lines: [Line; LINES],
    /// The flags that it has found down, and not seen up since.
    pub(super) polled: Vec<(Flag, Rank)>,
    /// The owner of the lock that it has found taken.
    pub(super) wanted_lock: Option<Rank>,
    /// The flags in its MPB that have been used.
    pub(super) flags: BTreeMap<Flag, FlagState>,
    pub(super) last_put: Option<Transfer>,
    pub(super) last_get: Option<Transfer>,
    /// Whether `last_get` is part of its latest receive.
    pub(super) receiving: bool,
    pub(super) peer: Option<Rank>,
    pub(super) queues: Queues,
    /// For each line of its MPB that a core has cached, whether the line has changed since.
    copies: BTreeMap<(usize, Rank), bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FlagState {
    pub value: u8,
    /// The step of its latest use.
    pub used: usize,
}

/// The lines that hold these bytes of an MPB.
pub(super) fn lines_of(offset: u16, bytes: u16) -> Range<usize> {
    let end = (usize::from(offset) + usize::from(bytes)).div_ceil(LINE_BYTES);
    (usize::from(offset) / LINE_BYTES).min(LINES)..end.min(LINES)
}

impl Scene {
    pub(in crate::analysis) fn start(cores: usize) -> Self {
        let core = Core {
            lines: [Line::Empty; LINES],
            polled: Vec::new(),
            wanted_lock: None,
            flags: BTreeMap::new(),
            last_put: None,
            last_get: None,
            receiving: false,
            peer: None,
            queues: Queues::default(),
            copies: BTreeMap::new(),
        };
        Scene {
            cores: vec![core; cores],
            pair: [Rank(0), Rank(u8::from(cores > 1))],
        }
    }

    pub fn core(&self, rank: Rank) -> &Core {
        &self.cores[rank.index()]
    }

    fn core_mut(&mut self, rank: Rank) -> &mut Core {
        &mut self.cores[rank.index()]
    }

    /// Whether `reader`'s cached copy of a word is older than the MPB.
    pub(super) fn is_stale(&self, reader: Rank, word: Word) -> bool {
        let copies = &self.core(word.owner).copies;
        lines_of(word.offset, word.bytes).any(|line| copies.get(&(line, reader)) == Some(&true))
    }

    pub(in crate::analysis) fn apply(&mut self, step: usize, event: &Event) {
        let actor = event.core;
        if let Some((message, phase)) = Message::of(event) {
            self.core_mut(actor).note(message, phase);
        }
        match event.kind {
            EventKind::FlagWrite {
                flag, owner, value, ..
            } => self.core_mut(owner).use_flag(flag, value, step),
            EventKind::FlagRead {
                flag,
                owner,
                value,
                poll,
            } => {
                self.core_mut(owner).use_flag(flag, value, step);
                let polled = &mut self.core_mut(actor).polled;
                polled.retain(|&other| other != (flag, owner));
                polled.extend((poll == Poll::NotYet).then_some((flag, owner)));
            }
            EventKind::MpbPut(put) => {
                let owner = self.core_mut(put.owner);
                owner.write(lines_of(put.offset, put.bytes), actor);
                owner.last_put = Some(put);
            }
            EventKind::MpbGet(get) => {
                (self.core_mut(get.owner)).read(lines_of(get.offset, get.bytes));
                let core = self.core_mut(actor);
                (core.last_get, core.receiving) = (Some(get), true);
            }
            EventKind::MpbStore(word) => {
                let owner = self.core_mut(word.owner);
                owner.write(lines_of(word.offset, word.bytes), actor);
                owner.last_put = None;
            }
            EventKind::MpbLoad {
                word,
                cached: false,
            } => {
                let (owner, lines) = (self.core_mut(word.owner), lines_of(word.offset, word.bytes));
                owner.read(lines.clone());
                (owner.copies).extend(lines.map(|line| ((line, actor), false)));
            }
            EventKind::Lock { owner, step } => {
                self.core_mut(actor).wanted_lock = (step == LockStep::Busy).then_some(owner);
            }
            EventKind::Exit { .. } => self.core_mut(actor).polled.clear(),
            _ => {}
        }
        self.follow(actor, other_core(event));
    }

    fn follow(&mut self, actor: Rank, other: Option<Rank>) {
        let other = other.filter(|&other| other != actor && other.index() < self.cores.len());
        let partner = match other {
            Some(other) => *self.core_mut(actor).peer.insert(other),
            None if self.pair.contains(&actor) => return,
            None => self.core(actor).peer.unwrap_or(self.pair[0]),
        };
        self.pair = [actor.min(partner), actor.max(partner)];
    }
}

/// The core at the other end of an event.
fn other_core(event: &Event) -> Option<Rank> {
    match event.kind {
        EventKind::Message { peer, .. } => Some(peer),
        EventKind::FlagWrite { flag, owner, .. } | EventKind::FlagRead { flag, owner, .. } => {
            match flag {
                Flag::Sent(rank) | Flag::Ready(rank) | Flag::Half(rank) if rank != event.core => {
                    Some(rank)
                }
                _ => Some(owner),
            }
        }
        EventKind::MpbPut(copy) | EventKind::MpbGet(copy) => {
            Some(copy.piece.map_or(copy.owner, |piece| piece.peer))
        }
        EventKind::MpbStore(word) | EventKind::MpbLoad { word, .. } => Some(word.owner),
        EventKind::Lock { owner, .. } => Some(owner),
        _ => None,
    }
}

impl Core {
    pub(super) fn piece_put(&self) -> Option<Piece> {
        self.last_put?.piece
    }

    pub(super) fn piece_got(&self) -> Option<Piece> {
        self.last_get?.piece
    }

    fn note(&mut self, message: Message, phase: Phase) {
        self.queues.apply(message, phase);
        match (message.direction, phase) {
            (Direction::Receive, Phase::Started) => self.receiving = false,
            (Direction::Receive, Phase::Cancelled)
                if self.queues.head_before(&message).is_none() =>
            {
                (self.polled).retain(|&(flag, _)| flag != Flag::Sent(message.peer));
            }
            _ => {}
        }
    }

    fn use_flag(&mut self, flag: Flag, value: u8, used: usize) {
        self.flags.insert(flag, FlagState { value, used });
    }

    fn write(&mut self, lines: Range<usize>, writer: Rank) {
        let copies = (lines.start, Rank(0))..(lines.end, Rank(0));
        for (&(_, reader), stale) in self.copies.range_mut(copies) {
            *stale |= reader != writer;
        }
        self.lines[lines].fill(Line::Unread);
    }

    fn read(&mut self, lines: Range<usize>) {
        for line in &mut self.lines[lines] {
            if *line == Line::Unread {
                *line = Line::Read;
            }
        }
    }
}
