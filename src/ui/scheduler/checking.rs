//! A check of all schedules: under way, or over.

use std::rc::Rc;

use yew::Callback;
use yew::platform::spawn_local;

use crate::run::pool::Pool;
use crate::run::{Budget, Checked, Job, Order, Progress, RunError};
use crate::ui::app::WORKER_URL;

#[derive(Clone, PartialEq)]
pub enum Phase {
    Running(Progress),
    Over(Rc<Result<Checked, RunError>>),
}

#[derive(Clone, PartialEq)]
pub struct Check {
    pub job: Rc<Job>,
    pub phase: Phase,
}

#[derive(Default)]
pub struct Checking {
    pub latest: Option<Check>,
    /// Workers of its own, so that the player's runs neither wait for a check nor end it.
    pool: Option<Pool>,
}

impl Check {
    /// The order makes no difference to a check.
    pub fn is_about(&self, job: &Job) -> bool {
        *self.job == in_any_order(job)
    }

    fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running(_))
    }
}

impl Checking {
    pub fn start(&mut self, job: &Job, on_news: Callback<Check>) {
        self.stop();
        let pool = self
            .pool
            .get_or_insert_with(|| Pool::new(WORKER_URL))
            .clone();
        let job = Rc::new(in_any_order(job));
        self.latest = Some(Check {
            job: job.clone(),
            phase: Phase::Running(Progress::default()),
        });
        let tell = on_news.reform({
            let job = job.clone();
            move |phase| Check {
                job: job.clone(),
                phase,
            }
        });
        spawn_local(async move {
            let on_progress = tell.reform(Phase::Running);
            let checked = pool.check(&job, Budget::default(), move |progress| {
                on_progress.emit(progress)
            });
            tell.emit(Phase::Over(Rc::new(checked.await)));
        });
    }

    pub fn stop(&self) {
        if let Some(pool) = &self.pool {
            pool.stop();
        }
    }

    /// News of a check that has been overtaken is dropped, and one that is no longer about the
    /// learner's `job` is stopped.
    pub fn receive(&mut self, news: Check, job: &Job) {
        let awaits =
            |latest: &&mut Check| latest.is_running() && Rc::ptr_eq(&latest.job, &news.job);
        if let Some(latest) = self.latest.as_mut().filter(awaits) {
            *latest = news;
            if latest.is_running() && !latest.is_about(job) {
                self.stop();
            }
        }
    }

    pub fn clear(&mut self) {
        self.stop();
        self.latest = None;
    }
}

fn in_any_order(job: &Job) -> Job {
    Job {
        order: Order::ByTime,
        ..job.clone()
    }
}
