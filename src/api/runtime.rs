//! One core with its process and its libraries: what runs a program from `main` to its exit.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::arguments::Arguments;
use super::guest::{CGuest, sentence};
use super::library::{Function, Library};
use super::mpi::MpiLibrary;
use super::nmad::NmadLibrary;
use super::{Linked, Secrets, cell, notes};
use crate::c::{Host, Process, Scope, Storage, Stream, System, Trap};
use crate::machine::folder::{Bytes, DataFile, Folder, FolderLayout};
use crate::machine::{
    Address, Board, Causality, Core, Launch, Launcher, Limits, Log, Machine, Stuck,
};
use crate::stack::Panel;
use crate::stack::nmad::{Nmad, NmadSettings, PacketBytes};
use crate::trace::{Ending, FindingKind, Rank, Time};

/// Entering a library takes the host about as long as this many instructions of C.
const WORK_OF_A_CALL: u64 = 200;

/// What all cores of one worker have in common.
pub struct Hardware {
    pub machine: Machine,
    pub board: Board,
    pub log: Rc<RefCell<Log>>,
    pub limits: Limits,
    /// Present if the program runs on NewMadeleine.
    pub nmad: Option<(Launch, NmadSettings)>,
    pub surroundings: Rc<Surroundings>,
}

/// What lies outside the chip.
pub struct Surroundings {
    pub stdin: Bytes,
    /// Absent if the program uses no files.
    pub folder: Option<FolderLayout>,
    pub given_files: Vec<DataFile>,
    /// In seconds since 1970.
    pub start_time: u64,
    pub secrets: Secrets,
}

/// One core at one step, for the inspector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub scopes: Vec<Scope>,
    /// The library's queues and requests.
    pub panels: Vec<Panel>,
    /// The core's own part of shared memory, such as its MPB.
    pub memory: Vec<u8>,
    pub packets: Vec<PacketBytes>,
}

pub struct Runtime {
    pub core: Rc<Core>,
    pub(super) process: Rc<Process>,
    linked: Arc<Linked>,
    library: Library,
    pub(super) surroundings: Rc<Surroundings>,
    system: System,
    pub(super) nmad: Option<NmadLibrary>,
    mpi: Option<MpiLibrary>,
    /// Why the program cannot start on this core.
    misfit: Option<String>,
}

impl Runtime {
    pub fn new(linked: Arc<Linked>, hardware: &Hardware, rank: Rank) -> Result<Self, String> {
        let Hardware {
            machine,
            board,
            log,
            limits,
            surroundings,
            nmad,
        } = hardware;
        let private = || Storage::Private {
            heap_limit: limits.heap_bytes,
        };
        let start = |storage| Process::new(linked.program.clone(), storage);
        let started = start(match machine {
            Machine::Cell(chip) => cell::storage(chip, board, rank),
            _ => private(),
        });
        // A core needs a process even to report that its globals do not fit.
        let (process, misfit) = match started {
            Err(Trap::Memory(problem)) => (start(private()), Some(problem)),
            started => (started, None),
        };
        let process = Rc::new(process.map_err(sentence)?);
        if linked.exposes_all_memory() {
            process.watch_all();
        }
        let guest = Rc::new(CGuest(process.clone()));
        let core = Rc::new(Core::new(
            rank,
            linked.naming(machine.chip().kind()),
            board.clone(),
            guest,
            log.clone(),
            *limits,
            machine.instruction_time(rank),
        ));
        let library = Library::new(machine, core.clone(), &process, &linked.functions);
        let nmad = nmad.clone().map(|(launch, settings)| {
            let launcher = Launcher::new(core.clone(), launch, linked.may_poll_memory());
            NmadLibrary::new(Nmad::new(launcher, settings, library.driver()))
        });
        let under_mpi = nmad.as_ref().filter(|_| linked.uses_mpi());
        Ok(Self {
            mpi: under_mpi.map(|library| MpiLibrary::new(library.nmad.clone())),
            core,
            process,
            linked,
            library,
            surroundings: surroundings.clone(),
            system: System {
                rank,
                input: if rank == Rank(0) {
                    surroundings.stdin.clone()
                } else {
                    Bytes::default()
                },
                start_time: surroundings.start_time,
            },
            nmad,
            misfit,
        })
    }

    /// The core's whole life. It touches nothing before its first turn.
    pub async fn run(self: &Rc<Self>, argv: &[String]) {
        let _hosting = self.nmad.as_ref().map(|library| library.hosted_by(self));
        let core = &self.core;
        core.pause(Time::ZERO).await;
        self.plant_secrets();
        let result = match &self.misfit {
            Some(problem) => Err(self.process.refuse_to_start(problem.clone())),
            None => self.process.run_main(&**self, argv).await,
        };
        self.catch_up(Time::ZERO).await;
        match result {
            Ok(status) => {
                if let Some(mpi) = &self.mpi {
                    Box::pin(mpi.finish(status)).await;
                }
                match &self.nmad {
                    Some(nmad) => nmad.finish(status).await,
                    None => self.library.finish(status),
                }
                notes::unfreed_memory(core, &self.process);
                self.look_for_secrets();
                core.exit(status).await;
            }
            Err(trap) => self.stop_at(trap).await,
        }
    }

    async fn stop_at(&self, trap: Trap) {
        let core = &self.core;
        match trap {
            Trap::Memory(message) => core.fail(FindingKind::MemoryError, message),
            Trap::Failed(message) => core.fail(FindingKind::ProgramFailed, message),
            Trap::Limit(message) => core.halt(Ending::Limit(self.located(&message))).await,
            Trap::Unsupported(message) => {
                core.halt(Ending::CannotRun(self.located(&message))).await
            }
        }
        core.stop_if_failed().await;
    }

    /// Runs a function of the program's from one of NewMadeleine's tasks.
    pub(super) async fn call_back(&self, function: Address, args: &[u64]) {
        let Some(library) = &self.nmad else { return };
        if let Err(trap) = library
            .nmad
            .call_back(self.process.call(self, function.into(), args))
            .await
        {
            self.stop_at(trap).await;
        }
    }

    /// Accounts for what the program has computed since the library last ran, and for `more` time.
    async fn catch_up(&self, more: Time) {
        let time = self.core.take_computing_time() + more;
        if self.process.has_imprints() {
            self.check_own_accesses();
        }
        match &self.nmad {
            Some(library) => library.nmad.pass_time(time).await,
            None => self.core.spend(time),
        }
    }

    fn check_own_accesses(&self) {
        match (&self.nmad, &self.library) {
            (Some(library), _) => {
                library.nmad.core.order(Causality::check_own_accesses);
            }
            (None, Library::Cell(library)) => library.core().check_own_accesses(),
            (None, _) => {}
        }
    }

    fn located(&self, message: &str) -> String {
        format!(
            "{} at line {}: {message}",
            self.core.title(),
            self.core.site().line
        )
    }

    /// After a deadlock: where this core is stuck, unless its program has ended.
    pub fn stuck(&self) -> Option<Stuck> {
        let Some(library) = &self.nmad else {
            return self.library.stuck();
        };
        let mpi = self.mpi.as_ref();
        let reasons = mpi.map(|library| library.mpi.describe_wait());
        let reasons = reasons.filter(|reasons| !reasons.is_empty());
        let stuck = self
            .core
            .blocked(reasons.unwrap_or_else(|| library.nmad.describe_wait()))?;
        let holds = mpi.map(MpiLibrary::locks_held).unwrap_or_default();
        Some(Stuck { holds, ..stuck })
    }

    /// After a deadlock: whether this core waits for a send that buffering would have completed.
    pub fn waits_for_buffer(&self) -> bool {
        match (&self.mpi, &self.nmad) {
            (Some(library), _) => library.mpi.waits_for_buffer(),
            (None, library) => library
                .as_ref()
                .is_some_and(|it| it.nmad.waits_for_buffer()),
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        let nmad = self.nmad.as_ref().map(|library| &library.nmad);
        Snapshot {
            scopes: self.process.variables(),
            panels: self
                .nmad
                .as_ref()
                .map_or_else(|| self.library.panels(), NmadLibrary::panels),
            packets: nmad.map(|nmad| nmad.packets()).unwrap_or_default(),
            memory: self.memory(),
        }
    }

    pub fn memory(&self) -> Vec<u8> {
        self.library.memory()
    }
}

impl Host for Runtime {
    async fn call(&self, import: usize, values: &[u64]) -> Result<u64, Trap> {
        self.catch_up(Time::ZERO).await;
        self.core.count_work(WORK_OF_A_CALL);
        let arguments = Arguments {
            process: &self.process,
            values,
        };
        let result = match (self.linked.functions[import], &self.nmad, &self.mpi) {
            (Function::Nmad(function), Some(library), _) => library.call(function, arguments).await,
            (Function::Mpi(function), Some(below), Some(library)) => {
                Ok(library.call(function, arguments, &below.host).await)
            }
            (function, ..) => self.library.call(self, function, arguments).await,
        };
        self.core.stop_if_failed().await;
        result
    }

    async fn load(&self, address: u32, into: &mut [u8], volatile: bool) {
        self.catch_up(Time::ZERO).await;
        if self
            .nmad
            .as_ref()
            .is_some_and(|library| library.nmad.settings.background)
        {
            // A loop that polls for a put must not be parked: its own core's progress brings the put.
            self.core.keep_awake();
        }
        self.library.load(address, into, volatile).await;
    }

    async fn store(&self, address: u32, bytes: &[u8], volatile: bool) {
        self.catch_up(Time::ZERO).await;
        self.library.store(address, bytes, volatile).await;
    }

    async fn tick(&self) {
        self.core.count_work(self.process.take_labour());
        self.sleep(0).await;
    }

    async fn print(&self, stream: Stream, bytes: &[u8]) {
        self.catch_up(Time::ZERO).await;
        self.core.print(matches!(stream, Stream::Err), bytes).await;
    }

    async fn with_folder<T>(&self, act: impl FnOnce(&Folder) -> T) -> T {
        let Surroundings {
            folder,
            given_files,
            ..
        } = &*self.surroundings;
        let folder = folder.expect("a program that names a file has a folder");
        self.catch_up(Time::ZERO).await;
        self.core.with_folder(folder, given_files, act).await
    }

    fn system(&self) -> &System {
        &self.system
    }

    fn now_nanos(&self) -> u64 {
        self.core.read_clock().nanos()
    }

    async fn sleep(&self, nanos: u64) {
        self.catch_up(Time::from_nanos(nanos)).await;
        self.core.pause(Time::ZERO).await;
    }
}
