//! Cuts a failing schedule down to the choices that matter. The default order does the rest.

use super::lab::{Cut, Failure, Lab};
use crate::run::{Order, Schedule};
use crate::trace::{FindingKind, Site};

/// The part of the budget that this may take, on top of the search.
const SHARE: f64 = 0.25;

pub async fn shorten(lab: &Lab<'_>, mut failure: Failure) -> Failure {
    lab.meter.allow(lab.meter.spent() + SHARE);
    let Schedule { settings, order } = failure.schedule.clone();
    let (mut too_few, mut enough) = (None, order.choices_made());
    // Halving finds a short start that fails, though a failing start may have longer ones that pass.
    while let Some(count) = between(too_few, enough) {
        match lab.try_out(&settings, order.cut_to(count)).await {
            Err(Cut::Fault(shorter)) if mistake_of(&shorter) == mistake_of(&failure) => {
                (failure, enough) = (*shorter, count);
            }
            Err(Cut::Spent | Cut::Stopped) => break,
            _ => too_few = Some(count),
        }
    }
    failure
}

fn between(too_few: Option<usize>, enough: usize) -> Option<usize> {
    match too_few {
        None => (enough > 0).then_some(0),
        Some(too_few) => Some(too_few.midpoint(enough)).filter(|&count| count > too_few),
    }
}

fn mistake_of(failure: &Failure) -> Option<(FindingKind, Site)> {
    let first = failure.recording.findings.first()?;
    Some((first.kind, first.site))
}

impl Order {
    fn choices_made(&self) -> usize {
        match self {
            Order::Replay(choices) => choices.stints().count(),
            Order::Answers(answers) => answers.len(),
            Order::ByTime | Order::Seeded(_) | Order::Live => 0,
        }
    }

    fn cut_to(&self, count: usize) -> Order {
        match self {
            Order::Replay(choices) if count > 0 => {
                Order::Replay(choices.stints().take(count).collect())
            }
            Order::Answers(answers) if count > 0 => Order::Answers(answers[..count].to_vec()),
            _ => Order::ByTime,
        }
    }
}
