//! The Cell and MOC.

mod allocator;
mod choice;
mod dma;
mod messages;
mod mistakes;
mod properties;

use serde_json::{Map, Value};
use underpass::analysis::export::event_fields;
use underpass::run::Job;
use underpass::trace::{Finding, FindingKind, Recording};

use crate::support::{Lab, assert_says};

/// The line of the program on which a body starts.
const FIRST_LINE: u32 = 2;

/// `body` has `me`, `n`, `status`, and the aligned arrays `a` and `b`. `there(rank)` is `a` on a rank.
pub fn cell(cores: usize, body: &str) -> Lab {
    let mut lab = Lab::new(&format!(
        "#include \"prelude.h\"\n\
         int main(int argc, char **argv) {{ START; {body}\nMOC_Finalize(); return 0; }}"
    ));
    let prelude = Job::new("prelude.h", include_str!("prelude.h"));
    lab.job.files.extend(prelude.files);
    lab.set("cores", cores)
}

/// The run's only finding.
#[track_caller]
fn finding(lab: &Lab, kind: FindingKind, words: &str) -> Finding {
    let findings = lab.run().findings;
    let [finding] = &findings[..] else {
        panic!("one finding was expected: {findings:#?}");
    };
    assert_eq!(finding.kind, kind, "{finding:#?}");
    assert_says(finding, words);
    finding.clone()
}

fn events(recording: &Recording, kind: &str) -> Vec<Map<String, Value>> {
    let all = (0..recording.events.len()).map(|step| event_fields(recording, step));
    all.filter(|event| event["kind"] == kind).collect()
}

fn numbers(recording: &Recording) -> Vec<f64> {
    let text = recording.stdout();
    text.split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}
