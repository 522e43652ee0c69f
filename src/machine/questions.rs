//! What the libraries' standards leave open, such as which message a wildcard matches.
//!
//! A library normally settles these by what came first. With the setting `answers=chosen` it puts
//! each as a question instead, and the schedule answers in a turn of its own. Such a run has one
//! worker, so none of this is in shared memory.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::trace::{Rank, Site};

const WORK_BEFORE_DELIVERY: u64 = 1_000_000;

/// Questions are numbered in the order of asking.
pub type QuestionId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Reply {
    /// A sender's rank, or a place in a list of requests.
    Pick(u32),
    /// A test fails.
    NotYet,
    /// A test that has used up its failures fails again, since nothing else can happen.
    StillNot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Answer {
    pub question: QuestionId,
    pub reply: Reply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    /// Whose message a wildcard receive or a probe finds.
    Sender,
    /// Which request a test or a wait finds over.
    Request,
    /// Whose one-sided operation the target carries out now.
    Delivery,
}

/// The replies that a question may get at present.
#[derive(Clone, Debug, Default)]
pub struct Offer {
    pub replies: Vec<Reply>,
    /// The same reply means something else once this has changed.
    pub version: u32,
    /// Whether further replies may come with no [`Hint::Late`].
    pub may_grow: bool,
}

#[derive(Clone, Debug)]
pub struct OpenQuestion {
    pub id: QuestionId,
    pub core: Rank,
    pub site: Site,
    pub topic: Topic,
    pub offer: Offer,
}

/// What a library learns too late to put in an offer.
#[derive(Clone, Copy, Debug)]
pub enum Hint {
    /// Had this question waited, it could have had another reply.
    Late(QuestionId),
    /// The failure of this test changed nothing in the program.
    Idle(QuestionId),
    /// Timing has settled something that no question covers. Continues "The search does not cover".
    Uncovered(&'static str),
}

#[derive(Default)]
pub struct Questions {
    asked: Cell<QuestionId>,
    work_at_last_answer: Cell<u64>,
    open: RefCell<BTreeMap<QuestionId, OpenQuestion>>,
    given: RefCell<Vec<(Rank, Answer)>>,
    /// The cores that have had an answer since they last tried to sleep.
    news: RefCell<Vec<Rank>>,
    /// Absent unless somebody listens.
    hints: RefCell<Option<Vec<Hint>>>,
}

impl Questions {
    /// The questions that can be answered now, oldest first.
    pub fn on_offer(&self) -> Vec<OpenQuestion> {
        self.open.borrow().values().cloned().collect()
    }

    pub fn any_on_offer(&self) -> bool {
        !self.open.borrow().is_empty()
    }

    /// All, once the run has settled. One that polls its own memory never does, so its deliveries
    /// fall due after some `work`.
    pub(super) fn due(&self, is_settled: bool, work: u64) -> Vec<OpenQuestion> {
        if !is_settled && work < self.work_at_last_answer.get() + WORK_BEFORE_DELIVERY {
            return Vec::new();
        }
        let open = self.open.borrow();
        let is_due = |open: &&OpenQuestion| is_settled || open.topic == Topic::Delivery;
        open.values().filter(is_due).cloned().collect()
    }

    /// Gives the core that asked.
    pub(super) fn give(&self, answer: Answer, work: u64) -> Option<Rank> {
        self.work_at_last_answer.set(work);
        let core = self.open.borrow_mut().remove(&answer.question)?.core;
        self.given.borrow_mut().push((core, answer));
        self.news.borrow_mut().push(core);
        Some(core)
    }

    pub(super) fn take_news(&self, core: Rank) -> bool {
        let mut news = self.news.borrow_mut();
        news.extract_if(.., |told| *told == core).count() > 0
    }

    /// Whether `core` has an answer that it has not acted on.
    pub fn has_answered(&self, core: Rank) -> bool {
        self.given.borrow().iter().any(|&(asker, _)| asker == core)
    }

    pub fn is_asking(&self, core: Rank) -> bool {
        self.has_answered(core) || self.open.borrow().values().any(|open| open.core == core)
    }

    pub fn hint(&self, hint: Hint) {
        if let Some(hints) = &mut *self.hints.borrow_mut() {
            hints.push(hint);
        }
    }

    /// Gives the hints since the last call. None are kept before the first.
    pub fn take_hints(&self) -> Vec<Hint> {
        self.hints.replace(Some(Vec::new())).unwrap_or_default()
    }

    pub fn open(self: &Rc<Self>, core: Rank, site: Site, topic: Topic) -> Question {
        let id = self.asked.replace(self.asked.get().wrapping_add(1));
        Question {
            questions: self.clone(),
            id,
            core,
            site,
            topic,
        }
    }
}

/// A library's hold on one question. Dropping it withdraws the question.
pub struct Question {
    questions: Rc<Questions>,
    pub id: QuestionId,
    core: Rank,
    site: Site,
    topic: Topic,
}

impl Question {
    /// Gives the reply if there is one, and otherwise says what it may be.
    pub fn put(&self, offer: Offer) -> Option<Reply> {
        let reply = self.withdraw();
        if reply.is_none() && !offer.replies.is_empty() {
            let open = OpenQuestion {
                id: self.id,
                core: self.core,
                site: self.site,
                topic: self.topic,
                offer,
            };
            self.questions.open.borrow_mut().insert(self.id, open);
        }
        reply
    }

    fn withdraw(&self) -> Option<Reply> {
        self.questions.open.borrow_mut().remove(&self.id);
        let mut given = self.questions.given.borrow_mut();
        let index = given.iter().position(|(_, old)| old.question == self.id)?;
        Some(given.swap_remove(index).1.reply)
    }
}

impl Drop for Question {
    fn drop(&mut self) {
        self.withdraw();
    }
}

impl OpenQuestion {
    pub fn answers(&self) -> impl Iterator<Item = Answer> + use<> {
        let question = self.id;
        let replies = self.offer.replies.clone().into_iter();
        replies.map(move |reply| Answer { question, reply })
    }
}

impl Answer {
    /// The lowest goes first: what has happened before what has not, and then the oldest question.
    pub fn precedence(&self) -> (Reply, QuestionId) {
        match self.reply {
            Reply::Pick(_) => (Reply::Pick(0), self.question),
            refusal => (refusal, self.question),
        }
    }
}
