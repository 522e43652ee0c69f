//! A schedule as text: with the program, it names one run.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::packing::{Refusal, pack, unpack};
use super::{Order, SettingError, Settings};

const VERSION: &str = "1.";
const MAX_BYTES: usize = 256 << 20;

/// Settings go by key, so that adding one leaves old schedules readable.
type Stored = (Vec<(String, String)>, Vec<String>, Order);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub settings: Settings,
    pub order: Order,
}

#[derive(Clone, Debug, Error)]
pub enum ScheduleError {
    #[error(
        "A schedule starts with `{VERSION}`. This one is cut short, or comes from a later version of Underpass."
    )]
    Version,
    #[error("This schedule is damaged. Copy the whole of it from the report.")]
    Damaged,
    #[error("This schedule is longer than the lab reads.")]
    TooLong,
    #[error(transparent)]
    Setting(#[from] SettingError),
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stored = (self.settings.changes(), &self.settings.args, &self.order);
        write!(f, "{VERSION}{}", pack(&stored))
    }
}

impl FromStr for Schedule {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        Self::read(text, MAX_BYTES)
    }
}

impl Schedule {
    /// Refuses one that takes more than `most_bytes` once unpacked.
    pub fn read(text: &str, most_bytes: usize) -> Result<Self, ScheduleError> {
        let text = text
            .trim()
            .strip_prefix(VERSION)
            .ok_or(ScheduleError::Version)?;
        let stored = unpack::<Stored>(text, most_bytes);
        let (changes, args, order) = stored.map_err(|refusal| match refusal {
            Refusal::Damaged => ScheduleError::Damaged,
            Refusal::TooLong => ScheduleError::TooLong,
        })?;
        let mut settings = Settings::default();
        settings.args = args;
        changes
            .iter()
            .try_for_each(|(key, value)| settings.set(key, value))?;
        Ok(Schedule { settings, order })
    }
}
