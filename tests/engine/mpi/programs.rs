//! Coursework prints the same as under SimGrid. `tests/mpi/record.sh` records the outputs.

use std::fs;
use std::path::PathBuf;

use underpass::run::Order;
use underpass::trace::Ending;

use crate::support::Lab;

/// Each program on its own number of ranks.
pub fn coursework() -> Vec<(PathBuf, Lab)> {
    let mut programs = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mpi")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "c") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let ranks = text.split(' ').nth(1).unwrap();
        programs.push((path, Lab::new(&text).set("cores", ranks)));
    }
    assert!(programs.len() >= 30);
    programs
}

fn all_match(configure: impl Fn(Lab) -> Lab) {
    for (path, lab) in coursework() {
        let mut lab = configure(lab);
        lab.job.record = false;
        let run = lab.run();
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        assert_eq!(run.findings, [], "{path:?}");
        assert_eq!(
            (&run.ending, run.stdout()),
            (&Ending::Finished, expected),
            "{path:?}"
        );
    }
}

#[test]
fn on_the_cluster() {
    all_match(|lab| lab);
}

#[test]
fn on_the_scc() {
    all_match(|lab| lab.set("machine", "scc"));
}

#[test]
fn on_the_cell() {
    all_match(|lab| lab.set("machine", "cell"));
}

#[test]
fn with_no_buffering_and_no_background_progress() {
    all_match(|lab| lab.set("eager_limit", 0).set("progress", "in-call"));
}

#[test]
fn under_other_schedules_and_strategies() {
    for (seed, strategy) in (0..).zip(["default", "prio", "split_balance"]) {
        all_match(|lab| lab.set("strategy", strategy).order(Order::Seeded(seed)));
    }
}

#[test]
fn live() {
    all_match(|lab| lab.order(Order::Live));
}
