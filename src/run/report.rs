//! The verdict on a run, as JSON and in words.

use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Checked, Conclusion, Outcome, Variant};
use crate::trace::{Ending, Finding, NearMiss, Note, Recording, Site, Wait, WaitGraph, Witness};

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
    pub fn of_check(checked: &Checked) -> Self {
        match checked.conclusion {
            Conclusion::Safe => Verdict::Ok,
            Conclusion::Faulty(_) => Verdict::Faulty,
            Conclusion::Inconclusive(_) => Verdict::Inconclusive,
        }
    }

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
    if let Some(graph) = &finding.graph {
        if let Some(first) = graph.cycle.first() {
            let cycle = graph.cycle.iter().chain([first]).join(" -> ");
            let _ = write!(text, "\n  cycle: {cycle}");
        }
        for Witness { core, site, doing } in &finding.witnesses {
            let (file, who) = (file_of(recording, *site), recording.naming.name_of(*core));
            let _ = write!(text, "\n  {file}:{}: {who} {doing}", site.line);
        }
    }
    text.extend(finding.advice().map(|advice| format!("\n  help: {advice}")));
    text
}

fn graph_as_json(recording: &Recording, graph: &WaitGraph) -> Value {
    let miss = |miss: NearMiss| {
        json!({
            "from": miss.from,
            "line": miss.site.map(|site| site.line),
            "tag": miss.tag,
            "differs_in": miss.differs_in,
        })
    };
    let wait = |wait: &Wait| {
        json!({
            "core": wait.core,
            "file": file_of(recording, wait.site),
            "line": wait.site.line,
            "on": wait.on,
            "on_any": wait.on_any,
            "near_miss": wait.near_miss.map(miss),
        })
    };
    json!({
        "waits": graph.waits.iter().map(wait).collect_vec(),
        "ended": graph.ended,
        "cycle": graph.cycle,
    })
}

pub fn as_json(outcome: &Outcome) -> Value {
    let (recording, schedule) = (&outcome.recording, outcome.schedule.to_string());
    let finding = |(_, finding, _): (usize, &Finding, usize)| {
        json!({
            "kind": finding.kind,
            "core": finding.core,
            "file": file_of(recording, finding.site),
            "line": finding.site.line,
            "message": full_message(recording, finding),
            "schedule": schedule,
            "graph": finding.graph.as_ref().map(|graph| graph_as_json(recording, graph)),
        })
    };
    let note = |note: &Note| {
        let file = file_of(recording, note.site);
        json!({"core": note.core, "file": file, "line": note.site.line, "message": note.message})
    };
    json!({
        "version": VERSION,
        "verdict": Verdict::of(recording),
        "time_ns": recording.time.nanos(),
        "findings": Finding::distinct(&recording.findings).into_iter().map(finding).collect::<Vec<_>>(),
        "notes": recording.notes.iter().map(note).collect_vec(),
        "schedule": schedule,
    })
}

/// `shown` is the failing run, or else any that finished.
pub fn check_as_json(checked: &Checked, shown: Option<&Outcome>) -> Value {
    let nothing = || json!({"version": VERSION, "time_ns": 0, "findings": []});
    let output = |Variant { stdout, schedule }: &Variant| json!({"stdout": stdout, "schedule": schedule.to_string()});
    let mut report = shown.map_or_else(nothing, as_json);
    report["verdict"] = json!(Verdict::of_check(checked));
    report["summary"] = json!(checked.summary());
    report["schedules"] = json!(checked.schedules);
    report["output_depends_on_schedule"] = json!(checked.output_note().is_some());
    report["outputs"] = checked.outputs.iter().map(output).collect();
    report
}

/// Empty for a run that finished with no finding, no note and a whole recording.
pub fn in_words(recording: &Recording) -> String {
    let mut text = String::new();
    for (_, finding, more) in Finding::distinct(&recording.findings) {
        let (file, line) = (file_of(recording, finding.site), finding.site.line);
        let _ = writeln!(
            text,
            "{file}:{line}: {} on {}: {}",
            finding.kind,
            recording.naming.name_of(finding.core),
            full_message(recording, finding)
        );
        if more > 0 {
            let _ = writeln!(text, "  The same happens on {more} more.");
        }
    }
    for Note { site, message, .. } in &recording.notes {
        let _ = writeln!(
            text,
            "{}:{}: note: {message}",
            file_of(recording, *site),
            site.line
        );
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
