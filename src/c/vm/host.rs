//! What a process needs from the machine that runs it.

use crate::machine::folder::{Bytes, Folder};
use crate::trace::Rank;

/// Why a program cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trap {
    /// An access outside a living object, a bad `free`, or memory that has run out.
    #[error("{0}")]
    Memory(String),
    /// `assert`, `abort` or a division by zero.
    #[error("{0}")]
    Failed(String),
    /// A standard function that the lab lacks was reached.
    #[error("{0}")]
    Unsupported(String),
    #[error("{0}")]
    Limit(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// What a process is told when it starts.
pub struct System {
    pub rank: Rank,
    /// All of standard input.
    pub input: Bytes,
    /// In seconds since 1970.
    pub start_time: u64,
}

#[expect(
    async_fn_in_trait,
    reason = "a process stays on one thread, so its futures need not be Send"
)]
pub trait Host {
    /// Runs one of [`Program::imports`](crate::c::Program::imports), with as many arguments as its
    /// prototype has. Integers are extended to 64 bits, floating values are the bits of a `double`,
    /// and a struct is a pointer to a copy. The result likewise.
    async fn call(&self, import: usize, args: &[u64]) -> Result<u64, Trap>;
    /// A checked read of device memory, or a `volatile` read of backed memory.
    async fn load(&self, address: u32, into: &mut [u8], volatile: bool);
    /// A checked write to device memory, or a `volatile` write to backed memory.
    async fn store(&self, address: u32, bytes: &[u8], volatile: bool);
    /// Called about every 50,000 instructions, at the same points in every run.
    async fn tick(&self);
    /// Called once for each `printf`, `puts` or the like.
    async fn print(&self, stream: Stream, bytes: &[u8]);
    /// Lets `act` use the shared files. Called only if [`Program::uses_files`](crate::c::Program::uses_files).
    async fn with_folder<T>(&self, act: impl FnOnce(&Folder) -> T) -> T;
    fn system(&self) -> &System;
    /// The time since the start.
    fn now_nanos(&self) -> u64;
    async fn sleep(&self, nanos: u64);
}

/// Memory outside the process.
pub trait Backing {
    fn read(&self, address: u32, into: &mut [u8]);
    fn write(&self, address: u32, bytes: &[u8]);
    /// Up to eight bytes, as a number.
    fn load(&self, address: u32, len: usize) -> u64;
    fn store(&self, address: u32, len: usize, value: u64);
}

/// Where a process keeps its globals, heap and stack.
pub enum Storage {
    /// In vectors that grow with use, at addresses below `0x8000_0000`. `malloc` gives `NULL` past
    /// `heap_limit`, and globals past it are a [`Trap::Limit`].
    Private { heap_limit: u32 },
    /// In zeroed memory at `start..end`: globals at the bottom, the heap above them, the stack down
    /// from the top. Outgrowing it is a [`Trap::Memory`] that calls it by `name`.
    Backed {
        backing: Box<dyn Backing>,
        start: u32,
        end: u32,
        name: String,
    },
}
