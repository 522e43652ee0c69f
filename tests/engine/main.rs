//! C programs run through the whole engine, natively.

#![cfg(not(target_arch = "wasm32"))]

mod scc_codes;
mod support;
