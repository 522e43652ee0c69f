//! What all runs of one check share: the budget, and the outputs that they have given.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::rc::Rc;

use fnv::FnvBuildHasher;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use thousands::Separable;

use super::trial::Trial;
use super::{Budget, Checked, Conclusion, Progress, Reduction, Variant};
use crate::run::{Build, Job, Order, RunError, Schedule, Settings};
use crate::trace::Recording;
use crate::trace::pace::pause_if;

const MOST_VARIANTS: usize = 256;
/// The caller gets control back after about this much work.
const SLICE: u64 = 2_000_000;

/// Why a search cannot go on.
pub enum Cut {
    Fault(Box<Failure>),
    Spent,
    Stopped,
    /// A sentence on what keeps the search from being complete.
    Doubt(String),
    Error(RunError),
}

pub struct Failure {
    pub schedule: Schedule,
    pub recording: Recording,
    /// Whether a core is stuck in a send that buffering would have let return.
    pub waits_for_buffer: bool,
}

pub struct Meter {
    budget: Budget,
    /// The part of the budget that may be spent by now.
    allowed: Cell<f64>,
    work: Cell<u64>,
    schedules: Cell<u64>,
    is_random: Cell<bool>,
    is_stopped: Cell<bool>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            allowed: Cell::new(1.0),
            work: Cell::default(),
            schedules: Cell::default(),
            is_random: Cell::default(),
            is_stopped: Cell::default(),
        }
    }

    fn parts_spent(&self) -> [f64; 2] {
        let Budget { schedules, work } = self.budget;
        [(self.schedules.get(), schedules), (self.work.get(), work)]
            .map(|(spent, all)| spent as f64 / all.max(1) as f64)
    }

    pub fn spent(&self) -> f64 {
        let [schedules, work] = self.parts_spent();
        schedules.max(work)
    }

    pub fn progress(&self) -> Progress {
        Progress {
            schedules: self.schedules.get(),
            spent: self.spent().min(1.0) as f32,
            is_random: self.is_random.get(),
        }
    }

    pub fn allow(&self, part: f64) {
        self.allowed.set(part);
    }

    pub fn stop(&self) {
        self.is_stopped.set(true);
    }

    pub fn turn_random(&self) {
        self.is_random.set(true);
    }

    pub fn count_schedule(&self) {
        self.schedules.update(|count| count + 1);
    }

    pub async fn spend(&self, work: u64) -> Result<(), Cut> {
        let before = self.work.replace(self.work.get() + work);
        pause_if(before / SLICE != self.work.get() / SLICE).await;
        self.may_go_on()
    }

    pub fn may_go_on(&self) -> Result<(), Cut> {
        if self.is_stopped.get() {
            Err(Cut::Stopped)
        } else if self.spent() >= self.allowed.get() {
            Err(Cut::Spent)
        } else {
            Ok(())
        }
    }

    pub fn limit_in_words(&self) -> String {
        let [schedules, work] = self.parts_spent();
        let (amount, unit) = match schedules >= work {
            true => (self.budget.schedules, "schedules"),
            false => (self.budget.work / 1_000_000, "million instructions"),
        };
        let amount = amount.separate_with_commas();
        format!("The search stopped at the limit of {amount} {unit}.")
    }
}

#[derive(Default)]
struct Outputs {
    /// From a hash of what each core prints, to a hash of all lines in their order.
    seen: FxHashMap<u64, u64>,
    variants: Vec<Variant>,
    order_varies: bool,
    has_several_printers: bool,
}

pub struct Lab<'a> {
    pub build: &'a Build,
    pub job: Job,
    pub meter: Rc<Meter>,
    pub reduction: Reduction,
    outputs: RefCell<Outputs>,
    uncovered: Cell<Option<&'static str>>,
}

impl<'a> Lab<'a> {
    pub fn new(build: &'a Build, job: &Job, meter: Rc<Meter>, reduction: Reduction) -> Self {
        let mut job = job.clone();
        (job.record, job.settings.chosen_answers) = (false, false);
        Self {
            build,
            job,
            meter,
            reduction,
            outputs: RefCell::default(),
            uncovered: Cell::default(),
        }
    }

    /// One whole run, which does not count as a schedule of the search.
    pub async fn try_out(&self, settings: &Settings, order: Order) -> Result<(), Cut> {
        let mut trial = Trial::new(self, settings, order.clone(), false)?;
        let ran = trial.run_to_end().await;
        trial.judge(ran, || order).await.map(drop)
    }

    pub(super) fn note_output(&self, recording: &Recording, schedule: impl FnOnce() -> Schedule) {
        let printed = recording.output.iter().filter(|printed| !printed.to_stderr);
        let mut by_core = vec![Vec::<u8>::new(); recording.chip.cores()];
        for printed in printed {
            by_core[printed.core.index()].extend(&printed.bytes);
        }
        let (hasher, stdout) = (FnvBuildHasher::default(), recording.stdout());
        let (each, whole) = (hasher.hash_one(&by_core), hasher.hash_one(&stdout));
        let mut outputs = self.outputs.borrow_mut();
        let mut printers = by_core.iter().filter(|bytes| !bytes.is_empty());
        outputs.has_several_printers |= printers.next_tuple::<(_, _)>().is_some();
        match outputs.seen.insert(each, whole) {
            Some(earlier) => outputs.order_varies |= earlier != whole,
            None if outputs.variants.len() < MOST_VARIANTS => outputs.variants.push(Variant {
                stdout,
                schedule: schedule(),
            }),
            None => {}
        }
    }

    pub fn line_order_is_open(&self) -> bool {
        let outputs = self.outputs.borrow();
        outputs.has_several_printers && !outputs.order_varies && outputs.seen.len() == 1
    }

    pub fn note_uncovered(&self, what: &'static str) {
        self.uncovered.set(Some(what));
    }

    pub fn uncovered(&self) -> Option<Cut> {
        let what = self.uncovered.get()?;
        Some(Cut::Doubt(format!("The search does not cover {what}.")))
    }

    pub fn sum_up(&self, conclusion: Conclusion) -> Checked {
        let outputs = self.outputs.take();
        let mut schedules = self.meter.progress().schedules;
        if conclusion == Conclusion::Safe {
            schedules = schedules.max(outputs.seen.len() as u64);
        }
        Checked {
            conclusion,
            schedules,
            outputs: outputs.variants,
            line_order_varies: outputs.order_varies,
            files: self.build.summary.files.clone(),
        }
    }
}
