//! The library that belongs to each machine, behind one face.

use std::rc::Rc;

use super::Runtime;
use super::arguments::Arguments;
use super::cell::{self, CellLibrary};
use super::scc::{self, SccLibrary};
use super::{mpi, nmad};
use crate::c::{Process, Trap};
use crate::machine::cluster::Nic;
use crate::machine::{Core, Machine, Stuck};
use crate::stack::Panel;
use crate::stack::nmad::driver::{ClusterDriver, Driver, IrcceDriver, MocDriver};
use crate::trace::MachineKind;

/// A function that a program can call and the lab provides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Scc(scc::Function),
    Cell(cell::Function),
    Nmad(nmad::Function),
    Mpi(mpi::Function),
}

impl Function {
    pub fn named(name: &str) -> Option<Self> {
        Self::below_mpi(name).or_else(|| mpi::Function::named(name).map(Function::Mpi))
    }

    pub fn below_mpi(name: &str) -> Option<Self> {
        let scc = name.parse().map(Function::Scc);
        let native = scc.or_else(|_| name.parse().map(Function::Cell));
        native.or_else(|_| name.parse().map(Function::Nmad)).ok()
    }

    /// The only machine that has it, if there is one.
    pub fn machine(self) -> Option<MachineKind> {
        match self {
            Function::Scc(_) => Some(MachineKind::Scc),
            Function::Cell(_) => Some(MachineKind::Cell),
            Function::Nmad(_) | Function::Mpi(_) => None,
        }
    }

    pub fn needs_nmad(self) -> bool {
        matches!(self, Function::Nmad(_) | Function::Mpi(_))
    }

    /// Whether it uses flags, queues or buffers that a NewMadeleine driver takes for itself.
    pub fn disturbs_nmad(self) -> bool {
        match self {
            Function::Scc(function) => !function.works_any_time(),
            Function::Cell(_) => true,
            Function::Nmad(_) | Function::Mpi(_) => false,
        }
    }
}

pub enum Library {
    Scc(Box<SccLibrary>),
    Cell(CellLibrary),
    /// A cluster has no library below NewMadeleine.
    Cluster(Rc<Nic>),
}

impl Library {
    pub fn new(
        machine: &Machine,
        core: Rc<Core>,
        process: &Process,
        functions: &[Function],
    ) -> Self {
        match machine {
            Machine::Scc(chip) => {
                let called = functions.iter().filter_map(|function| match function {
                    Function::Scc(function) => Some(*function),
                    _ => None,
                });
                Library::Scc(Box::new(SccLibrary::new(
                    core,
                    chip,
                    process,
                    &called.collect::<Vec<_>>(),
                )))
            }
            Machine::Cell(chip) => Library::Cell(CellLibrary::new(core, chip, process)),
            Machine::Cluster(cluster) => Library::Cluster(Rc::new(Nic::new(core, cluster))),
        }
    }

    /// NewMadeleine's way over this machine.
    pub fn driver(&self) -> Box<dyn Driver> {
        match self {
            Library::Scc(library) => Box::new(IrcceDriver::new(library.ircce.clone())),
            Library::Cell(library) => Box::new(MocDriver::new(library.moc.clone())),
            Library::Cluster(nic) => Box::new(ClusterDriver::new(nic.clone())),
        }
    }

    pub async fn call(
        &self,
        runtime: &Runtime,
        function: Function,
        args: Arguments<'_>,
    ) -> Result<u64, Trap> {
        match (self, function) {
            (Library::Scc(library), Function::Scc(function)) => {
                library.call(runtime, function, args).await
            }
            (Library::Cell(library), Function::Cell(function)) => {
                library.call(function, args).await
            }
            _ => unreachable!("a program runs only on the machine that has its functions"),
        }
    }

    pub async fn load(&self, address: u32, into: &mut [u8], volatile: bool) {
        match self {
            Library::Scc(library) => library.load(address, into, volatile).await,
            Library::Cell(library) => library.core().load(address, into).await,
            Library::Cluster(_) => {}
        }
    }

    pub async fn store(&self, address: u32, bytes: &[u8], volatile: bool) {
        match self {
            Library::Scc(library) => library.store(address, bytes, volatile).await,
            Library::Cell(library) => library.core().store(address, bytes).await,
            Library::Cluster(_) => {}
        }
    }

    /// The program has ended: reports what it left unfinished.
    pub fn finish(&self, status: i32) {
        match self {
            Library::Scc(library) => library.finish(status),
            Library::Cell(library) => library.finish(status),
            Library::Cluster(_) => {}
        }
    }

    pub fn stuck(&self) -> Option<Stuck> {
        match self {
            Library::Scc(library) => library.stuck(),
            Library::Cell(library) => library.moc.stuck(),
            Library::Cluster(_) => None,
        }
    }

    pub fn panels(&self) -> Vec<Panel> {
        match self {
            Library::Scc(library) => library.panels(),
            Library::Cell(library) => library.moc.panels(),
            Library::Cluster(_) => Vec::new(),
        }
    }

    /// The core's own part of shared memory.
    pub fn memory(&self) -> Vec<u8> {
        match self {
            Library::Scc(library) => library.core().mpb_bytes(),
            Library::Cell(library) => library.memory(),
            Library::Cluster(_) => Vec::new(),
        }
    }
}
