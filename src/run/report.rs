//! The verdict on a run, as JSON and in words.

use std::collections::HashMap;
use std::fmt::Write;

use serde::Serialize;
use serde_json::{Value, json};

use super::Outcome;
use crate::trace::{Ending, Finding, FindingKind, Recording, Site};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Ok,
    Faulty,
    /// The run did not reach its end, and showed no mistake until then.
    Inconclusive,
}

impl Verdict {
    pub fn of(recording: &Recording) -> Self {
        match recording.ending {
            _ if !recording.findings.is_empty() => Verdict::Faulty,
            Ending::Finished => Verdict::Ok,
            _ => Verdict::Inconclusive,
        }
    }
}

fn file_of(recording: &Recording, site: Site) -> &str {
    recording
        .files
        .get(usize::from(site.file))
        .map_or("", String::as_str)
}

/// A deadlock's message goes on with a line for each core; other findings name their other party.
fn full_message(recording: &Recording, finding: &Finding) -> String {
    let mut text = finding.message.clone();
    for witness in finding
        .witnesses
        .iter()
        .filter(|_| finding.kind == FindingKind::Deadlock)
    {
        let (file, line) = (file_of(recording, witness.site), witness.site.line);
        let _ = write!(
            text,
            "\n  {file}:{line}: core {} {}",
            witness.core, witness.doing
        );
    }
    text
}

/// One finding for each kind and line, with how many more cores made the same mistake.
fn distinct(findings: &[Finding]) -> Vec<(&Finding, usize)> {
    let mut places = HashMap::new();
    let mut distinct = Vec::new();
    for finding in findings {
        let key = (
            finding.kind,
            finding.site,
            finding.witnesses.first().map(|other| other.site),
        );
        let index = *places.entry(key).or_insert(distinct.len());
        match distinct.get_mut(index) {
            Some((_, more)) => *more += 1,
            None => distinct.push((finding, 0)),
        }
    }
    distinct
}

pub fn as_json(outcome: &Outcome) -> Value {
    let (recording, schedule) = (&outcome.recording, outcome.schedule.to_string());
    let finding = |(finding, _): (&Finding, usize)| {
        json!({
            "kind": finding.kind,
            "core": finding.core,
            "file": file_of(recording, finding.site),
            "line": finding.site.line,
            "message": full_message(recording, finding),
            "schedule": schedule,
        })
    };
    json!({
        "version": VERSION,
        "verdict": Verdict::of(recording),
        "time_ns": recording.time.nanos(),
        "findings": distinct(&recording.findings).into_iter().map(finding).collect::<Vec<_>>(),
        "schedule": schedule,
    })
}

/// Empty for a run that finished with no finding and a whole recording.
pub fn in_words(recording: &Recording) -> String {
    let mut text = String::new();
    for (finding, more) in distinct(&recording.findings) {
        let (file, line) = (file_of(recording, finding.site), finding.site.line);
        let _ = writeln!(
            text,
            "{file}:{line}: {} on core {}: {}",
            finding.kind,
            finding.core,
            full_message(recording, finding)
        );
        if more > 0 {
            let _ = writeln!(text, "  The same happens on {more} more.");
        }
    }
    if let Ending::Limit(reason) | Ending::CannotRun(reason) = &recording.ending {
        let _ = writeln!(text, "{reason}");
    }
    if recording.events_cut {
        let _ = writeln!(
            text,
            "Recording stopped at the event limit, after {} events. The run went on.",
            recording.events.len()
        );
    }
    text
}
