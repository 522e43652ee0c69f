//! The C library. Its headers are in `assets/include/libc`.

mod calendar;
mod errno;
mod files;
mod getopt;
mod input;
mod math;
mod number;
mod printf;
mod pure;
mod random;
mod scanf;
mod sort;
mod stdio;
mod stdlib;
mod stream;
mod string;
mod system;
mod time;

pub use number::scan_float;

use super::bytecode::Body;
use super::labour;
use super::vm::{Host, Pointer, Process, Trap};
use errno::ENOMEM;

/// An enum of functions, whose variants are their names in C.
macro_rules! functions {
    ($($name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[expect(non_camel_case_types, reason = "these are the names in C")]
        pub enum Function { $($name),* }

        pub fn find(name: &str) -> Option<Function> {
            match name {
                $(stringify!($name) => Some(Function::$name),)*
                _ => None,
            }
        }
    };
}
use functions;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Calendar(calendar::Function),
    Files(files::Function),
    Input(input::Function),
    Math(math::Function),
    Random(random::Function),
    System(system::Function),
    Stdio(stdio::Function),
    Stdlib(stdlib::Function),
    String(string::Function),
    Time(time::Function),
}

impl Function {
    pub const MALLOC: Function = Function::Stdlib(stdlib::Function::malloc);
    pub const FREE: Function = Function::Stdlib(stdlib::Function::free);

    /// Whether the folder is needed. The other functions reach it only through a file that these open.
    pub fn names_a_file(self) -> bool {
        use files::Function::*;
        matches!(
            self,
            Function::Files(
                fopen | freopen | tmpfile | open | creat | remove | unlink | rename | access
            )
        )
    }

    pub fn reads_standard_input(self) -> bool {
        use input::Function::*;
        matches!(
            self,
            Function::Input(__stdin | scanf | vscanf | getchar | gets)
                | Function::Files(files::Function::read)
        )
    }
}

pub fn find(name: &str) -> Option<Body> {
    let function = (stdio::find(name).map(Function::Stdio))
        .or_else(|| calendar::find(name).map(Function::Calendar))
        .or_else(|| files::find(name).map(Function::Files))
        .or_else(|| input::find(name).map(Function::Input))
        .or_else(|| math::find(name).map(Function::Math))
        .or_else(|| random::find(name).map(Function::Random))
        .or_else(|| system::find(name).map(Function::System))
        .or_else(|| stdlib::find(name).map(Function::Stdlib))
        .or_else(|| string::find(name).map(Function::String))
        .or_else(|| time::find(name).map(Function::Time));
    function
        .map(Body::Library)
        .or_else(|| pure::find(name).map(Body::Pure))
}

/// What the library remembers between calls.
#[derive(Default)]
pub struct State {
    pub at_exit: Vec<Pointer>,
    /// After `_exit`, buffered output is lost.
    skips_flush: bool,
    streams: stream::Streams,
    /// Nanoseconds that `clock` does not count.
    slept: u64,
    random: Option<random::Additive>,
    random48: u64,
    next_token: u64,
    getopt: getopt::Progress,
    /// The storage that each of a few functions returns a pointer to.
    result_buffers: Vec<(&'static str, Pointer)>,
}

pub async fn call<H: Host>(
    process: &Process,
    host: &H,
    function: Function,
    arguments: &[u64],
) -> Result<u64, Trap> {
    process.count_labour(labour::OF_A_CALL);
    let call = Call {
        process,
        host,
        arguments,
    };
    match function {
        // Boxed, so that the future of an everyday call such as `malloc` stays small.
        Function::Calendar(function) => Box::pin(calendar::run(&call, function)).await,
        Function::Files(function) => Box::pin(files::run(&call, function)).await,
        Function::Input(function) => Box::pin(input::run(&call, function)).await,
        Function::System(function) => Box::pin(system::run(&call, function)).await,
        Function::Math(function) => math::run(&call, function).await,
        Function::Random(function) => random::run(&call, function).await,
        Function::Stdio(function) => stdio::run(&call, function).await,
        Function::Stdlib(function) => stdlib::run(&call, function).await,
        Function::String(function) => string::run(&call, function).await,
        Function::Time(function) => time::run(&call, function).await,
    }
}

/// Writes out the files that the program has left open.
pub async fn shut_down<H: Host>(process: &Process, host: &H) -> Result<(), Trap> {
    if process.library.borrow().skips_flush {
        return Ok(());
    }
    files::flush_all(&Call {
        process,
        host,
        arguments: &[],
    })
    .await
}

/// One call of a library function.
struct Call<'a, H> {
    process: &'a Process,
    host: &'a H,
    arguments: &'a [u64],
}

pub const MALLOC_INSTRUCTIONS: u64 = 30;

const EOF: u64 = -1i64 as u64;

impl<H: Host> Call<'_, H> {
    /// 0 if a wrong prototype has left it out.
    fn word(&self, index: usize) -> u64 {
        self.arguments.get(index).copied().unwrap_or(0)
    }

    fn size(&self, index: usize) -> usize {
        usize::try_from(self.word(index)).unwrap_or(usize::MAX)
    }

    fn pointer(&self, index: usize) -> Pointer {
        Pointer(self.word(index))
    }

    async fn string(&self, index: usize) -> Result<Vec<u8>, Trap> {
        self.string_at(self.pointer(index), u64::MAX).await
    }

    async fn string_at(&self, from: Pointer, most: u64) -> Result<Vec<u8>, Trap> {
        self.process.load_string(self.host, from, most).await
    }

    async fn load(&self, from: Pointer, len: u64) -> Result<Vec<u8>, Trap> {
        self.process.load_bytes(self.host, from, len).await
    }

    async fn load_word(&self, from: Pointer, len: u64) -> Result<u64, Trap> {
        Ok(self
            .load(from, len)
            .await?
            .iter()
            .rev()
            .fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    async fn store(&self, to: Pointer, bytes: &[u8]) -> Result<(), Trap> {
        self.process.store_bytes(self.host, to, bytes).await
    }

    async fn store_string(&self, to: Pointer, text: &[u8]) -> Result<(), Trap> {
        self.store(to, &[text, b"\0"].concat()).await
    }

    /// Stores through a pointer that may be `NULL`.
    async fn store_optional(&self, to: Pointer, word: u64) -> Result<(), Trap> {
        if to.is_null() {
            Ok(())
        } else {
            self.store(to, &word.to_le_bytes()).await
        }
    }

    /// Changes the library's state, which counts as a change of memory.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        self.process.memory.borrow_mut().changes += 1;
        change(&mut self.process.library.borrow_mut())
    }

    /// Sets one of the library's variables, if the program has it and it is as large.
    fn set_global(&self, name: &str, bytes: &[u8]) {
        if let Some(global) = self.process.global(name) {
            self.process.write(global, bytes).ok();
        }
    }

    fn int_global(&self, name: &str) -> Option<i32> {
        let mut bytes = [0; 4];
        self.process
            .read(self.process.global(name)?, &mut bytes)
            .ok()?;
        Some(i32::from_le_bytes(bytes))
    }

    fn set_errno(&self, code: i32) {
        self.set_global("errno", &code.to_le_bytes());
    }

    /// Puts `bytes` where every result of `function` goes.
    async fn result_buffer(&self, function: &'static str, bytes: &[u8]) -> Result<Pointer, Trap> {
        const SIZE: u64 = 64;
        let known = self
            .process
            .library
            .borrow()
            .result_buffers
            .iter()
            .find(|buffer| buffer.0 == function)
            .copied();
        let buffer = known.map_or_else(|| self.allocate(SIZE, 1), |buffer| Ok(buffer.1))?;
        self.process.memory.borrow_mut().set_origin(buffer, None);
        if known.is_none() {
            self.change(|state| state.result_buffers.push((function, buffer)));
        }
        self.store(buffer, bytes).await.map(|()| buffer)
    }

    fn allocate(&self, size: u64, align: u32) -> Result<Pointer, Trap> {
        self.process.count_instructions(MALLOC_INSTRUCTIONS);
        let block = self.process.memory.borrow_mut().allocate(size, align)?;
        if block.is_none() {
            self.set_errno(ENOMEM);
        }
        Ok(block.unwrap_or(Pointer::NULL))
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
