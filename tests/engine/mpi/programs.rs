//! Coursework prints the same as under SimGrid. `tests/mpi/record.sh` records the outputs.

use std::fs;

use underpass::run::Order;
use underpass::trace::Ending;

use crate::support::Lab;

fn all_match(configure: impl Fn(Lab) -> Lab) {
    let mut checked = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mpi")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "c") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let mut lab = configure(Lab::new(&text).set("cores", text.split(' ').nth(1).unwrap()));
        lab.job.record = false;
        let run = lab.run();
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        assert_eq!(run.findings, [], "{path:?}");
        assert_eq!(
            (&run.ending, run.stdout()),
            (&Ending::Finished, expected),
            "{path:?}"
        );
        checked += 1;
    }
    assert!(checked >= 30);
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
