use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::page::text_of;
use crate::run::{Bytes, Job, Settings};

/// A further build or setting of the program that must meet the goals.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// Continues "It goes wrong ...", as in "when core 2 is the busy one".
    pub label: String,
    /// What goals call it. Several cases may have one name.
    pub name: Option<String>,
    /// Absent if it is for both.
    #[serde(rename = "for")]
    pub purpose: Option<Purpose>,
    #[serde(default)]
    defines: BTreeMap<String, Value>,
    #[serde(default)]
    settings: Changes,
    args: Option<Vec<String>>,
    #[serde(default)]
    stdin: String,
    /// It comes from `hidden.toml`.
    #[serde(skip)]
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// Checked in every schedule, and not timed.
    Safety,
    /// Run once, in the default order.
    Timing,
}

/// Settings that were tried as they were read, so that a bad one is reported at its line.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "BTreeMap<String, Value>")]
struct Changes(BTreeMap<String, Value>);

impl TryFrom<BTreeMap<String, Value>> for Changes {
    type Error = String;

    fn try_from(table: BTreeMap<String, Value>) -> Result<Self, String> {
        let changes = Changes(table);
        changes.apply(&mut Settings::default()).map(|()| changes)
    }
}

impl Changes {
    fn apply(&self, settings: &mut Settings) -> Result<(), String> {
        let mut changes = self.0.iter();
        let result = changes.try_for_each(|(key, value)| settings.set(key, &text_of(value)));
        result.map_err(|error| error.to_string())
    }
}

impl Case {
    /// What goals call the run with the lesson's own settings.
    pub const OWN: &str = "lesson";

    pub(super) fn own() -> Self {
        Self {
            name: Some(Self::OWN.to_owned()),
            ..Self::default()
        }
    }

    pub(super) fn adjust(&self, job: &mut Job) {
        let applied = self.settings.apply(&mut job.settings);
        applied.expect("a case's settings were tried when it was read");
        if let Some(args) = &self.args {
            job.settings.args.clone_from(args);
        }
        let define = |(name, value): (&String, &Value)| (name.clone(), text_of(value));
        job.defines.extend(self.defines.iter().map(define));
        job.input.stdin = Bytes::new(self.stdin.clone());
    }

    /// The value of one of its defines, if that is a number.
    pub(super) fn number(&self, define: &str) -> Option<u32> {
        text_of(self.defines.get(define)?).parse().ok()
    }
}
