//! Runs a program in every schedule that it can tell apart. `docs/checking.md` says which those are.
//!
//! - [`answers`]: the search for programs whose library hides the chip.
//! - [`interleavings`], [`causality`], [`polling`]: the search for programs that touch it themselves.
//! - [`lab`], [`trial`]: single runs, and what they cost. [`shorten`]: a failing schedule.

mod answers;
mod causality;
mod interleavings;
mod lab;
mod outcome;
mod polling;
mod random;
mod shorten;
mod trial;

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::{Build, Job, Order, RunError, Settings};
use crate::trace::{Ending, FindingKind};
use lab::{Cut, Lab, Meter};
pub use outcome::{Budget, Checked, Conclusion, Counterexample, Progress, Variant};

/// The part of the budget that is kept for random schedules.
const RANDOM_SHARE: f64 = 0.25;

const RELIES_ON_BUFFERING: &str = "The program relies on buffering: it gets past this point only \
    if the library keeps a copy of a message that nobody receives yet, and no library promises to.";

/// Whether a search skips the schedules that only reorder what commutes.
#[derive(Clone, Copy, PartialEq)]
pub enum Reduction {
    PartialOrder,
    /// Far slower, and there to test the other against.
    None,
}

/// A check under way, which can be done in slices.
pub struct Checker<'a> {
    meter: Rc<Meter>,
    search: Pin<Box<dyn Future<Output = Result<Checked, RunError>> + 'a>>,
}

/// `on_progress` says whether to go on.
pub fn check(
    job: &Job,
    budget: Budget,
    on_progress: impl FnMut(Progress) -> bool,
) -> Result<Checked, RunError> {
    Checker::new(&Build::new(job)?, job, budget, Reduction::PartialOrder).finish(on_progress)
}

impl<'a> Checker<'a> {
    pub fn new(build: &'a Build, job: &Job, budget: Budget, reduction: Reduction) -> Self {
        let meter = Rc::new(Meter::new(budget));
        let lab = Lab::new(build, job, meter.clone(), reduction);
        Self {
            meter,
            search: Box::pin(conclude(lab)),
        }
    }

    /// Works for some milliseconds, and gives the result once there is one.
    pub fn advance(&mut self) -> Option<Result<Checked, RunError>> {
        let mut context = Context::from_waker(Waker::noop());
        match self.search.as_mut().poll(&mut context) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    pub fn progress(&self) -> Progress {
        self.meter.progress()
    }

    /// The next slices bring the check to an end, with what it has seen.
    pub fn stop(&self) {
        self.meter.stop();
    }

    pub fn finish(
        mut self,
        mut on_progress: impl FnMut(Progress) -> bool,
    ) -> Result<Checked, RunError> {
        loop {
            if let Some(result) = self.advance() {
                return result;
            } else if !on_progress(self.progress()) {
                self.stop();
            }
        }
    }
}

async fn conclude(lab: Lab<'_>) -> Result<Checked, RunError> {
    let conclusion = match explore(&lab).await {
        Ok(()) => Conclusion::Safe,
        Err(Cut::Error(error)) => return Err(error),
        Err(Cut::Stopped) => Conclusion::Inconclusive("It was stopped.".to_owned()),
        Err(Cut::Spent) => Conclusion::Inconclusive(lab.meter.limit_in_words()),
        Err(Cut::Doubt(why)) => Conclusion::Inconclusive(why),
        Err(Cut::Fault(failure)) => {
            lab.meter.count_schedule();
            Conclusion::Faulty(explain(shorten::shorten(&lab, *failure).await))
        }
    };
    Ok(lab.sum_up(conclusion))
}

async fn explore(lab: &Lab<'_>) -> Result<(), Cut> {
    let passes = bufferings(lab);
    // The default order is the easiest to follow, and so the best in which to show a mistake.
    for settings in &passes {
        lab.try_out(settings, Order::ByTime).await?;
    }
    let mut shortfall = None;
    for (pass, settings) in (1..).zip(&passes) {
        let share = (1.0 - RANDOM_SHARE) * f64::from(pass) / passes.len() as f64;
        lab.meter.allow(share);
        let searched = match lab.build.linked.hides_the_chip() {
            true => answers::search(lab, settings).await,
            false => interleavings::search(lab, settings).await,
        };
        match searched {
            Err(cut @ (Cut::Spent | Cut::Doubt(_))) => shortfall = shortfall.or(Some(cut)),
            searched => searched?,
        }
    }
    lab.meter.allow(1.0);
    match shortfall.or_else(|| lab.uncovered()) {
        None => random::look_at_line_order(lab, &passes[0]).await,
        Some(shortfall) => match random::search(lab, &passes).await {
            Cut::Spent | Cut::Doubt(_) => Err(shortfall),
            cut => Err(cut),
        },
    }
}

/// The job's own settings first, and then those in which sends are buffered the other way.
fn bufferings(lab: &Lab) -> Vec<Settings> {
    let own = lab.job.settings.clone();
    let mut other = own.clone();
    other.nmad.eager_limit = match own.nmad.eager_limit {
        0 => Settings::default().nmad.eager_limit,
        _ => 0,
    };
    let other = lab.build.launch.map(|_| other);
    std::iter::once(own).chain(other).collect()
}

fn explain(failure: lab::Failure) -> Counterexample {
    let lab::Failure {
        mut recording,
        schedule,
        waits_for_buffer,
    } = failure;
    let mut findings = recording.findings.iter_mut();
    let deadlock = findings.find(|finding| finding.kind == FindingKind::Deadlock);
    let deadlock = deadlock.filter(|_| waits_for_buffer && recording.ending == Ending::Halted);
    let relies_on_buffering = deadlock.is_some();
    if let Some(deadlock) = deadlock {
        deadlock.message = format!("{} {RELIES_ON_BUFFERING}", deadlock.message);
    }
    Counterexample {
        schedule,
        findings: recording.findings,
        relies_on_buffering,
    }
}
