//! The learner's own version of a topic's job, kept across topics and visits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::storage;
use super::topic::Topic;
use crate::run::{Job, Order, SETTINGS};

pub fn load(topic: &Topic) -> Job {
    let edits: Edits = storage::load(&key(topic)).unwrap_or_default();
    edits.applied_to(topic.start())
}

pub fn save(topic: &Topic, job: &Job) {
    storage::save(&key(topic), &Edits::between(&topic.start(), job));
}

/// The text in the editor.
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
        Self {
            program: (program(job) != program(start)).then(|| program(job).to_owned()),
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
