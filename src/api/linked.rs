//! A compiled program, and what its calls say about the run that it needs.

use std::sync::Arc;

use super::library::Function;
use super::{cell, library_header, provides, scc};
use crate::c::{self, Diagnostic, Environment, Program, SourceFile};
use crate::trace::{MachineKind, Naming};

/// Finds the learner's own header `name`, included from the file named `from`.
pub type FindHeader<'a> = &'a dyn Fn(&str, &str) -> Option<SourceFile>;

/// A compiled program whose library calls are all resolved.
pub struct Linked {
    pub program: Arc<Program>,
    /// Indexed like the program's imports.
    pub(super) functions: Vec<Function>,
}

impl Linked {
    pub fn new(
        units: &[SourceFile],
        defines: &[(String, String)],
        find_header: FindHeader,
    ) -> Result<Self, Vec<Diagnostic>> {
        let program = c::compile(units, defines, &Libraries(find_header))?;
        let functions = program
            .imports()
            .iter()
            .filter_map(|name| Function::named(name))
            .collect();
        Ok(Self {
            program: Arc::new(program),
            functions,
        })
    }

    /// The machine to run on: the one asked for, if the program's libraries exist there.
    pub fn machine(&self, asked: Option<MachineKind>) -> Result<MachineKind, String> {
        let mut needs = self
            .functions
            .iter()
            .zip(self.program.imports())
            .filter_map(|(function, name)| Some((function.machine()?, name)));
        let included = [
            ("RCCE.h", MachineKind::Scc),
            ("moc.h", MachineKind::Cell),
            ("spu_mfcio.h", MachineKind::Cell),
        ]
        .into_iter()
        .find_map(|(header, machine)| self.program.includes(header).then_some(machine));
        let machine = asked
            .or(needs.clone().next().map(|(machine, _)| machine))
            .or(included)
            .unwrap_or(MachineKind::Cluster);
        match needs.find(|&(needed, _)| needed != machine) {
            Some((needed, name)) => Err(format!(
                "`{name}` exists only on the machine `{}`, and this run is on `{}`.",
                <&str>::from(needed),
                <&str>::from(machine)
            )),
            None => Ok(machine),
        }
    }

    /// Whether SPEs may allocate main memory.
    pub fn needs_arenas(&self) -> bool {
        self.functions
            .contains(&Function::Cell(cell::Function::IMOC_main_alloc))
    }

    /// Whether the program gives the Cell's DMA engines addresses of its own.
    pub fn makes_raw_transfers(&self) -> bool {
        self.functions
            .iter()
            .any(|function| matches!(function, Function::Cell(function) if function.moves_bytes()))
    }

    /// Whether the program runs on NewMadeleine, which then has the machine's own library to itself.
    pub fn uses_nmad(&self) -> Result<bool, String> {
        let named = self.functions.iter().zip(self.program.imports());
        let Some((_, upper)) = named.clone().find(|(function, _)| function.needs_nmad()) else {
            return Ok(false);
        };
        match named.clone().find(|(function, _)| function.disturbs_nmad()) {
            Some((_, lower)) => Err(format!(
                "A program cannot use both `{lower}` and `{upper}`: NewMadeleine's driver needs the \
                 machine's own message library to itself."
            )),
            None => Ok(true),
        }
    }

    pub fn uses_mpi(&self) -> bool {
        let mut functions = self.functions.iter();
        functions.any(|function| matches!(function, Function::Mpi(_)))
    }

    /// What the program's own interface calls the cores of `machine`.
    pub fn naming(&self, machine: MachineKind) -> Naming {
        match self.uses_mpi() {
            true => Naming::Ranks,
            false => machine.into(),
        }
    }

    /// Whether the program can tell schedules apart only by the results of wildcards and tests.
    pub fn hides_the_chip(&self) -> bool {
        let calls = |wanted: fn(&Function) -> bool| self.functions.iter().any(wanted);
        calls(|function| function.needs_nmad())
            || !(self.makes_raw_transfers()
                || calls(|function| matches!(function, Function::Scc(_))))
    }

    fn calls_any(&self, prefixes: &[&str]) -> bool {
        let mut names = self.program.imports().iter();
        names.any(|name| prefixes.iter().any(|prefix| name.starts_with(prefix)))
    }

    /// Whether other cores can reach any of the program's memory, and not only its windows.
    pub(super) fn exposes_all_memory(&self) -> bool {
        let accesses = [
            "nm_onesided_put",
            "nm_onesided_get",
            "nm_onesided_iput",
            "nm_onesided_iget",
        ];
        self.makes_raw_transfers() || self.calls_any(&accesses)
    }

    pub fn needs_causality(&self) -> bool {
        self.exposes_all_memory() || self.calls_any(&["MPI_Win_", "MPI_Rsend", "MPI_Irsend"])
    }

    /// Whether the program has a call with which a loop can wait for a put to a plain variable.
    pub(super) fn may_poll_memory(&self) -> bool {
        self.calls_any(&[
            "MPI_Win_sync",
            "MPI_Iprobe",
            "nm_sr_progress",
            "nm_sr_probe",
        ])
    }

    pub fn needs_off_chip_memory(&self) -> bool {
        self.functions
            .contains(&Function::Scc(scc::Function::RCCE_shmalloc))
    }
}

struct Libraries<'a>(FindHeader<'a>);

impl Environment for Libraries<'_> {
    fn library_header(&self, name: &str) -> Option<&'static str> {
        library_header(name)
    }

    fn user_header(&self, name: &str, from: &str) -> Option<SourceFile> {
        self.0(name, from)
    }

    fn provides(&self, function: &str) -> bool {
        provides(function)
    }
}
