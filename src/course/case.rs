use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::changes::{Changes, text_of};
use crate::run::{Bytes, Job};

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
        self.settings.apply(&mut job.settings);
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
