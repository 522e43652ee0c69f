//! Runs C programs, and asks what came of them.

use proptest::test_runner::{Config, RngSeed};
use underpass::run::{Job, Order, run};
use underpass::trace::{Ending, Finding, FindingKind, Recording};

/// How many seeded schedules a correct program must survive.
const SEEDS: u64 = 20;

/// A program and its settings.
#[derive(Clone)]
pub struct Lab {
    pub job: Job,
}

impl Lab {
    pub fn new(program: &str) -> Self {
        Self {
            job: Job::new("test.c", program),
        }
    }

    #[track_caller]
    pub fn set(mut self, key: &str, value: impl ToString) -> Self {
        self.job.settings.set(key, &value.to_string()).unwrap();
        self
    }

    pub fn define(mut self, name: &str, value: impl ToString) -> Self {
        self.job.defines.push((name.to_owned(), value.to_string()));
        self
    }

    pub fn order(mut self, order: Order) -> Self {
        self.job.order = order;
        self
    }

    #[track_caller]
    pub fn run(&self) -> Recording {
        match run(&self.job) {
            Ok(outcome) => outcome.recording,
            Err(error) => panic!("{error}"),
        }
    }

    /// A run that must finish with no finding.
    #[track_caller]
    pub fn clean(&self) -> Recording {
        let recording = self.run();
        assert_eq!(recording.findings, [], "{:?}", self.job.order);
        assert_eq!(recording.ending, Ending::Finished, "{:?}", self.job.order);
        recording
    }

    /// Under the default order, many seeds and live, it has no finding and prints `expected`.
    #[track_caller]
    pub fn always_prints(&self, expected: &str) {
        let seeded = (0..SEEDS).map(Order::Seeded);
        for order in seeded.chain([Order::ByTime, Order::Live]) {
            let recording = self.clone().order(order.clone()).clean();
            assert_eq!(recording.stdout(), expected, "{order:?}");
        }
    }

    /// The first line of the program that holds `text`.
    #[track_caller]
    pub fn line_of(&self, text: &str) -> u32 {
        let mut lines = self.job.files[0].text.lines();
        lines.position(|line| line.contains(text)).expect(text) as u32 + 1
    }

    /// The run's first finding of this kind, which must be at the line that holds `text`.
    #[track_caller]
    pub fn finds(&self, kind: FindingKind, text: &str) -> Finding {
        let findings = self.run().findings;
        let Some(finding) = findings.iter().find(|finding| finding.kind == kind) else {
            panic!("no {kind} among {findings:#?}");
        };
        assert_eq!(finding.site.line, self.line_of(text), "{finding:#?}");
        finding.clone()
    }
}

/// The same `cases` in every run of a property test.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

pub fn kinds(recording: &Recording) -> Vec<FindingKind> {
    let findings = recording.findings.iter();
    findings.map(|finding| finding.kind).collect()
}

/// Fails unless the finding's message, or what one of its witnesses does, holds `words`.
#[track_caller]
pub fn assert_says(finding: &Finding, words: &str) {
    let mut witnesses = finding.witnesses.iter();
    assert!(
        finding.message.contains(words) || witnesses.any(|witness| witness.doing.contains(words)),
        "`{words}` is not in {finding:#?}"
    );
}
