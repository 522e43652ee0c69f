//! The two cards: the origin's buffer, and the target's memory or queue.

use yew::prelude::*;

use super::{View, content};
use crate::analysis::onesided::{Access, reading};
use crate::trace::{Bytes, Head, Operation, Rank};

const ITEMS_SHOWN: usize = 4;

impl View<'_> {
    /// A fence has no memory of its own, so it shows that of the latest operation before it.
    fn subject(&self) -> Option<&Access> {
        let earlier = self
            .row
            .iter()
            .rev()
            .filter(|access| access.issued <= self.focus.issued);
        earlier
            .copied()
            .find(|access| access.operation != Operation::Fence)
    }

    pub(super) fn origin(&self) -> Html {
        let memory = self.subject().map(|access| {
            let (is_over, is_get) = (
                self.position >= access.completed,
                access.operation == Operation::Get,
            );
            let (class, state) = match (is_over, is_get) {
                (false, _) => ("lent", "lent to the library"),
                (true, true) if access.refused > self.position => ("fresh", "holds what it got"),
                (true, _) => ("settled", "may be reused"),
            };
            self.bytes(
                self.text(access.buffer),
                access.local(self.position),
                access.bytes,
                class,
                state,
            )
        });
        self.card(self.focus.origin, "origin", memory)
    }

    pub(super) fn target(&self) -> Html {
        let memory = self.subject().map(|access| match access.place {
            None if self.position >= access.refused => {
                html! { <p class="state refused">{ "has no such place" }</p> }
            }
            None => html! { <p class="state">{ "has not read the header" }</p> },
            Some((_, name)) if access.operation == Operation::Enqueue => {
                self.queue(self.text(name), access)
            }
            Some((address, name)) => {
                let (class, state) = match (access.operation, self.position >= access.applied) {
                    (Operation::Get, _) => ("settled", "is only read"),
                    (_, false) => ("stale", "still the old bytes"),
                    (_, true) => ("fresh", "holds the new bytes"),
                };
                let state = format!("{state} · at {address:#x}");
                self.bytes(
                    self.text(name),
                    self.history.remote(access, self.position),
                    access.bytes,
                    class,
                    &state,
                )
            }
        });
        self.card(self.focus.target, "target", memory)
    }

    fn card(&self, node: Rank, part: &str, memory: Option<Html>) -> Html {
        let (scene, state) = (&self.moment.scene, self.moment.scene.core(node));
        let doing = match state.call {
            _ if state.exited => html! { "has finished" },
            Some(call) => html! { <>{ "in " }<code>{ self.text(call) }</code></> },
            None => html! { "runs its own code" },
        };
        html! {
            <section class={classes!("card", (scene.actor() == Some(node)).then_some("acting"))}>
                <header><h3>{ self.moment.recording().chip.title_of(node) }</h3>{ part }</header>
                <p>{ doing }</p>
                { memory.unwrap_or_default() }
            </section>
        }
    }

    fn bytes(&self, name: &str, head: &Head, bytes: u32, class: &'static str, state: &str) -> Html {
        let name = if name.is_empty() { "memory" } else { name };
        html! {
            <div class={classes!("contents", class)}>
                <p class="value"><code>{ name }</code><b>{ reading(head, bytes) }</b></p>
                <ol title={format!("The start of its {}, as the library finds it", Bytes(bytes))}>
                    for byte in head.iter().take(bytes as usize) { <li>{ format!("{byte:02x}") }</li> }
                </ol>
                <p class="state">{ state }</p>
            </div>
        }
    }

    fn queue(&self, name: &str, access: &Access) -> Html {
        let items = self.history.queue(access, self.position);
        let state = match items.len() {
            0 => "empty".to_owned(),
            count => format!("{count} waiting, the oldest on the left"),
        };
        html! {
            <div class="contents fresh">
                <p class="value"><code>{ name }</code></p>
                <ol class="items">
                    for item in items.iter().take(ITEMS_SHOWN) {
                        <li title={format!("From {}", self.moment.recording().chip.name_of(item.origin))}>{ content(item) }</li>
                    }
                </ol>
                <p class="state">{ state }</p>
            </div>
        }
    }
}
