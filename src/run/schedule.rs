//! A schedule as text: with the program, it names one run.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};
use thiserror::Error;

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
        let bytes = postcard::to_allocvec(&stored).or(Err(fmt::Error))?;
        write!(
            f,
            "{VERSION}{}",
            URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(&bytes, 6))
        )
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
        let packed = URL_SAFE_NO_PAD
            .decode(text)
            .or(Err(ScheduleError::Damaged))?;
        let bytes = inflate::decompress_to_vec_zlib_with_limit(&packed, most_bytes);
        let bytes = bytes.map_err(|error| match error.status {
            inflate::TINFLStatus::HasMoreOutput => ScheduleError::TooLong,
            _ => ScheduleError::Damaged,
        })?;
        let (changes, args, order): Stored =
            postcard::from_bytes(&bytes).or(Err(ScheduleError::Damaged))?;
        let mut settings = Settings::default();
        settings.args = args;
        changes
            .iter()
            .try_for_each(|(key, value)| settings.set(key, value))?;
        Ok(Schedule { settings, order })
    }
}
