//! The learner's own version of a topic's job, kept across topics and visits.

use std::cell::RefCell;
use std::collections::BTreeMap;

use base64::prelude::*;
use serde::{Deserialize, Serialize};

use super::storage;
use super::topic::Topic;
use crate::c::SourceFile;
use crate::run::{Bytes, DataFile, Job, Order, SETTINGS};

/// Storage is small, and uploads must not crowd out the programs.
const MOST_KEPT_BYTES: usize = 128 << 10;

thread_local! {
    /// Each topic's folder, whatever its size.
    static FOLDERS: RefCell<BTreeMap<String, Vec<DataFile>>> = RefCell::default();
}

pub fn load(topic: &Topic) -> Job {
    let edits: Edits = storage::load(&key(topic)).unwrap_or_default();
    let mut job = edits.applied_to(topic.start());
    if let Some(files) = FOLDERS.with_borrow(|folders| folders.get(&topic.id()).cloned()) {
        job.input.files = files;
    }
    job
}

pub fn save(topic: &Topic, job: &Job) {
    storage::save(&key(topic), &Edits::between(&topic.start(), job));
    FOLDERS.with_borrow_mut(|folders| folders.insert(topic.id(), job.input.files.clone()));
}

/// Whether a folder outlasts the visit.
pub fn can_keep(files: &[DataFile]) -> bool {
    files.iter().map(|file| file.bytes.len()).sum::<usize>() <= MOST_KEPT_BYTES
}

/// The text of a lesson's one file.
pub fn program(job: &Job) -> &str {
    &job.files[0].text
}

fn key(topic: &Topic) -> String {
    format!("draft/{}", topic.id())
}

/// Only what differs from the start, so that an improved lesson reaches those who left it alone.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Edits {
    program: Option<String>,
    /// In place of `program`, once files have been added or renamed.
    files: Vec<SourceFile>,
    stdin: String,
    /// Each file in base64, by name.
    folder: BTreeMap<String, String>,
    settings: BTreeMap<String, String>,
    args: Option<Vec<String>>,
    seed: Option<u64>,
    live: bool,
}

impl Edits {
    fn between(start: &Job, job: &Job) -> Self {
        let values = SETTINGS
            .iter()
            .map(|setting| (setting.key.to_owned(), job.settings.get(setting.key)));
        let is_one_file = matches!(&job.files[..], [only] if only.name == start.files[0].name);
        let folder = if can_keep(&job.input.files) {
            &job.input.files[..]
        } else {
            &[]
        };
        Self {
            program: (is_one_file && job.files != start.files).then(|| program(job).to_owned()),
            files: if is_one_file {
                Vec::new()
            } else {
                job.files.clone()
            },
            stdin: String::from_utf8_lossy(&job.input.stdin).into_owned(),
            folder: folder
                .iter()
                .map(|file| (file.name.clone(), BASE64_STANDARD.encode(&*file.bytes)))
                .collect(),
            settings: values
                .filter(|(key, value)| *value != start.settings.get(key))
                .collect(),
            args: (job.settings.args != start.settings.args).then(|| job.settings.args.clone()),
            seed: match job.order {
                Order::Seeded(seed) => Some(seed),
                _ => None,
            },
            live: job.order == Order::Live,
        }
    }

    fn applied_to(self, mut job: Job) -> Job {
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
        job.input.files = self.folder.into_iter().filter_map(decode).collect();
        job.input.stdin = Bytes::new(self.stdin);
        for (key, value) in &self.settings {
            // A setting that no longer exists must not cost the learner their program.
            let _ = job.settings.set(key, value);
        }
        job.settings.args = self.args.unwrap_or(job.settings.args);
        job.order = match self.seed {
            Some(seed) => Order::Seeded(seed),
            None if self.live => Order::Live,
            None => job.order,
        };
        job
    }
}
