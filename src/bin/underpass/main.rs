//! The command line.

#[cfg(not(target_arch = "wasm32"))]
mod folder;
#[cfg(not(target_arch = "wasm32"))]
mod options;
#[cfg(not(target_arch = "wasm32"))]
mod run;
#[cfg(not(target_arch = "wasm32"))]
mod schedule;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    use clap::Parser;

    let options::Command::Run(options) = options::Command::parse();
    let status = run::run(&options).unwrap_or_else(|problem| {
        eprintln!("{problem}");
        run::Status::CouldNotRun
    });
    (status as u8).into()
}

#[cfg(target_arch = "wasm32")]
fn main() {}
