//! C: from source text to a running process.
//!
//! [`compile`] takes each file through `preprocess`, `parse` and `check`, and `codegen` links the
//! typed trees into one [`Program`] of register `bytecode`. A [`Process`] runs it on the `vm`, with
//! `libc` built in and everything else supplied by a [`Host`].

mod bytecode;
mod check;
mod codegen;
mod diagnostic;
mod labour;
mod libc;
mod limits;
mod parse;
mod preprocess;
mod source;
mod types;
mod vm;

pub use bytecode::Program;
pub use diagnostic::{Diagnostic, Severity};
pub use source::SourceFile;
pub use vm::{
    Access, Backing, Host, LoanId, Pointer, Process, Registers, Scope, Storage, Stream, System,
    Trap, Usage, Variable, Violation,
};

use check::Checker;
use source::{Origin, Sources};

/// What lies around the learner's files.
pub trait Environment {
    /// A header that is not libc's: for `<x>` and, after [`Self::user_header`], for `"x"`.
    fn library_header(&self, name: &str) -> Option<&'static str>;
    /// The learner's own header `name`, included from the file named `from`.
    /// Tried first for `"x"` and last for `<x>`.
    fn user_header(&self, name: &str, from: &str) -> Option<SourceFile>;
    /// Whether the host implements this function, which a library header declares.
    fn provides(&self, function: &str) -> bool;
}

/// Compiles and links `units`. On failure the errors come first, then the warnings.
pub fn compile(
    units: &[SourceFile],
    defines: &[(String, String)],
    env: &dyn Environment,
) -> Result<Program, Vec<Diagnostic>> {
    let mut sources = Sources::default();
    match build(&mut sources, units, defines, env) {
        Ok(program) if !sources.has_errors() => return Ok(program),
        Ok(_) => {}
        Err(problem) => sources.report(Severity::Error, *problem),
    }
    Err(sources.diagnostics())
}

fn build(
    sources: &mut Sources,
    units: &[SourceFile],
    defines: &[(String, String)],
    env: &dyn Environment,
) -> diagnostic::Result<Program> {
    for unit in units {
        sources.add(&unit.name, &unit.text, Origin::Learner)?;
    }
    let prelude = sources.add(
        "<command line>",
        &preprocess::prelude(defines),
        Origin::Library,
    )?;
    let mut checker = Checker::new(sources, env, prelude);
    for unit in 0..prelude {
        checker.unit(unit)?;
    }
    let module = checker.finish()?;
    codegen::generate(module, sources, env)
}
