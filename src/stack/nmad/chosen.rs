//! Wildcard receives, probes and tests: the calls whose result depends on timing.
//!
//! Each gives what came first, unless the schedule chooses. Then a wildcard receive is held back
//! from matching until it has its answer, and so is every receive behind it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::request::Purpose;
use super::{Envelope, Nmad, Pattern, Request, Tag};
use crate::machine::{Asking, Question, Ready, Topic};
use crate::stack::wildcards::{Candidates, Letter, Posted, Wildcards, Wish};
use crate::trace::Rank;

impl Wish for Pattern {
    type Label = Tag;

    fn source(&self) -> Option<Rank> {
        self.from
    }

    fn fits(&self, from: Rank, tag: Tag) -> bool {
        self.tag.session == tag.session
            && self.accepts_tag(tag)
            && self.from.is_none_or(|wanted| wanted == from)
    }
}

#[derive(Default)]
pub(super) struct Held {
    /// Oldest first.
    posted: Vec<Posted<Pattern>>,
    pub requests: Vec<Rc<Request>>,
    wildcards: Wildcards<Pattern>,
    /// The unexpected messages that a probe has shown to the program.
    probed: FxHashSet<u64>,
}

/// Receives.
impl Nmad {
    /// Says whether the receive must wait for `match_held`.
    pub(super) fn hold_receive(&self, wish: Pattern, request: &Rc<Request>) -> bool {
        if self.core.questions().is_none() {
            return false;
        }
        let mut held = self.held.borrow_mut();
        let waits = wish.from.is_none() || !held.posted.is_empty();
        if waits {
            let (id, site) = (request.id, request.site);
            held.posted.push(Posted { id, wish, site });
            held.requests.push(request.clone());
        }
        waits
    }

    /// Says whether the receive was among those held.
    pub(super) fn cancel_held(&self, wish: Pattern, request: &Request) -> bool {
        if self.core.questions().is_none() {
            return false;
        }
        let mut held = self.held.borrow_mut();
        let lost = request.matched.get().is_some() || self.find_message(&wish).is_some();
        held.wildcards.cancel(&self.core, request.id, wish, lost);
        let place = held.posted.iter().position(|old| old.id == request.id);
        place.map(|place| held.take(place)).is_some()
    }

    /// Whether this core waits for the schedule to answer a question.
    pub(super) fn is_asking(&self) -> bool {
        let questions = self.core.questions();
        questions.is_some_and(|open| open.is_asking(self.core.rank))
    }

    pub(super) fn note_arrival(&self, from: Rank, tag: Tag) {
        if self.core.questions().is_some() {
            let held = self.held.borrow();
            held.wildcards.note_arrival(&self.core, from, tag);
        }
    }

    pub(super) async fn match_held(&self) {
        while let Some((request, number)) = self.next_held_match() {
            let arrival = self.matching.borrow_mut().take_message(number);
            if let Some(arrival) = arrival {
                Box::pin(self.take_unexpected(&request, arrival)).await;
            }
        }
    }

    fn next_held_match(&self) -> Option<(Rc<Request>, u64)> {
        let held = &mut *self.held.borrow_mut();
        held.posted.first()?;
        let letters = self.letters();
        let (place, number) = held
            .wildcards
            .next_match(&self.core, &held.posted, &letters)?;
        Some((held.take(place), number))
    }

    fn letters(&self) -> Vec<Letter<Tag>> {
        let letter = |(number, Envelope { from, tag, .. })| Letter {
            from,
            label: tag,
            number,
        };
        self.matching.borrow().receivable().map(letter).collect()
    }
}

impl Held {
    fn take(&mut self, place: usize) -> Rc<Request> {
        self.posted.remove(place);
        self.requests.remove(place)
    }
}

/// Probes and tests.
impl Nmad {
    /// Finds a message that fits, and leaves it there.
    pub async fn probe(&self, pattern: &Pattern, waits: bool) -> Option<Envelope> {
        let found = self.look_for(pattern, waits).await;
        found.inspect(|envelope| self.hear(envelope))
    }

    async fn look_for(&self, pattern: &Pattern, waits: bool) -> Option<Envelope> {
        let Some(question) = self.question(Topic::Sender) else {
            if waits {
                return Some(self.wait_for_message(pattern).await);
            }
            self.test(|| self.find_message(pattern).is_some()).await;
            return self.find_message(pattern);
        };
        let candidates = || Candidates::of(*pattern, &self.held.borrow().posted, &self.letters());
        let ready = || {
            let (found, held) = (candidates(), self.held.borrow());
            let is_probed = |letter: &Letter<Tag>| held.probed.contains(&letter.number);
            Ready {
                picks: found.senders(),
                may_grow: found.more_behind || (!waits && found.free.is_empty()),
                is_known: found.free.iter().any(is_probed),
            }
        };
        let source = pattern.from.map_or(0, |from| u64::from(from.0) + 1);
        let subject = pattern.tag.value.rotate_left(8) ^ source;
        self.probing.set(Some(*pattern));
        let sender = self
            .ask(&question, self.asking(waits, subject), ready)
            .await;
        self.probing.set(None);

        let (found, mut held) = (candidates(), self.held.borrow_mut());
        let number = found.from(sender?)?.number;
        held.wildcards
            .settle(*pattern, question.id, found.senders());
        held.probed.insert(number);
        Some(self.matching.borrow().unexpected[&number].envelope)
    }

    /// Whether all of them are over. It never waits.
    pub async fn test_all(&self, requests: &[Rc<Request>]) -> bool {
        let is_over = || requests.iter().all(|request| request.is_over());
        let is_known = requests.iter().all(|request| request.is_known.get());
        let passed = is_known || self.test_for(subject_of(requests), is_over).await;
        if passed {
            requests.iter().for_each(|over| over.is_known.set(true));
        }
        passed
    }

    /// A test whose result the program sees. Once `done` holds, it stays so.
    pub async fn test_for(&self, subject: u64, done: impl Fn() -> bool) -> bool {
        match self.question(Topic::Request) {
            Some(question) => {
                let asking = self.asking(false, subject);
                let ready = || Ready::if_done(done());
                self.ask(&question, asking, ready).await.is_some()
            }
            None => self.test(done).await,
        }
    }

    /// The places of requests that are over: of one at most, unless `several`.
    pub async fn pick_over(
        &self,
        requests: &[Rc<Request>],
        waits: bool,
        several: bool,
    ) -> Vec<usize> {
        let over = || (0..requests.len()).filter(|&place| requests[place].is_over());
        let Some(question) = self.question(Topic::Request) else {
            if waits {
                self.wait_for_any(requests).await;
            } else {
                self.test(|| over().next().is_some()).await;
            }
            return over().take(if several { usize::MAX } else { 1 }).collect();
        };
        let ready = || Ready {
            picks: over().map(|place| place as u32).collect(),
            may_grow: over().count() < requests.len(),
            is_known: requests.iter().any(|request| request.is_known.get()),
        };
        let asking = self.asking(waits, subject_of(requests));
        let Some(first) = self.ask(&question, asking, ready).await else {
            return Vec::new();
        };
        let mut picked = vec![first as usize];
        for place in (picked[0] + 1..requests.len()).filter(|_| several) {
            let ready = || Ready::if_done(requests[place].is_over());
            if let Some(question) = self.question(Topic::Request)
                && self.ask(&question, Asking::Glances, ready).await.is_some()
            {
                picked.push(place);
            }
        }
        picked
    }

    pub fn waits_for_buffer(&self) -> bool {
        let is_standard = |request: &Rc<Request>| {
            matches!(
                request.purpose,
                Purpose::Send {
                    synchronous: false,
                    ..
                }
            )
        };
        self.awaited.borrow().iter().any(is_standard)
    }

    /// A callback cannot wait for an answer.
    fn question(&self, topic: Topic) -> Option<Question> {
        self.core.questions().filter(|_| !self.in_task())?;
        self.core.open_question(self.site(), topic)
    }

    fn asking(&self, waits: bool, subject: u64) -> Asking {
        Asking::new(waits, subject, self.requests_made.get().into())
    }

    async fn ask(
        &self,
        question: &Question,
        asking: Asking,
        ready: impl Fn() -> Ready,
    ) -> Option<u32> {
        let lap = async || {
            self.progress().await;
            ready()
        };
        let pick = Box::pin(self.core.ask(question, asking, lap)).await;
        if pick.is_none() {
            self.core.count_poll();
        }
        pick
    }
}

fn subject_of(requests: &[Rc<Request>]) -> u64 {
    requests.first().map_or(0, |request| request.id.into())
}
