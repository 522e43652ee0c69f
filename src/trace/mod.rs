//! The vocabulary of a run: its events, its findings and the recording that holds them.

pub mod cell;
mod cluster;
mod event;
pub mod events;
mod finding;
mod multicast;
mod name;
mod naming;
mod nmad;
mod onesided;
pub mod pace;
mod recording;
mod scc;
mod site;
mod units;
mod waits;

pub use cluster::{Network, NicEvent};
pub use event::{Actor, Direction, Event, EventKind, Phase};
pub use events::Events;
pub use finding::{Finding, FindingKind, Note, Witness};
pub use multicast::{MulticastEvent, Role, Route, TreeShape};
pub use name::{Name, Names};
pub use naming::Naming;
pub use nmad::{Holder, NmadEvent, RecordKind, ShownTag, Track, WrapFlags};
pub use onesided::{Head, OneSidedEvent, Operation};
pub use recording::{Chip, Ending, MachineKind, Printed, Recording};
pub use scc::{Flag, LockStep, Piece, Poll, Transfer, Word};
pub use site::{Listing, Listings, Site};
pub use units::{Bytes, Rank, Time, Turn};
pub use waits::{Difference, NearMiss, Wait, WaitGraph};
