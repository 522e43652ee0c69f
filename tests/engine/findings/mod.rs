//! Known mistakes, each with its correct twin, and correct programs that look like mistakes.

mod cell;
mod graphs;
mod mpi;
mod nmad;
mod notes;
mod scc;
mod windows;

use underpass::course::EXAMPLES;
use underpass::run::{Order, report};
use underpass::trace::{Ending, FindingKind};

use crate::support::Lab;

/// A finding's kind, words of its report, and a program. That makes the mistake if `WRONG` is 1, at
/// the line marked `// here`. A line marked `// there` must be named as the other party.
type Twins<'a> = (FindingKind, &'a str, &'a str);

fn orders() -> impl Iterator<Item = Order> {
    let seeded = (1..=3).map(Order::Seeded);
    [Order::ByTime, Order::Live].into_iter().chain(seeded)
}

/// What keeps a program from being clean in every order.
fn false_alarm(lab: &Lab) -> Option<String> {
    orders().find_map(|order| {
        let recording = lab.clone().order(order.clone()).run();
        let is_clean = recording.findings.is_empty() && recording.ending == Ending::Finished;
        (!is_clean).then(|| format!("{order:?}: {}", report::in_words(&recording)))
    })
}

fn miss(lab: &Lab, &(kind, words, body): &Twins) -> Option<String> {
    let recording = lab.run();
    let (here, report) = (lab.line_of("// here"), report::in_words(&recording));
    let there = body.contains("// there").then(|| lab.line_of("// there"));
    let is_found = recording.findings.iter().any(|finding| {
        let mut others = finding.witnesses.iter().map(|other| other.site.line);
        (finding.kind, finding.site.line) == (kind, here)
            && there.is_none_or(|there| others.any(|line| line == there))
    });
    (!is_found || !report.contains(words))
        .then(|| format!("no {kind} with `{words}` at line {here} in: {report}"))
}

#[track_caller]
fn assert_none(problems: impl Iterator<Item = (String, Option<String>)>) {
    let told = problems.filter_map(|(body, problem)| Some(format!("{body}\n=> {}", problem?)));
    let told: Vec<_> = told.collect();
    assert!(told.is_empty(), "{}", told.join("\n\n"));
}

#[track_caller]
fn assert_twins(make: impl Fn(&str) -> Lab, table: &[Twins]) {
    assert_none(table.iter().map(|row| {
        let lab = |wrong| make(&format!("\n{}\n", row.2)).define("WRONG", wrong);
        let problem = miss(&lab(1), row).or_else(|| false_alarm(&lab(0)));
        (row.2.to_owned(), problem)
    }));
}

#[track_caller]
fn assert_correct(make: impl Fn(&str) -> Lab, bodies: &[&str]) {
    let problems = bodies
        .iter()
        .map(|&body| (body.to_owned(), false_alarm(&make(body))));
    assert_none(problems);
}

#[test]
fn every_example_is_clean() {
    assert_none(EXAMPLES.iter().map(|example| {
        let mut job = example.job();
        job.record = false;
        (example.id.to_owned(), false_alarm(&Lab { job }))
    }));
}
