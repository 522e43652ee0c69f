//! The C implementation, through its public interface and a host that only takes notes.
#![cfg(not(target_arch = "wasm32"))]

mod bench;
mod diagnostics;
mod expressions;
mod folder;
mod folder_options;
mod inspector;
mod limits;
mod linking;
mod machine;
mod programs;
mod properties;
mod supported;
mod traps;
