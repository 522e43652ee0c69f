//! Matching where the schedule chooses: a wildcard may take any sender's oldest message that fits,
//! unless an older receive could take it first.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::machine::{Core, Hint, Offer, Question, QuestionId, Reply, Topic};
use crate::trace::{Rank, Site};

/// What a receive or a probe asks for.
pub trait Wish: Copy {
    /// What a message says about itself.
    type Label: Copy;

    /// Absent for any sender.
    fn source(&self) -> Option<Rank>;
    fn fits(&self, from: Rank, label: Self::Label) -> bool;
}

/// A message that no receive has taken.
#[derive(Clone, Copy)]
pub struct Letter<L> {
    pub from: Rank,
    pub label: L,
    /// The library's own name for it.
    pub number: u64,
}

#[derive(Clone, Copy)]
pub struct Posted<W> {
    pub id: u32,
    pub wish: W,
    pub site: Site,
}

/// The messages that a wish could have.
pub struct Candidates<L> {
    pub free: Vec<Letter<L>>,
    /// Whether an older receive stands before another sender's.
    pub more_behind: bool,
}

impl<L: Copy> Candidates<L> {
    /// `letters` has each sender's messages in order.
    pub fn of<W: Wish<Label = L>>(wish: W, older: &[Posted<W>], letters: &[Letter<L>]) -> Self {
        let fits = |wish: W, letter: &Letter<L>| wish.fits(letter.from, letter.label);
        let fitting = letters.iter().copied().filter(|letter| fits(wish, letter));
        let (mut free, behind): (Vec<_>, Vec<_>) = fitting
            .unique_by(|letter| letter.from)
            .partition(|letter| !older.iter().any(|old| fits(old.wish, letter)));
        free.sort_by_key(|letter| letter.from);
        Self {
            free,
            more_behind: !behind.is_empty(),
        }
    }

    pub fn senders(&self) -> Vec<u32> {
        let senders = self.free.iter().map(|letter| letter.from.0.into());
        senders.collect()
    }

    pub fn from(&self, sender: u32) -> Option<Letter<L>> {
        let is_theirs = |letter: &&Letter<L>| u32::from(letter.from.0) == sender;
        self.free.iter().find(is_theirs).copied()
    }
}

/// A wish that has been settled without these senders' messages in sight.
struct Settled<W> {
    wish: W,
    /// Absent if it was cancelled.
    question: Option<QuestionId>,
    offered: Vec<u32>,
}

pub struct Wildcards<W> {
    /// By the receive's id.
    open: FxHashMap<u32, Question>,
    settled: Vec<Settled<W>>,
}

impl<W> Default for Wildcards<W> {
    fn default() -> Self {
        Self {
            open: FxHashMap::default(),
            settled: Vec::new(),
        }
    }
}

const CANCEL: &str = "a cancel that races with the message";

impl<W: Wish> Wildcards<W> {
    /// The next pair to make, as a place in `posted`, which is oldest first, and a message's number.
    /// Wildcards that must wait for their answer are put as questions.
    pub fn next_match(
        &mut self,
        core: &Core,
        posted: &[Posted<W>],
        letters: &[Letter<W::Label>],
    ) -> Option<(usize, u64)> {
        for (place, &Posted { id, wish, site }) in posted.iter().enumerate() {
            core.count_work((letters.len() + place) as u64);
            let candidates = Candidates::of(wish, &posted[..place], letters);
            let Some(first) = candidates.free.first() else {
                continue;
            };
            if wish.source().is_some() {
                return Some((place, first.number));
            }
            let question = self.open.remove(&id);
            let question = question.or_else(|| core.open_question(site, Topic::Sender))?;
            let reply = question.put(Offer {
                replies: candidates.senders().into_iter().map(Reply::Pick).collect(),
                version: 0,
                may_grow: candidates.more_behind,
            });
            if let Some(Reply::Pick(sender)) = reply {
                self.settle(wish, question.id, candidates.senders());
                return Some((place, candidates.from(sender)?.number));
            }
            self.open.insert(id, question);
        }
        None
    }

    pub fn settle(&mut self, wish: W, question: QuestionId, offered: Vec<u32>) {
        if wish.source().is_none() {
            self.settled.push(Settled {
                wish,
                question: Some(question),
                offered,
            });
        }
    }

    /// `lost` says that a message had come first.
    pub fn cancel(&mut self, core: &Core, id: u32, wish: W, lost: bool) {
        if self.open.remove(&id).is_some() || lost {
            core.hint(Hint::Uncovered(CANCEL));
        }
        self.settled.push(Settled {
            wish,
            question: None,
            offered: Vec::new(),
        });
    }

    /// Tells the search of every wish that could have waited for this message.
    pub fn note_arrival(&self, core: &Core, from: Rank, label: W::Label) {
        core.count_work(self.settled.len() as u64);
        for settled in &self.settled {
            if settled.wish.fits(from, label) && !settled.offered.contains(&from.0.into()) {
                core.hint(settled.question.map_or(Hint::Uncovered(CANCEL), Hint::Late));
            }
        }
    }
}
