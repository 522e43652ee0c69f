//! The value of `--schedule`. That of a long live run is more than an argument may hold.

use std::fs;

use serde::Deserialize;
use underpass::run::Schedule;

#[derive(Deserialize)]
struct Report {
    schedule: Option<String>,
    #[serde(default)]
    findings: Vec<Finding>,
}

#[derive(Deserialize)]
struct Finding {
    schedule: String,
}

/// The text itself, or `@FILE` for a file that holds the text or a report.
pub fn parse(value: &str) -> Result<Schedule, String> {
    let text = match value.strip_prefix('@') {
        Some(path) => read(path).map_err(|problem| format!("`{path}` {problem}."))?,
        None => value.to_owned(),
    };
    text.parse::<Schedule>().map_err(|error| error.to_string())
}

fn read(path: &str) -> Result<String, String> {
    let text = fs::read_to_string(path).map_err(|error| format!("cannot be read: {error}"))?;
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if !text.starts_with('{') {
        return Ok(text.split_whitespace().collect());
    }
    let report: Report =
        serde_json::from_str(text).map_err(|error| format!("is no report: {error}"))?;
    let of_finding = report.findings.into_iter().map(|finding| finding.schedule);
    let mut schedules = of_finding.chain(report.schedule);
    schedules.next().ok_or("holds no schedule".to_owned())
}
