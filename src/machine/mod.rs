//! The emulated hardware.
//!
//! Cores share nothing but one [`SharedMemory`]. A [`Core`] touches it only while it holds the
//! turn, which the scheduler in `run` hands out through the [`Board`]. Everything that two cores
//! must agree on lives in that memory, so it makes no difference which worker carries which core.

mod board;
mod core;
mod guest;
mod log;
mod memory;
mod races;
pub mod scc;

pub use board::{Board, CoreSet, MAX_WORKERS};
pub use core::{Awaited, Caller, Core, Limits};
pub use guest::{Access, Address, Guest, Loan, Misuse};
pub use log::{End, Log, Stuck};
pub use memory::{Plan, SharedMemory};
