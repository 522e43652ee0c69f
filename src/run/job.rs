use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::choices::scramble;
use super::{Input, Order, Schedule, Settings};
use crate::c::{Diagnostic, SourceFile};
use crate::machine::MAX_WORKERS;
use crate::machine::folder::FolderOutcome;
use crate::trace::Recording;

/// A run that is asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// Files whose names end in `.h` are headers; the others are compiled.
    pub files: Vec<SourceFile>,
    pub defines: Vec<(String, String)>,
    pub input: Input,
    pub settings: Settings,
    pub order: Order,
    pub record: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub recording: Recording,
    /// Replays this run, even a live one.
    pub schedule: Schedule,
    pub warnings: Vec<Diagnostic>,
    pub folder: FolderOutcome,
    /// How many workers carried it.
    pub workers: usize,
}

#[derive(Clone, Debug, PartialEq, Error, Serialize, Deserialize)]
pub enum RunError {
    #[error("{}", .0.iter().map(|diagnostic| diagnostic.rendered.trim_end()).collect::<Vec<_>>().join("\n\n"))]
    Compile(Vec<Diagnostic>),
    #[error("{0}")]
    Refused(String),
}

impl Job {
    /// One file, recorded, with the default settings and order.
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            files: vec![SourceFile {
                name: name.to_owned(),
                text: text.to_owned(),
            }],
            defines: Vec::new(),
            input: Input::default(),
            settings: Settings::default(),
            order: Order::default(),
            record: true,
        }
    }

    /// The job that repeats `outcome` step for step.
    pub fn replaying(&self, outcome: &Outcome) -> Job {
        self.following(&outcome.schedule)
    }

    /// The same program and input, with the settings and order of `schedule`.
    pub fn following(&self, schedule: &Schedule) -> Job {
        let Schedule { settings, order } = schedule.clone();
        Job {
            settings,
            order,
            ..self.clone()
        }
    }

    /// In seconds since 1970. A seed moves it by up to a year, so that `srand(time(NULL))` varies.
    pub(super) fn start_time(&self) -> u64 {
        const YEAR: u64 = 365 * 24 * 3600;
        let shift = match self.order {
            Order::Seeded(seed) => scramble(seed, 0) % YEAR,
            _ => 0,
        };
        (u64::from(self.settings.start_time) + shift).min(u32::MAX.into())
    }

    /// How many workers the job can use.
    pub(super) fn workers(&self) -> usize {
        match self.asks_questions() {
            true => 1,
            false => self.settings.cores.min(MAX_WORKERS),
        }
    }

    /// In a live run nobody could answer.
    pub(super) fn asks_questions(&self) -> bool {
        self.settings.chosen_answers && self.order != Order::Live
    }
}
