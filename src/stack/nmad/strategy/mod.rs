//! A strategy decides what goes into the next packet, whenever a gate's small track falls idle.
//! It has no timer: messages share a packet only because they piled up meanwhile.

mod aggreg;
mod default;
mod prio;
mod split_balance;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::packet::{Chunk, Wrap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum StrategyKind {
    Default,
    Aggreg,
    Prio,
    SplitBalance,
}

impl StrategyKind {
    pub(super) fn strategy(self) -> &'static dyn Strategy {
        match self {
            StrategyKind::Default => &default::OneByOne,
            StrategyKind::Aggreg => &aggreg::Aggreg,
            StrategyKind::Prio => &prio::Prio,
            StrategyKind::SplitBalance => &split_balance::SplitBalance,
        }
    }
}

/// What is done with the next chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// Its bytes go into this packet.
    Eager { may_be_short: bool, must_copy: bool },
    /// Only an rdv record does.
    Rendezvous,
    /// It waits for the next packet.
    Later,
}

/// One gate's waiting chunks, in the order in which they will go.
pub trait Backlog {
    fn submit(&mut self, chunk: Chunk);
    fn next(&self) -> Option<&Chunk>;
    fn take_next(&mut self) -> Option<Chunk>;
    fn waiting(&self) -> usize;
}

impl Backlog for VecDeque<Chunk> {
    fn submit(&mut self, chunk: Chunk) {
        self.push_back(chunk);
    }

    fn next(&self) -> Option<&Chunk> {
        self.front()
    }

    fn take_next(&mut self) -> Option<Chunk> {
        self.pop_front()
    }

    fn waiting(&self) -> usize {
        self.len()
    }
}

pub trait Strategy {
    /// First come, first served, unless the strategy says otherwise.
    fn new_backlog(&self) -> Box<dyn Backlog> {
        Box::<VecDeque<Chunk>>::default()
    }

    /// Never `Later` for an empty wrap.
    fn tactic(&self, chunk: &Chunk, wrap: &Wrap) -> Tactic;

    /// Whether a packet that has a record can take another.
    fn aggregates(&self) -> bool {
        true
    }

    /// Whether an announced message is small enough to ask for on the small track after all.
    fn invites(&self, _len: usize) -> bool {
        false
    }

    /// How many of a large message's bytes to ask for on the first of the idle tracks.
    fn share(&self, len: usize, _idle_tracks: usize) -> usize {
        len
    }
}
