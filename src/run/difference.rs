//! What was changed from one job to another.

use std::collections::HashSet;

use super::{Job, Order, SETTINGS};

/// Of the lines that only one program has, this many are listed.
const MOST_LINES: usize = 6;

/// Each thing that differs, with how it is in each job.
pub fn differences(jobs: [&Job; 2]) -> Vec<(&'static str, [String; 2])> {
    let settings = (SETTINGS.iter())
        .map(|setting| (setting.label, jobs.map(|job| job.settings.get(setting.key))));
    let order = |job: &Job| match &job.order {
        Order::ByTime => "stepped".to_owned(),
        Order::Seeded(seed) => format!("seed {seed}"),
        Order::Live => "live".to_owned(),
        _ => "chosen".to_owned(),
    };
    let others = [
        ("Arguments", jobs.map(|job| job.settings.args.join(" "))),
        ("Order", jobs.map(order)),
        (
            "Program",
            [own_lines(jobs[0], jobs[1]), own_lines(jobs[1], jobs[0])],
        ),
    ];
    let mut found: Vec<_> = settings
        .chain(others)
        .filter(|(_, [a, b])| a != b)
        .collect();
    let mut unlisted = |what, differs: bool| {
        if differs && found.iter().all(|(listed, _)| *listed != what) {
            found.push((what, ["as it was".to_owned(), "changed".to_owned()]));
        }
    };
    unlisted("Program", jobs[0].files != jobs[1].files);
    unlisted("Order", jobs[0].order != jobs[1].order);
    unlisted("Data", jobs[0].input != jobs[1].input);
    found
}

/// The numbered lines of `job` that `other` has nowhere.
fn own_lines(job: &Job, other: &Job) -> String {
    let theirs = other.files.iter().flat_map(|file| file.text.lines());
    let theirs: HashSet<&str> = theirs.map(str::trim).chain([""]).collect();
    let lines = job
        .files
        .iter()
        .flat_map(|file| (1..).zip(file.text.lines()));
    let mut own = lines.filter(|(_, line)| !theirs.contains(line.trim()));
    let numbered = |(number, line): (u32, &str)| format!("{number}: {}", line.trim());
    let mut listed: Vec<String> = own.by_ref().take(MOST_LINES).map(numbered).collect();
    if let more @ 1.. = own.count() {
        listed.push(format!("and {more} more"));
    }
    listed.join("\n")
}
