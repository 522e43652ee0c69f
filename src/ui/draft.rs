//! The learner's own version of a topic's job, kept across topics and visits.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::storage;
use super::topic::Topic;
use crate::course::work::{self, Edits};
use crate::run::{DataFile, Job};

thread_local! {
    /// The folders that are too large for storage, by topic.
    static FOLDERS: RefCell<BTreeMap<String, Vec<DataFile>>> = RefCell::default();
}

pub fn load(topic: &Topic) -> Job {
    let mut job = saved(topic).applied_to(topic.start());
    if let Some(files) = FOLDERS.with_borrow(|folders| folders.get(&topic.id()).cloned()) {
        job.input.files = files;
    }
    job
}

pub fn save(topic: &Topic, job: &Job) {
    storage::save(&key(topic), &Edits::between(&topic.start(), job));
    FOLDERS.with_borrow_mut(|folders| match work::can_keep(&job.input.files) {
        true => folders.remove(&topic.id()),
        false => folders.insert(topic.id(), job.input.files.clone()),
    });
    if let Topic::Shared(shared) = topic {
        shared.remember();
    }
}

pub fn is_saved(topic: &Topic, job: &Job) -> bool {
    saved(topic) == Edits::between(&topic.start(), job)
}

/// The text of a lesson's one file.
pub fn program(job: &Job) -> &str {
    &job.files[0].text
}

fn saved(topic: &Topic) -> Edits {
    storage::load(&key(topic)).unwrap_or_default()
}

fn key(topic: &Topic) -> String {
    format!("{}{}", work::DRAFT, topic.id())
}
