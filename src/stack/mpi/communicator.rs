//! A communicator is a group of cores and a context.
//! The context is the NewMadeleine session in which its
//! messages travel, so they never meet another's.

use std::cell::{Cell, RefCell};
use std::hash::Hasher;

use fnv::{FnvHashMap, FnvHasher};

use super::topology::Grid;
use crate::machine::Core;
use crate::trace::Rank;

/// The core of each rank.
pub type Group = Vec<Rank>;

pub struct Communicator {
    pub group: Group,
    /// This core's place in the group.
    pub rank: usize,
    /// Even. Collectives use the next session.
    pub context: u32,
    pub grid: Option<Grid>,
    pub name: RefCell<String>,
    /// The handle of its error handler, once one is set.
    pub on_error: Cell<Option<i32>>,
    /// How many nonblocking collectives it has begun.
    pub(super) begun: Cell<u32>,
    /// How many children each set of ranks has made.
    children: RefCell<FnvHashMap<u32, u32>>,
}

impl Communicator {
    fn new(group: Group, core: Rank, context: u32, name: &str) -> Self {
        Self {
            rank: place_in(&group, core).unwrap_or_default(),
            group,
            context,
            grid: None,
            name: name.to_owned().into(),
            on_error: Cell::default(),
            begun: Cell::default(),
            children: RefCell::default(),
        }
    }

    pub fn world(core: &Core) -> Self {
        const NAME: &str = "MPI_COMM_WORLD";
        Self::new(
            Rank::all(core.cores()).collect(),
            core.rank,
            context_of(NAME.as_bytes()),
            NAME,
        )
    }

    pub fn alone(core: &Core) -> Self {
        const NAME: &str = "MPI_COMM_SELF";
        Self::new(
            vec![core.rank],
            core.rank,
            context_of(NAME.as_bytes()),
            NAME,
        )
    }

    /// Each member works out the same new context, with
    /// no message: all have made the same children so far.
    pub fn child(&self, group: Group, tag: Option<i32>) -> Self {
        let mut name = [self.context, tag.unwrap_or(-1) as u32]
            .map(u32::to_le_bytes)
            .concat();
        name.extend(group.iter().map(|core| core.0));
        let mut children = self.children.borrow_mut();
        let born = children.entry(context_of(&name)).or_default();
        *born += 1;
        name.extend(born.to_le_bytes());
        let child = Self::new(group, self.group[self.rank], context_of(&name), "");
        Self {
            on_error: self.on_error.clone(),
            ..child
        }
    }

    pub fn size(&self) -> usize {
        self.group.len()
    }

    /// The rank `steps` further round the ring.
    pub fn after(&self, steps: usize) -> usize {
        (self.rank + steps) % self.size()
    }

    pub fn before(&self, steps: usize) -> usize {
        (self.rank + self.size() - steps) % self.size()
    }
}

pub fn place_in(group: &[Rank], core: Rank) -> Option<usize> {
    group.iter().position(|&member| member == core)
}

fn context_of(identity: &[u8]) -> u32 {
    let mut hasher = FnvHasher::default();
    hasher.write(identity);
    let hash = hasher.finish();
    (hash ^ hash >> 32) as u32 & !1
}
