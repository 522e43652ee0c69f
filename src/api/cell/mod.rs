//! MOC and the Cell's raw calls for C.

mod function;
mod imoc;
mod mfcio;
mod moc;
mod requests;
mod storage;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::arguments::Arguments;
use super::call::{self, Stage};
use crate::c::{Process, Trap};
use crate::machine::cell::{CellChip, CellCore, Ea, LOCAL_STORE_BYTES, cost};
use crate::machine::{Address, Core};
use crate::stack::moc::{Error, Moc};
use crate::trace::cell::{CellEvent, memory_of};
use crate::trace::{FindingKind, Rank};
pub use function::Function;
pub use storage::storage;

type Failure = call::Failure<Error>;
type Answer = call::Answer<Error>;
const SUCCESS: Answer = Ok(0);

impl call::Code for Error {
    fn numbered(number: i32) -> Result<Self, Self> {
        Error::from_repr(number).ok_or(Error::Argument)
    }
}

pub struct CellLibrary {
    pub moc: Rc<Moc>,
    stage: Cell<Stage>,
    requests: RefCell<requests::Requests>,
    channels: mfcio::Channels,
    /// By rank: the program's pointer to that rank's home, or NULL where this core has no mapping.
    homes: Vec<Address>,
    /// The heap and the stack, as the latest event gave them.
    usage: Cell<(u32, u32)>,
}

impl CellLibrary {
    pub fn new(core: Rc<Core>, chip: &CellChip, process: &Process) -> Self {
        let moc = Moc::new(CellCore::new(core, chip));
        let map = |rank| {
            let (len, name) = match (rank == moc.core.rank, moc.core.is_ppe()) {
                (true, _) => (moc.layout.data_bytes(), "the library's tables".to_owned()),
                (false, true) => (LOCAL_STORE_BYTES, memory_of(rank)),
                (false, false) => return Address::NULL,
            };
            Address(
                process
                    .map_device(Ea::home(rank).0 as u32, len as u32, &name)
                    .0,
            )
        };
        Self {
            homes: Rank::all(chip.setup.cores).map(map).collect(),
            moc,
            stage: Cell::new(Stage::BeforeInit),
            requests: RefCell::default(),
            channels: mfcio::Channels::default(),
            usage: Cell::default(),
        }
    }

    pub fn core(&self) -> &CellCore {
        &self.moc.core
    }

    pub fn finish(&self, status: i32) {
        self.report_leaks("the program ends");
        self.core().drop_commands();
        self.stage
            .get()
            .check_end(self.core(), status, "MOC_Finalize");
    }

    /// An SPE's local store, or the library's tables in main memory.
    pub fn memory(&self) -> Vec<u8> {
        let core = self.core();
        let len = if core.is_ppe() {
            self.moc.layout.data_bytes()
        } else {
            LOCAL_STORE_BYTES
        };
        let mut bytes = vec![0; len];
        core.peek(Ea::home(core.rank), &mut bytes);
        bytes
    }

    pub async fn call(&self, function: Function, args: Arguments<'_>) -> Result<u64, Trap> {
        let (core, name) = (self.core(), function.name());
        let admitted = match function.is_raw() {
            true => self.has_hardware_for(function),
            false => {
                function.needs_no_start_up()
                    || self
                        .stage
                        .get()
                        .admits(core, name, ["MOC_Init", "MOC_Finalize"])
            }
        };
        if !admitted {
            return Ok(0);
        }
        if !function.is_raw() {
            core.spend(cost::CALL);
        }
        if !function.is_silent() {
            let quiet = function == Function::MOC_Finalize;
            core.enter_call(name, quiet);
            if !quiet {
                self.note_usage(args.process);
            }
        }
        let value = match self.dispatch(function, args).await {
            Ok(value) => value,
            Err(Failure::Code(error)) => {
                call::report_if_ignored(core, args.process, name, error);
                if function.is_raw() {
                    u64::MAX
                } else {
                    error as u64
                }
            }
            Err(Failure::Trap(trap)) => return Err(call::trap_in(name, trap)),
        };
        core.catch_up();
        core.leave_call(function.returns_code().then_some(value as i32))
            .await;
        Ok(value)
    }

    fn has_hardware_for(&self, function: Function) -> bool {
        let (core, name) = (self.core(), function.name());
        let problem = match (function.is_for_ppe(), core.is_ppe()) {
            (false, true) => format!(
                "`{name}` works only on an SPE, and rank 0 is the PPE. It has the `spe_` functions, \
                 `IMOC_get` and `IMOC_put` instead."
            ),
            (true, false) => format!("`{name}` works only on the PPE, which is rank 0."),
            _ => return true,
        };
        let kind = if name.contains("mfc") {
            FindingKind::DmaFault
        } else {
            FindingKind::BadArgument
        };
        core.fail(kind, problem);
        false
    }

    fn note_usage(&self, process: &Process) {
        let usage = process.usage();
        let (heap, stack) = (usage.heap, usage.stack);
        if !self.core().is_ppe() && self.usage.replace((heap, stack)) != (heap, stack) {
            self.core()
                .emit_once(CellEvent::Usage { heap, stack }.into());
        }
    }

    async fn dispatch(&self, function: Function, args: Arguments<'_>) -> Answer {
        use Function::*;
        let core = self.core();
        match function {
            MOC_Init => self.enter(Stage::Running),
            MOC_Finalize => self.finalize().await,
            MOC_Comm_rank => self.tell(args, core.rank.0.into()),
            MOC_Comm_size => self.tell(args, core.cores() as i32),
            MOC_Comm_dup => self.comm_dup(args),
            MOC_Error_string => call::error_string(args),
            MOC_Wtime => Ok(core.read_clock().seconds().to_bits()),
            MOC_Ssend | MOC_Send => self.ssend(args).await,
            MOC_Bsend => self.bsend(args).await,
            MOC_Issend => self.issend(args).await,
            MOC_Recv => self.recv(args).await,
            MOC_Irecv => self.irecv(args).await,
            MOC_Probe => self.probe(args).await,
            MOC_Iprobe => self.iprobe(args).await,
            MOC_Get_count => moc::get_count(args),
            MOC_Wait => self.wait(args).await,
            MOC_Test => self.test(args).await,
            MOC_Barrier => self.barrier(args).await,
            MOC_Bcast => self.bcast(args).await,
            MOC_Reduce => self.reduce(args).await,
            IMOC_get_entry => self.get_entry(args).await,
            IMOC_getFreeEntry => self.get_free_entry(args),
            IMOC_getFreeMID => self.get_free_mid(args).await,
            IMOC_waitForMessageCompletion => self.wait_for_completion(args).await,
            IMOC_testForMessageCompletion => self.test_for_completion(args).await,
            IMOC_bmalloc => self.bmalloc(args).await,
            IMOC_ea => Ok(core.ea_of(args.pointer(0)).0),
            IMOC_queue_ea => self.address(function, self.queue_ea(args)),
            IMOC_status_ea => self.address(function, self.status_ea(args)),
            IMOC_get | IMOC_put => self.transfer(function, args).await,
            IMOC_main_alloc => Ok(self.moc.allocate_main(args.size(0)).unwrap_or_default().0),
            IMOC_main_free => self.free_main(Ea(args.unsigned(0))),
            _ if function.is_for_ppe() => self.dispatch_on_ppe(function, args).await,
            _ => self.dispatch_on_spe(function, args).await,
        }
    }

    fn rank(&self, number: i32) -> Result<Rank, Error> {
        self.core().rank_numbered(number).ok_or(Error::Rank)
    }
}
