//! What a multicast's events mean, on any chip.

mod history;
mod lanes;
mod layout;
mod narration;

pub use history::{Cast, Focus, History, Hop, Standing};
pub(super) use lanes::{labels, lanes};
pub use layout::{Arrangement, Layout};
pub(super) use narration::narrate;

use itertools::Itertools;

use super::Depth;
use crate::trace::MulticastEvent;

/// Landing and finishing show in the picture as they go, without a step of their own.
pub(super) fn depth(event: &MulticastEvent) -> Depth {
    match event {
        MulticastEvent::Landed { .. } | MulticastEvent::Served { .. } => Depth::Memory,
        _ => Depth::Protocol,
    }
}

/// As in `[5, 3, 7]`. Past `most` entries it says how many more there are.
pub fn bracketed<T: ToString>(entries: impl ExactSizeIterator<Item = T>, most: usize) -> String {
    let shown = if entries.len() > most { most - 1 } else { most };
    let more = entries
        .len()
        .checked_sub(shown)
        .filter(|&more| more > 0)
        .map(|more| format!("+{more}"));
    format!(
        "[{}]",
        entries
            .take(shown)
            .map(|entry| entry.to_string())
            .chain(more)
            .join(", ")
    )
}
