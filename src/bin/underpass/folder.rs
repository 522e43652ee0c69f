//! Copies standard input and files into a run, and what it wrote out of it.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;
use underpass::machine::folder::MAX_FILES;
use underpass::run::{Build, Bytes, DataFile, FolderOutcome, Input};

use crate::files::{Output, Spared, cannot_read, cannot_write, read_up_to};
use crate::options::RunOptions;
use crate::status::Fallible;

/// Stops reading just past `capacity`, where the run will refuse it.
pub fn input(options: &RunOptions, build: &Build, capacity: usize) -> Fallible<Input> {
    if let Some(folder) = &options.save {
        fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
    }
    let last_part = |path: &PathBuf| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let mut paths: Vec<_> = options
        .data_files
        .iter()
        .map(|path| (last_part(path), path.clone()))
        .collect();
    if let Some(folder) = &options.folder {
        list(folder, "", &mut paths).map_err(|error| cannot_read(folder, &error))?;
    }
    let (mut input, mut room) = (Input::default(), capacity + 1);
    for (name, path) in paths {
        let bytes = File::open(&path).and_then(|file| read_up_to(file, room));
        let bytes = bytes.map_err(|error| cannot_read(&path, &error))?;
        room -= bytes.len();
        let bytes = Bytes::new(bytes);
        input.files.push(DataFile { name, bytes });
    }
    if build.reads_standard_input() && !io::stdin().is_terminal() {
        input.stdin = read_up_to(io::stdin(), capacity + 1)
            .map(Bytes::new)
            .map_err(|error| format!("Cannot read standard input: {error}."))?;
    }
    input.check(capacity)?;
    Ok(input)
}

/// Hidden files and links are left out.
fn list(folder: &Path, prefix: &str, found: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, kind) = (
            entry.file_name().to_string_lossy().into_owned(),
            entry.file_type()?,
        );
        if name.starts_with('.') || found.len() > MAX_FILES {
            continue;
        } else if kind.is_dir() {
            list(&entry.path(), &format!("{prefix}{name}/"), found)?;
        } else if kind.is_file() {
            found.push((format!("{prefix}{name}"), entry.path()));
        }
    }
    Ok(())
}

pub fn hand_back(options: &RunOptions, spared: &[Spared], outcome: &FolderOutcome) -> Fallible<()> {
    const NAMED: usize = 3;
    if let Some(name) = &outcome.missing {
        eprintln!(
            "The program looked for {name:?}, which is not in its folder. --file and --folder put files there."
        );
    }
    let written = &outcome.written;
    let Some(folder) = &options.save else {
        if !written.is_empty() {
            let names = written
                .iter()
                .take(NAMED)
                .map(|file| format!("{:?}", file.name))
                .join(", ");
            let more = if written.len() > NAMED {
                " and more"
            } else {
                ""
            };
            eprintln!("The program wrote {names}{more}. --save DIR keeps such files.");
        }
        return Ok(());
    };
    // One bad name must not cost the other files.
    let problems = written
        .iter()
        .filter_map(|file| save(folder, file, spared).err())
        .join("\n");
    if problems.is_empty() {
        Ok(())
    } else {
        Err(problems.into())
    }
}

fn save(folder: &Path, file: &DataFile, spared: &[Spared]) -> Fallible<()> {
    let mut path = folder.to_owned();
    for part in Path::new(&file.name).components() {
        path.push(part);
        if !matches!(part, Component::Normal(_)) || path.is_symlink() {
            return Err(format!(
                "{:?} is not saved: it could lead out of {}.",
                file.name,
                folder.display()
            )
            .into());
        }
    }
    fs::create_dir_all(path.parent().unwrap_or(folder))
        .map_err(|error| cannot_write(&path, &error))?;
    Output::create(&path, spared)?.fill(|out| out.write_all(&file.bytes))
}
