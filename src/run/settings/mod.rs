//! Everything about a run that is neither program nor schedule.

mod keys;
mod raise;
mod setting;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::machine::cluster::{ClusterSettings, MAX_NODES};
use crate::machine::scc::{CORES, Copies};
use crate::machine::{Limits, cell};
use crate::stack::nmad::NmadSettings;
use crate::trace::MachineKind;
use crate::trace::cell::Op;
pub use keys::SETTINGS;
pub use setting::{Form, Setting};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub cores: usize,
    /// The program's arguments, after its name.
    pub args: Vec<String>,
    /// Absent for the one that the program's headers need.
    pub machine: Option<MachineKind>,
    placement: Vec<u8>,
    plain_copies: bool,
    pub(super) cluster: ClusterSettings,
    pub(super) nmad: NmadSettings,
    pub(super) memcpy_get_threshold: u32,
    pub(super) memcpy_put_threshold: u32,
    pub(super) message_ids: u8,
    pub(super) buffer_space: u32,
    pub(super) ppe_heap: usize,
    pub(super) start_time: u32,
    pub(super) chosen_answers: bool,
    folder_limit: usize,
    work_limit: u32,
    output_limit: u32,
    heap_limit: u32,
    event_limit: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            cores: 2,
            args: Vec::new(),
            machine: None,
            placement: Vec::new(),
            plain_copies: false,
            cluster: ClusterSettings::default(),
            nmad: NmadSettings::default(),
            memcpy_get_threshold: cell::cost::break_even(Op::Get),
            memcpy_put_threshold: cell::cost::break_even(Op::Put),
            message_ids: 32,
            buffer_space: 256 << 10,
            ppe_heap: 32,
            // 2 March 2026, 09:30 UTC.
            start_time: 1_772_443_800,
            chosen_answers: false,
            folder_limit: 32,
            work_limit: 3000,
            output_limit: 4096,
            heap_limit: 256,
            event_limit: 4_000_000,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Error)]
pub enum SettingError {
    #[error("There is no setting `{0}`. The settings are {keys}.", keys = SETTINGS.iter().map(|setting| setting.key).collect::<Vec<_>>().join(", "))]
    Unknown(String),
    #[error("The setting `{key}` {problem}.")]
    Invalid { key: &'static str, problem: String },
}

impl Settings {
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        let setting = Setting::named(key).ok_or_else(|| SettingError::Unknown(key.to_owned()))?;
        let value = value.trim();
        let result = setting
            .form
            .check(value)
            .and_then(|()| (setting.set)(self, value));
        result.map_err(|problem| SettingError::Invalid {
            key: setting.key,
            problem,
        })
    }

    /// Empty for a key that is no setting.
    pub fn get(&self, key: &str) -> String {
        Setting::named(key)
            .map(|setting| (setting.get)(self))
            .unwrap_or_default()
    }

    /// The keys and values that differ from the defaults.
    pub fn changes(&self) -> Vec<(String, String)> {
        let default = Settings::default();
        let changed = SETTINGS
            .iter()
            .filter(|setting| (setting.get)(self) != (setting.get)(&default));
        changed
            .map(|setting| (setting.key.to_owned(), (setting.get)(self)))
            .collect()
    }

    /// Public fields can be given any value; this finds the bad ones.
    pub(super) fn check(&self) -> Result<(), SettingError> {
        self.changes()
            .iter()
            .try_for_each(|(key, value)| Settings::default().set(key, value))
    }

    pub(super) fn check_cores(&self, machine: MachineKind) -> Result<(), String> {
        let (name, range) = match machine {
            MachineKind::Scc => ("SCC", 2..=usize::from(CORES)),
            MachineKind::Cluster => ("cluster", 1..=MAX_NODES),
            MachineKind::Cell => ("Cell", 2..=cell::CORES),
        };
        let problem = || {
            format!(
                "The {name} runs {} to {} cores, not {}.",
                range.start(),
                range.end(),
                self.cores
            )
        };
        range
            .contains(&self.cores)
            .then_some(())
            .ok_or_else(problem)
    }

    pub(super) fn asking(self, chosen_answers: bool) -> Self {
        Self {
            chosen_answers,
            ..self
        }
    }

    /// The core of each rank.
    pub fn placement(&self) -> Vec<u8> {
        let free = (0..CORES).filter(|core| !self.placement.contains(core));
        self.placement
            .iter()
            .copied()
            .chain(free)
            .take(self.cores)
            .collect()
    }

    pub(super) fn copies(&self) -> Copies {
        if self.plain_copies {
            Copies::Plain
        } else {
            Copies::Tuned
        }
    }

    pub fn folder_bytes(&self) -> usize {
        self.folder_limit << 20
    }

    pub(super) fn limits(&self) -> Limits {
        Limits {
            work: u64::from(self.work_limit) * 1_000_000,
            output_bytes: u64::from(self.output_limit) << 10,
            heap_bytes: self.heap_limit << 20,
            events: self.event_limit as usize,
        }
    }
}
