//! The worker pool, with real web workers in a browser.

#![cfg(target_arch = "wasm32")]

mod cell;
#[path = "../engine/fingerprint.rs"]
mod fingerprint;
mod multicast;
mod nmad;
mod pool;
mod support;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
