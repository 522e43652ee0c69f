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
    "nmad/send.rs",
    "nmad/receive.rs",
    "nmad/unexpected.rs",
    "nmad/rendezvous.rs",
    "nmad/progress.rs",
    "nmad/shutdown.rs",
    "nmad/order.rs",
    "nmad/multicast/send.rs",
    "nmad/multicast/relay.rs",
    "nmad/onesided/origin.rs",
    "nmad/onesided/target.rs",
    "nmad/onesided/mailbox.rs",
    "nmad/packet/fill.rs",
    "nmad/packet/large.rs",
    "nmad/packet/pool.rs",
    "nmad/driver/cluster.rs",
    "nmad/driver/ircce.rs",
    "nmad/driver/moc.rs",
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
