//! What a blocked program waits for, for a deadlock's report.

use super::request::Purpose;
use super::{Envelope, Nmad, Pattern, Request};
use crate::machine::{Cause, Reason, Whom};
use crate::trace::{Bytes, Difference, NearMiss, Rank};

impl Nmad {
    pub(super) fn name(&self, core: Rank) -> String {
        self.core.naming.name_of(core)
    }

    pub fn describe_wait(&self) -> Vec<Reason> {
        if self.is_leaving() {
            let text = format!("for the other {} to finish", self.core.naming.plural());
            return vec![Reason::new(Cause::Leaving, Whom::Nobody, text)];
        }
        let awaited = self.awaited.borrow();
        let matching = self.matching.borrow();
        // A program that polls names no request, so its oldest receive stands in.
        let oldest = || matching.posted().min_by_key(|request| request.id);
        vec![
            match (self.probing.get(), awaited.first().or_else(oldest)) {
                (Some(pattern), _) => self.wait_for(&pattern),
                (_, Some(request)) => self.wait_in(request),
                _ => Reason::new(
                    Cause::Receive,
                    Whom::Anybody,
                    "for a message, or for a send to be received",
                ),
            },
        ]
    }

    fn wait_in(&self, request: &Request) -> Reason {
        let text = format!("for {}", self.describe(request));
        match request.purpose {
            Purpose::Send {
                to, synchronous, ..
            } => {
                let why = match synchronous {
                    true => "a synchronous send",
                    false => "a message this large",
                };
                Reason::new(
                    Cause::Send,
                    to,
                    format!("{text}: {why} waits for its receive"),
                )
            }
            Purpose::Receive(pattern) => self.wait_for(&pattern),
            Purpose::Other(_) => Reason::new(Cause::Receive, Whom::Anybody, text),
        }
    }

    fn wait_for(&self, pattern: &Pattern) -> Reason {
        let text = format!("for {}", self.wanted(pattern));
        let near_miss = self.near_miss(pattern, Difference::Session, |_| true);
        Reason::new(Cause::Receive, pattern.from, text).nearly(near_miss, |from| self.name(from))
    }

    /// The oldest message that `counts`, and differs in just one way. `context` is the word for a session.
    pub fn near_miss(
        &self,
        wanted: &Pattern,
        context: Difference,
        counts: impl Fn(&Envelope) -> bool,
    ) -> Option<NearMiss> {
        let mut messages = self.unexpected_messages().into_iter().filter(counts);
        messages.find_map(
            |Envelope {
                 from, tag, origin, ..
             }| {
                let agree = [
                    wanted.from.is_none_or(|core| core == from),
                    (wanted.tag.value ^ tag.value) & wanted.mask == 0,
                    wanted.tag.session == tag.session,
                ];
                Some(NearMiss {
                    from,
                    site: Some(origin.site),
                    tag: tag.value,
                    differs_in: Difference::sole(agree, context)?,
                })
            },
        )
    }

    /// Continues "waits for".
    pub fn describe(&self, request: &Request) -> String {
        match request.purpose {
            Purpose::Send { to, tag, .. } => format!(
                "{} to receive {} with tag {}",
                self.name(to),
                Bytes(request.data.len() as u32),
                tag.value
            ),
            Purpose::Receive(pattern) => self.wanted(&pattern),
            Purpose::Other(text) => text.to_owned(),
        }
    }

    fn wanted(&self, pattern: &Pattern) -> String {
        let anybody = || format!("any {}", self.core.naming.noun());
        let from = pattern.from.map_or_else(anybody, |from| self.name(from));
        let tag = match pattern.mask {
            0 => "any tag".to_owned(),
            u64::MAX => format!("tag {}", pattern.tag.value),
            mask => format!("tag {:#x} under the mask {mask:#x}", pattern.tag.value),
        };
        format!("a message from {from} with {tag}")
    }
}
