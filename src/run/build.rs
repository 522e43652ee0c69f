//! A job's program, compiled, and the layout of its chip.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Job, RunError, Settings};
use crate::api::{FindHeader, Linked};
use crate::c::Diagnostic;
use crate::machine::cell::CellChip;
use crate::machine::cluster::Cluster;
use crate::machine::folder::FolderLayout;
use crate::machine::scc::Scc;
use crate::machine::{Board, Launch, Machine, Plan};
use crate::stack::moc::Layout;
use crate::trace::cell::Setup;
use crate::trace::{Chip, MachineKind, Naming};

/// The PPE's globals and stack.
const PPE_BYTES: usize = 8 << 20;
/// What each rank of a Cell may allocate of main memory.
const ARENA_BYTES: u32 = 4 << 20;

pub struct Build {
    pub(super) linked: Arc<Linked>,
    pub(super) machine: Machine,
    pub(super) launch: Option<Launch>,
    /// Absent if the program uses no files.
    pub(super) folder: Option<FolderLayout>,
    pub(super) summary: Summary,
}

/// What whoever starts the workers and merges their reports needs to know of a build.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub shared_bytes: usize,
    pub chip: Chip,
    pub naming: Naming,
    pub files: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Build {
    /// Takes the program's own headers from among the job's files, which may have lost their folders.
    pub fn new(job: &Job) -> Result<Self, RunError> {
        Self::with_headers(job, &|name, _| {
            let named = |name| job.files.iter().find(|file| file.name == name);
            named(name)
                .or_else(|| named(name.rsplit('/').next()?))
                .cloned()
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
        let uses_nmad = linked.uses_nmad().map_err(RunError::Refused)?;
        let machine = match kind {
            MachineKind::Scc => Machine::Scc(Scc::plan(
                &mut plan,
                settings.placement(),
                settings.copies(),
                linked.needs_off_chip_memory(),
            )),
            MachineKind::Cell => Machine::Cell(plan_cell(&mut plan, settings, &linked, uses_nmad)),
            MachineKind::Cluster => Machine::Cluster(Cluster::plan(
                &mut plan,
                settings.cores,
                settings.cluster.clone(),
                uses_nmad,
            )),
        };
        let launch =
            uses_nmad.then(|| Launch::plan(&mut plan, settings.cores, linked.needs_causality()));
        let folder = (linked.program.uses_files())
            .then(|| FolderLayout::plan(&mut plan, settings.folder_bytes()));
        let summary = Summary {
            shared_bytes: plan.bytes(),
            chip: machine.chip(),
            naming: linked.naming(kind),
            files: linked.program.file_names(),
            warnings: linked.program.warnings().to_vec(),
        };
        Ok(Self {
            linked: Arc::new(linked),
            machine,
            launch,
            folder,
            summary,
        })
    }

    pub fn reads_standard_input(&self) -> bool {
        self.linked.program.reads_standard_input()
    }
}

/// Main memory has only the parts that the program can use, because a worker may have to zero it.
fn plan_cell(plan: &mut Plan, settings: &Settings, linked: &Linked, uses_nmad: bool) -> CellChip {
    let program = &linked.program;
    let setup = Setup {
        cores: settings.cores,
        get_threshold: settings.memcpy_get_threshold,
        put_threshold: settings.memcpy_put_threshold,
        message_ids: settings.message_ids,
        pool_bytes: settings.buffer_space / 16 * 16,
        arena_bytes: if uses_nmad || linked.needs_arenas() {
            ARENA_BYTES
        } else {
            0
        },
        code_bytes: program.code_bytes(),
        global_bytes: program.global_bytes(),
    };
    let heap = if uses_nmad || program.allocates() {
        settings.ppe_heap << 20
    } else {
        0
    };
    let sizes = Layout(setup).sizes(PPE_BYTES + heap);
    CellChip::plan(plan, setup, sizes, linked.makes_raw_transfers())
}
