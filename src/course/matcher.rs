use std::fmt;
use std::num::NonZeroIsize;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Evidence;

/// Names events by their fields, so that a lesson outlives changes to the number of steps.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Matcher {
    /// A list stands for any of its values.
    fields: Map<String, Value>,
    /// Keeps only this match: 1 is the first and -1 the last.
    nth: Option<NonZeroIsize>,
}

impl TryFrom<Map<String, Value>> for Matcher {
    type Error = &'static str;

    fn try_from(mut fields: Map<String, Value>) -> Result<Self, Self::Error> {
        let nth = fields.remove("nth").map(NonZeroIsize::deserialize);
        let nth = nth
            .transpose()
            .map_err(|_| "`nth` counts from 1, or from -1 for the last match")?;
        if !fields.contains_key("kind") {
            return Err("an event is named by its `kind` at least");
        }
        if fields.contains_key("step") {
            return Err("name an event by what it is, not by its `step`");
        }
        Ok(Self { fields, nth })
    }
}

impl Matcher {
    /// The steps of the matching events, ascending.
    pub fn steps(&self, evidence: &Evidence) -> Vec<usize> {
        match self.nth {
            None => self.matches(evidence).collect(),
            Some(_) => Vec::from_iter(self.first(evidence)),
        }
    }

    pub fn first(&self, evidence: &Evidence) -> Option<usize> {
        let mut steps = self.matches(evidence);
        match self.nth.map_or(1, NonZeroIsize::get) {
            nth @ 1.. => steps.nth(nth.unsigned_abs() - 1),
            nth => steps.nth_back(nth.unsigned_abs() - 1),
        }
    }

    fn matches(&self, evidence: &Evidence) -> impl DoubleEndedIterator<Item = usize> {
        let steps = 0..evidence.recording.events.len();
        steps.filter(|&step| self.accepts(evidence.fields(step)))
    }

    fn accepts(&self, event: &Map<String, Value>) -> bool {
        let holds = |(key, wanted): (&String, &Value)| match (event.get(key), wanted) {
            (Some(value), Value::Array(any)) => any.contains(value),
            (value, wanted) => value == Some(wanted),
        };
        self.fields.iter().all(holds)
    }
}

impl fmt::Display for Matcher {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Value::Object(self.fields.clone()).fmt(f)
    }
}
