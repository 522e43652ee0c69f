//! How a command ends.

use std::error::Error;

use underpass::run::report::Verdict;

/// An error is printed, and the status is then [`Status::CouldNotRun`].
pub type Fallible<T> = Result<T, Box<dyn Error>>;

pub enum Status {
    NoFinding = 0,
    Finding = 1,
    CouldNotRun = 2,
    AtLimit = 3,
}

impl Status {
    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Ok => Status::NoFinding,
            Verdict::Faulty => Status::Finding,
            Verdict::Inconclusive => Status::AtLimit,
        }
    }
}
