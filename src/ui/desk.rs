//! The learner's files: which is open, which have been set aside, and what changes them.

use super::disk::Opened;
use super::text::counted;
use super::topic::Topic;
use super::{draft, storage};
use crate::c::SourceFile;
use crate::course::work;
use crate::run::{Bytes, DataFile, Job};

#[derive(Clone, PartialEq)]
pub struct Desk {
    /// The name of the file in view.
    pub open: String,
    /// Files that were removed or replaced, the latest last.
    pub set_aside: Vec<SourceFile>,
    /// What came of the latest action, if that cannot be seen.
    pub notice: Option<String>,
}

pub enum FileAction {
    Show(String),
    Edit(SourceFile),
    Create(String),
    /// These two act on the open file.
    Rename(String),
    Remove,
    /// C files and headers join the program, and all others the folder.
    Open(Opened),
    Upload(Opened),
    RemoveData(String),
    SetStdin(String),
    /// These two act on the file that was last set aside.
    BringBack,
    Discard,
    RestoreStart,
}

impl Desk {
    pub fn load(topic: &Topic, job: &Job) -> Self {
        Self {
            open: job.files[0].name.clone(),
            set_aside: storage::load(&key(topic)).unwrap_or_default(),
            notice: None,
        }
    }

    /// Changes `job` and saves it, or says why not and changes nothing.
    pub fn obey(&mut self, action: FileAction, topic: &Topic, job: &mut Job) {
        self.notice = None;
        let (mut desk, mut changed) = (self.clone(), job.clone());
        let result = desk.attempt(action, topic, &mut changed);
        if let Err(problem) = result.and_then(|()| work::check_sources(&changed.files)) {
            self.notice = Some(problem);
            return;
        }
        if desk.set_aside != self.set_aside {
            storage::save(&key(topic), &desk.set_aside);
        }
        desk.keep_one_open(&changed);
        if changed != *job {
            draft::save(topic, &changed);
        }
        (*self, *job) = (desk, changed);
    }

    /// Takes over what another tab has saved, so that the next edit here does not undo it.
    pub fn catch_up(&mut self, topic: &Topic, job: &mut Job) {
        if !draft::is_saved(topic, job) {
            *job = draft::load(topic);
        }
        self.set_aside = Self::load(topic, job).set_aside;
        self.keep_one_open(job);
    }

    fn keep_one_open(&mut self, job: &Job) {
        if job.files.iter().all(|file| file.name != self.open) {
            self.open = job.files[0].name.clone();
        }
    }

    fn attempt(&mut self, action: FileAction, topic: &Topic, job: &mut Job) -> Result<(), String> {
        let files = &mut job.files;
        let open = files
            .iter()
            .position(|file| file.name == self.open)
            .unwrap_or(0);
        match action {
            FileAction::Show(name) => self.open = name,
            FileAction::Edit(edited) => {
                if let Some(file) = files.iter_mut().find(|file| file.name == edited.name) {
                    *file = edited;
                }
            }
            FileAction::Create(name) => {
                self.open = free_name(name, files)?;
                files.push(SourceFile {
                    name: self.open.clone(),
                    text: String::new(),
                });
            }
            FileAction::Rename(name) => {
                self.open = free_name(name, files)?;
                files[open].name = self.open.clone();
            }
            FileAction::Remove => self.keep([files.remove(open)]),
            FileAction::Open(opened) => {
                let (sources, data): (Vec<_>, Vec<_>) =
                    opened?.into_iter().partition(|file| is_source(&file.name));
                if let Some(file) = data.iter().find(|file| is_cpp(&file.name)) {
                    return Err(format!("`{}` is C++, and the lab runs only C.", file.name));
                }
                self.add_sources(sources.into_iter().map(decode).collect(), files);
                self.notice = (!data.is_empty()).then(|| {
                    format!(
                        "Put {} in the folder, under Data.",
                        counted(data.len(), "file")
                    )
                });
                add_data(data, job)?;
            }
            FileAction::Upload(opened) => add_data(opened?, job)?,
            FileAction::RemoveData(name) => job.input.files.retain(|file| file.name != name),
            FileAction::SetStdin(text) => job.input.stdin = Bytes::new(text),
            FileAction::BringBack => {
                let latest = self.set_aside.pop();
                self.add_sources(latest.into_iter().collect(), files);
            }
            FileAction::Discard => drop(self.set_aside.pop()),
            FileAction::RestoreStart => {
                let start = topic.start().files;
                self.keep(files.extract_if(.., |file| !start.contains(file)));
                *files = start;
            }
        }
        Ok(())
    }

    fn keep(&mut self, files: impl IntoIterator<Item = SourceFile>) {
        self.set_aside.extend(
            files
                .into_iter()
                .filter(|file| !file.text.trim().is_empty()),
        );
    }

    /// A new file takes the place of one with its name, and a new `main` that of the old.
    fn add_sources(&mut self, mut new: Vec<SourceFile>, files: &mut Vec<SourceFile>) {
        new.sort_by_key(|file| !has_main(file));
        let Some(first) = new.first() else { return };
        self.open = first.name.clone();
        let brings_main = has_main(first);
        let gives_way = |old: &mut SourceFile| {
            (brings_main && has_main(old)) || new.iter().any(|file| file.name == old.name)
        };
        self.keep(
            files
                .extract_if(.., gives_way)
                .filter(|old| !new.contains(old)),
        );
        let place = if brings_main { 0 } else { files.len() };
        files.splice(place..place, new);
    }
}

fn key(topic: &Topic) -> String {
    format!("{}{}", work::SET_ASIDE, topic.id())
}

fn is_source(name: &str) -> bool {
    name.ends_with(".c") || name.ends_with(".h")
}

fn is_cpp(name: &str) -> bool {
    [".cpp", ".cc", ".cxx", ".hpp"]
        .iter()
        .any(|ending| name.ends_with(ending))
}

fn free_name(name: String, files: &[SourceFile]) -> Result<String, String> {
    if !is_source(&name) || name.contains(['/', '\\', '"', '`']) {
        Err("A file’s name ends in `.c` or `.h`, and has no slash or quote.".to_owned())
    } else if files.iter().any(|file| file.name == name) {
        Err(format!("There is already a file named `{name}`."))
    } else {
        Ok(name)
    }
}

/// A guess from the text alone, because the file need not compile yet.
fn has_main(file: &SourceFile) -> bool {
    let starts_main = |line: &str| {
        let head = line.split_once('(').map_or("", |(head, _)| head);
        let words: Vec<_> = head.split_whitespace().collect();
        matches!(
            words[..],
            ["main" | "RCCE_APP"] | ["int" | "void", "main" | "RCCE_APP"]
        )
    };
    file.name.ends_with(".c") && file.text.lines().any(starts_main)
}

fn decode(DataFile { name, bytes }: DataFile) -> SourceFile {
    let text = String::from_utf8_lossy(&bytes)
        .trim_start_matches('\u{feff}')
        .to_owned();
    SourceFile { name, text }
}

fn add_data(new: Vec<DataFile>, job: &mut Job) -> Result<(), String> {
    let files = &mut job.input.files;
    files.retain(|old| new.iter().all(|file| file.name != old.name));
    files.extend(new);
    files.sort_by(|a, b| a.name.cmp(&b.name));
    job.input.check(job.settings.folder_bytes())
}
