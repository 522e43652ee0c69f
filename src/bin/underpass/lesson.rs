//! `underpass lesson`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use itertools::Itertools;
use underpass::course::{EMBEDDED, Folder, Lesson, LessonError};

use crate::files::{cannot_read, cannot_write, read_regular};
use crate::status::{Fallible, Status};

#[derive(Subcommand)]
pub enum LessonCommand {
    /// Hold a lesson to its real runs, and report what is wrong by line
    #[command(after_help = "Exit status: 0 sound, 1 it has a mistake, 2 could not be read.")]
    Check {
        #[arg(value_name = "DIR")]
        lesson: PathBuf,
    },
    /// Put a lesson into one file for the page to open, without its solution and hidden.toml
    Pack {
        #[arg(value_name = "DIR")]
        lesson: PathBuf,
        #[arg(value_name = "FILE.json")]
        pack: PathBuf,
        /// Include solution.c, which the page offers after the last hint
        #[arg(long)]
        with_solution: bool,
    },
}

pub fn run(command: &LessonCommand) -> Fallible<Status> {
    match command {
        LessonCommand::Check { lesson } => check(lesson),
        LessonCommand::Pack {
            lesson,
            pack,
            with_solution,
        } => {
            if pack.extension().is_none_or(|ending| ending != "json") {
                return Err("The name of a packed lesson ends in .json.".into());
            }
            let mut folder = read_folder(lesson)?;
            folder.remove(Folder::HIDDEN);
            if !with_solution {
                folder.remove(Folder::SOLUTION);
            }
            folder.lesson("").map_err(|error| locate(lesson, &error))?;
            fs::write(pack, folder.pack()).map_err(|error| cannot_write(pack, &error))?;
            Ok(Status::NoFinding)
        }
    }
}

fn check(path: &Path) -> Fallible<Status> {
    let lesson = read(path)?;
    let problems = lesson
        .as_ref()
        .map_or_else(|error| vec![error.clone()], Lesson::vet);
    for problem in &problems {
        eprintln!("{}", locate(path, problem));
    }
    let Some(lesson) = lesson.ok().filter(|_| problems.is_empty()) else {
        return Ok(Status::Finding);
    };
    eprintln!("“{}”: every page is true of its run.", lesson.title);
    if lesson.exercise().is_some() {
        eprintln!(
            "solution.c passes. start.c, an empty program and one that only prints the answer fail."
        );
    }
    Ok(Status::NoFinding)
}

/// `path` is a folder, a pack, or the name of a built-in lesson.
pub fn load(path: &Path) -> Fallible<Lesson> {
    Ok(read(path)?.map_err(|error| locate(path, &error))?)
}

fn read(path: &Path) -> Fallible<Result<Lesson, LessonError>> {
    // A folder of submissions may well be named after the lesson.
    let is_own = path.is_file() || path.join(Folder::TEXT).exists();
    match EMBEDDED.iter().find(|files| path == Path::new(files.id)) {
        Some(files) if !is_own => Ok(Lesson::parse(files)),
        None if !path.exists() => Err(format!(
            "There is no folder {}, and no built-in lesson of that name. Those are {}.",
            path.display(),
            EMBEDDED.iter().map(|files| files.id).join(", ")
        )
        .into()),
        _ => Ok(read_folder(path)?.lesson("")),
    }
}

fn read_folder(path: &Path) -> Fallible<Folder> {
    let read = |path: &Path| {
        read_regular(path, 2 * Folder::MOST_BYTES + 1).map_err(|error| cannot_read(path, &error))
    };
    if !path.is_dir() {
        return Ok(Folder::unpack(&path.display().to_string(), &read(path)?)?);
    }
    let mut folder = Folder::default();
    for name in Folder::NAMES
        .into_iter()
        .filter(|name| path.join(name).exists())
    {
        folder.add(name, &read(&path.join(name))?);
    }
    Ok(folder)
}

/// In the form that editors jump to.
fn locate(folder: &Path, error: &LessonError) -> String {
    let file = folder.join(&error.file);
    match error.line {
        0 => format!("{}: {}", file.display(), error.message),
        line => format!("{}:{line}: {}", file.display(), error.message),
    }
}
