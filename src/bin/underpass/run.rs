//! `underpass run`.

use underpass::run::report::{self, Verdict};
use underpass::trace::Ending;

use crate::options::{OrderOptions, RunOptions};
use crate::session::Session;
use crate::status::{Fallible, Status};

pub fn run(options: &RunOptions, order: &OrderOptions) -> Fallible<Status> {
    let mut session = Session::open(options, order)?;
    let outcome = session.build.run(&session.job)?;
    session.write_report(|| report::as_json(&outcome))?;
    session.show(&outcome)?;
    Ok(match outcome.recording.ending {
        Ending::CannotRun(_) => Status::CouldNotRun,
        _ => Status::of(Verdict::of(&outcome.recording)),
    })
}
