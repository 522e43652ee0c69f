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

/// For the arguments (code, text, length). `error` is absent for the code of success.
pub fn give_error_text(args: Arguments, error: Option<impl Display>) -> Result<(), Trap> {
    let text = error.map_or("success".to_owned(), |error| error.to_string());
    args.process
        .write(args.pointer(1).into(), format!("{text}\0").as_bytes())?;
    args.offer(2, text.len() as i32)
}
