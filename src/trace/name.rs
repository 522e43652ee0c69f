use std::collections::BTreeMap;
use std::hash::Hasher;

use serde::{Deserialize, Serialize};

/// Stands for a function's or variable's name in an event, which must stay small.
///
/// It is a hash, so workers that never talk to each other agree on it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Name(pub(super) u32);

impl Name {
    pub fn of(text: &str) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(text.as_bytes());
        let hash = hasher.finish();
        Name((hash ^ (hash >> 32)) as u32)
    }
}

/// The text of each [`Name`] in a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Names(BTreeMap<Name, String>);

impl Names {
    pub fn add(&mut self, text: &str) -> Name {
        let name = Name::of(text);
        self.0.entry(name).or_insert_with(|| text.to_owned());
        name
    }

    pub fn text(&self, name: Name) -> &str {
        self.0.get(&name).map_or("?", String::as_str)
    }

    pub fn merge(&mut self, mut other: Names) {
        self.0.append(&mut other.0);
    }
}
