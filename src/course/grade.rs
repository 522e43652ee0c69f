//! What grading finds.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::run::Job;
use crate::trace::Time;

#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// One for each of the exercise's goals.
    pub goals: Vec<Standing>,
    /// The goal of every exercise: in every schedule all cores finish, with no finding.
    pub clean: Standing,
    /// The first run that went wrong.
    pub failure: Option<Failure>,
    /// How many schedules were checked, in all cases together.
    pub schedules: u64,
    /// The last run that was timed.
    pub timing: Option<Timing>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Unjudged,
    Met,
    /// What happened instead. Names from the program stand in backticks.
    Missed(String),
    /// Why the lab cannot tell.
    Inconclusive(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Mark {
    Passed,
    Failed,
    /// No run went wrong, but not every schedule could be tried.
    Inconclusive,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// Continues "It goes wrong ...". Absent for the lesson's own settings in the default order.
    pub circumstances: Option<String>,
    /// Repeats the run.
    pub job: Job,
    /// The first thing that was wrong with it.
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Timing {
    /// The label of its case, which is empty for the lesson's own settings.
    pub label: String,
    pub time: Time,
    /// That of the reference program, if a goal compares the two.
    pub reference: Option<Time>,
}

impl Grade {
    pub(super) fn blank(goals: usize) -> Self {
        Self {
            goals: vec![Standing::Unjudged; goals],
            clean: Standing::Unjudged,
            failure: None,
            schedules: 0,
            timing: None,
        }
    }

    pub fn mark(&self) -> Mark {
        match (&self.failure, &self.clean) {
            (Some(_), _) => Mark::Failed,
            (None, Standing::Met) => Mark::Passed,
            (None, _) => Mark::Inconclusive,
        }
    }

    pub fn passed(&self) -> bool {
        self.mark() == Mark::Passed
    }

    /// Why it did not pass. Empty if it did.
    pub fn reason(&self) -> String {
        match (&self.failure, &self.clean) {
            (Some(failure), _) => match &failure.circumstances {
                Some(when) => format!("It goes wrong {when}. {}", failure.reason),
                None => failure.reason.clone(),
            },
            (None, Standing::Inconclusive(why)) => why.clone(),
            (None, _) => String::new(),
        }
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "It takes {}", self.time)?;
        if !self.label.is_empty() {
            write!(f, " {}", self.label)?;
        }
        if let Some(reference) = self.reference {
            write!(f, ", where the reference takes {reference}")?;
        }
        write!(f, ".")
    }
}
