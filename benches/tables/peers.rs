//! The tools that the lab is compared with on the command line.

use std::process::Command;

use crate::Measured;
use crate::command_line::finish;
use crate::program::{Program, scratch};

/// Gives the seconds that it took, and the command that runs the result.
pub fn smpicc(program: &Program) -> Measured<(f64, Command)> {
    let binary = program.file.with_extension("smpi");
    let mut compile = Command::new("smpicc");
    let compiled = finish(compile.arg(&program.file).arg("-o").arg(&binary))?;
    let platform = std::fs::canonicalize("tests/mpi/platform.xml").expect("the checkout's file");
    let mut run = Command::new("smpirun");
    run.current_dir(scratch())
        .args(["-np", &program.ranks.to_string(), "-platform"])
        .arg(platform)
        .arg("--log=root.thres:error")
        .arg(binary);
    Ok((compiled.seconds, run))
}

/// Gives the command that runs the result.
pub fn gcc(program: &Program) -> Measured<Command> {
    let binary = program.file.with_extension("gcc");
    let mut compile = Command::new("gcc");
    compile.arg(&program.file).args(["-O0", "-lm", "-o"]);
    finish(compile.arg(&binary))?;
    Ok(Command::new(binary))
}
