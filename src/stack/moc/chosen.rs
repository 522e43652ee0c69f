//! Wildcard receives, probes and tests, where the schedule chooses their results.

use super::{Envelope, Found, Moc, Pattern};
use crate::machine::{Asking, Question, Ready, Topic};
use crate::stack::wildcards::{Candidates, Letter, Posted, Wish};
use crate::trace::Rank;

impl Wish for Pattern {
    type Label = Envelope;

    fn source(&self) -> Option<Rank> {
        self.source
    }

    fn fits(&self, from: Rank, envelope: Envelope) -> bool {
        self.matches(from, &envelope)
    }
}

impl Moc {
    /// A message's number is its place in the inbox.
    fn letters(&self) -> Vec<Letter<Envelope>> {
        let letter = |(number, found): (u64, &Found)| Letter {
            from: found.source,
            label: found.envelope,
            number,
        };
        (0..)
            .zip(&self.inbox.borrow().waiting)
            .map(letter)
            .collect()
    }

    fn posted(&self) -> Vec<Posted<Pattern>> {
        let receives = self.receives.borrow();
        let posted = receives.posted.iter().map(|&(id, message, site)| Posted {
            id: id.0,
            wish: message.pattern,
            site,
        });
        posted.collect()
    }

    /// A place among the posted receives, and the message for it.
    pub(super) fn chosen_match(&self) -> Option<(usize, Found)> {
        let (mut wildcards, letters) = (self.wildcards.borrow_mut(), self.letters());
        for letter in &letters {
            wildcards.note_arrival(&self.core, letter.from, letter.label);
        }
        let (place, number) = wildcards.next_match(&self.core, &self.posted(), &letters)?;
        Some((place, self.inbox.borrow().waiting[number as usize]))
    }

    pub(super) async fn chosen_probe(
        &self,
        question: Question,
        pattern: Pattern,
        waits: bool,
    ) -> Option<Found> {
        let candidates = || Candidates::of(pattern, &self.posted(), &self.letters());
        let ready = async || {
            let found = candidates();
            let probed = self.shown.get();
            let is_shown =
                |letter: &Letter<Envelope>| probed == Some((letter.from, letter.label.mid));
            self.inbox.borrow_mut().probed = found.free.is_empty().then_some(pattern);
            Ready {
                picks: found.senders(),
                may_grow: found.more_behind || (!waits && found.free.is_empty()),
                is_known: found.free.iter().any(is_shown),
            }
        };
        let subject = [pattern.source.map(|rank| rank.0), pattern.tag];
        let [source, tag] = subject.map(|part| part.map_or(0, |part| u64::from(part) + 1));
        let sender = self.ask(&question, waits, source << 16 | tag, ready).await;
        let found = candidates();
        let letter = found.from(sender?)?;
        let mut wildcards = self.wildcards.borrow_mut();
        wildcards.settle(pattern, question.id, found.senders());
        self.shown.set(Some((letter.from, letter.label.mid)));
        Some(self.inbox.borrow().waiting[letter.number as usize])
    }

    /// A test whose result the program sees. Once `done` holds, it stays so.
    pub async fn test_for(&self, subject: u64, mut done: impl AsyncFnMut() -> bool) -> bool {
        let Some(question) = self.core.open_question(self.core.site(), Topic::Request) else {
            return self
                .test(async || done().await.then_some(()))
                .await
                .is_some();
        };
        let ready = async || Ready::if_done(done().await);
        self.ask(&question, false, subject, ready).await.is_some()
    }

    async fn ask(
        &self,
        question: &Question,
        waits: bool,
        subject: u64,
        mut ready: impl AsyncFnMut() -> Ready,
    ) -> Option<u32> {
        let lap = async || {
            self.progress().await;
            self.make_room().await;
            ready().await
        };
        let asking = Asking::new(waits, subject, self.requests_made.get());
        Box::pin(self.core.ask(question, asking, lap)).await
    }
}
