//! The library's state in words: for the inspector, and for a deadlock.

use super::ids::OUTSTANDING;
use super::{Collective, Moc, Outgoing, Pattern};
use crate::machine::{Awaited, Cause, Reason, Stuck};
use crate::stack::Panel;
use crate::trace::cell::{CellEvent, Look, full_name};
use crate::trace::{Bytes, Difference, EventKind, NearMiss, Poll};

fn collective(tag: u8) -> String {
    Collective::from_repr(tag).map_or("a collective call".to_owned(), |call| {
        format!("`MOC_{call:?}`")
    })
}

impl Pattern {
    fn describe(&self) -> String {
        let source = self.source.map_or("any rank".to_owned(), full_name);
        match (self.special, self.tag) {
            (true, tag) => format!("{source} to call {}", collective(tag.unwrap_or(u8::MAX))),
            (false, Some(tag)) => format!("a message with tag {tag} from {source}"),
            (false, None) => format!("a message from {source}"),
        }
    }
}

impl Outgoing {
    fn describe(&self) -> String {
        let (to, tag) = (full_name(self.to), self.label.tag);
        match self.label.special {
            true => format!("{to} to call {}", collective(tag)),
            false => format!("{to} to receive its message with tag {tag}"),
        }
    }
}

/// What a wait is for: `plain`, unless the message is one of a collective's.
fn cause_of(special: bool, tag: Option<u8>, plain: Cause) -> Cause {
    match tag.filter(|_| special).map(Collective::from_repr) {
        None => plain,
        Some(Some(Collective::Barrier)) => Cause::Barrier,
        Some(_) => Cause::Collective,
    }
}

impl Moc {
    /// After a deadlock: where this core is stuck, unless its program has ended.
    pub fn stuck(&self) -> Option<Stuck> {
        let describe = |awaited: &Awaited| self.describe_wait(awaited.event);
        self.core
            .stuck_fetching()
            .or_else(|| self.core.blockage(describe))
    }

    fn describe_wait(&self, event: EventKind) -> Option<Reason> {
        let EventKind::Cell(event) = event else {
            return None;
        };
        let (whom, text) = match event {
            CellEvent::Look(Look::Envelopes { .. }, _) => return self.describe_receives(),
            CellEvent::Look(Look::Outstanding { mid }, Poll::NotYet) => {
                match self.ids.borrow()[usize::from(mid)].message {
                    Some(message) => {
                        let label = message.label;
                        let cause = cause_of(label.special, Some(label.tag), Cause::Send);
                        let text = format!("for {}", message.describe());
                        return Some(Reason::new(cause, message.to, text));
                    }
                    None => (None, format!("message id {mid} to be cleared")),
                }
            }
            CellEvent::Look(Look::Slot { at }, _) => (
                Some(at),
                format!("a free slot in its queue at {}", full_name(at)),
            ),
            CellEvent::Look(Look::Id, _) => (None, "a free message id".to_owned()),
            CellEvent::Look(Look::Space { bytes }, _) => {
                (None, format!("{} of buffer space", Bytes(bytes)))
            }
            _ => return self.core.describe_wait(event),
        };
        Some(Reason::new(Cause::Send, whom, format!("for {text}")))
    }

    fn describe_receives(&self) -> Option<Reason> {
        let (inbox, receives) = (self.inbox.borrow(), self.receives.borrow());
        let latest = receives
            .posted
            .back()
            .map(|(_, message, _)| message.pattern);
        let wanted = inbox.probed.or(latest)?;
        let near_miss = inbox.waiting.iter().find_map(|found| {
            let (from, envelope) = (found.source, found.envelope);
            let agree = [
                wanted.source.is_none_or(|source| source == from),
                wanted.tag.is_none_or(|tag| tag == envelope.tag),
                wanted.comm == envelope.comm,
            ];
            let differs_in = Difference::sole(agree, Difference::Communicator)?;
            (!wanted.special && !envelope.is_special()).then_some(NearMiss {
                from,
                site: None,
                tag: envelope.tag.into(),
                differs_in,
            })
        });
        let cause = cause_of(wanted.special, wanted.tag, Cause::Receive);
        let reason = Reason::new(cause, wanted.source, format!("for {}", wanted.describe()));
        Some(reason.nearly(near_miss, full_name))
    }

    pub fn panels(&self) -> Vec<Panel> {
        let (me, receives) = (self.core.rank, self.receives.borrow());
        let ids = self.ids.borrow();
        let sends = (0..=u8::MAX).zip(ids.iter()).filter_map(|(mid, used)| {
            let message = used
                .message
                .filter(|_| self.peek_status(me, mid).flags & OUTSTANDING != 0)?;
            Some((
                format!("id {mid}"),
                format!("{} to rank {}", Bytes(message.size), message.to),
            ))
        });
        let posted = receives.posted.iter();
        let posted =
            posted.map(|(_, message, _)| ("unmatched".to_owned(), message.pattern.describe()));
        let pulls = receives.pulls.iter().map(|pull| {
            let what = format!(
                "{} from rank {}",
                Bytes(pull.received.size),
                pull.received.source
            );
            (format!("DMA tag {}", pull.group.tag), what)
        });
        let panel = |title: &str, rows| Panel {
            title: title.to_owned(),
            rows,
        };
        let panels = [
            panel("Outstanding sends", sends.collect()),
            panel("Pending receives", pulls.chain(posted).collect()),
        ];
        panels
            .into_iter()
            .filter(|panel: &Panel| !panel.rows.is_empty())
            .collect()
    }
}
