//! Communicators, and their barrier.

use std::cell::Cell;
use std::rc::Rc;

use super::{Error, Layout, Rcce};
use crate::machine::scc::FlagSlot;
use crate::trace::{Flag, Rank};

/// A group of cores. Its first member is the root
/// of its barrier.
#[derive(Clone)]
pub struct Communicator {
    pub members: Rc<[Rank]>,
    gather: FlagSlot,
    release: FlagSlot,
    /// Toggles with every barrier, so that no flag
    /// ever needs clearing.
    cycle: Rc<Cell<u8>>,
}

impl Communicator {
    pub(super) fn world(cores: usize) -> Self {
        let (gather, release) = Layout::world_barrier();
        let members = Rank::all(cores).collect();
        Self {
            members,
            gather,
            release,
            cycle: Rc::default(),
        }
    }
}

impl Rcce {
    pub async fn barrier(&self, group: &Communicator) {
        let (core, me) = (&self.core, self.core.rank);
        let Communicator {
            gather, release, ..
        } = *group;
        let cycle = 1 - group.cycle.get();
        group.cycle.set(cycle);

        core.write_flag(gather, me, cycle).await;
        if me == group.members[0] {
            // The root polls across the mesh.
            core.repeat_until(async || {
                let mut all = true;
                for &member in group.members.iter() {
                    all &= core.flag_is(gather, member, cycle).await;
                }
                all
            })
            .await;
            for &member in group.members.iter() {
                core.write_flag(release, member, cycle).await;
            }
        }
        core.wait_until(release, cycle).await;
    }

    /// Communicators are numbered from 0, the world.
    pub fn communicator(&self, number: usize) -> Result<Communicator, Error> {
        let known = self.communicators.borrow();
        known.get(number).cloned().ok_or(Error::CommUndefined)
    }

    /// Every core calls this with its own group.
    /// Gives the new communicator's number.
    pub async fn split(&self, members: Rc<[Rank]>) -> Result<usize, Error> {
        let number = self.communicators.borrow().len();
        let id = number.try_into().or(Err(Error::FlagNotAllocated))?;
        let gather = self.flag_alloc(Flag::Gather(id)).await?;
        let release = self.flag_alloc(Flag::Release(id)).await?;
        let group = Communicator {
            members,
            gather,
            release,
            cycle: Rc::default(),
        };
        self.communicators.borrow_mut().push(group);
        Ok(number)
    }
}
