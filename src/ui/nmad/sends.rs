//! The sender's messages, and the threads from each to its place in the wrap.

use yew::prelude::*;

use super::View;
use super::pieces::{Kind, Pieces};
use crate::analysis::nmad::{Message, Wrap};
use crate::trace::{Bytes, NmadEvent};

const PAGE: usize = 5;

impl View<'_> {
    pub(super) fn page_of_sends(&self) -> Vec<&Message> {
        let request = self.focus.message.map(|message| message.request);
        self.scene.page_of_sends(self.focus.sender, request, PAGE)
    }

    pub(super) fn sends(&self, page: &[&Message]) -> Html {
        let (sender, node) = (self.focus.sender, self.scene.node(self.focus.sender));
        let range = page
            .first()
            .zip(page.last())
            .filter(|_| node.submitted > PAGE);
        html! {
            <section class="sends" aria-label="Sends">
                <header>
                    <h3>{ format!("Sends of {}", self.name(sender)) }</h3>
                    if node.waiting > 0 { <span>{ format!("{} waiting for a packet", node.waiting) }</span> }
                    if let Some((first, last)) = range {
                        <span class="range">{ format!("{}–{} of {}", first.ordinal + 1, last.ordinal + 1, node.submitted) }</span>
                    }
                </header>
                <ol>
                    for message in page { { self.send(message) } }
                    if page.is_empty() { <li class="none">{ "None yet" }</li> }
                </ol>
            </section>
        }
    }

    fn send(&self, message: &Message) -> Html {
        let id = Some(message.id);
        let is_current = self.event.is_some()
            && self.focus.message == id
            && self.moment.is_actor(message.id.from);
        let class = classes!(
            "message",
            self.hue(id),
            message.sent.then_some("sent"),
            is_current.then_some("now")
        );
        let (name, size) = (self.message_name(id), Bytes(message.bytes));
        let about = format!(
            "{name}: {size} for {}, tag {}, priority {}",
            self.name(message.to),
            message.tag,
            message.priority
        );
        html! {
            <li {class} title={about}>
                <p><b>{ name }</b><span>{ size.to_string() }</span></p>
                <p>
                    <span>{ if message.sent { "✓ complete" } else { message.state() } }</span>
                    if message.priority != 0 && !message.sent { <span>{ format!("prio {}", message.priority) }</span> }
                </p>
            </li>
        }
    }

    /// A solid thread is a copy. A dashed one is only an address, or a promise.
    pub(super) fn threads(&self, page: &[&Message], wrap: Option<&Wrap>, pieces: &Pieces) -> Html {
        let is_senders =
            wrap.is_some_and(|wrap| wrap.is_outgoing() && wrap.id.core == self.focus.sender);
        let thread = |(slot, message): (usize, &&Message)| {
            let (centre, piece) = pieces.place_of(message.id).filter(|_| is_senders)?;
            let (from, to) = ((slot as f64 + 0.5) * 100.0 / PAGE as f64, centre * 100.0);
            let is_new = matches!(self.event, Some(NmadEvent::RecordPacked { .. }))
                && self.focus.message == Some(message.id);
            let class = classes!(
                self.hue(Some(message.id)),
                (piece.kind != Kind::Copy).then_some("address"),
                is_new.then_some("new")
            );
            Some(
                html! { <path {class} d={format!("M{from:.1} 0C{from:.1} 7 {to:.1} 3 {to:.1} 10")} /> },
            )
        };
        html! {
            <div class="threads" aria-hidden="true">
                <svg viewBox="0 0 100 10" preserveAspectRatio="none">{ for page.iter().enumerate().filter_map(thread) }</svg>
            </div>
        }
    }
}
