//! What a check may spend, and what it has found.

use serde::{Deserialize, Serialize};
use thousands::Separable;

use crate::run::Schedule;
use crate::trace::Finding;

/// It reads no clock, so that a check ends the same way on every computer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    pub schedules: u64,
    /// Instructions of all runs together, with turns and set-up counted at their equivalent.
    pub work: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            schedules: 100_000,
            work: 5_000_000_000,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub schedules: u64,
    /// The part of the budget, from 0 to 1.
    pub spent: f32,
    /// The search has been cut off, and random schedules get what is left.
    pub is_random: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Conclusion {
    Safe,
    Faulty(Counterexample),
    /// A sentence that says why the search is not complete.
    Inconclusive(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    pub schedule: Schedule,
    pub findings: Vec<Finding>,
    pub relies_on_buffering: bool,
}

/// One thing that the program can print, and a schedule in which it does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub stdout: String,
    pub schedule: Schedule,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checked {
    pub conclusion: Conclusion,
    pub schedules: u64,
    /// In each, some core prints something else. Only the first few hundred are kept.
    pub outputs: Vec<Variant>,
    /// Whether the same lines of different cores were seen to come in another order.
    pub line_order_varies: bool,
    pub files: Vec<String>,
}

impl Checked {
    pub fn counterexample(&self) -> Option<&Counterexample> {
        match &self.conclusion {
            Conclusion::Faulty(counterexample) => Some(counterexample),
            _ => None,
        }
    }

    pub fn summary(&self) -> String {
        let count = self.schedules.separate_with_commas();
        let schedules = match self.schedules {
            1 => "1 schedule".to_owned(),
            _ => format!("{count} schedules"),
        };
        match &self.conclusion {
            Conclusion::Safe if self.schedules == 1 => {
                "Safe in all schedules: the program can tell none of them apart.".to_owned()
            }
            Conclusion::Safe => format!("Safe in all {schedules}."),
            Conclusion::Faulty(_) => format!("A mistake shows in schedule {count}."),
            Conclusion::Inconclusive(why) if self.schedules == 0 => {
                format!("Inconclusive. {why} No schedule was checked to its end.")
            }
            Conclusion::Inconclusive(why) => format!(
                "Inconclusive. {why} No mistake showed in {schedules}, but there may be others."
            ),
        }
    }

    /// Absent if every schedule that was tried printed the same.
    pub fn output_note(&self) -> Option<&'static str> {
        match (self.outputs.len(), self.line_order_varies) {
            (2.., _) => Some("The output depends on the schedule."),
            (_, true) => Some(
                "The order of the output depends on the schedule, though each core prints the same.",
            ),
            (_, false) => None,
        }
    }
}
