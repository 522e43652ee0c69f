use std::path::PathBuf;

use clap::{Args, Parser};
use underpass::analysis::trace_file::Format;
use underpass::run::{SETTINGS, Schedule};

/// See what happens under a message-passing call.
#[derive(Parser)]
#[command(name = "underpass", version)]
pub enum Command {
    /// Run a C program on an emulated chip
    #[command(after_help = after_help())]
    Run {
        #[command(flatten)]
        options: RunOptions,
        #[command(flatten)]
        order: OrderOptions,
    },
    /// Run it in every schedule that it can tell apart
    #[command(after_help = after_help())]
    Check(crate::check::CheckOptions),
    /// Grade submissions for a lesson's exercise
    Grade(crate::grade::GradeOptions),
    #[command(hide = true)]
    GradeHere(crate::grade::GradeOptions),
    /// Check or pack a lesson of your own
    #[command(subcommand)]
    Lesson(crate::lesson::LessonCommand),
}

#[derive(Args, Default)]
pub struct OrderOptions {
    /// Let a seed choose who goes next, instead of modelled time
    #[arg(long, group = "order", value_name = "N")]
    pub seed: Option<u64>,
    /// Replay the schedule of a report, with its settings and arguments; @FILE reads it from the report or a text file
    #[arg(long, group = "order", value_name = "TEXT|@FILE", value_parser = crate::schedule::parse)]
    pub schedule: Option<Schedule>,
    /// Let threads really race
    #[arg(long, group = "order")]
    pub live: bool,
}

#[derive(Args)]
pub struct RunOptions {
    /// The program's C files
    #[arg(required = true, value_name = "FILE.c")]
    pub files: Vec<PathBuf>,
    /// How many cores run the program [default: 2]
    #[arg(short = 'n', value_name = "CORES")]
    pub cores: Option<String>,
    /// scc, cell or cluster [default: the one that the included header needs, else cluster]
    #[arg(long)]
    pub machine: Option<String>,
    /// Change a setting
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
    /// Look for headers in this folder too
    #[arg(short = 'I', value_name = "DIR")]
    pub include_folders: Vec<PathBuf>,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    pub defines: Vec<String>,
    /// Put a copy of this file in the program's folder, under the last part of its name
    #[arg(long = "file", value_name = "FILE")]
    pub data_files: Vec<PathBuf>,
    /// Start the program's folder with copies of all files in this one
    #[arg(long, value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Save the files that the run writes here
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Write the verdict and findings as JSON
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Write every event as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    /// Write a trace for Perfetto (FILE.json) or in the Pajé format (FILE.paje)
    #[arg(long, value_name = "FILE", value_parser = trace_path)]
    pub trace: Option<(PathBuf, Format)>,
    /// The program's arguments
    #[arg(last = true, value_name = "ARGS")]
    pub args: Vec<String>,
}

fn trace_path(path: &str) -> Result<(PathBuf, Format), &'static str> {
    let format = Format::of_file(path)
        .ok_or("its name ends in .json, for Chrome's trace format, or in .paje")?;
    Ok((path.into(), format))
}

fn after_help() -> String {
    let defaults = underpass::run::Settings::default();
    let line = |setting: &underpass::run::Setting| {
        format!(
            "  {:<28}{}\n",
            format!("{}={}", setting.key, defaults.get(setting.key)),
            setting.help
        )
    };
    format!(
        "Settings, with their defaults:\n{}\nExit status: 0 no finding, 1 a finding, 2 could not run, 3 stopped at a limit.",
        SETTINGS.iter().map(line).collect::<String>()
    )
}
