//! NewMadeleine for C.

mod data;
mod function;
mod launcher;
mod multicast;
mod onesided;
mod onesided_requests;
mod requests;
mod sendrecv;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};

use super::Runtime;
use super::arguments::Arguments;
use super::call::{Stage, trap_in};
use crate::c::Trap;
use crate::stack::Panel;
use crate::stack::nmad::Nmad;
use crate::stack::nmad::multicast::Multicast;
use crate::trace::{FindingKind, Operation};
use data::Form;
pub use function::Function;
use onesided_requests::notice;
use requests::Requests;
use sendrecv::{Mode, Until};

/// Why a call cannot go on. Either ends the run.
enum Failure {
    /// Continues "In `f`: ".
    BadArgument(String),
    Trap(Trap),
}

impl From<Trap> for Failure {
    fn from(trap: Trap) -> Self {
        Failure::Trap(trap)
    }
}

/// A call's result.
type Answer = Result<i64, Failure>;

const SUCCESS: Answer = Ok(0);
const AGAIN: i64 = -4;
const ALREADY: i64 = -10;
const IN_PROGRESS: i64 = -12;
const CANCELED: i64 = -14;

pub struct NmadLibrary {
    pub nmad: Rc<Nmad>,
    stage: Cell<Stage>,
    /// The hash of each session's label, until it is closed.
    sessions: RefCell<Vec<Option<u32>>>,
    requests: Requests,
    instances: RefCell<Vec<onesided::Instance>>,
    unseen: RefCell<onesided_requests::Unseen>,
    multicast: Rc<Multicast>,
    /// The sessions between `nm_coll_dynamic_init` and its shutdown.
    multicasting: RefCell<BTreeSet<u32>>,
    /// Runs the program's callbacks.
    pub host: RefCell<Weak<Runtime>>,
}

/// Ends the library's tasks with the program's run: they hold the library, and may hold its host.
pub struct Hosting<'a>(&'a Nmad);

impl Drop for Hosting<'_> {
    fn drop(&mut self) {
        self.0.drop_tasks();
    }
}

impl NmadLibrary {
    pub fn new(nmad: Nmad) -> Self {
        let nmad = Rc::new(nmad);
        Self {
            multicast: Multicast::new(nmad.clone()),
            nmad,
            instances: RefCell::default(),
            unseen: RefCell::default(),
            multicasting: RefCell::default(),
            host: RefCell::default(),
            stage: Cell::new(Stage::BeforeInit),
            sessions: RefCell::default(),
            requests: Requests::default(),
        }
    }

    pub fn hosted_by(&self, runtime: &Rc<Runtime>) -> Hosting<'_> {
        self.host.replace(Rc::downgrade(runtime));
        Hosting(&self.nmad)
    }

    pub fn panels(&self) -> Vec<Panel> {
        let instances = self.instances.borrow();
        let onesided = instances.iter().filter_map(|instance| instance.end.panel());
        self.multicast
            .panels()
            .into_iter()
            .chain(onesided)
            .chain(self.nmad.panels())
            .collect()
    }

    /// The program has ended. One that never left the job does so now, or the others would wait for ever.
    pub async fn finish(&self, status: i32) {
        if !self.nmad.is_leaving() {
            self.stage
                .get()
                .check_end(&self.nmad.core, status, "nm_launcher_exit");
            self.leave("the program ends").await;
        }
    }

    pub async fn call(&self, function: Function, args: Arguments<'_>) -> Result<u64, Trap> {
        let (core, name) = (&self.nmad.core, function.name());
        core.enter_call(name, function.is_quiet());
        let answer = match (self.stage.get(), function) {
            (Stage::Running, Function::nm_launcher_init) => Err(Failure::BadArgument(
                "The job has been joined already.".to_owned(),
            )),
            (_, Function::nm_launcher_exit) if self.nmad.in_task() => Err(Failure::BadArgument(
                "A callback cannot leave the job.".to_owned(),
            )),
            (Stage::Running, _)
            | (Stage::BeforeInit, Function::nm_launcher_init)
            | (_, Function::nm_data_size) => self.dispatch(function, args).await,
            (Stage::BeforeInit, _) => Err(Failure::BadArgument(
                "Call `nm_launcher_init` first.".to_owned(),
            )),
            (Stage::Finalized, _) => Err(Failure::BadArgument(
                "This comes after `nm_launcher_exit`.".to_owned(),
            )),
        };
        match answer {
            Ok(value) => {
                core.leave_call(function.returns_code().then_some(value as i32))
                    .await;
                Ok(value as u64)
            }
            Err(Failure::BadArgument(problem)) => {
                core.fail(FindingKind::BadArgument, format!("In `{name}`: {problem}"));
                Ok(0)
            }
            Err(Failure::Trap(trap)) => Err(trap_in(name, trap)),
        }
    }

    async fn dispatch(&self, function: Function, args: Arguments<'_>) -> Answer {
        use Form::{Buffer, Described, Iovec};
        use Function::*;
        use Mode::{Receive, Send, Synchronous};
        use Operation::{Get, Put};
        use Until::{Done, Started};
        let (mode, form, until) = match function {
            nm_launcher_init => return self.init(),
            nm_launcher_exit => return self.exit().await,
            nm_launcher_get_rank => return launcher::give(args, 0, self.nmad.core.rank.index()),
            nm_launcher_get_size => return launcher::give(args, 0, self.nmad.core.cores()),
            nm_launcher_get_gate => return self.get_gate(args),
            nm_launcher_get_dest => {
                return launcher::give(args, 1, self.gate(args.pointer(0))?.index());
            }
            nm_session_open => return self.open_session(args),
            nm_session_close => return self.close_session(args),
            nm_data_size => return Ok(data::size(args)? as i64),
            nm_sr_swait | nm_sr_rwait => return self.wait(args).await,
            nm_sr_stest | nm_sr_rtest => return self.test(args).await,
            nm_sr_rcancel => return self.cancel(args),
            nm_sr_progress => return self.progress(args).await,
            nm_sr_probe => return self.probe(args).await,
            nm_sr_send_isend => return self.start_built(Send, args).await,
            nm_sr_send_issend => return self.start_built(Synchronous, args).await,
            nm_sr_recv_irecv => return self.start_built(Receive, args).await,
            nm_onesided_init => return self.open_onesided(args),
            nm_onesided_finalize => return self.close_onesided(args),
            nm_onesided_put => return self.access(Put, Buffer, false, Done, args).await,
            nm_onesided_get => return self.access(Get, Buffer, false, Done, args).await,
            nm_onesided_iput => return self.access(Put, Buffer, false, Started, args).await,
            nm_onesided_iget => return self.access(Get, Buffer, false, Started, args).await,
            nm_onesided_iput_data => {
                return self.access(Put, Described, false, Started, args).await;
            }
            nm_onesided_iget_data => {
                return self.access(Get, Described, false, Started, args).await;
            }
            nm_onesided_iput_with_target => {
                return self.access(Put, Buffer, true, Started, args).await;
            }
            nm_onesided_iget_with_target => {
                return self.access(Get, Buffer, true, Started, args).await;
            }
            nm_onesided_fence => return self.fence(Done, args).await,
            nm_onesided_ifence => return self.fence(Started, args).await,
            nm_onesided_req_wait | nm_onesided_target_wait => {
                return self.wait_onesided(args.process, args.pointer(0)).await;
            }
            nm_onesided_req_wait_all => return self.wait_all_onesided(args).await,
            nm_onesided_req_test => return self.test_onesided(args).await,
            nm_onesided_queue_create => return self.create_queue(args),
            nm_onesided_queue_enqueue => return self.enqueue(Done, args).await,
            nm_onesided_queue_ienqueue => return self.enqueue(Started, args).await,
            nm_onesided_queue_dequeue => return self.dequeue(args).await,
            nm_onesided_target_irecv => return self.expect_notice(args).await,
            nm_onesided_target_get_source => return Ok(notice(args)?.source.0 as i64),
            nm_onesided_target_get_addr => return Ok(notice(args)?.address.0 as i64),
            nm_onesided_target_get_size => return Ok(notice(args)?.size as i64),
            nm_coll_dynamic_init => return self.join_multicasts(args),
            nm_coll_dynamic_shutdown => return self.leave_multicasts(args),
            nm_coll_dynamic_send => return self.send_multicast(Done, args).await,
            nm_coll_dynamic_isend => return self.send_multicast(Started, args).await,
            nm_coll_dynamic_irecv => return self.receive_multicast(args).await,
            nm_sr_isend => (Send, Buffer, Started),
            nm_sr_issend => (Synchronous, Buffer, Started),
            nm_sr_isend_iov => (Send, Iovec, Started),
            nm_sr_isend_data => (Send, Described, Started),
            nm_sr_issend_data => (Synchronous, Described, Started),
            nm_sr_send => (Send, Buffer, Done),
            nm_sr_ssend => (Synchronous, Buffer, Done),
            nm_sr_send_data => (Send, Described, Done),
            nm_sr_irecv => (Receive, Buffer, Started),
            nm_sr_irecv_iov => (Receive, Iovec, Started),
            nm_sr_irecv_data => (Receive, Described, Started),
            nm_sr_recv => (Receive, Buffer, Done),
            nm_sr_recv_data => (Receive, Described, Done),
        };
        self.transfer(mode, form, until, args).await
    }
}
