//! `mpi.h` for C. Each file binds one chapter of the standard, and checks its arguments.

mod accesses;
mod buffers;
mod call;
mod collectives;
mod communicators;
mod datatypes;
mod environment;
mod errors;
mod function;
mod groups;
mod handles;
mod info;
mod messages;
mod ops;
mod packing;
mod reductions;
mod requests;
mod status;
mod topologies;
mod windows;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::Runtime;
use super::arguments::Arguments;
use super::call::Stage;
use crate::machine::{Address, Core};
use crate::stack::mpi::Mpi;
use crate::stack::nmad::Nmad;
use crate::trace::{Ending, FindingKind};
use call::Call;
pub use function::Function;
use function::{Body, Entry};
use handles::Handles;

pub const HEADER: &str = include_str!("../../../assets/include/mpi.h");

const UNDEFINED: i32 = -333;
const ANY_TAG: i32 = -444;
const ANY_SOURCE: i32 = -555;
const PROC_NULL: i32 = -666;

/// Entering a function and checking its arguments, in instructions (assumed).
const CALL_COST: u64 = 20;
/// From one rank's failure to the end of all, in instructions (assumed).
const KILL_DELAY: u64 = 20_000;

pub struct MpiLibrary {
    pub mpi: Mpi,
    handles: Handles,
    stage: Cell<Stage>,
    thread_level: Cell<i32>,
    /// Where each attribute's value is kept for the program, which gets a pointer to it.
    attributes: RefCell<FxHashMap<i64, Address>>,
}

impl MpiLibrary {
    pub fn new(nmad: Rc<Nmad>) -> Self {
        let mpi = Mpi::new(nmad);
        Self {
            handles: Handles::predefined(&mpi),
            mpi,
            stage: Cell::new(Stage::BeforeInit),
            thread_level: Cell::default(),
            attributes: RefCell::default(),
        }
    }

    fn core(&self) -> &Core {
        &self.mpi.nmad.core
    }

    /// The program has ended. If it has not left the job it does so now, or the others would wait for ever.
    pub async fn finish(&self, status: i32) {
        if self.stage.get() != Stage::Running {
            return;
        }
        let (core, rank) = (self.core(), self.core().rank);
        if status != 0 {
            return self
                .kill_job(format!(
                    "Rank {rank} exits with status {status}, which ends all ranks."
                ))
                .await;
        }
        core.report_unfinalized("MPI_Finalize");
        core.enter_call("exit", true);
        self.finalize().await;
        core.leave_call(None).await;
    }

    /// The others run on for a moment, in which one of them often prints the reason.
    async fn kill_job(&self, message: String) {
        let core = self.core();
        core.report(FindingKind::ProgramFailed, message, Vec::new());
        core.spend_instructions(KILL_DELAY);
        core.halt(Ending::Halted).await
    }

    async fn finalize(&self) {
        self.stage.set(Stage::Finalized);
        self.drop_requests();
        self.drop_accesses();
        self.handles.note_unfreed(self.core());
        self.mpi.finalize().await;
    }

    pub async fn call(
        &self,
        Function(entry): Function,
        args: Arguments<'_>,
        host: &RefCell<Weak<Runtime>>,
    ) -> u64 {
        let (core, call) = (self.core(), Call::new(self, entry.name, args, host));
        core.spend_instructions(CALL_COST);
        if !self.admits(entry) {
            return 0;
        }
        let is_step = matches!(entry.body, Body::Step(_) | Body::Collective(..));
        let is_entered = is_step || matches!(entry.body, Body::Quiet(_));
        if is_entered {
            core.enter_call(entry.name, !is_step);
        }
        let result = match entry.body {
            Body::Seconds(body) => return body(&call).to_bits(),
            Body::Abort => {
                let message = format!(
                    "Rank {} calls `MPI_Abort` with the code {}.",
                    core.rank,
                    call.int(1)
                );
                Box::pin(self.kill_job(message)).await;
                Ok(())
            }
            Body::AnyTime(body) | Body::Local(body) => body(&call),
            Body::Quiet(body) | Body::Step(body) => body(&call).await,
            Body::Collective(plan, kind, blocking) => {
                Box::pin(collectives::perform(&call, plan, kind, blocking)).await
            }
        };
        let code = match result {
            Ok(()) => 0,
            Err(error) => Box::pin(errors::raise(&call, *error)).await,
        };
        if is_entered {
            core.leave_call(Some(code)).await;
        }
        code as u64
    }

    /// Fails the core if the function cannot be called now.
    fn admits(&self, Entry { name, body }: &Entry) -> bool {
        match body {
            Body::Seconds(_) | Body::AnyTime(_) | Body::Abort => true,
            Body::Quiet(_) | Body::Step(_) | Body::Collective(..) if self.mpi.nmad.in_task() => {
                self.core().fail(
                    FindingKind::BadArgument,
                    format!(
                        "`{name}` is called inside a reduction's function, which may only compute."
                    ),
                );
                false
            }
            _ => self
                .stage
                .get()
                .admits(self.core(), name, ["MPI_Init", "MPI_Finalize"]),
        }
    }
}
