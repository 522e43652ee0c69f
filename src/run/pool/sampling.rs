//! An experiment's runs, on workers of their own: a run on the stage neither waits nor is stopped.

use std::cell::RefCell;

use futures_util::future::join_all;

use super::Pool;
use super::link::Link;
use super::protocol::Request;
use crate::run::RunError;
use crate::run::experiment::{Sample, Sweep};

/// Each may hold a whole recording, and most machines have two cores to spare.
const WORKERS: usize = 2;

impl Pool {
    /// Reports each point with its number. Dropping the future ends the workers at once.
    pub async fn sweep(&self, sweep: &Sweep, on_sample: impl Fn(usize, Result<Sample, String>)) {
        let points = RefCell::new(0..sweep.points());
        let next = || points.borrow_mut().next();
        let work = async |_| {
            let mut worker = None;
            while let Some(point) = next() {
                let answer = self
                    .sample(&mut worker, Request::Sample(sweep.job(point)))
                    .await;
                on_sample(point, answer.unwrap_or_else(|error| Err(error.to_string())));
            }
        };
        join_all((0..WORKERS).map(work)).await;
    }

    /// A worker that has crashed costs one point only.
    async fn sample(
        &self,
        worker: &mut Option<Link>,
        request: Request,
    ) -> Result<Result<Sample, String>, RunError> {
        let link = match worker.take().filter(|link| !link.is_dead()) {
            Some(link) => link,
            None => Link::new((self.0.spawn)())?,
        };
        worker.insert(link).ask(&request).await
    }
}
