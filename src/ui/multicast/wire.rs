//! The latest message as it lies on the wire.

use yew::prelude::*;

use super::View;
use crate::analysis::multicast::bracketed;
use crate::stack::nmad::multicast::header::{ENTRY_BYTES, FIXED_BYTES};
use crate::trace::Bytes;

const ENTRIES_SHOWN: usize = 4;

impl View<'_> {
    pub(super) fn wire(&self) -> Html {
        let cast = self.cast;
        let Some(hop) = self.latest else {
            let stops = cast.route.stops(&self.moment.recording().names);
            return html! {
                <div class="wire">
                    <p><b>{ "The root’s list" }</b><small>{ "known only to it" }</small></p>
                    { part("nodes", "nodes", bracketed(stops.iter().map(|stop| stop.0), 4 * ENTRIES_SHOWN), ENTRY_BYTES * stops.len()) }
                </div>
            };
        };
        let stops = hop.route.stops(&self.moment.recording().names);
        let list_bytes = ENTRY_BYTES * stops.len();
        html! {
            <div class="wire">
                <p><b>{ format!("On the wire, {} → {}", hop.from, hop.to) }</b><small>{ hop.role.to_string() }</small></p>
                { part("fixed", "body_len, nb_nodes, src_node", format!("{}, {}, {}", cast.bytes, stops.len(), cast.root), FIXED_BYTES) }
                if !stops.is_empty() {
                    { part("nodes", "nodes", bracketed(stops.iter().map(|stop| stop.0), ENTRIES_SHOWN), list_bytes) }
                    { part("prios", "prios", bracketed(stops.iter().map(|stop| stop.1), ENTRIES_SHOWN), list_bytes) }
                }
                { part("body", "", "body".to_owned(), cast.bytes as usize) }
            </div>
        }
    }
}

fn part(class: &'static str, name: &str, value: String, bytes: usize) -> Html {
    let size = Bytes(bytes as u32);
    let caption = if name.is_empty() {
        size.to_string()
    } else {
        format!("{name} · {size}")
    };
    html! {
        <p class={classes!("stretch", class)} title={format!("{value} ({caption})")}><code>{ value }</code><small>{ caption }</small></p>
    }
}
