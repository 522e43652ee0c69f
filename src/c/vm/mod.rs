//! The virtual machine: a synchronous interpreter, its memory, and the driver that awaits the host.

mod access;
mod call_stack;
mod driver;
mod host;
mod inspect;
mod interpreter;
mod memory;
mod process;

pub use host::{Access, Backing, Host, Storage, Stream, System, Trap};
pub use inspect::{Scope, Variable};
pub use memory::{LoanId, Pointer, Usage, Violation};
pub use process::{Process, Registers};
