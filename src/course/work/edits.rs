//! The learner's changes to the job of a lesson or an example.

use std::collections::BTreeMap;

use base64::prelude::*;
use serde::{Deserialize, Serialize};

use crate::c::SourceFile;
use crate::run::{Bytes, DataFile, Job, Order, SETTINGS};

/// Storage is small, and uploads must not crowd out the programs.
const MOST_KEPT_BYTES: usize = 128 << 10;

/// What lessons and examples call their one file.
const LONE_FILE: &str = "program.c";

/// Whether a folder outlasts the visit.
pub fn can_keep(files: &[DataFile]) -> bool {
    files.iter().map(|file| file.bytes.len()).sum::<usize>() <= MOST_KEPT_BYTES
}

/// Only what differs from the start, so that an improved lesson reaches those who left it alone.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edits {
    program: Option<String>,
    /// In place of `program`, once files have been added or renamed.
    files: Vec<SourceFile>,
    stdin: Option<String>,
    /// Each file in base64, by name.
    folder: Option<BTreeMap<String, String>>,
    settings: BTreeMap<String, String>,
    args: Option<Vec<String>>,
    order: Option<SavedOrder>,
}

/// A list of choices is not saved: it would not fit the program after the next edit.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedOrder {
    Stepped,
    Seeded(u64),
    Live,
}

impl SavedOrder {
    fn of(order: &Order) -> Option<Self> {
        match order {
            Order::ByTime => Some(Self::Stepped),
            Order::Seeded(seed) => Some(Self::Seeded(*seed)),
            Order::Live => Some(Self::Live),
            _ => None,
        }
    }
}

impl Edits {
    pub fn between(start: &Job, job: &Job) -> Self {
        let values = SETTINGS
            .iter()
            .map(|setting| (setting.key.to_owned(), job.settings.get(setting.key)));
        let is_one_file = [job, start]
            .iter()
            .all(|job| matches!(&job.files[..], [only] if only.name == LONE_FILE));
        let (input, files) = (&job.input, &job.input.files);
        let encode = |file: &DataFile| (file.name.clone(), BASE64_STANDARD.encode(&*file.bytes));
        Self {
            program: (is_one_file && job.files != start.files).then(|| job.files[0].text.clone()),
            files: if is_one_file || job.files == start.files {
                Vec::new()
            } else {
                job.files.clone()
            },
            stdin: (input.stdin != start.input.stdin)
                .then(|| String::from_utf8_lossy(&input.stdin).into_owned()),
            folder: (can_keep(files) && *files != start.input.files)
                .then(|| files.iter().map(encode).collect()),
            settings: values
                .filter(|(key, value)| *value != start.settings.get(key))
                .collect(),
            args: (job.settings.args != start.settings.args).then(|| job.settings.args.clone()),
            order: (job.order != start.order)
                .then(|| SavedOrder::of(&job.order))
                .flatten(),
        }
    }

    pub fn applied_to(self, mut job: Job) -> Job {
        if let Some(program) = self.program {
            job.files[0].text = program;
        }
        if !self.files.is_empty() {
            job.files = self.files;
        }
        let decode = |(name, text)| {
            Some(DataFile {
                name,
                bytes: Bytes::new(BASE64_STANDARD.decode(text).ok()?),
            })
        };
        if let Some(folder) = self.folder {
            job.input.files = folder.into_iter().filter_map(decode).collect();
        }
        job.input.stdin = self.stdin.map_or(job.input.stdin, Bytes::new);
        for (key, value) in &self.settings {
            // A setting that no longer exists must not cost the learner their program.
            let _ = job.settings.set(key, value);
        }
        job.settings.args = self.args.unwrap_or(job.settings.args);
        job.order = match self.order {
            Some(SavedOrder::Stepped) => Order::ByTime,
            Some(SavedOrder::Seeded(seed)) => Order::Seeded(seed),
            Some(SavedOrder::Live) => Order::Live,
            None => job.order,
        };
        job
    }

    /// The learner's own source files, if they have any.
    pub(super) fn sources(&self) -> Vec<SourceFile> {
        match &self.program {
            Some(text) if self.files.is_empty() => vec![SourceFile {
                name: LONE_FILE.to_owned(),
                text: text.clone(),
            }],
            _ => self.files.clone(),
        }
    }

    /// Takes the program and settings of `other`, and whatever input it adds. Gives the source
    /// files that have lost their place.
    pub(super) fn absorb(&mut self, other: Self) -> Vec<SourceFile> {
        let (mut displaced, new) = (self.sources(), other.sources());
        displaced.retain(|file| !new.is_empty() && !new.contains(file));
        let own = std::mem::replace(self, other);
        if new.is_empty() {
            (self.program, self.files) = (own.program, own.files);
        }
        self.stdin = own.stdin.or(self.stdin.take());
        if let Some(folder) = own.folder {
            self.folder.get_or_insert_default().extend(folder);
        }
        displaced
    }
}
