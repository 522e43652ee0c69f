//! Epochs under a lock. The target's program takes no
//! part: its library keeps a queue for each window, and
//! grants the lock in the order of asking.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Window;
use crate::stack::mpi::{Class, Communicator, Mpi, Result};
use crate::stack::nmad::rpc::{Call, Urgency, session_of};
use crate::stack::nmad::{Data, Nmad, Outgoing, Pattern, Tag};
use crate::trace::Rank;

#[derive(Clone, Copy, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum Lock {
    Exclusive = 1,
    Shared,
}

/// Sent in place of a kind of lock.
const UNLOCK: u8 = 0;

/// Continues "waits for the target to".
pub const GRANT: &str = "grant a lock that another rank holds";

/// Names the lock of one rank's part of a window, among all locks.
pub fn lock_number(window: &Communicator, target: usize) -> u64 {
    u64::from(window.context) << 8 | u64::from(window.group[target].0)
}

/// A message's tag names its window.
fn tag_of(world: u32, service: &str, window: u64) -> Tag {
    Tag {
        session: session_of(world, service),
        value: window,
    }
}

#[derive(Default)]
struct Queue {
    holders: Vec<(Rank, Lock)>,
    waiting: VecDeque<(Rank, Lock)>,
}

impl Queue {
    fn grant_next(&mut self) -> Option<Rank> {
        let shares = |&(_, lock): &(Rank, Lock)| lock == Lock::Shared;
        let may_enter = |next: &mut _| {
            self.holders.is_empty() || (shares(next) && self.holders.iter().all(shares))
        };
        let next = self.waiting.pop_front_if(may_enter)?;
        self.holders.push(next);
        Some(next.0)
    }
}

/// Absent for an unlock.
fn wish_of(call: &Call) -> Option<Lock> {
    call.start.first().copied().and_then(Lock::from_repr)
}

/// Whether it matters which of two calls the keeper hears first.
fn compete(one: &Call, other: &Call) -> bool {
    let wishes = wish_of(one).zip(wish_of(other));
    one.envelope.tag == other.envelope.tag
        && wishes.is_some_and(|wishes| wishes != (Lock::Shared, Lock::Shared))
}

pub(super) fn serve_locks(library: &Rc<Nmad>, world: u32) {
    let (nmad, queues) = (
        library.clone(),
        RefCell::new(FxHashMap::<u64, Queue>::default()),
    );
    for service in ["locks", "grants"] {
        library
            .core
            .order(|order| order.hide(session_of(world, service)));
    }
    library.serve(
        session_of(world, "locks"),
        Urgency::AtOnce,
        Some(Box::new(compete)),
        async move |call: Call| {
            nmad.land(&call, call.start.len(), &Data::default()).await;
            let (from, window) = (call.envelope.from, call.envelope.tag.value);
            let mut queue = queues.borrow_mut().remove(&window).unwrap_or_default();
            match wish_of(&call) {
                Some(lock) => queue.waiting.push_back((from, lock)),
                None => queue.holders.retain(|&(holder, _)| holder != from),
            }
            while let Some(to) = queue.grant_next() {
                nmad.isend(Outgoing::new(
                    to,
                    tag_of(world, "grants", window),
                    Data::default(),
                ))
                .await;
            }
            queues.borrow_mut().insert(window, queue);
        },
    );
}

impl Mpi {
    /// Ranks are locked in rising order, so that two
    /// calls of `MPI_Win_lock_all` cannot block each other.
    pub async fn lock(&self, window: &Window, targets: &[usize], lock: Lock) -> Result {
        match window.is_fenced.get() {
            true => window.check_idle()?,
            false => window.check_not_started()?,
        }
        window.is_fenced.set(false);
        for &target in targets {
            if window.targets.borrow()[target].lock.is_some() {
                return Err(
                    Class::RmaSync.because(format!("this rank has locked rank {target} already."))
                );
            }
            let tag = tag_of(self.world.context, "grants", window.comm.context.into());
            let grant = self
                .nmad
                .irecv(
                    Pattern::exactly(window.comm.group[target], tag),
                    Data::default(),
                )
                .await;
            self.tell_keeper(window, target, lock as u8).await;
            self.wait_for_all(&[window.awaiting(target, GRANT, grant)])
                .await;
            window.targets.borrow_mut()[target].lock = Some(lock);
            let number = lock_number(&window.comm, target);
            self.nmad
                .core
                .order(|order| order.locks(number, lock == Lock::Exclusive));
        }
        Ok(())
    }

    pub async fn unlock(&self, window: &Window, targets: &[usize]) -> Result {
        window.check_locked(targets)?;
        self.flush(window, targets).await;
        for &target in targets {
            let exclusive =
                window.targets.borrow_mut()[target].lock.take() == Some(Lock::Exclusive);
            let number = lock_number(&window.comm, target);
            self.nmad
                .core
                .order(|order| order.unlocks(number, exclusive));
            self.tell_keeper(window, target, UNLOCK).await;
        }
        Ok(())
    }

    async fn tell_keeper(&self, window: &Window, target: usize, wish: u8) {
        let tag = tag_of(self.world.context, "locks", window.comm.context.into());
        let sent = self
            .nmad
            .call(
                window.comm.group[target],
                tag,
                vec![wish],
                &Data::default(),
                0,
            )
            .await;
        self.wait_for_all(&[window.awaiting(target, "answer", sent)])
            .await;
    }
}

impl Window {
    pub fn locked_ranks(&self) -> Vec<usize> {
        let targets = self.targets.borrow();
        (0..targets.len())
            .filter(|&rank| targets[rank].lock.is_some())
            .collect()
    }

    pub fn check_locked(&self, targets: &[usize]) -> Result {
        match targets
            .iter()
            .find(|&&rank| self.targets.borrow()[rank].lock.is_none())
        {
            Some(rank) => {
                Err(Class::RmaSync.because(format!("this rank holds no lock on rank {rank}.")))
            }
            None => Ok(()),
        }
    }
}
