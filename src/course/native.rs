//! Grading on the caller's own thread.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use super::{Grade, Lab, Lesson};
use crate::run::{self, Budget, Checked, Job, Outcome, RunError};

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
        let grading = pin!(self.grade_in(&ThisThread, program));
        match grading.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(grade) => grade,
            Poll::Pending => unreachable!("nothing on this thread waits"),
        }
    }
}
