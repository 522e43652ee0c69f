//! An experiment under way: its runs, and what has come of them so far.

use super::{Knob, MOST_VARIANTS, Measure, Plan, Sample, values};
use crate::run::{Job, Order};

/// More printed numbers than this would make no usable menu.
const MOST_MEASURES: usize = 48;

/// Its points are numbered value by value, so that all lines grow together.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub(super) knob: Knob,
    pub(super) values: Vec<String>,
    /// Each with its label.
    pub(super) lines: Vec<(String, Job)>,
    samples: Vec<Option<Result<Sample, String>>>,
}

impl Sweep {
    /// Says what is wrong with the plan, if anything can be told without running.
    pub fn new(plan: &Plan, base: &Job) -> Result<Self, String> {
        let knob: Knob = plan.knob.parse()?;
        let values = values::parse(&plan.values, knob.takes_lists())?;
        if !(1..=MOST_VARIANTS).contains(&plan.variants.len()) {
            return Err(format!("A plot has 1 to {MOST_VARIANTS} lines."));
        }
        // A live run's time is that of one race, and could not be had again.
        let order = match base.order {
            Order::Seeded(seed) => Order::Seeded(seed),
            _ => Order::ByTime,
        };
        let base = Job {
            order,
            record: true,
            ..base.clone()
        };
        let mut lines = Vec::new();
        for variant in &plan.variants {
            let job = variant.job(&base, &knob)?;
            // Any value suits a macro or an argument, if one does.
            let is_checked = matches!(knob, Knob::Setting(_) | Knob::Seed);
            let mut trial = job.clone();
            for value in values
                .iter()
                .take(if is_checked { values.len() } else { 1 })
            {
                knob.turn(&mut trial, value)?;
            }
            lines.push((variant.label().to_owned(), job));
        }
        Ok(Sweep {
            samples: vec![None; values.len() * lines.len()],
            knob,
            values,
            lines,
        })
    }

    pub fn points(&self) -> usize {
        self.samples.len()
    }

    pub fn points_done(&self) -> usize {
        self.samples.iter().flatten().count()
    }

    pub fn job(&self, point: usize) -> Job {
        let mut job = self.lines[point % self.lines.len()].1.clone();
        let turned = self
            .knob
            .turn(&mut job, &self.values[point / self.lines.len()]);
        turned.expect("the values were tried");
        job
    }

    pub fn record(&mut self, point: usize, sample: Result<Sample, String>) {
        self.samples[point] = Some(sample);
    }

    /// What can be plotted: the common measures, and each number that a run has printed.
    pub fn measures(sweep: Option<&Self>) -> Vec<Measure> {
        let mut measures = Measure::COMMON.to_vec();
        let samples = sweep.into_iter().flat_map(Sweep::good_samples);
        for (place, _) in samples.flat_map(|sample| &sample.printed.places) {
            let measure = Measure::Printed(place.clone());
            if measures.len() < MOST_MEASURES && !measures.contains(&measure) {
                measures.push(measure);
            }
        }
        measures
    }

    /// Whether some run printed this number more than once.
    pub fn repeats(&self, measure: &Measure) -> bool {
        let Measure::Printed(place) = measure else {
            return false;
        };
        let mut tallies = self.good_samples().filter_map(|sample| sample.tally(place));
        tallies.any(|tally| tally.count > 1)
    }

    /// Absent until it has run.
    pub(super) fn sample(&self, value: usize, line: usize) -> Option<&Result<Sample, String>> {
        self.samples[value * self.lines.len() + line].as_ref()
    }

    pub(super) fn good_samples(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().flatten().flatten()
    }
}
