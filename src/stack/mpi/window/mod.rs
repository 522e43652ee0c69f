//! A window is memory that a rank lets the others reach.
//! When it is made, all ranks swap addresses; from then on
//! a put or get is one NewMadeleine one-sided operation.
//!
//! Such calls count only inside an *epoch*, and are not
//! over until it ends. `active` has the epochs in which the
//! target takes part, and `passive` those with locks.

mod access;
mod active;
mod passive;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::collective::Collective;
use super::operation::{Operation, Work};
use super::{Class, Communicator, Mpi, Result};
use crate::machine::Address;
use crate::stack::nmad::Request;
use crate::stack::nmad::onesided::OneSided;
use crate::trace::Site;
pub use access::{Action, Target};
pub use passive::{GRANT, Lock, lock_number};

#[derive(Clone, Copy)]
pub struct Region {
    pub base: Address,
    pub size: usize,
    /// The bytes of one step of displacement.
    pub unit: usize,
}

pub struct Window {
    /// Its own, so its messages meet nobody else's.
    pub comm: Rc<Communicator>,
    /// What each rank exposes.
    pub regions: Vec<Region>,
    /// Whether MPI has allocated this rank's region.
    pub owns_memory: bool,
    end: Rc<OneSided>,
    targets: RefCell<Vec<Dealings>>,
    is_fenced: Cell<bool>,
    /// The targets of `MPI_Win_start`, until it is completed.
    started: RefCell<Option<Vec<usize>>>,
    /// What `MPI_Win_wait` waits for, after a post.
    posted: RefCell<Option<Vec<Rc<Operation>>>>,
}

/// What this rank has going on with one target.
#[derive(Default)]
struct Dealings {
    lock: Option<Lock>,
    /// Accesses that still hold the program's buffers.
    accesses: Vec<Rc<Operation>>,
    /// The first access that may not have landed yet.
    unconfirmed: Option<Site>,
}

impl Mpi {
    /// The first window starts the services that all share.
    fn one_sided(&self) -> Rc<OneSided> {
        let start = || {
            passive::serve_locks(&self.nmad, self.world.context);
            OneSided::open(
                &self.nmad,
                self.world.context,
                Some(Rc::new(access::Accumulator)),
            )
        };
        self.one_sided.get_or_init(start).clone()
    }

    pub async fn create_window(
        &self,
        collective: &Rc<Collective>,
        own: Region,
        owns_memory: bool,
    ) -> Window {
        let (end, parent) = (self.one_sided(), &collective.comm);
        let numbers = [own.base.0 as i64, own.size as i64, own.unit as i64];
        let all = self.run(collective, collective.share(numbers)).await;
        let region = |[base, size, unit]: [i64; 3]| Region {
            base: Address(base as u64),
            size: size as usize,
            unit: unit as usize,
        };
        let comm = parent.child(parent.group.clone(), None);
        comm.on_error.set(None);
        Window {
            targets: RefCell::new(all.iter().map(|_| Dealings::default()).collect()),
            regions: all.into_iter().map(region).collect(),
            comm: Rc::new(comm),
            owns_memory,
            end,
            is_fenced: Cell::default(),
            started: RefCell::default(),
            posted: RefCell::default(),
        }
    }

    /// Waits until the program may use its buffers again.
    pub async fn flush_locally(&self, window: &Window, targets: &[usize]) {
        for &target in targets {
            let accesses = std::mem::take(&mut window.targets.borrow_mut()[target].accesses);
            self.wait_for_all(&accesses).await;
            accesses.iter().for_each(|access| drop(access.loans.take()));
        }
    }

    /// Waits until the targets' memory has changed, too.
    pub async fn flush(&self, window: &Window, targets: &[usize]) {
        let mut fences = Vec::new();
        for &target in targets {
            if window.targets.borrow_mut()[target]
                .unconfirmed
                .take()
                .is_some()
            {
                let fence = window.end.fence(window.comm.group[target]).await;
                fences.push(window.awaiting(target, "answer", fence));
            }
        }
        self.wait_for_all(&fences).await;
        self.flush_locally(window, targets).await;
    }
}

impl Window {
    pub fn ranks(&self) -> Vec<usize> {
        (0..self.comm.size()).collect()
    }

    fn awaiting(&self, peer: usize, deed: &'static str, request: Rc<Request>) -> Rc<Operation> {
        Operation::new(
            Work::Window {
                comm: self.comm.clone(),
                peer,
                deed,
            },
            Some(request),
        )
    }

    /// The line of an access whose epoch has not ended.
    pub fn unfinished_access(&self) -> Option<Site> {
        self.targets
            .borrow()
            .iter()
            .find_map(|target| target.unconfirmed)
    }

    /// Gives up the accesses that were never completed.
    pub fn drop_accesses(&self) {
        for target in self.targets.borrow_mut().iter_mut() {
            target
                .accesses
                .drain(..)
                .for_each(|access| drop(access.loans.take()));
        }
    }

    fn check_no_lock(&self) -> Result {
        match self
            .targets
            .borrow()
            .iter()
            .position(|target| target.lock.is_some())
        {
            Some(rank) => Err(Class::RmaSync.because(format!(
                "the window is still locked at rank {rank}. Unlock it first."
            ))),
            None => Ok(()),
        }
    }

    fn check_not_started(&self) -> Result {
        match *self.started.borrow() {
            Some(_) => {
                Err(Class::RmaSync.because("an `MPI_Win_start` has had no `MPI_Win_complete` yet."))
            }
            None => Ok(()),
        }
    }

    fn check_not_posted(&self) -> Result {
        match *self.posted.borrow() {
            Some(_) => {
                Err(Class::RmaSync.because("an `MPI_Win_post` has had no `MPI_Win_wait` yet."))
            }
            None => Ok(()),
        }
    }

    /// No epoch but a fence's may be open, and that must be empty.
    pub fn check_idle(&self) -> Result {
        self.check_no_lock()?;
        self.check_not_started()?;
        match self.unfinished_access() {
            Some(Site { line, .. }) => Err(Class::RmaSync.because(format!(
                "the access at line {line} has not been completed. Call `MPI_Win_fence` first."
            ))),
            None => Ok(()),
        }
    }

    pub fn check_closed(&self) -> Result {
        self.check_idle().and(self.check_not_posted())
    }
}
