//! A request: a message, and how far it has got.

use std::cell::Cell;

use crate::machine::scc::Portion;
use crate::machine::{Address, Loan};
use crate::stack::rcce::{Message, Stretch};
use crate::trace::{EventKind, Name, Phase};

pub struct Request {
    pub message: Message,
    /// The program's struct. A request that the library makes for itself has none.
    pub handle: Option<Address>,
    pub name: Option<Name>,
    /// Where to resume: in the stretch whose flag was not yet raised. None until it first advances.
    pub label: Cell<Option<Stretch>>,
    /// Where in the message the present piece starts.
    pub position: Cell<usize>,
    /// Whether a receive has seen `sent`. From then on it cannot be cancelled.
    pub started: Cell<bool>,
    pub finished: Cell<bool>,
    /// The buffer and the struct are the library's until the request leaves its queue.
    pub loans: Cell<[Option<Loan>; 2]>,
}

impl Request {
    pub fn new(message: Message, handle: Option<Address>, name: Option<Name>) -> Self {
        Self {
            message,
            handle,
            name,
            label: Cell::default(),
            position: Cell::default(),
            started: Cell::default(),
            finished: Cell::default(),
            loans: Cell::default(),
        }
    }

    /// The piece that is under way, if any has begun.
    pub fn piece(&self) -> Option<Portion> {
        self.label
            .get()
            .and(self.message.piece_at(self.position.get()))
    }

    /// Moves on to the first or next piece and sets the label, unless there is none.
    pub fn next_piece(&self) -> Option<Portion> {
        let start = self.position.get() + self.piece().map_or(0, |piece| piece.len);
        let piece = self.message.piece_at(start)?;
        self.position.set(start);
        self.label.set(Some(self.message.cut_at(start).0));
        Some(piece)
    }

    /// The field `wsize`: how many bytes of full chunks have crossed.
    pub fn wsize(&self) -> usize {
        match self.finished.get() {
            true => self.message.full_bytes(),
            false => self.position.get().min(self.message.full_bytes()),
        }
    }

    pub fn event(&self, phase: Phase) -> EventKind {
        self.message.event(phase, self.name)
    }
}
