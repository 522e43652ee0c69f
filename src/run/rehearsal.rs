//! How many workers a run should have. Its events are the same on any number, but its speed is not.

use super::choices::Choice;
use super::share::{Seat, Share};
use super::{Build, Job, Order, RunError, Settings};
use crate::machine::SharedMemory;

/// A turn that crosses workers costs tens of microseconds, and each access to their memory a
/// JavaScript call. A stepped run that would pass either figure has one worker.
const MAX_HANDOVERS: u32 = 3000;
const MAX_SHARED_WORK: u64 = 6_000_000;

impl Build {
    /// Up to `wanted`. It runs the job that far alone, which takes a small part of the time.
    pub(super) fn workers_for(&self, job: &Job, wanted: usize) -> Result<usize, RunError> {
        let workers = wanted.clamp(1, job.workers());
        if workers == 1 || job.order == Order::Live {
            return Ok(workers);
        }
        // Each worker counts only its own events, so together they would record past a low limit.
        if job.record && job.settings.limits().events < Settings::default().limits().events {
            return Ok(1);
        }
        let unrecorded = Job {
            record: false,
            ..job.clone()
        };
        let memory = SharedMemory::new(self.summary.shared_bytes);
        let mut share = Share::new(self, &unrecorded, memory, Seat::ALONE)?;
        let (mut holder, mut handovers) = (0, 0);
        while let Some(choice) = share.next_choice() {
            if let Choice::NextCore(core) = choice {
                handovers += u32::from(core.index() % workers != holder);
                holder = core.index() % workers;
            }
            if handovers > MAX_HANDOVERS || share.board().work() > MAX_SHARED_WORK {
                return Ok(1);
            }
            share.take(choice);
        }
        Ok(workers)
    }
}
