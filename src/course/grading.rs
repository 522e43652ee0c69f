//! Judges a program: one run of each case, and then every schedule of those that are for safety.

use itertools::Itertools;

use super::exercise::Trial;
use super::{Evidence, Exercise, Failure, Grade, Lesson, Standing, Timing};
use crate::run::{Budget, Checked, Conclusion, Job, Outcome, RunError, Schedule, Secret, Settings};
use crate::trace::{Ending, Finding, Recording};

/// Millions of instructions in one run. Nobody can press Stop on a run that they do not see.
const WORK_LIMIT: &str = "150";
/// Events in one run, and in one that is only timed.
const EVENT_LIMITS: [usize; 2] = [20_000, 300_000];
/// What the cases of one program share. It reads no clock, so a grade is the same everywhere.
const BUDGET: Budget = Budget {
    schedules: 20_000,
    work: 1_000_000_000,
};
/// Outputs of one case that differ in more than the order of their lines.
const MOST_OUTPUTS: usize = 32;

/// Where programs run: on this thread, or on the page's workers.
#[expect(async_fn_in_trait, reason = "grading stays on one thread")]
pub trait Lab {
    async fn run(&self, job: &Job) -> Result<Outcome, RunError>;
    async fn check(&self, job: &Job, budget: Budget) -> Result<Checked, RunError>;
}

struct Grading<'a, L> {
    lab: &'a L,
    lesson: &'a Lesson,
    exercise: &'a Exercise,
    program: &'a str,
    grade: Grade,
}

impl Lesson {
    /// `None` if the lesson has no exercise.
    pub async fn grade_in(&self, lab: &impl Lab, program: &str) -> Option<Grade> {
        let exercise = self.exercise()?;
        let mut grading = Grading {
            lab,
            lesson: self,
            exercise,
            program,
            grade: Grade::blank(exercise.goals.len()),
        };
        let trials = exercise.trials();
        for trial in &trials {
            if grading.grade.clean == Standing::Unjudged {
                grading.run_by_time(trial).await;
            }
        }
        let checked: Vec<_> = trials.iter().filter(|trial| trial.is_checked).collect();
        let budget = Budget {
            schedules: BUDGET.schedules / checked.len() as u64,
            work: BUDGET.work / checked.len() as u64,
        };
        for trial in checked {
            if grading.grade.failure.is_none() {
                grading.check(trial, budget).await;
            }
        }
        let mut grade = grading.grade;
        if grade.failure.is_none() && grade.clean == Standing::Unjudged {
            grade.clean = Standing::Met;
        }
        Some(grade)
    }
}

impl<L: Lab> Grading<'_, L> {
    fn job(&self, trial: &Trial, program: &str) -> Job {
        let mut job = self.lesson.job(program);
        trial.case.adjust(&mut job);
        let events = EVENT_LIMITS[usize::from(!trial.is_checked)].to_string();
        for (key, limit) in [("work_limit", WORK_LIMIT), ("event_limit", &events)] {
            if job.settings.get(key) == Settings::default().get(key) {
                job.settings.set(key, limit).expect("the limit is in range");
            }
        }
        let goals = self.exercise.goals.iter();
        let checks = goals.filter(|goal| goal.applies_to(trial));
        let checks = checks.flat_map(|goal| &goal.checks);
        job.input.secrets = Vec::from_iter(checks.filter_map(|check| check.secret(&trial.case)));
        job
    }

    async fn run_by_time(&mut self, trial: &Trial) {
        let reference = match self.run_reference(trial).await {
            Ok(reference) => reference,
            Err(why) => {
                let why = format!("The lesson’s reference program fails. {why}");
                return self.grade.clean = Standing::Inconclusive(why);
            }
        };
        let job = self.job(trial, self.program);
        let result = self.lab.run(&job).await;
        if let Ok(Outcome { recording, .. }) = &result
            && trial.is_timed
            && recording.ending == Ending::Finished
        {
            self.grade.timing = Some(Timing {
                label: trial.case.label.clone(),
                time: recording.time,
                reference: reference.as_ref().map(|reference| reference.time),
            });
        }
        self.judge(trial, &job, None, result, reference.as_ref());
    }

    async fn run_reference(&self, trial: &Trial) -> Result<Option<Recording>, String> {
        let goals = self.exercise.goals.iter();
        let mut checks = goals
            .filter(|goal| goal.applies_to(trial))
            .flat_map(|goal| &goal.checks);
        if !checks.any(|check| check.needs_reference()) {
            return Ok(None);
        }
        let program = self.lesson.reference.as_ref().unwrap_or(&self.lesson.start);
        let result = self.lab.run(&self.job(trial, program)).await;
        let recording = result.map_err(|error| describe(&error))?.recording;
        ran_its_course(&recording)?;
        has_no_fault(&recording, &[]).map(|()| Some(recording))
    }

    async fn check(&mut self, trial: &Trial, budget: Budget) {
        let job = self.job(trial, self.program);
        let checked = match self.lab.check(&job, budget).await {
            Ok(checked) => checked,
            Err(error) => return self.judge(trial, &job, None, Err(error), None),
        };
        self.grade.schedules += checked.schedules;
        match &checked.conclusion {
            Conclusion::Safe => {}
            Conclusion::Faulty(example) => {
                let order = match example.relies_on_buffering {
                    true => "when every send waits for its receive",
                    false => ANOTHER_ORDER,
                };
                self.replay(trial, &example.schedule, order).await;
                if self.grade.failure.is_none() {
                    self.doubt(trial, "A schedule with a fault could not be repeated.");
                }
                return;
            }
            Conclusion::Inconclusive(why) => self.doubt(trial, why),
        }
        let outputs = checked.outputs.iter();
        let outputs = outputs.unique_by(|variant| variant.stdout.lines().sorted().collect_vec());
        for (index, variant) in outputs.enumerate() {
            if index == MOST_OUTPUTS {
                let why = format!("The program has more than {MOST_OUTPUTS} different outputs.");
                return self.doubt(trial, &why);
            }
            let Schedule { settings, order } = &variant.schedule;
            let is_judged = (settings, order) == (&job.settings, &job.order);
            if !is_judged && self.grade.failure.is_none() {
                self.replay(trial, &variant.schedule, ANOTHER_ORDER).await;
            }
        }
    }

    async fn replay(&mut self, trial: &Trial, schedule: &Schedule, order_in_words: &str) {
        let job = self.job(trial, self.program).following(schedule);
        let result = self.lab.run(&job).await;
        self.judge(trial, &job, Some(order_in_words), result, None);
    }

    fn doubt(&mut self, trial: &Trial, why: &str) {
        self.grade.clean = Standing::Inconclusive(match trial.case.label.as_str() {
            "" => why.to_owned(),
            label => format!("The lab cannot tell what happens {label}. {why}"),
        });
    }

    /// `other_order` says how the run differs from the one by time, if it does.
    fn judge(
        &mut self,
        trial: &Trial,
        job: &Job,
        other_order: Option<&str>,
        result: Result<Outcome, RunError>,
        reference: Option<&Recording>,
    ) {
        let mut missed = None;
        let clean = result.map_err(|error| describe(&error)).and_then(|run| {
            let recording = &run.recording;
            let clean = has_no_fault(recording, &job.input.secrets);
            if let Err(limit) = ran_its_course(recording) {
                return clean.and(Err(limit));
            }
            let evidence = Evidence::beside(recording, reference);
            for (goal, so_far) in self.exercise.goals.iter().zip(&mut self.grade.goals) {
                let applies =
                    goal.applies_to(trial) && (other_order.is_none() || !goal.is_about_speed());
                if applies && !matches!(so_far, Standing::Missed(_)) {
                    let mut checks = goal.checks.iter();
                    let instead = checks.find_map(|check| check.test(&evidence).err());
                    if let (Some(instead), None) = (&instead, &missed) {
                        missed = Some(format!("Missed “{}”. {instead}", goal.text));
                    }
                    *so_far = instead.map_or(Standing::Met, Standing::Missed);
                }
            }
            clean
        });
        if let Err(fault) = &clean {
            self.grade.clean = Standing::Missed(fault.clone());
        }
        if let Some(reason) = clean.err().or(missed) {
            let label = Some(trial.case.label.as_str()).filter(|label| !label.is_empty());
            let circumstances = label.into_iter().chain(other_order).join(" and ");
            self.grade.failure.get_or_insert(Failure {
                circumstances: Some(circumstances).filter(|text| !text.is_empty()),
                job: job.clone(),
                reason,
            });
        }
    }
}

const ANOTHER_ORDER: &str = "when the cores move in another order";

/// In one line: the editor and `underpass run` show all of a compiler's errors.
fn describe(error: &RunError) -> String {
    match error {
        RunError::Compile(diagnostics) if let Some(first) = diagnostics.first() => {
            format!(
                "It does not compile. Line {}: {}.",
                first.line, first.message
            )
        }
        other => other.to_string(),
    }
}

/// Goals cannot be judged on a run that the lab has cut short.
fn ran_its_course(recording: &Recording) -> Result<(), String> {
    match &recording.ending {
        // The advice to raise a setting is no use to someone whose settings are ignored.
        Ending::Limit(why) if let Some((why, _)) = why.split_once(" If not, raise") => {
            Err(why.to_owned())
        }
        Ending::Limit(why) | Ending::CannotRun(why) => Err(why.clone()),
        Ending::Stopped => Err("The run was stopped.".to_owned()),
        _ if recording.events_cut => {
            Err("The run has far more events than this exercise needs.".to_owned())
        }
        Ending::Finished | Ending::Halted => Ok(()),
    }
}

/// A secret that does not arrive counts against the goal that asked for it.
fn has_no_fault(recording: &Recording, secrets: &[Secret]) -> Result<(), String> {
    let is_fault = |finding: &&Finding| {
        let mut subjects = secrets.iter().map(Secret::subject);
        subjects.all(|subject| !finding.message.contains(&subject))
    };
    match recording.findings.iter().find(is_fault) {
        Some(finding) => Err(finding.message.clone()),
        None => Ok(()),
    }
}
