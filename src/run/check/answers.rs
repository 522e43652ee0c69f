//! The search for programs whose library hides the chip.
//!
//! Library traffic runs until nothing can move, and only then is a question answered. Answers to
//! different questions commute, so at each such point the search takes one question and tries its
//! replies. It also lets the question wait, but only once some run has shown that another reply
//! could come without it: a later sender, or a rival operation. A reply that has been tried *sleeps*
//! in the branches after it, so no two complete runs have the same answers.

use std::collections::BTreeSet;

use rpds::RedBlackTreeSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reduction;
use super::lab::{Cut, Lab};
use super::trial::Trial;
use crate::machine::{Answer, Hint, OpenQuestion, QuestionId, Questions, Reply};
use crate::run::choices::Choice;
use crate::run::{Order, Settings};

/// An answer, with the version of the offer that it belongs to.
type Branch = (QuestionId, Reply, u32);

fn answer_of((question, reply, _): Branch) -> Answer {
    Answer { question, reply }
}

/// A point at which nothing can move without an answer.
struct Node {
    taken: Branch,
    /// What was on offer and awake here, and has not been tried.
    untried: Vec<Branch>,
    /// Tried here, or asleep on arrival.
    asleep: BTreeSet<Branch>,
    /// The questions that could get a further reply by waiting.
    may_wait: BTreeSet<QuestionId>,
    /// Whether the present question has had a reply on offer that is no failure.
    could_pass: bool,
}

impl Node {
    /// Absent if everything on offer sleeps.
    fn new(
        offers: &[OpenQuestion],
        asleep: BTreeSet<Branch>,
        reduction: Reduction,
    ) -> Option<Self> {
        let branches = |open: &OpenQuestion| {
            let (id, version) = (open.id, open.offer.version);
            let replies = open.offer.replies.clone().into_iter();
            replies.map(move |reply| (id, reply, version))
        };
        let all = offers.iter().flat_map(branches);
        let mut untried: Vec<_> = all
            .filter(|branch| branch.1 != Reply::StillNot && !asleep.contains(branch))
            .collect();
        untried.sort_by_key(|&branch| answer_of(branch).precedence());
        let may_wait = offers
            .iter()
            .filter(|open| open.offer.may_grow || reduction == Reduction::None);
        let taken = (!untried.is_empty()).then(|| untried.remove(0))?;
        Some(Self {
            taken,
            untried,
            asleep,
            may_wait: may_wait.map(|open| open.id).collect(),
            could_pass: false,
        })
    }

    /// Moves on to the next branch, and says whether there was one.
    fn advance(&mut self, reduction: Reduction) -> bool {
        let question = self.taken.0;
        if reduction == Reduction::PartialOrder {
            self.asleep.insert(self.taken);
        }
        let same = self.untried.iter().position(|next| next.0 == question);
        let other = (self.may_wait.contains(&question) && !self.untried.is_empty()).then_some(0);
        let next = same.or(other).map(|place| self.untried.remove(place));
        next.map(|next| self.taken = next).is_some()
    }
}

/// Which answers each answer of one run has needed, as depths in the search.
///
/// All that happens between two answers follows from the first, so an offer needs the answer after
/// which it appeared. It may need more, and knowing too little only makes more questions wait.
#[derive(Default)]
struct Needs {
    /// Of what is happening now.
    present: RedBlackTreeSet<usize>,
    offers: FxHashMap<(QuestionId, Reply), RedBlackTreeSet<usize>>,
    depths: FxHashMap<QuestionId, usize>,
}

impl Needs {
    fn see(&mut self, offers: &[OpenQuestion]) {
        for Answer { question, reply } in offers.iter().flat_map(OpenQuestion::answers) {
            let needs = self.offers.entry((question, reply));
            needs.or_insert_with(|| self.present.clone());
        }
    }

    fn answer(&mut self, Answer { question, reply }: Answer, depth: usize) {
        let needs = self.offers.remove(&(question, reply)).unwrap_or_default();
        self.present = needs.insert(depth);
        self.depths.insert(question, depth);
    }
}

pub async fn search(lab: &Lab<'_>, settings: &Settings) -> Result<(), Cut> {
    let settings = settings.clone().asking(true);
    let mut path = Vec::new();
    loop {
        let mut trial = Trial::new(lab, &settings, Order::ByTime, false)?;
        let ran = descend(lab, &mut trial, &mut path).await;
        let order = || Order::Answers(path.iter().map(|node| answer_of(node.taken)).collect());
        if trial.judge(ran, order).await? {
            lab.meter.count_schedule();
        }
        while !path
            .last_mut()
            .is_none_or(|node| node.advance(lab.reduction))
        {
            path.pop();
        }
        if path.is_empty() {
            return Ok(());
        }
    }
}

/// Follows `path` and extends it, until the run ends or can only repeat another.
async fn descend(lab: &Lab<'_>, trial: &mut Trial<'_>, path: &mut Vec<Node>) -> Result<(), Cut> {
    let questions = trial.board().questions().cloned().unwrap_or_default();
    let (mut needs, mut depth) = (Needs::default(), 0);
    questions.take_hints();
    loop {
        let due = match trial.next_choice() {
            Some(Choice::Answer(due)) => due,
            Some(choice) => {
                trial.take(choice).await?;
                continue;
            }
            None => break,
        };
        if !take_hints(lab, &questions, &needs, path) {
            return Ok(());
        }
        let is_settled = trial.board().is_settled();
        let offers = trial.board().due_questions();
        lab.meter.spend(50 * offers.len() as u64).await?;
        needs.see(&offers);
        if due.reply == Reply::StillNot {
            needs.present = RedBlackTreeSet::new();
            trial.take(Choice::Answer(due)).await?;
            continue;
        }
        if depth == path.len() {
            let is_open = |ids: &FxHashSet<_>, branch: &Branch| ids.contains(&branch.0);
            let ids = questions.on_offer().iter().map(|open| open.id).collect();
            let asleep = path.last().into_iter().flat_map(|node| &node.asleep);
            let asleep = asleep.copied().filter(|branch| is_open(&ids, branch));
            match Node::new(&offers, asleep.collect(), lab.reduction) {
                Some(node) => path.push(node),
                None => return Ok(()),
            }
        }
        let answer = answer_of(path[depth].taken);
        let own = offers.iter().filter(|open| open.id == answer.question);
        let mut replies = own.flat_map(|open| &open.offer.replies);
        path[depth].could_pass = replies.any(|reply| matches!(reply, Reply::Pick(_)));
        needs.answer(answer, depth);
        if !is_settled {
            needs.present = RedBlackTreeSet::new();
        }
        depth += 1;
        trial.take(Choice::Answer(answer)).await?;
    }
    take_hints(lab, &questions, &needs, path);
    Ok(())
}

/// Says whether the run is still worth finishing.
fn take_hints(lab: &Lab, questions: &Questions, needs: &Needs, path: &mut [Node]) -> bool {
    let mut is_new = true;
    for hint in questions.take_hints() {
        match hint {
            Hint::Uncovered(what) => lab.note_uncovered(what),
            _ if lab.reduction == Reduction::None => {}
            Hint::Late(question) => {
                let depth = needs.depths.get(&question);
                if let Some(&depth) = depth.filter(|depth| !needs.present.contains(depth)) {
                    path[depth].may_wait.insert(question);
                }
            }
            // If the test could have passed, another branch has that. If not, it now waits anyway.
            Hint::Idle(question) => {
                if let Some(node) = needs.depths.get(&question).map(|&depth| &mut path[depth]) {
                    is_new &= !node.could_pass;
                    node.may_wait
                        .retain(|&other| node.could_pass || other != question);
                }
            }
        }
    }
    is_new
}
