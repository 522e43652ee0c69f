//! The latest operations between the two, each with its local and its remote completion.

use yew::prelude::*;

use super::View;
use crate::analysis::onesided::Access;
use crate::trace::{Bytes, Operation};

impl View<'_> {
    pub(super) fn ledger(&self) -> Html {
        html! {
            <table class="ledger">
                <thead><tr><th>{ "Local completion" }</th><th>{ "Operation" }</th><th>{ "Remote completion" }</th></tr></thead>
                <tbody>for access in &self.row { { self.entry(access) } }</tbody>
            </table>
        }
    }

    fn entry(&self, access: &Access) -> Html {
        let has = |position: usize| position <= self.position;
        let (local, remote) = match access.operation {
            Operation::Put => ("source reusable", "visible"),
            Operation::Get => ("data is here", "read"),
            Operation::Update => ("operand reusable", "combined"),
            Operation::Enqueue if has(access.dequeued) => ("source reusable", "dequeued"),
            Operation::Enqueue => ("source reusable", "in the queue"),
            Operation::Fence => ("knows all above is done", "all above is done"),
        };
        let lamp = |is_lit: bool, text: &str| match is_lit {
            true => html! { <td class="lit">{ format!("✓ {text}") }</td> },
            false => html! { <td>{ "not yet" }</td> },
        };
        let remote = match has(access.noticed) {
            _ if has(access.refused) => html! { <td class="refused">{ "✗ refused" }</td> },
            true => lamp(true, &format!("{remote}, and noticed")),
            false => lamp(has(access.applied), remote),
        };
        let is_fence = access.operation == Operation::Fence;
        html! {
            <tr class={classes!(is_fence.then_some("fence"), (access.issued == self.focus.issued).then_some("latest"))}>
                { lamp(has(access.completed), if has(access.refused) { "over" } else { local }) }
                <th scope="row">
                    { access.operation.to_string() }
                    if !is_fence { { " " }<code>{ self.text(access.buffer) }</code>{ format!(" {}", Bytes(access.bytes)) } }
                </th>
                { remote }
            </tr>
        }
    }
}
