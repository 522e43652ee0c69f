use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::Error;
use serde_json::{Map, Value};
use thousands::Separable;

use super::Evidence;
use super::matcher::Matcher;
use super::measure::Measure;
use crate::analysis::nmad;
use crate::trace::{Direction, Event, EventKind, Phase, Rank};

/// Something that is true of a run or not: a goal, a fact in a page, the proof of an answer.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Check(Claim);

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Claim {
    /// The receives that `to` finished from `from` come to `bytes`.
    Delivered { from: Rank, to: Rank, bytes: u64 },
    /// `core` writes this whole line to standard output.
    Prints { core: Rank, line: String },
    /// Each of these happens, after the one before it.
    Order(Vec<Matcher>),
    #[serde(skip)]
    Amount(Measure, RangeInclusive<u64>),
}

impl TryFrom<Map<String, Value>> for Check {
    type Error = serde_json::Error;

    fn try_from(mut table: Map<String, Value>) -> Result<Self, Self::Error> {
        let mut bound = |key| table.remove(key).map(u64::deserialize).transpose();
        let bounds = match (bound("is")?, bound("min")?, bound("max")?) {
            (None, None, None) => None,
            (Some(is), None, None) => Some(is..=is),
            (None, min, max) => Some(min.unwrap_or(0)..=max.unwrap_or(u64::MAX)),
            _ => return Err(Error::custom("give `is`, or `min` and `max`, not both")),
        };
        if table.len() != 1 {
            return Err(Error::custom(
                "a check is one of `delivered`, `prints` and `order`, \
                 or one of `count`, `bytes`, `time` and `between` with `is`, `min` or `max`",
            ));
        }
        let table = Value::Object(table);
        match bounds {
            Some(bounds) => Ok(Check(Claim::Amount(Measure::deserialize(table)?, bounds))),
            None if Measure::deserialize(&table).is_ok() => {
                Err(Error::custom("this check needs `is`, `min` or `max`"))
            }
            None => Claim::deserialize(table).map(Check),
        }
    }
}

impl Check {
    /// The error tells a learner what the run did instead.
    pub fn test(&self, evidence: &Evidence) -> Result<(), String> {
        match &self.0 {
            Claim::Delivered { from, to, bytes } => delivered(evidence, *from, *to, *bytes),
            Claim::Prints { core, line } => prints(evidence, *core, line),
            Claim::Order(matchers) => order(evidence, matchers),
            Claim::Amount(measure, bounds) => match measure.take(evidence) {
                Some(amount) if bounds.contains(&amount) => Ok(()),
                Some(amount) => Err(format!("It comes to {}.", measure.show(amount))),
                None => Err(NEVER.to_owned()),
            },
        }
    }
}

const NEVER: &str = "The run never gets that far.";

fn delivered(evidence: &Evidence, from: Rank, to: Rank, wanted: u64) -> Result<(), String> {
    let received = |event: &Event| match event.kind {
        EventKind::Message {
            direction: Direction::Receive,
            phase: Phase::Finished,
            peer,
            bytes,
            ..
        } if peer == from && event.core == to => u64::from(bytes),
        _ => 0,
    };
    let events = &evidence.recording.events;
    // Under NewMadeleine, iRCCE's and MOC's messages are the driver's and not the program's.
    let bytes = match events
        .iter()
        .any(|event| matches!(event.kind, EventKind::Nmad(_)))
    {
        true => nmad::delivered(events, from, to),
        false => events.iter().map(received).sum(),
    };
    match bytes {
        bytes if bytes == wanted => Ok(()),
        0 => Err(format!("Core {to} finishes no receive from core {from}.")),
        bytes => Err(format!(
            "Core {to} receives {} B from core {from}.",
            bytes.separate_with_commas()
        )),
    }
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
