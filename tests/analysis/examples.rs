//! The playground's examples do what their descriptions say.

use underpass::course::EXAMPLES;
use underpass::run::{Job, run};
use underpass::trace::{Ending, FindingKind};

use crate::{Shown, example};

fn output(id: &str) -> String {
    Shown::example(id).recording.stdout()
}

fn edited(id: &str, edits: &[(&str, &str)]) -> Job {
    let mut job = example(id);
    for (old, new) in edits {
        assert!(job.files[0].text.contains(old), "{id} has no {old}");
        job.files[0].text = job.files[0].text.replace(old, new);
    }
    job
}

#[test]
fn every_example_finishes_cleanly_on_its_own_cores_and_on_the_whole_chip() {
    for example in EXAMPLES {
        let mut job = example.job();
        let most = if example.id.starts_with("cell-") {
            9
        } else {
            48
        };
        for cores in [job.settings.cores, most] {
            job.settings.cores = cores;
            let outcome = run(&job).unwrap_or_else(|error| panic!("{}: {error}", example.id));
            assert_eq!(outcome.warnings, [], "{}", example.id);
            assert_eq!(outcome.recording.findings, [], "{}", example.id);
            assert_eq!(outcome.recording.ending, Ending::Finished, "{}", example.id);
        }
    }
}

#[test]
fn examples_print_their_results() {
    assert_eq!(output("ring"), "Sum of ranks: 1128\n");
    assert_eq!(output("broadcast").matches("Lunch!").count(), 8);
    assert_eq!(
        output("wait-list"),
        "Core 3 is done\nCore 2 is done\nCore 1 is done\n"
    );
    assert_eq!(output("gory-flags"), "Left in your buffer\n");
    assert_eq!(output("stale-line"), "At first: 0\nLater: 0\nFresh: 42\n");
    assert_eq!(output("cell-ring"), "Sum of ranks: 36\n");
    assert_eq!(output("cell-list"), "Trace: 30\n");
    assert_eq!(output("counter"), "Count: 3\n");
}

#[test]
fn the_pipelined_send_is_the_faster_one() {
    let text = output("pipelined");
    let times: Vec<u32> = text
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect();
    assert!(times[1] < times[0], "{text}");
}

#[test]
fn the_counter_loses_updates_without_its_lock() {
    let job = edited(
        "counter",
        &[("RCCE_acquire_lock(0);", ""), ("RCCE_release_lock(0);", "")],
    );
    assert_eq!(Shown::of(&job).recording.stdout(), "Count: 1\n");
}

#[test]
fn polling_the_stale_line_ends_only_with_invalidation() {
    let polling = |body| {
        let poll = format!("int left = 0; while (*box == 0) {body}");
        Shown::of(&edited(
            "stale-line",
            &[("volatile int left = 400;", &poll)],
        ))
        .recording
    };
    assert_eq!(polling(";").findings[0].kind, FindingKind::Deadlock);
    assert!(
        polling("RC_cache_invalidate();")
            .stdout()
            .contains("Later: 42")
    );
}
