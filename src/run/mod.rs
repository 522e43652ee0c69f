//! From a job to its outcome: settings, schedules, and the workers that carry the cores.
//!
//! A run is fully named by its program, settings and choices. Each worker takes a [`share::Share`]
//! of the cores and returns a report; the reports merge into one recording, which is the same
//! however many workers there were.

mod build;
mod check;
mod choices;
mod deadlock;
mod difference;
pub mod experiment;
mod fork;
mod input;
mod job;
mod merge;
pub(crate) mod packing;
#[cfg(target_arch = "wasm32")]
pub mod pool;
mod probe;
mod rehearsal;
pub mod report;
mod schedule;
mod settings;
mod share;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
mod turns;

pub use crate::api::{Secret, Snapshot};
pub use crate::machine::folder::{Bytes, DataFile, FolderOutcome};
pub use build::Build;
pub use check::{
    Budget, Checked, Checker, Conclusion, Counterexample, Progress, Reduction, Variant, check,
};
pub use choices::{Choices, Order};
pub use difference::differences;
pub use fork::{Crossroads, Junction, Move};
pub use input::Input;
pub use job::{Job, Outcome, RunError};
pub use probe::Probe;
pub use schedule::{Schedule, ScheduleError};
pub use settings::{Form, SETTINGS, Setting, SettingError, Settings};
#[cfg(not(target_arch = "wasm32"))]
pub use threads::run;
