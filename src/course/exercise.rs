use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Check, Prose};

/// A change that the learner must make to the lesson's program.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    /// From a nudge to nearly the answer.
    #[serde(default)]
    pub hints: Vec<Prose>,
    #[serde(rename = "goal")]
    pub goals: Vec<Goal>,
    #[serde(default, rename = "case")]
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub text: Prose,
    pub checks: Vec<Check>,
    /// A seeded order may hold a core back for any time, which no goal about speed survives.
    #[serde(default)]
    pub default_order_only: bool,
}

/// A further build of the program that must meet the same goals.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// Continues "It goes wrong ...", as in "when core 2 is the busy one".
    pub label: String,
    pub defines: BTreeMap<String, String>,
}
