//! The job that the options ask for, and its source files.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use underpass::c::SourceFile;
use underpass::run::{Input, Job, Order, Schedule, Settings};

use crate::files::{MOST_SOURCE_BYTES, cannot_read, read_up_to};
use crate::options::{OrderOptions, RunOptions};
use crate::status::Fallible;

/// It has no input yet: what is read depends on the compiled program.
pub fn read(options: &RunOptions, asked: &OrderOptions) -> Fallible<Job> {
    let Schedule {
        mut settings,
        order,
    } = asked.schedule.clone().unwrap_or_else(|| Schedule {
        settings: Settings::default(),
        order: if asked.live {
            Order::Live
        } else {
            asked.seed.map_or(Order::ByTime, Order::Seeded)
        },
    });
    for setting in &options.settings {
        let (key, value) = setting
            .split_once('=')
            .ok_or_else(|| format!("--set takes KEY=VALUE, not `{setting}`."))?;
        settings.set(key, value)?;
    }
    if let Some(machine) = &options.machine {
        settings.set("machine", machine)?;
    }
    if let Some(cores) = &options.cores {
        settings.set("cores", cores)?;
    }
    if !options.args.is_empty() {
        settings.args = options.args.clone();
    }
    let read = |path: &PathBuf| read_source(path).map_err(|error| cannot_read(path, &error));
    let define = |text: &String| {
        let (name, value) = text.split_once('=').unwrap_or((text, "1"));
        (name.to_owned(), value.to_owned())
    };
    Ok(Job {
        files: options.files.iter().map(read).collect::<Result<_, _>>()?,
        defines: options.defines.iter().map(define).collect(),
        input: Input::default(),
        settings,
        order,
        record: options.events.is_some() || options.trace.is_some(),
    })
}

fn read_source(path: &Path) -> io::Result<SourceFile> {
    let bytes = read_up_to(File::open(path)?, MOST_SOURCE_BYTES)?;
    Ok(SourceFile {
        name: path.display().to_string(),
        text: String::from_utf8_lossy(&bytes).into_owned(),
    })
}

pub fn find_header(options: &RunOptions, name: &str, from: &str) -> Option<SourceFile> {
    let folders = Path::new(from)
        .parent()
        .into_iter()
        .chain(options.include_folders.iter().map(PathBuf::as_path));
    folders
        .map(|folder| folder.join(name))
        .filter(|path| path.is_file())
        .find_map(|path| read_source(&path).ok())
}
