//! C programs run through the whole engine, natively.

#![cfg(not(target_arch = "wasm32"))]

mod cell;
mod check;
mod command_line;
mod findings;
mod fingerprint;
mod limits;
mod mpi;
mod multicast;
mod nmad;
mod nodes;
mod onesided;
mod scc;
mod support;
mod trees;
