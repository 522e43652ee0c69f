//! What is known of each setting, for whoever lists, reads or changes them by key.

use super::{SETTINGS, Settings};
use crate::trace::MachineKind;

/// How a setting is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Number { min: u64, max: u64 },
    OneOf(&'static [&'static str]),
    Text,
}

/// One key of `--set`, a lesson's front matter and the playground.
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub form: Form,
    pub advanced: bool,
    /// Whether it means anything only to programs on NewMadeleine.
    pub for_nmad: bool,
    /// The only machine on which it means anything, if there is one.
    pub only_on: Option<MachineKind>,
    pub(super) get: fn(&Settings) -> String,
    /// Gets a value that has its form. An error continues "The setting ...".
    pub(super) set: fn(&mut Settings, &str) -> Result<(), String>,
}

impl Setting {
    pub fn named(key: &str) -> Option<&'static Setting> {
        SETTINGS.iter().find(|setting| setting.key == key)
    }

    /// Whether it bounds the real time or memory that a run may take.
    pub fn is_limit(&self) -> bool {
        self.advanced && (self.key.ends_with("_limit") || self.key == "ppe_heap")
    }
}

impl Form {
    pub(super) fn check(self, value: &str) -> Result<(), String> {
        match self {
            Form::Number { min, max }
                if !value
                    .parse()
                    .is_ok_and(|number| (min..=max).contains(&number)) =>
            {
                Err(format!(
                    "takes a whole number from {min} to {max}, not `{value}`"
                ))
            }
            Form::OneOf(options) if !options.contains(&value) => {
                Err(format!("takes {}, not `{value}`", options.join(" or ")))
            }
            _ => Ok(()),
        }
    }
}
