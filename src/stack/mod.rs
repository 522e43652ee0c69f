//! The message-passing libraries. Learners read these files in the page, at the line that made the
//! present step, so each is written as a textbook's listing. Every `await` is an access to the chip.

mod allocator;
pub mod ircce;
pub mod moc;
pub mod mpi;
pub mod nmad;
pub mod rcce;
pub mod reduction;
mod wildcards;

use serde::{Deserialize, Serialize};

pub use allocator::Allocator;

/// Part of a library's state, for the inspector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub title: String,
    pub rows: Vec<(String, String)>,
}
