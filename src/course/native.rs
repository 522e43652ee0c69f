//! Grading on the caller's own thread.

use super::{Grade, Lab, Lesson};
use crate::run::{self, Budget, Checked, Job, Outcome, RunError};
use crate::trace::pace::at_once;

struct ThisThread;

impl Lab for ThisThread {
    async fn run(&self, job: &Job) -> Result<Outcome, RunError> {
        run::run(job)
    }

    async fn check(&self, job: &Job, budget: Budget) -> Result<Checked, RunError> {
        run::check(job, budget, |_| true)
    }
}

impl Lesson {
    /// `None` if the lesson has no exercise.
    pub fn grade(&self, program: &str) -> Option<Grade> {
        at_once(self.grade_in(&ThisThread, program))
    }
}
