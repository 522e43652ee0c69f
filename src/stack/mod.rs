//! The message-passing libraries. Learners read these files in the page, at the line that made the
//! present step, so each is written as a textbook's listing. Every `await` is an access to the chip.

mod allocator;
pub mod ircce;
pub mod moc;
pub mod rcce;
pub mod reduction;

use serde::{Deserialize, Serialize};

pub use allocator::Allocator;

macro_rules! sources {
    ($($path:literal),* $(,)?) => {
        &[$((concat!("src/stack/", $path), include_str!($path))),*]
    };
}

/// The path and text of each file whose lines appear in events.
pub const SOURCES: &[(&str, &str)] = sources![
    "rcce/blocking.rs",
    "rcce/barrier.rs",
    "rcce/gory.rs",
    "ircce/isend.rs",
    "ircce/irecv.rs",
    "ircce/queues.rs",
    "ircce/pipelined.rs",
    "moc/send.rs",
    "moc/receive.rs",
    "moc/inbox.rs",
    "moc/ids.rs",
    "moc/bmalloc.rs",
    "moc/transfer.rs",
];

/// Part of a library's state, for the inspector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub title: String,
    pub rows: Vec<(String, String)>,
}
