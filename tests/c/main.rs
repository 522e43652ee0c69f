//! The C implementation, through its public interface and a host that only takes notes.
#![cfg(not(target_arch = "wasm32"))]

mod bench;
mod linking;
mod programs;
