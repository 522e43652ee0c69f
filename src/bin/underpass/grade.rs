//! `underpass grade`.

use std::fs::File;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use underpass::analysis::spreadsheet::text_cell;
use underpass::course::Mark;

use crate::files::{cannot_write, is_same_file};
use crate::lesson;
use crate::status::{Fallible, Status};
use crate::submission::{self, Row};

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 all passed, 1 one failed, 2 could not grade, \
                        3 none failed but one was inconclusive."
)]
pub struct GradeOptions {
    /// The lesson's folder, a packed lesson, or the name of a built-in one
    #[arg(value_name = "LESSON_DIR")]
    pub lesson: PathBuf,
    /// One file for each submission
    #[arg(required = true, value_name = "FILE.c")]
    pub files: Vec<PathBuf>,
    /// Write a row for each submission
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

pub fn run(options: &GradeOptions) -> Fallible<Status> {
    let lesson = lesson::load(&options.lesson)?;
    let no_exercise = || format!("“{}” has no exercise to grade.", lesson.title);
    let goals = lesson.exercise().ok_or_else(no_exercise)?.goals.len();
    // Opened first, so that a bad path costs no waiting.
    let create = |path| create_table(path, options).map(|file| (path, file));
    let table = options.csv.as_deref().map(create).transpose()?;

    let rows = grade_all(options);
    let count = |mark| rows.iter().filter(|row| row.mark == mark).count();
    let [passed, failed, inconclusive] =
        [Mark::Passed, Mark::Failed, Mark::Inconclusive].map(count);
    eprintln!("{passed} passed, {failed} failed, {inconclusive} inconclusive.");
    if let Some((path, file)) = table {
        let written = write_table(file, goals, options.files.iter().zip(&rows));
        written.map_err(|error| cannot_write(path, &error.into()))?;
    }
    Ok(match (failed, inconclusive) {
        (0, 0) => Status::NoFinding,
        (0, _) => Status::AtLimit,
        _ => Status::Finding,
    })
}

/// `--csv *.c` must not cost anyone their submission.
fn create_table(path: &Path, options: &GradeOptions) -> Fallible<File> {
    let mut inputs = options.files.iter().chain([&options.lesson]);
    let is_input = inputs.any(|input| is_same_file(path, input));
    let is_source = |ending| ["c", "md", "toml"].iter().any(|source| ending == *source);
    if is_input || path.extension().is_some_and(is_source) {
        let path = path.display();
        return Err(format!("{path} is a program or a lesson, and no place for the table.").into());
    }
    Ok(File::create(path).map_err(|error| cannot_write(path, &error))?)
}

/// Tells of each submission as it is done, and gives the rows in the order of the files.
fn grade_all(options: &GradeOptions) -> Vec<Row> {
    let files = &options.files;
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len}, {eta} left");
    let bar = ProgressBar::new(files.len() as u64).with_style(style.expect("it is well formed"));
    let (rows, next) = (vec![OnceLock::new(); files.len()], AtomicUsize::new(0));
    let work = || {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(file) = files.get(index)
        {
            let row = rows[index].get_or_init(|| submission::grade_apart(&options.lesson, file));
            let line = format!("{:<13}{}  {}", row.mark, file.display(), row.reason);
            bar.suspend(|| eprintln!("{}", printable(line.trim_end())));
            bar.inc(1);
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(work);
        }
    });
    bar.finish_and_clear();
    rows.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// A name or a program's output must not steer the terminal, or break its line.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn write_table<'a>(
    file: File,
    goals: usize,
    rows: impl Iterator<Item = (&'a PathBuf, &'a Row)>,
) -> csv::Result<()> {
    let mut table = csv::Writer::from_writer(file);
    let columns = "file,name,grade,goals_met,goals,schedules,time_ns,reason";
    table.write_record(columns.split(','))?;
    let cell = |text: &str| text_cell(&printable(text));
    for (file, row) in rows {
        let (file, name) = (cell(&file.to_string_lossy()), cell(&row.name));
        let figures = (row.goals_met, goals, row.schedules, row.time_ns);
        table.serialize((file, name, row.mark, figures, cell(&row.reason)))?;
    }
    Ok(table.flush()?)
}
