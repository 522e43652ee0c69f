//! The command line.

#[cfg(not(target_arch = "wasm32"))]
mod check;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
#[cfg(not(target_arch = "wasm32"))]
mod grade;
#[cfg(not(target_arch = "wasm32"))]
mod lesson;
#[cfg(not(target_arch = "wasm32"))]
mod options;
#[cfg(not(target_arch = "wasm32"))]
mod run;
#[cfg(not(target_arch = "wasm32"))]
mod schedule;
#[cfg(not(target_arch = "wasm32"))]
mod submission;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    use clap::Parser;

    let result = match options::Command::parse() {
        options::Command::Run { options, order } => run::run(&options, &order),
        options::Command::Check(options) => check::run(&options),
        options::Command::Grade(options) => grade::run(&options),
        options::Command::GradeHere(options) => submission::grade_here(&options),
        options::Command::Lesson(command) => lesson::run(&command),
    };
    let status = result.unwrap_or_else(|problem| {
        eprintln!("{problem}");
        run::Status::CouldNotRun
    });
    (status as u8).into()
}

#[cfg(target_arch = "wasm32")]
fn main() {}
