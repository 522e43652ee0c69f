use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::Error;
use serde_json::{Map, Value};

use super::delivery::{Arrives, Delivered, Receives};
use super::matcher::Matcher;
use super::measure::Measure;
use super::{Case, Evidence};
use crate::api;
use crate::run::Secret;
use crate::trace::{EventKind, Rank};

/// Something that is true of a run or not: a goal, a fact in a page, the proof of an answer.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Check(Claim);

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Claim {
    Delivered(Delivered),
    Receives(Receives),
    Arrives(Arrives),
    /// `core` writes this whole line to standard output.
    Prints {
        core: Rank,
        line: String,
    },
    /// Each of these happens, after the one before it.
    Order(Vec<Matcher>),
    NeverCalls(Vec<String>),
    #[serde(skip)]
    Amount(Measure, RangeInclusive<u64>),
    /// The reference program's amount is at least this many times the run's.
    #[serde(skip)]
    Beats(Measure, f64),
}

impl TryFrom<Map<String, Value>> for Check {
    type Error = serde_json::Error;

    fn try_from(mut table: Map<String, Value>) -> Result<Self, Self::Error> {
        let factor = table.remove("beats_reference").map(f64::deserialize);
        let mut bound = |key| table.remove(key).map(u64::deserialize).transpose();
        let bounds = match (bound("is")?, bound("min")?, bound("max")?) {
            (None, None, None) => None,
            (Some(is), None, None) => Some(is..=is),
            (None, min, max) => Some(min.unwrap_or(0)..=max.unwrap_or(u64::MAX)),
            _ => return Err(Error::custom("give `is`, or `min` and `max`, not both")),
        };
        if table.len() != 1 {
            return Err(Error::custom(
                "a check is one of `delivered`, `receives`, `arrives`, `prints`, `order` and \
                 `never_calls`, or one of `count`, `bytes`, `time`, `between` and `total` with \
                 `is`, `min`, `max` or `beats_reference`",
            ));
        }
        let table = Value::Object(table);
        match (bounds, factor.transpose()?) {
            (Some(bounds), None) => Ok(Check(Claim::Amount(Measure::deserialize(table)?, bounds))),
            (None, Some(factor)) if factor > 0.0 => {
                Ok(Check(Claim::Beats(Measure::deserialize(table)?, factor)))
            }
            (_, Some(_)) => Err(Error::custom(
                "`beats_reference` is a factor above 0, in place of `is`, `min` and `max`",
            )),
            (None, None) if Measure::deserialize(&table).is_ok() => Err(Error::custom(
                "this check needs `is`, `min`, `max` or `beats_reference`",
            )),
            (None, None) => match Claim::deserialize(table)? {
                // A misspelt name would forbid nothing.
                Claim::NeverCalls(ref names)
                    if let Some(name) = names.iter().find(|name| !api::provides(name)) =>
                {
                    Err(Error::custom(format!("no library of the lab has `{name}`")))
                }
                claim => Ok(Check(claim)),
            },
        }
    }
}

impl Check {
    /// The error tells a learner what the run did instead.
    pub fn test(&self, evidence: &Evidence) -> Result<(), String> {
        match &self.0 {
            Claim::Delivered(delivered) => delivered.test(evidence),
            Claim::Receives(receives) => receives.test(evidence),
            Claim::Arrives(arrives) => arrives.test(evidence),
            Claim::Prints { core, line } => prints(evidence, *core, line),
            Claim::Order(matchers) => order(evidence, matchers),
            Claim::NeverCalls(functions) => never_calls(evidence, functions),
            Claim::Amount(measure, bounds) => match measure.take(evidence).ok_or(NEVER)? {
                amount if bounds.contains(&amount) => Ok(()),
                amount => Err(format!("It comes to {}.", measure.show(amount))),
            },
            Claim::Beats(measure, factor) => beats(evidence, measure, *factor),
        }
    }

    /// Whether only the default order can be held to it.
    pub(super) fn is_about_speed(&self) -> bool {
        matches!(
            self.0,
            Claim::Amount(Measure::Total(_), _) | Claim::Beats(..)
        )
    }

    pub(super) fn needs_reference(&self) -> bool {
        matches!(self.0, Claim::Beats(..))
    }

    /// Whether it needs more than the run that a page shows.
    pub(super) fn is_for_goals_only(&self) -> bool {
        matches!(self.0, Claim::Beats(..) | Claim::Arrives(_))
    }

    /// What a run of this case must be given for the check to mean anything.
    pub(super) fn secret(&self, case: &Case) -> Option<Secret> {
        match &self.0 {
            Claim::Arrives(arrives) => Some(arrives.secret(case)),
            _ => None,
        }
    }

    /// The define from which it takes a size.
    pub(super) fn define(&self) -> Option<&str> {
        match &self.0 {
            Claim::Arrives(arrives) => arrives.define(),
            _ => None,
        }
    }
}

pub(super) const NEVER: &str = "The run never gets that far.";

fn beats(evidence: &Evidence, measure: &Measure, factor: f64) -> Result<(), String> {
    let own = measure.take(evidence).ok_or(NEVER)?;
    let reference = evidence.reference.as_ref();
    let reference = reference.and_then(|reference| measure.take(reference));
    let reference = reference.ok_or("The reference program never gets that far.")?;
    match (reference as f64 / factor) as u64 {
        most if own <= most => Ok(()),
        most => Err(format!(
            "It comes to {}, and the reference to {}. The goal is {}.",
            measure.show(own),
            measure.show(reference),
            measure.show(most)
        )),
    }
}

fn never_calls(evidence: &Evidence, functions: &[String]) -> Result<(), String> {
    let recording = evidence.recording;
    for event in &recording.events {
        if let EventKind::Call { function } = event.kind
            && let name = recording.names.text(function)
            && functions.iter().any(|banned| banned == name)
        {
            return Err(format!("Line {} calls `{name}`.", event.site.line));
        }
    }
    Ok(())
}

fn prints(evidence: &Evidence, core: Rank, wanted: &str) -> Result<(), String> {
    const QUOTED: usize = 60;
    let output = evidence.recording.output.iter();
    let own = output.filter(|printed| printed.core == core && !printed.to_stderr);
    let bytes: Vec<u8> = own.flat_map(|printed| &printed.bytes).copied().collect();
    let text = String::from_utf8_lossy(&bytes);
    if text.lines().any(|line| line.trim_end() == wanted) {
        return Ok(());
    }
    Err(match text.lines().next_back() {
        Some(line) => format!("Core {core} prints “{line:.QUOTED$}”."),
        None => format!("Core {core} prints nothing."),
    })
}

fn order(evidence: &Evidence, matchers: &[Matcher]) -> Result<(), String> {
    let steps = matchers.iter().map(|matcher| matcher.first(evidence));
    let steps: Vec<usize> = steps.collect::<Option<_>>().ok_or(NEVER)?;
    if steps.is_sorted_by(|earlier, later| earlier < later) {
        Ok(())
    } else {
        Err("It happens the other way round.".to_owned())
    }
}
