//! All of a learner's work as one JSON file.

use std::collections::{BTreeMap, HashSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use thiserror::Error;

use super::{DRAFT, Edits, OPENED_LESSONS, PROGRESS, SET_ASIDE, VERSION, check_sources};
use crate::c::SourceFile;
use crate::course::{Folder, Progress};

/// More than a browser stores for one site.
pub const MOST_FILE_BYTES: usize = 16 << 20;

/// Saved values, by their keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work(pub BTreeMap<String, Value>);

#[derive(Clone, Debug, PartialEq, Error)]
pub enum WorkError {
    #[error("This is not a file that Export made, or it is cut short: {0}.")]
    Foreign(String),
    #[error("This file has format {0}, and this version of Underpass reads format {VERSION}.")]
    Version(u32),
    #[error("The entry `{0}` of this file is damaged.")]
    Damaged(String),
}

/// What an import did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// Lessons and examples that it changed.
    pub topics: usize,
    /// Source files that made way for imported ones, and were set aside.
    pub set_aside: usize,
}

#[derive(Serialize, Deserialize)]
struct Stored<Entries> {
    underpass_work: u32,
    #[serde(default)]
    entries: Entries,
}

impl Work {
    pub fn to_file(&self) -> String {
        let stored = Stored {
            underpass_work: VERSION,
            entries: &self.0,
        };
        serde_json::to_string_pretty(&stored).expect("plain data converts")
    }

    pub fn from_file(bytes: &[u8]) -> Result<Self, WorkError> {
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let stored: Stored<BTreeMap<String, Value>> =
            serde_json::from_slice(json).map_err(|error| WorkError::Foreign(error.to_string()))?;
        if stored.underpass_work != VERSION {
            return Err(WorkError::Version(stored.underpass_work));
        }
        match (stored.entries.iter()).find(|(key, value)| !is_sound(key, value)) {
            Some((key, _)) => Err(WorkError::Damaged(key.clone())),
            None => Ok(Self(stored.entries)),
        }
    }

    /// Adds `other`, and loses none of what is here: a program that makes way is set aside.
    pub fn absorb(&mut self, other: Work) -> Imported {
        let (mut topics, mut set_aside) = (HashSet::new(), 0);
        for (key, new) in other.0 {
            let before = self.0.get(&key).cloned();
            if let Some(topic) = key.strip_prefix(DRAFT) {
                set_aside += self.absorb_draft(topic, &new);
            } else if key.starts_with(PROGRESS)
                || key.starts_with(SET_ASIDE)
                || key == OPENED_LESSONS
            {
                self.unite(key.clone(), new);
            } else {
                self.0.entry(key.clone()).or_insert(new);
            }
            if self.0.get(&key) != before.as_ref() {
                topics.extend(topic_of(&key));
            }
        }
        Imported {
            topics: topics.len(),
            set_aside,
        }
    }

    /// Counts the files that it sets aside.
    fn absorb_draft(&mut self, topic: &str, new: &Value) -> usize {
        let draft = self.0.entry(format!("{DRAFT}{topic}")).or_default();
        let mut edits: Edits = typed(draft).unwrap_or_default();
        let displaced = edits.absorb(typed(new).unwrap_or_default());
        *draft = untyped(&edits);
        if !displaced.is_empty() {
            self.unite(format!("{SET_ASIDE}{topic}"), untyped(&displaced));
        }
        displaced.len()
    }

    fn unite(&mut self, key: String, new: Value) {
        unite(self.0.entry(key).or_default(), new);
    }
}

/// Lists and tables gain what they lack, and what has been reached stays reached.
fn unite(own: &mut Value, new: Value) {
    match (own, new) {
        (Value::Object(own), Value::Object(new)) => {
            for (field, value) in new {
                unite(own.entry(field).or_insert(Value::Null), value);
            }
        }
        (Value::Array(own), Value::Array(mut new)) => {
            let known: HashSet<_> = own.iter().map(Value::to_string).collect();
            new.retain(|item| !known.contains(&item.to_string()));
            own.append(&mut new);
        }
        (Value::Bool(own), Value::Bool(new)) => *own |= new,
        (Value::Number(own), Value::Number(new)) if own.as_u64() > new.as_u64() => {}
        (_, Value::Null) => {}
        (own, new) => *own = new,
    }
}

fn topic_of(key: &str) -> Option<String> {
    let of_files = key.strip_prefix(DRAFT).or(key.strip_prefix(SET_ASIDE));
    let lesson = || Some(format!("lesson/{}", key.strip_prefix(PROGRESS)?));
    of_files.map(str::to_owned).or_else(lesson)
}

/// Whether the page could use this value, so that it cannot spoil the one that it joins.
fn is_sound(key: &str, value: &Value) -> bool {
    if key.starts_with(DRAFT) {
        let files = typed::<Edits>(value).map(|edits| edits.sources());
        value.is_object()
            && files.is_some_and(|files| files.is_empty() || check_sources(&files).is_ok())
    } else if key.starts_with(PROGRESS) {
        value.is_object() && typed::<Progress>(value).is_some()
    } else if key == OPENED_LESSONS {
        typed::<BTreeMap<String, Folder>>(value).is_some()
    } else {
        !key.starts_with(SET_ASIDE) || typed::<Vec<SourceFile>>(value).is_some()
    }
}

/// By way of text, as storage does it, so that the download holds one reader of each type.
fn typed<T: DeserializeOwned>(value: &Value) -> Option<T> {
    serde_json::from_str(&value.to_string()).ok()
}

fn untyped(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("plain data converts")
}
