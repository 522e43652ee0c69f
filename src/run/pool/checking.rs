//! A check runs on the first seat's worker, which reports its progress on the way.

use std::rc::Rc;

use super::Pool;
use super::protocol::Request;
use crate::run::{Budget, Checked, Job, Progress, RunError};

impl Pool {
    /// [`Pool::stop`] ends it, with what it has seen.
    pub async fn check(
        &self,
        job: &Job,
        budget: Budget,
        on_progress: impl Fn(Progress) + 'static,
    ) -> Result<Checked, RunError> {
        let _only_run = self.0.one_run_at_a_time.lock().await;
        let worker = self.seat(0)?;
        worker.listen(Some(Rc::new(on_progress)));
        let checked = worker.ask(&Request::Check(job.clone(), budget)).await;
        worker.listen(None);
        checked
    }
}
