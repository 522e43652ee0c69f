//! Times whole processes, from their start to their exit.

use std::process::Command;
use std::time::Instant;

use crate::Measured;
use crate::program::{Program, scratch};

pub struct Finished {
    pub seconds: f64,
    pub stdout: String,
}

pub fn finish(command: &mut Command) -> Measured<Finished> {
    let name = command.get_program().display().to_string();
    let start = Instant::now();
    let output = command
        .output()
        .map_err(|error| format!("{name}: {error}"))?;
    let seconds = start.elapsed().as_secs_f64();
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{name}: {}: {stderr}", output.status));
    }
    Ok(Finished {
        seconds,
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
    })
}

pub fn underpass(verb: &str) -> Command {
    let binary = std::env::var_os("UNDERPASS").unwrap_or("target/release/underpass".into());
    let mut command = Command::new(binary);
    command.arg(verb);
    command
}

pub fn on(program: &Program, verb: &str) -> Command {
    let mut command = underpass(verb);
    command
        .arg(&program.file)
        .args(["--machine", program.machine])
        .args(["-n", &program.ranks.to_string()]);
    command
}

/// Seconds, and the peak of resident memory in MiB as GNU `time` gives it.
pub fn cost(command: &Command) -> Measured<[f64; 2]> {
    let report = scratch().join("peak");
    let mut timed = Command::new("time");
    timed.args(["-f", "%M", "-o"]).arg(&report);
    timed.arg(command.get_program()).args(command.get_args());
    let seconds = crate::best(|| Ok(finish(&mut timed)?.seconds))?;
    let kibibytes = std::fs::read_to_string(report).ok();
    let kibibytes = kibibytes.and_then(|text| text.trim().parse::<f64>().ok());
    Ok([seconds, kibibytes.ok_or("`time` gave no peak")? / 1024.0])
}
