//! RCCE and iRCCE for C.

mod function;
mod gory;
mod heeding;
mod ircce;
mod rcce;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Runtime;
use super::arguments::Arguments;
use super::call::{self, Stage};
use crate::c::{Process, Trap};
use crate::machine::scc::{MPB_WINDOW, Place, Scc, SccCore, cycles};
use crate::machine::{Access, Address, Core, Stuck};
use crate::stack::Panel;
use crate::stack::ircce::Ircce;
use crate::stack::rcce::{Error, Message, Rcce};
use crate::trace::{Direction, Rank};
pub use function::Function;

/// Entering and leaving a library function (fitted, with the costs in `machine/scc/cost.rs`).
const CALL_CYCLES: u64 = 20;

type Failure = call::Failure<Error>;
type Answer = call::Answer<Error>;
const SUCCESS: Answer = Ok(0);

impl call::Code for Error {
    fn numbered(number: i32) -> Result<Self, Self> {
        Error::from_repr(number).ok_or(Error::InvalidErrorCode)
    }
}

pub struct SccLibrary {
    pub ircce: Rc<Ircce>,
    stage: Cell<Stage>,
    stretch: heeding::Stretch,
    notes_errors: Cell<bool>,
    notes_barriers: Cell<bool>,
    /// The program's pointer to each block of off-chip memory, by offset.
    off_chip_blocks: RefCell<FxHashMap<usize, Address>>,
}

impl SccLibrary {
    pub fn new(core: Rc<Core>, chip: &Scc, process: &Process, called: &[Function]) -> Self {
        let carries_messages = called.iter().any(|function| function.uses_payload_area());
        let window = process.map_device(
            MPB_WINDOW.start,
            MPB_WINDOW.len() as u32,
            "the message buffers",
        );
        let rcce = Rcce::new(SccCore::new(core, chip), carries_messages);
        Self {
            ircce: Rc::new(Ircce::new(rcce, Address(window.0))),
            stage: Cell::new(Stage::BeforeInit),
            stretch: heeding::Stretch::of(called),
            notes_errors: Cell::default(),
            notes_barriers: Cell::default(),
            off_chip_blocks: RefCell::default(),
        }
    }

    pub fn core(&self) -> &SccCore {
        &self.ircce.rcce.core
    }

    fn rcce(&self) -> &Rcce {
        &self.ircce.rcce
    }

    pub fn panels(&self) -> Vec<Panel> {
        self.ircce.panels()
    }

    pub fn finish(&self, status: i32) {
        self.ircce.report_leaks("the program ends");
        self.stage
            .get()
            .check_end(self.core(), status, "RCCE_finalize");
    }

    pub fn stuck(&self) -> Option<Stuck> {
        let root_of = |number: u8| Some(self.rcce().communicator(number.into()).ok()?.members[0]);
        self.core().stuck(root_of)
    }

    pub async fn load(&self, address: u32, into: &mut [u8], volatile: bool) {
        if let Some(place) = Place::at(address) {
            self.core().load(place, into, volatile).await;
        }
    }

    pub async fn store(&self, address: u32, bytes: &[u8], volatile: bool) {
        if let Some(place) = Place::at(address) {
            self.core().store(place, bytes, volatile).await;
        }
    }

    pub async fn call(
        &self,
        runtime: &Runtime,
        function: Function,
        args: Arguments<'_>,
    ) -> Result<u64, Trap> {
        let core = self.core();
        let bounds = ["RCCE_init", "RCCE_finalize"];
        if !function.works_any_time() && !self.stage.get().admits(core, function.name(), bounds) {
            return Ok(0);
        }
        core.spend(cycles(CALL_CYCLES));
        if !function.is_silent() {
            core.enter_call(function.name(), function.is_quiet());
        }
        let is_followed = core.trail().is_some();
        if is_followed {
            self.heed_before(function, args);
        }
        let value = match self.dispatch(runtime, function, args).await {
            Ok(value) => value,
            Err(Failure::Code(error)) => self.refuse(function, error, args.process).await,
            Err(Failure::Trap(trap)) => return Err(call::trap_in(function.name(), trap)),
        };
        if is_followed {
            self.heed_after();
        }
        core.catch_up();
        core.leave_call(function.returns_code().then_some(value as i32))
            .await;
        Ok(value)
    }

    async fn refuse(&self, function: Function, error: Error, process: &Process) -> u64 {
        let (core, name) = (self.core(), function.name());
        call::report_if_ignored(core, process, name, error);
        if self.notes_errors.get() {
            core.print(
                true,
                format!("UE {}: {name}: {error}\n", core.rank).as_bytes(),
            )
            .await;
        }
        error as u64
    }

    async fn dispatch(&self, runtime: &Runtime, function: Function, args: Arguments<'_>) -> Answer {
        use Direction::{Receive, Send};
        use Function::*;
        match function {
            RCCE_init => self.init(args.process),
            RCCE_finalize => self.finalize(),
            RCCE_ue => Ok(self.core().rank.0.into()),
            RCCE_num_ues => Ok(self.core().cores() as u64),
            RCCE_wtime => Ok(self.core().read_clock().seconds().to_bits()),
            RCCE_error_string => call::error_string(args),
            RCCE_debug_set => self.set_debug(args.int(0), true),
            RCCE_debug_unset => self.set_debug(args.int(0), false),
            RCCE_send => self.transfer(self.message(Send, args)?).await,
            RCCE_recv => self.transfer(self.message(Receive, args)?).await,
            RCCE_recv_test => self.recv_test(self.message(Receive, args)?, args, 3).await,
            RCCE_barrier => self.barrier(args).await,
            RCCE_bcast => self.bcast(args).await,
            RCCE_reduce => self.reduce(args).await,
            RCCE_allreduce => self.allreduce(args).await,
            RCCE_comm_split => Box::pin(self.comm_split(runtime, args)).await,
            RCCE_comm_size => self.comm_size(args),
            RCCE_comm_rank => self.comm_rank(args),
            RCCE_shmalloc => self.shmalloc(args),
            RCCE_shfree => self.shfree(args),
            // Off-chip memory is mapped uncached, as RCCE maps it by default.
            RCCE_shflush => SUCCESS,
            RC_cache_invalidate => self.invalidate(),
            RCCE_malloc => self.malloc(args.size(0)),
            RCCE_malloc_request => self.malloc_request(args),
            RCCE_free => self.free(args.pointer(0)),
            RCCE_put | iRCCE_put => self.put(args, function == RCCE_put).await,
            RCCE_get | iRCCE_get => self.get(args, function == RCCE_get).await,
            iRCCE_memcpy_put | iRCCE_memcpy_get => self.memcpy(args).await,
            RCCE_flag_alloc => self.flag_alloc(args).await,
            RCCE_flag_free => self.flag_free(args).await,
            RCCE_flag_write => self.flag_write(args).await,
            RCCE_flag_read => self.flag_read(args).await,
            RCCE_wait_until => self.wait_until(args).await,
            RCCE_acquire_lock => self.acquire_lock(args).await,
            RCCE_release_lock => self.release_lock(args).await,
            RCCE_send_gory => self.transfer(self.gory_message(Send, args)?).await,
            RCCE_recv_gory => self.transfer(self.gory_message(Receive, args)?).await,
            RCCE_recv_test_gory => {
                self.recv_test(self.gory_message(Receive, args)?, args, 7)
                    .await
            }
            iRCCE_init => self.init_queues(),
            iRCCE_isend => self.start(Send, args).await,
            iRCCE_irecv => self.start(Receive, args).await,
            iRCCE_isend_test => self.test(Send, args).await,
            iRCCE_irecv_test => self.test(Receive, args).await,
            iRCCE_isend_wait => self.wait(Send, args).await,
            iRCCE_irecv_wait => self.wait(Receive, args).await,
            iRCCE_isend_push => self.push(Send).await,
            iRCCE_irecv_push => self.push(Receive).await,
            iRCCE_isend_cancel => self.cancel(Send, args),
            iRCCE_irecv_cancel => self.cancel(Receive, args),
            iRCCE_send => self.pipeline(self.message(Send, args)?).await,
            iRCCE_recv => self.pipeline(self.message(Receive, args)?).await,
            iRCCE_init_wait_list => self.init_wait_list(args),
            iRCCE_add_to_wait_list => self.add_to_wait_list(args),
            iRCCE_test_all => self.test_all(args).await,
            iRCCE_wait_all => self.wait_all(args).await,
            iRCCE_test_any => ircce::give_entry(args, self.ircce.test_any(args.pointer(0)).await),
            iRCCE_wait_any => {
                ircce::give_entry(args, Some(self.ircce.wait_any(args.pointer(0)).await))
            }
        }
    }

    fn rank(&self, number: i32) -> Result<Rank, Error> {
        self.core().rank_numbered(number).ok_or(Error::Id)
    }

    /// From the arguments (buffer, bytes, peer).
    fn message(&self, direction: Direction, args: Arguments) -> Result<Message, Failure> {
        let (size, peer) = (args.size(1), self.rank(args.int(2))?);
        let buffer = args.buffer(0, size, access_for(direction))?;
        Ok(self.rcce().message(direction, buffer, size, peer)?)
    }
}

fn access_for(direction: Direction) -> Access {
    match direction {
        Direction::Send => Access::Read,
        Direction::Receive => Access::Write,
    }
}
