//! Runs a job to its end, blocking the caller. Workers are threads.

use std::thread;

use super::merge::merge;
use super::share::{Seat, carry};
use super::{Build, Job, Order, Outcome, RunError};
use crate::machine::{AtomicArray, Board, SharedMemory};
use crate::trace::pace::at_once;

pub fn run(job: &Job) -> Result<Outcome, RunError> {
    Build::new(job)?.run(job)
}

impl Build {
    /// A stepped run gains nothing from threads, and takes none.
    pub fn run(&self, job: &Job) -> Result<Outcome, RunError> {
        self.run_on(
            job,
            if job.order == Order::Live {
                job.workers()
            } else {
                1
            },
        )
    }

    pub fn run_on(&self, job: &Job, workers: usize) -> Result<Outcome, RunError> {
        let workers = self.workers_for(job, workers)?;
        let bytes = self.summary.shared_bytes;
        let shared = (workers > 1).then(|| AtomicArray::new(bytes));
        let work = |index| {
            let memory = shared
                .as_ref()
                .map_or_else(|| SharedMemory::new(bytes), SharedMemory::over);
            let _guard = EndsRun(&memory);
            carry(self, job, memory.clone(), Seat { index, workers })
        };
        let reports: Result<_, _> = thread::scope(|scope| {
            let others: Vec<_> = (1..workers)
                .map(|index| scope.spawn(move || work(index)))
                .collect();
            let joined = others
                .into_iter()
                .map(|other| other.join().expect("a worker panicked"));
            std::iter::once(work(0)).chain(joined).collect()
        });
        Ok(at_once(merge(&self.summary, job, reports?)))
    }
}

/// Keeps the other threads from waiting for ever for one that has panicked.
struct EndsRun<'a>(&'a SharedMemory);

impl Drop for EndsRun<'_> {
    fn drop(&mut self) {
        Board::end_in(self.0);
    }
}
