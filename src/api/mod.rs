//! Binds the names that C programs call to the libraries in `stack`: one file a header.

mod arguments;
mod call;
mod cell;
mod guest;
mod headers;
mod library;
mod linked;
mod mpi;
mod nmad;
mod notes;
mod runtime;
mod scc;
mod secret;

pub use headers::library_header;
use library::Function;
pub use linked::{FindHeader, Linked};
pub use runtime::{Hardware, Runtime, Snapshot, Surroundings};
pub use secret::{Secret, Secrets};

/// Whether one of the lab's libraries has a function of this name.
pub fn provides(function: &str) -> bool {
    Function::below_mpi(function).is_some() || mpi::Function::exists(function)
}
