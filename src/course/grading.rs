use std::collections::VecDeque;

use super::{Evidence, Exercise, Goal};
use crate::run::{Job, Order, Outcome, RunError};
use crate::trace::{Ending, Recording};

const SEEDS: [u64; 3] = [1, 2, 3];
/// Millions of instructions. Nobody can press Stop on a run that they do not see.
const WORK_LIMIT: &str = "50";

/// Judges a program, one run at a time, so that the caller can run each as it likes:
/// `while let Some(job) = grading.next_job() { grading.record(run(job).as_ref()) }`.
pub struct Grading<'a> {
    exercise: &'a Exercise,
    trials: VecDeque<Trial>,
    grade: Grade,
}

struct Trial {
    job: Job,
    /// What sets it apart from the run that the learner sees.
    circumstances: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// One for each of the exercise's goals.
    pub goals: Vec<Standing>,
    /// The goal of every exercise: all cores finish, with no finding.
    pub clean: Standing,
    /// Continues "It goes wrong ...", if the run that failed is not the one that the learner sees.
    pub circumstances: Option<String>,
    pub runs: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Unjudged,
    Met,
    /// What happened instead. Names from the program stand in backticks.
    Missed(String),
}

impl Grade {
    pub fn passed(&self) -> bool {
        let mut standings = self.goals.iter().chain([&self.clean]);
        standings.all(|standing| *standing == Standing::Met)
    }
}

impl<'a> Grading<'a> {
    /// `job` is the lesson's job for the program. The first run is of that job.
    pub fn new(exercise: &'a Exercise, job: &Job) -> Self {
        let mut job = job.clone();
        job.settings
            .set("work_limit", WORK_LIMIT)
            .expect("the limit is in range");
        let cases = || [None].into_iter().chain(exercise.cases.iter().map(Some));
        let seeds = [None].into_iter().chain(SEEDS.map(Some));
        let trials = seeds.flat_map(|seed| cases().map(move |case| (seed, case)));
        let trials = trials.map(|(seed, case)| {
            let (mut job, mut circumstances) = (job.clone(), Vec::new());
            if let Some(case) = case {
                job.defines.extend(case.defines.clone());
                circumstances.push(case.label.clone());
            }
            if let Some(seed) = seed {
                job.order = Order::Seeded(seed);
                circumstances.push(format!(
                    "when the cores move in another order (seed {seed})"
                ));
            }
            Trial { job, circumstances }
        });
        Self {
            exercise,
            trials: trials.collect(),
            grade: Grade {
                goals: vec![Standing::Unjudged; exercise.goals.len()],
                clean: Standing::Unjudged,
                circumstances: None,
                runs: 0,
            },
        }
    }

    /// `None` once every run has passed or one has failed.
    pub fn next_job(&self) -> Option<&Job> {
        self.trials.front().map(|trial| &trial.job)
    }

    /// Takes the result of [`Self::next_job`].
    pub fn record(&mut self, result: Result<&Outcome, &RunError>) {
        let Some(trial) = self.trials.pop_front() else {
            return;
        };
        self.grade.runs += 1;
        let judged = result
            .map_err(RunError::to_string)
            .and_then(|outcome| self.judge(&outcome.recording, &trial.job.order));
        self.grade.clean = standing(judged);
        if !self.grade.passed() {
            self.trials.clear();
            let circumstances = trial.circumstances.join(" and ");
            self.grade.circumstances = Some(circumstances).filter(|text| !text.is_empty());
        }
    }

    pub fn finish(self) -> Grade {
        self.grade
    }

    /// Updates the goals, and tells whether the run was clean.
    fn judge(&mut self, recording: &Recording, order: &Order) -> Result<(), String> {
        let evidence = Evidence::new(recording).map_err(|error| error.to_string())?;
        for (goal, so_far) in self.exercise.goals.iter().zip(&mut self.grade.goals) {
            if *order == Order::ByTime || !goal.default_order_only {
                *so_far = standing(meets(goal, &evidence));
            }
        }
        ends_cleanly(recording)
    }
}

fn meets(goal: &Goal, evidence: &Evidence) -> Result<(), String> {
    let mut checks = goal.checks.iter();
    checks.try_for_each(|check| check.test(evidence))
}

fn ends_cleanly(recording: &Recording) -> Result<(), String> {
    match (recording.findings.first(), &recording.ending) {
        (Some(finding), _) => Err(finding.message.clone()),
        (None, Ending::Finished) => Ok(()),
        (None, Ending::Limit(why) | Ending::CannotRun(why)) => Err(why.clone()),
        (None, Ending::Stopped | Ending::Halted) => Err("The run was stopped.".to_owned()),
    }
}

fn standing(result: Result<(), String>) -> Standing {
    result.map_or_else(Standing::Missed, |()| Standing::Met)
}
