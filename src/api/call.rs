//! What surrounds a call, whichever library it goes to.

use std::fmt::Display;

use super::arguments::Arguments;
use crate::c::{Process, Trap};
use crate::machine::Core;
use crate::trace::FindingKind;

/// Why a call did not succeed.
pub enum Failure<Error> {
    /// The program gets an error code, and goes on.
    Code(Error),
    Trap(Trap),
}

impl<Error> From<Trap> for Failure<Error> {
    fn from(trap: Trap) -> Self {
        Failure::Trap(trap)
    }
}

impl<Error: Code> From<Error> for Failure<Error> {
    fn from(error: Error) -> Self {
        Failure::Code(error)
    }
}

/// A call's result, as the bits of its C value.
pub type Answer<Error> = Result<u64, Failure<Error>>;

/// The errors of a library whose calls return 0 or an error's number.
pub trait Code: Display + Sized {
    /// An error here is what the library says of a number that is none of its own.
    fn numbered(number: i32) -> Result<Self, Self>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    BeforeInit,
    Running,
    Finalized,
}

impl Stage {
    /// Fails the core unless the library is running. `bounds` are its first and its last call.
    pub fn admits(self, core: &Core, function: &str, [init, finalize]: [&str; 2]) -> bool {
        let when = match self {
            Stage::Running => return true,
            Stage::BeforeInit => format!("before `{init}`"),
            Stage::Finalized => format!("after `{finalize}`"),
        };
        core.fail(
            FindingKind::BadArgument,
            format!("`{function}` is called {when}. It belongs between `{init}` and `{finalize}`."),
        );
        false
    }

    /// The program has ended with `status`. One that fails is reported for that alone.
    pub fn check_end(self, core: &Core, status: i32, finalize: &str) {
        if self == Stage::Running && status == 0 {
            core.report_unfinalized(finalize);
        }
    }
}

/// Names the function that met a bad pointer.
pub fn trap_in(function: &str, trap: Trap) -> Trap {
    match trap {
        Trap::Memory(problem) => Trap::Memory(format!("In `{function}`: {problem}")),
        trap => trap,
    }
}

/// An error code is the program's to handle. If it throws the code away, nobody would know.
pub fn report_if_ignored(core: &Core, process: &Process, function: &str, error: impl Display) {
    if !process.uses_result() {
        let message = format!(
            "`{function}` does nothing and returns an error that the program ignores: {error}."
        );
        core.report(FindingKind::BadArgument, message, Vec::new());
    }
}

/// For the arguments (code, text, length).
pub fn error_string<Error: Code>(args: Arguments) -> Answer<Error> {
    let text = match args.int(0) {
        0 => "success".to_owned(),
        number => Error::numbered(number)?.to_string(),
    };
    args.process
        .write(args.pointer(1).into(), format!("{text}\0").as_bytes())?;
    args.offer(2, text.len() as i32)?;
    Ok(0)
}
