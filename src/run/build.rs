//! A job's program, compiled, and the layout of its chip.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Job, RunError};
use crate::api::{FindHeader, Linked};
use crate::c::Diagnostic;
use crate::machine::scc::Scc;
use crate::machine::{Board, Machine};
use crate::trace::{Chip, MachineKind};

pub struct Build {
    pub(super) linked: Arc<Linked>,
    pub(super) machine: Machine,
    pub(super) summary: Summary,
}

/// What whoever starts the workers and merges their reports needs to know of a build.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub shared_bytes: usize,
    pub chip: Chip,
    pub files: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Build {
    /// Takes the program's own headers from among the job's files.
    pub fn new(job: &Job) -> Result<Self, RunError> {
        Self::with_headers(job, &|name, _| {
            job.files.iter().find(|file| file.name == name).cloned()
        })
    }

    pub fn with_headers(job: &Job, find_header: FindHeader) -> Result<Self, RunError> {
        let settings = &job.settings;
        settings
            .check()
            .map_err(|error| RunError::Refused(error.to_string()))?;
        let units: Vec<_> = job
            .files
            .iter()
            .filter(|file| !file.name.ends_with(".h"))
            .cloned()
            .collect();
        if units.is_empty() {
            return Err(RunError::Refused(
                "There are only headers: give a C file with `main`.".to_owned(),
            ));
        }
        let linked = Linked::new(&units, &job.defines, find_header).map_err(RunError::Compile)?;

        let mut plan = Board::plan();
        let kind = linked
            .machine(settings.machine)
            .map_err(RunError::Refused)?;
        settings.check_cores(kind).map_err(RunError::Refused)?;
        let machine = match kind {
            MachineKind::Scc => Machine::Scc(Scc::plan(
                &mut plan,
                settings.placement(),
                settings.copies(),
                linked.needs_off_chip_memory(),
            )),
        };
        let summary = Summary {
            shared_bytes: plan.bytes(),
            chip: machine.chip(),
            files: linked.program.file_names(),
            warnings: linked.program.warnings().to_vec(),
        };
        Ok(Self {
            linked: Arc::new(linked),
            machine,
            summary,
        })
    }
}
