//! C programs run through the whole engine, natively.

#![cfg(not(target_arch = "wasm32"))]

mod command_line;
mod fingerprint;
mod nmad;
mod scc;
mod support;
