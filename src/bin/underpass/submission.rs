//! One submission is graded in a process of its own, so that not even a crash or a lack of memory
//! reaches the others.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, io};

use serde::{Deserialize, Serialize};
use underpass::course::{HandIn, Lesson, Mark, Standing};
use wait_timeout::ChildExt;

use crate::files::{MOST_SOURCE_BYTES, cannot_read, read_regular};
use crate::grade::GradeOptions;
use crate::lesson;
use crate::status::{Fallible, Status};

/// Budgets end every grading long before this. It guards only against a fault of the lab's.
const PATIENCE: Duration = Duration::from_secs(300);
/// In characters. It keeps a row within what a pipe holds.
const LONGEST_TEXT: usize = 500;

#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    /// Empty unless the page signed the file.
    pub name: String,
    pub mark: Mark,
    pub goals_met: usize,
    pub schedules: u64,
    pub time_ns: Option<u64>,
    pub reason: String,
}

impl Row {
    fn ungraded(mark: Mark, reason: &str) -> Self {
        Self {
            name: String::new(),
            mark,
            goals_met: 0,
            schedules: 0,
            time_ns: None,
            reason: format!("{reason:.LONGEST_TEXT$}"),
        }
    }
}

pub fn grade_apart(lesson: &Path, file: &Path) -> Row {
    // The lab's failure is no proof of the learner's.
    ask_child(lesson, file).unwrap_or_else(|error| {
        let reason = format!("The lab broke down on this file: {error}");
        Row::ungraded(Mark::Inconclusive, &reason)
    })
}

fn ask_child(lesson: &Path, file: &Path) -> io::Result<Row> {
    let mut child = Command::new(env::current_exe()?)
        .args(["grade-here", "--"])
        .args([lesson, file])
        .env("RUST_BACKTRACE", "0")
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    if child.wait_timeout(PATIENCE)?.is_none() {
        child.kill()?;
    }
    let output = child.wait_with_output()?;
    serde_json::from_slice(&output.stdout).map_err(|_| {
        let last_words = String::from_utf8_lossy(&output.stderr);
        io::Error::other(format!("{}. {}", output.status, last_words.trim()))
    })
}

/// The child's end.
pub fn grade_here(options: &GradeOptions) -> Fallible<Status> {
    let lesson = lesson::load(&options.lesson)?;
    for file in &options.files {
        let row = match read_regular(file, MOST_SOURCE_BYTES) {
            Ok(bytes) => grade(&lesson, &String::from_utf8_lossy(&bytes))?,
            Err(error) => Row::ungraded(Mark::Failed, &cannot_read(file, &error)),
        };
        serde_json::to_writer(io::stdout(), &row)?;
        println!();
    }
    Ok(Status::NoFinding)
}

fn grade(lesson: &Lesson, text: &str) -> Fallible<Row> {
    let (hand_in, program) = HandIn::read(text);
    let grade = lesson.grade(program).ok_or("The lesson has no exercise.")?;
    let mut reason = grade.reason();
    if let Some(other) = hand_in
        .as_ref()
        .filter(|other| other.lesson != lesson.title)
    {
        reason = format!("It was handed in for “{:.80}”. {reason}", other.lesson);
    }
    let name = hand_in.map(|hand_in| hand_in.name).unwrap_or_default();
    let goals = grade.goals.iter();
    Ok(Row {
        name: format!("{name:.LONGEST_TEXT$}"),
        goals_met: goals.filter(|goal| **goal == Standing::Met).count(),
        schedules: grade.schedules,
        time_ns: grade.timing.as_ref().map(|timing| timing.time.nanos()),
        ..Row::ungraded(grade.mark(), reason.trim_end())
    })
}
