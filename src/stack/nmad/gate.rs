//! A gate: all that a core knows about one peer.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::packet::Wrap;
use super::strategy::{Backlog, StrategyKind};
use super::wire::{Control, Label};
use crate::machine::cluster::MAX_RAILS;
use crate::trace::{Rank, Track};

/// What each track is busy with: one wrap at most, in each direction.
type Active = [RefCell<Option<Rc<Wrap>>>; 1 + MAX_RAILS];

pub struct Gate {
    pub peer: Rank,
    pub backlog: RefCell<Box<dyn Backlog>>,
    /// Answers to the peer, each with its request's number. They go before any chunk.
    pub controls: RefCell<VecDeque<(Label, Control, u32)>>,
    pub sending: Active,
    pub receiving: Active,
    /// Large sends whose rtr has come.
    pub granted: RefCell<Vec<Rc<Wrap>>>,
    /// Large receives that wait for a free track.
    pub accepted: RefCell<VecDeque<Rc<Wrap>>>,
}

impl Gate {
    pub fn new(peer: Rank, kind: StrategyKind) -> Self {
        Self {
            peer,
            backlog: RefCell::new(kind.strategy().new_backlog()),
            controls: RefCell::default(),
            sending: Active::default(),
            receiving: Active::default(),
            granted: RefCell::default(),
            accepted: RefCell::default(),
        }
    }

    pub fn has_records_to_send(&self) -> bool {
        !self.controls.borrow().is_empty() || self.backlog.borrow().waiting() > 0
    }

    pub fn can_send_records(&self) -> bool {
        self.sending[Track::SMALL.index()].borrow().is_none() && self.has_records_to_send()
    }

    /// Whether anything waits for one of its tracks.
    pub fn has_work(&self) -> bool {
        self.has_records_to_send()
            || !self.granted.borrow().is_empty()
            || !self.accepted.borrow().is_empty()
    }

    /// Whether it will send something more without hearing from its peer.
    pub fn is_sending(&self) -> bool {
        self.has_records_to_send()
            || !self.granted.borrow().is_empty()
            || self.sending.iter().any(|active| active.borrow().is_some())
    }
}
