//! A running program, as its host sees it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::call_stack::CallStack;
use super::memory::{Memory, Role};
use super::{Access, LoanId, Pointer, Storage, Trap, Usage, Violation};
use crate::c::bytecode::{Body, GlobalKind, Program};
use crate::c::libc;
use crate::machine::Imprints;
use crate::trace::Site;

/// Instructions between two calls of [`Host::tick`](super::Host::tick).
pub(super) const TICK: i64 = 50_000;

/// Which registers count towards a [`Process::state_mark`].
#[derive(Clone, Copy, PartialEq)]
pub enum Registers {
    All,
    Variables,
}

/// No borrow is held while the host runs, so the host may call any method at any time.
pub struct Process {
    pub(super) program: Arc<Program>,
    pub(in crate::c) memory: RefCell<Memory>,
    /// The first is `main`'s. Another is free when it has no frames.
    pub(super) stacks: RefCell<Vec<CallStack>>,
    pub(in crate::c) library: RefCell<libc::State>,
    /// Instructions left until the next tick.
    pub(super) fuel: Cell<i64>,
    instructions: Cell<u64>,
    pub(super) exit_status: Cell<Option<i32>>,
}

impl Process {
    pub fn new(program: Arc<Program>, storage: Storage) -> Result<Process, Trap> {
        Ok(Process {
            memory: RefCell::new(Memory::new(program.clone(), storage)?),
            program,
            stacks: RefCell::new(vec![CallStack::new(0)]),
            library: RefCell::default(),
            fuel: Cell::new(TICK),
            instructions: Cell::new(0),
            exit_status: Cell::new(None),
        })
    }

    /// The learner's line now running: a call's during the call, the faulting one after a trap, and
    /// the returning one after `main` has ended.
    #[inline]
    pub fn site(&self) -> Site {
        self.memory.borrow().site
    }

    /// Gives the trap of a program that fails before `main`, and moves its line there.
    pub fn refuse_to_start(&self, problem: String) -> Trap {
        if let Body::Code(code) = &self.program.functions[self.program.main as usize].body {
            self.memory.borrow_mut().site = code.site;
        }
        Trap::Memory(problem)
    }

    /// The instructions executed since this was last called.
    pub fn take_instructions(&self) -> u64 {
        self.instructions.take()
    }

    /// What libc has cost the host since the last call, beyond the instructions that it counts as.
    pub fn take_labour(&self) -> u64 {
        std::mem::take(&mut self.memory.borrow_mut().labour)
    }

    pub(in crate::c) fn count_labour(&self, instructions: u64) {
        self.memory.borrow_mut().labour += instructions;
    }

    #[inline]
    pub(in crate::c) fn count_instructions(&self, count: u64) {
        self.instructions.set(self.instructions.get() + count);
        self.fuel.set(self.fuel.get() - count as i64);
    }

    /// Equal twice only if position, registers and memory are all the same, so that the program is
    /// going round in a circle. `None` when the stacks are too deep to tell cheaply.
    pub fn state_mark(&self, registers: Registers) -> Option<u64> {
        const MOST_REGISTERS: usize = 4096;
        let (memory, stacks) = (self.memory.borrow(), self.stacks.borrow());
        let mut mark = memory.changes;
        let mut mix = |value: u64| {
            let product = u128::from(mark ^ 0x9e37_79b9_7f4a_7c15) * 0xd1b5_4a32_d192_ed03;
            mark = (product as u64 ^ (product >> 64) as u64).wrapping_add(value);
        };
        for stack in stacks.iter() {
            let Some(top) = stack.frames.last() else {
                continue;
            };
            let in_use = top.base as usize + usize::from(top.code(&self.program).registers);
            if in_use.max(stack.frames.len()) > MOST_REGISTERS {
                return None;
            }
            stack
                .frames
                .iter()
                .for_each(|frame| mix(frame.position.into()));
            let mut mix_in = |value: &u64| mix(memory.timeless(Pointer(*value)));
            if registers == Registers::All {
                stack.registers[..in_use].iter().for_each(mix_in);
                continue;
            }
            for frame in &stack.frames {
                let running = frame.position.saturating_sub(1);
                let variables = frame.code(&self.program).variables.iter();
                for local in variables.filter(|local| local.scope.contains(&running)) {
                    let own = &stack.registers[frame.base as usize + usize::from(local.register)..];
                    own[..local.registers.into()].iter().for_each(&mut mix_in);
                }
            }
        }
        Some(mark)
    }

    /// During [`Host::call`](super::Host::call): whether the program looks at the result.
    pub fn uses_result(&self) -> bool {
        let stacks = self.stacks.borrow();
        let caller = stacks.iter().rev().find_map(|stack| stack.frames.last());
        caller.is_none_or(|frame| {
            self.program
                .discarded_results
                .binary_search(&frame.position)
                .is_err()
        })
    }

    /// A variable that is declared outside any function.
    pub fn global(&self, name: &str) -> Option<Pointer> {
        let mut globals = self.program.globals.iter();
        let index = globals.position(|global| {
            matches!(global.kind, GlobalKind::Learner | GlobalKind::Library) && global.name == name
        })?;
        Some(self.memory.borrow().global(index as u32))
    }

    /// Checked like the program's own reads, but loans are ignored and device memory is an error.
    pub fn read(&self, from: Pointer, into: &mut [u8]) -> Result<(), Trap> {
        self.memory.borrow().read(from, into)
    }

    /// Checked like the program's own writes, but loans are ignored and device memory is an error.
    pub fn write(&self, to: Pointer, bytes: &[u8]) -> Result<(), Trap> {
        self.memory.borrow_mut().write(to, bytes)
    }

    /// Checks bounds and liveness, of device memory too. A `len` of 0 is always fine.
    #[inline]
    pub fn check(&self, at: Pointer, len: u64, access: Access) -> Result<(), Trap> {
        if len == 0 {
            Ok(())
        } else {
            self.memory.borrow().locate(at, len, access).map(drop)
        }
    }

    /// A pointer into the living object at `at`, which may be a bare address, and its bytes from there on.
    pub fn room_at(&self, at: Pointer) -> Option<(Pointer, u32)> {
        let memory = self.memory.borrow();
        Some((
            memory.tagged(at),
            memory.try_locate(at, 0, Access::Read)?.room,
        ))
    }

    /// A block of the C heap, for a library.
    pub fn allocate(&self, len: u64) -> Option<Pointer> {
        let mut memory = self.memory.borrow_mut();
        let block = memory.allocate(len, 1).ok()??;
        memory.set_origin(block, None);
        Some(block)
    }

    /// The line and size of each block that the program has allocated and not freed.
    pub fn unfreed(&self) -> Vec<(Site, u32)> {
        self.memory.borrow().unfreed()
    }

    /// During a library call: a block that lasts until the calling function returns.
    pub(in crate::c) fn allocate_in_frame(&self, len: u64) -> Result<Pointer, Trap> {
        const ALIGN: u32 = 16;
        let stacks = self.stacks.borrow();
        let stack = stacks.iter().rposition(|stack| !stack.frames.is_empty());
        let mut memory = self.memory.borrow_mut();
        memory.changes += 1;
        memory.push(stack.unwrap_or(0), len, ALIGN, Role::Alloca)
    }

    pub fn free(&self, block: Pointer) -> Result<(), Trap> {
        self.memory.borrow_mut().free(block)
    }

    /// A bounds-checked object at `0x8000_0000` or above, whose accesses go to the host. Such objects
    /// may overlap.
    pub fn map_device(&self, address: u32, len: u32, name: &str) -> Pointer {
        self.memory.borrow_mut().map_device(address, len, name)
    }

    pub fn unmap_device(&self, object: Pointer) {
        self.memory.borrow_mut().unmap_device(object);
    }

    /// While the range is lent, writing to it, ending its life and, unless it is `readable`, reading
    /// it go ahead but are queued as violations, once for each loan and line.
    pub fn lend(&self, at: Pointer, len: u64, readable: bool, borrower: &'static str) -> LoanId {
        self.memory.borrow_mut().lend(at, len, readable, borrower)
    }

    pub fn release(&self, loan: LoanId) {
        self.memory.borrow_mut().release(loan);
    }

    /// Queues violations as if the program had made this access.
    pub fn touch(&self, at: Pointer, len: u64, access: Access) {
        let mut memory = self.memory.borrow_mut();
        if memory.has_loans()
            && let Some(located) = memory.try_locate(at, len, access)
        {
            memory.observe(located, len, access);
        }
    }

    pub fn take_violations(&self) -> Vec<Violation> {
        self.memory.borrow_mut().take_violations()
    }

    /// From now on, every access of the program's leaves an imprint.
    pub fn watch_all(&self) {
        self.memory.borrow_mut().watch_all();
    }

    /// The same for the object at `at`, while it has watchers.
    pub fn add_watchers(&self, at: Pointer, change: i32) {
        self.memory.borrow_mut().add_watchers(at, change);
    }

    #[inline]
    pub fn has_imprints(&self) -> bool {
        self.memory.borrow().has_imprints()
    }

    pub fn take_imprints(&self) -> Imprints {
        self.memory.borrow_mut().take_imprints()
    }

    pub fn usage(&self) -> Usage {
        self.memory.borrow().usage()
    }
}
