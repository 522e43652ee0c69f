//! What one-sided events mean, on any chip.

mod history;
mod narration;

pub use history::{Access, Flight, History};
pub(super) use narration::narrate;

use super::Depth;
use crate::trace::{Head, OneSidedEvent};

pub(super) fn depth(event: &OneSidedEvent) -> Depth {
    match event {
        OneSidedEvent::Reached { .. } => Depth::Memory,
        _ => Depth::Protocol,
    }
}

/// What the start of a buffer of `bytes` most likely says: a text, or its first ints.
pub fn reading(head: &Head, bytes: u32) -> String {
    let known = &head[..head.len().min(bytes as usize)];
    let more = if known.len() < bytes as usize {
        "…"
    } else {
        ""
    };
    let text = known.split(|&byte| byte == 0).next().unwrap_or_default();
    if text.len() >= 3
        && text
            .iter()
            .all(|&byte| byte == b' ' || byte.is_ascii_graphic())
    {
        let cut = if text.len() == known.len() { more } else { "" };
        return format!("“{}{cut}”", String::from_utf8_lossy(text));
    }
    let ints: Vec<_> = known
        .as_chunks()
        .0
        .iter()
        .map(|&int| i32::from_le_bytes(int).to_string())
        .collect();
    match bytes % 4 {
        0 => ints.join(", ") + more,
        _ => String::new(),
    }
}
