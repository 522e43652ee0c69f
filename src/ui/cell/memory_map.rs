//! What fills a local store.

use yew::prelude::*;

use super::View;
use crate::machine::cell::LOCAL_STORE_BYTES;
use crate::stack::moc::Layout;
use crate::trace::cell::PPE;
use crate::trace::{Bytes, Rank};

/// Larger parts are drawn no wider than one of this size.
const WIDEST: usize = 48 << 10;

impl View<'_> {
    /// In order of address. The stack lies at the top, beyond what is free.
    fn parts(&self, rank: Rank) -> [(&'static str, usize); 7] {
        let (setup, core) = (self.scene.setup, self.scene.core(rank));
        let layout = Layout(setup);
        let (queues, statuses) = (layout.queue_bytes(), layout.status_bytes());
        [
            ("queues", queues),
            ("status", statuses),
            ("library", layout.library_bytes() - queues - statuses),
            ("code", setup.code_bytes as usize),
            ("globals", setup.global_bytes as usize),
            ("heap", core.heap as usize),
            ("stack", core.stack as usize),
        ]
    }

    pub(super) fn used_bytes(&self, rank: Rank) -> usize {
        self.parts(rank).iter().map(|(_, bytes)| bytes).sum()
    }

    /// Widths go by the square root of the size, so that the small parts can be seen.
    pub(super) fn memory_map(&self, rank: Rank) -> Html {
        if rank == PPE {
            return html! { <span class="none">{ "main memory, which it reaches directly" }</span> };
        }
        let free = LOCAL_STORE_BYTES.saturating_sub(self.used_bytes(rank));
        let [below @ .., stack] = self.parts(rank);
        let parts = below.into_iter().chain([("free", free), stack]);
        let part = |(name, bytes): (&'static str, usize)| {
            let about = format!(
                "{name}: {} of the local store’s 256 KiB",
                Bytes(bytes as u32)
            );
            let label = match bytes {
                0..10_240 => name.to_owned(),
                _ => format!("{name} {} KiB", bytes >> 10),
            };
            html! {
                <span class={classes!("part", name)} style={format!("flex-grow: {}", bytes.min(WIDEST).isqrt())} title={about}>
                    <span class="short">{ name }</span>
                    <span class="long">{ label }</span>
                </span>
            }
        };
        html! { <span class="memory-map">{ for parts.filter(|&(_, bytes)| bytes > 0).map(part) }</span> }
    }
}
