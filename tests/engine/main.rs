//! C programs run through the whole engine, natively.

#![cfg(not(target_arch = "wasm32"))]

mod command_line;
mod fingerprint;
mod scc;
mod nmad;
mod scc_codes;
mod support;
