//! The library that belongs to each machine, behind one face.

use std::rc::Rc;

use super::Runtime;
use super::arguments::Arguments;
use super::scc::{self, SccLibrary};
use crate::c::{Process, Trap};
use crate::machine::{Core, Machine, Stuck};
use crate::stack::Panel;
use crate::trace::MachineKind;

/// A function that a program can call and the lab provides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Scc(scc::Function),
}

impl Function {
    pub fn named(name: &str) -> Option<Self> {
        name.parse().map(Function::Scc).ok()
    }

    /// The only machine that has it, if there is one.
    pub fn machine(self) -> Option<MachineKind> {
        match self {
            Function::Scc(_) => Some(MachineKind::Scc),
        }
    }
}

pub enum Library {
    Scc(SccLibrary),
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
                let carries_messages = functions.iter().any(|function| matches!(function, Function::Scc(function) if function.uses_payload_area()));
                Library::Scc(SccLibrary::new(core, chip, process, carries_messages))
            }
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
        }
    }

    pub async fn load(&self, address: u32, into: &mut [u8], volatile: bool) {
        match self {
            Library::Scc(library) => library.load(address, into, volatile).await,
        }
    }

    pub async fn store(&self, address: u32, bytes: &[u8], volatile: bool) {
        match self {
            Library::Scc(library) => library.store(address, bytes, volatile).await,
        }
    }

    /// The program has ended: reports what it left unfinished.
    pub fn finish(&self) {
        match self {
            Library::Scc(library) => library.finish(),
        }
    }

    pub fn stuck(&self) -> Option<Stuck> {
        match self {
            Library::Scc(library) => library.core().stuck(),
        }
    }

    pub fn panels(&self) -> Vec<Panel> {
        match self {
            Library::Scc(library) => library.panels(),
        }
    }

    /// The core's own part of shared memory.
    pub fn memory(&self) -> Vec<u8> {
        match self {
            Library::Scc(library) => library.core().mpb_bytes(),
        }
    }
}
