//! The emulated hardware.

pub mod scc;
