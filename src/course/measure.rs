use serde::Deserialize;
use thousands::Separable;

use super::Evidence;
use super::matcher::Matcher;
use crate::trace::{Event, EventKind, NmadEvent, Time};

/// A number that is read off a run.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// How many events match.
    Count(Matcher),
    /// The sum of their `bytes`.
    Bytes(Matcher),
    /// When the first of them happens, in nanoseconds.
    Time(Matcher),
    /// The nanoseconds from one event to another.
    Between(Matcher, Matcher),
    Total(Total),
}

/// A figure of the whole run, which is quick to take however long that is.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Total {
    /// In nanoseconds.
    Time,
    /// Those that NewMadeleine posts.
    Packets,
}

impl Measure {
    /// `None` if it is the time of an event that never happens.
    pub fn take(&self, evidence: &Evidence) -> Option<u64> {
        let time = |matcher: &Matcher| {
            let step = matcher.first(evidence)?;
            Some(evidence.recording.events.at(step).time.nanos())
        };
        match self {
            Measure::Count(matcher) => Some(matcher.steps(evidence).len() as u64),
            Measure::Bytes(matcher) => {
                let bytes = |step: usize| evidence.fields(step).get("bytes")?.as_u64();
                Some(matcher.steps(evidence).into_iter().filter_map(bytes).sum())
            }
            Measure::Time(matcher) => time(matcher),
            Measure::Between(from, to) => time(to)?.checked_sub(time(from)?),
            Measure::Total(Total::Time) => Some(evidence.recording.time.nanos()),
            Measure::Total(Total::Packets) => {
                let is_packet = |event: &Event| {
                    matches!(event.kind, EventKind::Nmad(NmadEvent::PacketPosted { .. }))
                };
                Some(evidence.recording.events.iter().filter(is_packet).count() as u64)
            }
        }
    }

    /// An amount of what this measures, with its unit.
    pub fn show(&self, amount: u64) -> String {
        match self {
            Measure::Count(_) | Measure::Total(Total::Packets) => amount.separate_with_commas(),
            Measure::Bytes(_) => format!("{} B", amount.separate_with_commas()),
            Measure::Time(_) | Measure::Between(..) | Measure::Total(Total::Time) => {
                Time::from_nanos(amount).to_string()
            }
        }
    }
}
