//! The worker that finds who could go next. It starts when first asked, and is neither the
//! inspector's nor a seat, so that none of them cancels or waits for another.

use std::rc::Rc;

use super::Pool;
use super::link::Link;
use super::protocol::Request;
use crate::run::{Crossroads, Job, Junction, RunError};

impl Pool {
    /// `job` must replay the recorded run. A newer call cancels this one, which then gives nothing.
    pub async fn survey(
        &self,
        job: &Job,
        junction: Junction,
    ) -> Result<Option<Crossroads>, RunError> {
        let scout = match self.0.scout.take().filter(|scout| !scout.is_dead()) {
            Some(scout) => scout,
            None => Rc::new(Link::new((self.0.spawn)())?),
        };
        self.0.scout.set(Some(scout.clone()));
        scout.interrupt();
        scout.ask(&Request::Survey(job.clone(), junction)).await
    }
}
