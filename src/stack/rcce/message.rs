//! A message, and how it is cut into pieces that fit the MPB.

use crate::machine::Address;
use crate::machine::scc::{FlagSlot, LINE_BYTES, Portion};
use crate::trace::{Direction, EventKind, Name, Phase, Piece, Rank, Site};

/// The parts of the MPBs through which a message goes.
#[derive(Clone, Copy, Debug)]
pub struct Channel {
    /// Where in the sender's MPB each piece is put.
    pub offset: usize,
    /// How many bytes fit there: a number of whole lines.
    pub chunk: usize,
    /// Raised in the receiver's MPB: a piece is there to be read.
    pub sent: FlagSlot,
    /// Raised in the sender's MPB: the piece has been read.
    pub ready: FlagSlot,
}

/// One side of a message.
#[derive(Clone, Copy, Debug)]
pub struct Message {
    pub direction: Direction,
    pub peer: Rank,
    pub buffer: Address,
    pub size: usize,
    pub channel: Channel,
    pub site: Site,
}

/// The three stretches of a message. Empty ones are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stretch {
    FullChunks = 1,
    /// One piece with the remaining whole lines.
    WholeLines = 2,
    /// The last 1 to 31 bytes, padded to a line.
    Tail = 3,
}

impl Message {
    /// How many bytes travel in full chunks.
    pub fn full_bytes(&self) -> usize {
        self.size - self.size % self.channel.chunk
    }

    /// The stretch that holds byte `start`, and the length of the piece that begins there.
    pub fn cut_at(&self, start: usize) -> (Stretch, usize) {
        match self.size - start {
            left if left >= self.channel.chunk => (Stretch::FullChunks, self.channel.chunk),
            left if left >= LINE_BYTES => (Stretch::WholeLines, left - left % LINE_BYTES),
            left => (Stretch::Tail, left),
        }
    }

    pub fn piece_at(&self, start: usize) -> Option<Portion> {
        (start < self.size).then(|| self.portion(start, self.cut_at(start).1, 1))
    }

    pub fn pieces(&self) -> impl Iterator<Item = Portion> {
        self.pieces_from(0, 1)
    }

    /// The pieces from byte `start` on, numbered as if each full chunk were `parts` pieces.
    pub fn pieces_from(&self, mut start: usize, parts: usize) -> impl Iterator<Item = Portion> {
        std::iter::from_fn(move || {
            let len = (start < self.size).then(|| self.cut_at(start).1)?;
            start += len;
            Some(self.portion(start - len, len, parts))
        })
    }

    /// Each full chunk as two halves, which use the two halves of the payload area.
    pub fn halves(&self) -> impl Iterator<Item = (Portion, Portion)> {
        let half = self.channel.chunk / 2;
        (0..self.full_bytes())
            .step_by(self.channel.chunk)
            .map(move |start| {
                let second = Portion {
                    offset: self.channel.offset + half,
                    ..self.portion(start + half, half, 2)
                };
                (self.portion(start, half, 2), second)
            })
    }

    fn portion(&self, start: usize, len: usize, parts: usize) -> Portion {
        let (full, part) = (self.full_bytes(), self.channel.chunk / parts);
        let rest = self.size - full;
        let before = start.min(full) / part + usize::from(start > full);
        let count = full / part
            + usize::from(rest >= LINE_BYTES)
            + usize::from(!rest.is_multiple_of(LINE_BYTES));
        let piece = Piece {
            peer: self.peer,
            number: (before + 1).try_into().unwrap_or(u16::MAX),
            count: count.try_into().unwrap_or(u16::MAX),
            start: start as u32,
            total: self.size as u32,
            half: parts == 2 && start < full,
        };
        Portion {
            private: self.buffer.plus(start),
            offset: self.channel.offset,
            len,
            piece,
            site: self.site,
        }
    }

    pub fn event(&self, phase: Phase, request: Option<Name>) -> EventKind {
        let Message {
            direction,
            peer,
            size,
            ..
        } = *self;
        EventKind::Message {
            direction,
            phase,
            peer,
            bytes: size as u32,
            request,
        }
    }

    pub fn started(&self) -> EventKind {
        self.event(Phase::Started, None)
    }

    pub fn finished(&self) -> EventKind {
        self.event(Phase::Finished, None)
    }
}
