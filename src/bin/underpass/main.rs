//! The command line. For wasm32, where Cargo also builds it, it is empty.

#![cfg_attr(target_arch = "wasm32", no_main)]
#![cfg(not(target_arch = "wasm32"))]

mod check;
mod files;
mod folder;
mod grade;
mod job;
mod lesson;
mod options;
mod run;
mod schedule;
mod session;
mod status;
mod submission;

use std::process::ExitCode;

use clap::Parser;

use options::Command;
use status::Status;

/// A message makes a dozen allocations, some too large for the quick path of the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Run { options, order } => run::run(&options, &order),
        Command::Check(options) => check::run(&options),
        Command::Grade(options) => grade::run(&options),
        Command::GradeHere(options) => submission::grade_here(&options),
        Command::Lesson(command) => lesson::run(&command),
    };
    let status = result.unwrap_or_else(|problem| {
        eprintln!("{problem}");
        Status::CouldNotRun
    });
    (status as u8).into()
}
