use serde::Deserialize;

use super::{Check, Evidence, Prose};
use crate::trace::Recording;

/// Asks the learner to choose who goes next, until the run goes wrong in a certain way.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub goal: Prose,
    pub(super) checks: Vec<Check>,
    /// Moves that meet the goal from the page's step, in the words of the page's list.
    pub way: Vec<String>,
    /// Shown once it is met.
    pub why: Prose,
}

impl Challenge {
    pub fn is_met_by(&self, recording: &Recording) -> bool {
        let holds = |evidence| {
            self.checks
                .iter()
                .all(|check| check.test(&evidence).is_ok())
        };
        Evidence::new(recording).is_ok_and(holds)
    }
}
