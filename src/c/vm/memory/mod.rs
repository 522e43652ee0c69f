//! A process's memory: a table of objects over a flat 32-bit address space.
//!
//! An access first tries [`Memory::load`] or [`Memory::store`], which succeed only inside a plain
//! private object, and then a [`detour`]. Everything else, errors included, starts at
//! [`Memory::locate`].

mod bytes;
mod detour;
mod fault;
mod heap;
mod journal;
mod layout;
mod loans;
mod origins;
mod pointer;
mod stack;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

pub use loans::{LoanId, Violation};
pub use pointer::Pointer;
pub use stack::StackMark;

use super::{Access, Backing, Trap};
use crate::c::bytecode::Program;
use crate::c::limits;
use crate::trace::Site;
use bytes::Segment;
use heap::Heap;
use journal::Journal;
use loans::{Lending, Loans};
use stack::Stack;

/// Bytes in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub globals: u32,
    pub heap: u32,
    pub stack: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Region {
    Globals,
    Heap,
    Stack,
    Device,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Global(u32),
    Local { function: u32, variable: u32 },
    VariableArguments,
    CommandLine,
    Alloca,
    Block,
    Device,
}

#[derive(Clone, Copy)]
struct Object {
    start: Pointer,
    /// How many bytes the fast path may read and write: the size, or 0 to send it the slow way.
    plainly_readable: u32,
    plainly_writable: u32,
    size: u32,
    region: Region,
    is_alive: bool,
    is_read_only: bool,
    /// How many windows let other cores reach it. With any, accesses leave imprints.
    watchers: u32,
    /// How often the same local has come into scope again.
    renewals: u16,
    role: Role,
    lending: Lending,
}

impl Object {
    #[inline]
    fn vacant(slot: usize) -> Object {
        Object {
            start: Pointer::first_in(slot),
            plainly_readable: 0,
            plainly_writable: 0,
            size: 0,
            region: Region::Device,
            is_alive: false,
            is_read_only: false,
            watchers: 0,
            renewals: 0,
            role: Role::Device,
            lending: Lending::default(),
        }
    }
}

/// A range that has passed its checks.
#[derive(Clone, Copy)]
pub struct Located {
    slot: usize,
    region: Region,
    pub address: u32,
    pub role: Role,
    /// The bytes of the object before and from the address.
    pub offset: u32,
    pub room: u32,
}

impl Located {
    #[inline]
    pub fn is_device(self) -> bool {
        self.region == Region::Device
    }

    pub fn skip(self, bytes: u32) -> Located {
        Located {
            address: self.address + bytes,
            offset: self.offset + bytes,
            room: self.room - bytes,
            ..self
        }
    }
}

struct Outside {
    backing: Box<dyn Backing>,
    name: String,
}

pub struct Memory {
    program: Arc<Program>,
    /// Slot 0 is never alive, and the globals follow it in order.
    objects: Vec<Object>,
    /// Slots are reused at once for locals, and late for blocks, so that a freed one stays known.
    vacant_for_locals: Vec<u32>,
    vacant_for_blocks: VecDeque<u32>,
    /// Indexed by [`Region`]; empty if the memory is outside.
    segments: [Segment; 4],
    outside: Option<Outside>,
    global_bytes: u32,
    heap: Heap,
    stack_top: u32,
    stacks: [Stack; limits::CALL_STACKS],
    devices: BTreeMap<usize, String>,
    loans: Loans,
    journal: Journal,
    /// By slot.
    origins: Vec<Option<Site>>,
    /// Counts writes and allocations that really changed something.
    pub changes: u64,
    /// See [`Process::take_labour`](super::Process::take_labour).
    pub labour: u64,
    /// The line now running.
    pub site: Site,
}

impl Memory {
    #[inline]
    pub fn is_backed(&self) -> bool {
        self.outside.is_some()
    }

    #[inline]
    pub fn global(&self, index: u32) -> Pointer {
        self.objects[index as usize + 1].start
    }

    pub fn usage(&self) -> Usage {
        Usage {
            globals: self.global_bytes,
            heap: self.heap.used,
            stack: self.stacks[0].used,
        }
    }

    /// What lies between objects, so that a pointer just past one is not also the start of the next.
    #[inline]
    fn gap(&self) -> u32 {
        u32::from(!self.is_backed())
    }

    #[inline(always)]
    fn create(&mut self, region: Region, address: u32, size: u32, role: Role) -> Option<Pointer> {
        const QUARANTINE: usize = 1024;
        let vacant = match role {
            Role::Block | Role::Device if self.vacant_for_blocks.len() > QUARANTINE => {
                self.vacant_for_blocks.pop_front()
            }
            Role::Block | Role::Device => None,
            _ => self.vacant_for_locals.pop(),
        };
        let slot = vacant.map_or(self.objects.len(), |slot| slot as usize);
        if slot == pointer::SLOTS {
            return None;
        } else if slot == self.objects.len() {
            self.objects.push(Object::vacant(slot));
        }
        let start = self.objects[slot].start.next_generation().at(address);
        let plain = if self.is_never_plain() || region == Region::Device {
            0
        } else {
            size
        };
        self.objects[slot] = Object {
            start,
            plainly_readable: plain,
            plainly_writable: plain,
            size,
            region,
            is_alive: true,
            role,
            ..Object::vacant(slot)
        };
        Some(start)
    }

    #[inline(always)]
    fn destroy(&mut self, slot: usize) {
        self.end_loans(slot);
        let object = &mut self.objects[slot];
        (
            object.is_alive,
            object.plainly_readable,
            object.plainly_writable,
        ) = (false, 0, 0);
        match object.role {
            Role::Block | Role::Device => self.vacant_for_blocks.push_back(slot as u32),
            _ => self.vacant_for_locals.push(slot as u32),
        }
    }

    #[inline]
    fn is_never_plain(&self) -> bool {
        self.is_backed() || self.journal.watches_all
    }

    fn update_fast_path(&mut self, slot: usize) {
        let is_never_plain = self.is_never_plain();
        let object = &mut self.objects[slot];
        let plain = if is_never_plain || object.watchers > 0 || object.region == Region::Device {
            0
        } else {
            object.size
        };
        object.plainly_readable = if object.lending.unreadable > 0 {
            0
        } else {
            plain
        };
        object.plainly_writable = if object.lending.count > 0 || object.is_read_only {
            0
        } else {
            plain
        };
    }

    pub fn map_device(&mut self, address: u32, len: u32, name: &str) -> Pointer {
        let Some(pointer) = self.create(
            Region::Device,
            address,
            len.min(u32::MAX - address),
            Role::Device,
        ) else {
            return Pointer::NULL;
        };
        self.devices.insert(pointer.slot(), name.to_owned());
        self.changes += 1;
        pointer
    }

    pub fn unmap_device(&mut self, object: Pointer) {
        if let Ok(located) = self.locate(object, 0, Access::Read)
            && self.devices.remove(&located.slot).is_some()
        {
            self.destroy(located.slot);
            self.changes += 1;
        }
    }

    /// Checks that `len` bytes at `at` lie in a living object that allows the access.
    #[inline]
    pub fn locate(&self, at: Pointer, len: u64, access: Access) -> Result<Located, Trap> {
        self.try_locate(at, len, access)
            .ok_or_else(|| self.fault(self.tagged(at), len, access))
    }

    #[inline(always)]
    pub fn try_locate(&self, at: Pointer, len: u64, access: Access) -> Option<Located> {
        let at = self.tagged(at);
        let object = self.objects.get(at.slot())?;
        let offset = at.0.wrapping_sub(object.start.0);
        let room = u64::from(object.size).checked_sub(offset)?;
        let is_allowed =
            object.is_alive && len <= room && !(access == Access::Write && object.is_read_only);
        let (offset, room) = (offset as u32, room as u32);
        is_allowed.then_some(Located {
            slot: at.slot(),
            region: object.region,
            address: at.address(),
            role: object.role,
            offset,
            room,
        })
    }

    /// A bare address as a pointer into the object that lies there, if one does.
    #[inline]
    pub fn tagged(&self, at: Pointer) -> Pointer {
        if at.tag() != 0 { at } else { self.look_up(at) }
    }

    #[cold]
    fn look_up(&self, at: Pointer) -> Pointer {
        let address = at.address();
        let starts_by = |object: &Object| object.start.address() <= address;
        let globals = &self.objects[1..=self.program.globals.len()];
        let stack = &self.stacks[0].objects;
        let candidates = [
            Some(globals.partition_point(starts_by)),
            self.block_before(address),
            stack
                .get(stack.partition_point(|&slot| !starts_by(&self.objects[slot as usize])))
                .map(|&slot| slot as usize),
        ];
        let objects = candidates
            .into_iter()
            .flatten()
            .chain(self.devices.keys().copied())
            .map(|slot| &self.objects[slot]);
        let room = |object: &Object| {
            object
                .size
                .checked_sub(address.checked_sub(object.start.address())?)
        };
        let roomiest = objects
            .filter(|object| object.is_alive)
            .filter_map(|object| Some((room(object)?, object.start)))
            .max_by_key(|found| found.0);
        roomiest.map_or(at, |(_, start)| start.at(address))
    }

    /// The bare address of a pointer; a number that was stored in a pointer stays as it is.
    pub fn untagged(&self, value: Pointer) -> u64 {
        if (1..self.objects.len()).contains(&value.slot()) {
            value.address().into()
        } else {
            value.0
        }
    }

    /// A register's value without what differs each time the same local comes into being.
    pub fn timeless(&self, value: Pointer) -> u64 {
        match self.objects.get(value.slot()) {
            Some(object)
                if object.region == Region::Stack
                    && value.address() >= self.stack_floor()
                    && value.address() <= self.stack_top =>
            {
                value.without_generation()
            }
            _ => value.0,
        }
    }
}
