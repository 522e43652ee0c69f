//! The memory of a process that has not started yet.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::bytes::Segment;
use super::heap::Heap;
use super::loans::Loans;
use super::stack::Stack;
use super::{Memory, Object, Outside, Pointer, Region, Role};
use crate::c::bytecode::{Datum, GlobalKind, Program};
use crate::c::limits;
use crate::c::vm::{Access, Storage, Trap};
use crate::trace::Site;

const PRIVATE_START: u32 = 0x0040_0000;
const PRIVATE_END: u32 = 0x7000_0000;
/// No object may lie at the address of `NULL`.
const LOWEST_ADDRESS: u32 = 16;

impl Memory {
    pub fn new(program: Arc<Program>, storage: Storage) -> Result<Memory, Trap> {
        let (start, end, limit, outside) = match storage {
            Storage::Private { heap_limit } => {
                let most = (PRIVATE_END - limits::STACK_BYTES - PRIVATE_START) / 2;
                (PRIVATE_START, PRIVATE_END, heap_limit.min(most), None)
            }
            Storage::Backed {
                backing,
                start,
                end,
                name,
            } => {
                let start = start.max(LOWEST_ADDRESS);
                (
                    start,
                    end,
                    end.saturating_sub(start),
                    Some(Outside { backing, name }),
                )
            }
        };
        let mut memory = Memory {
            program: program.clone(),
            objects: vec![Object::vacant(0)],
            vacant_for_locals: Vec::new(),
            vacant_for_blocks: VecDeque::new(),
            segments: Default::default(),
            outside,
            global_bytes: 0,
            heap: Heap::default(),
            stack_top: end,
            stacks: std::array::from_fn(|_| Stack::default()),
            devices: BTreeMap::new(),
            loans: Loans::default(),
            journal: Default::default(),
            origins: Vec::new(),
            changes: 0,
            labour: 0,
            site: Site::default(),
        };
        let globals_end = memory.place_globals(start, limit)?;
        let heap_start = globals_end.next_multiple_of(16);
        memory.heap = Heap::new(
            heap_start,
            if memory.is_backed() {
                end
            } else {
                heap_start + limit
            },
        );
        memory.segments = [
            Segment::growing_up(start..globals_end),
            Segment::growing_up(heap_start..memory.heap.end),
            Segment::growing_down(end.saturating_sub(limits::STACK_BYTES)..end),
            Segment::default(),
        ];
        for (index, global) in (0..).zip(&program.globals) {
            for (offset, datum) in &global.contents {
                memory.put(memory.global(index).offset((*offset).into()), datum)?;
            }
            let mut ty = global.ty;
            while let Some(element) = program.types.target(ty).filter(|_| ty.is_array()) {
                ty = element;
            }
            memory.objects[index as usize + 1].is_read_only =
                global.kind == GlobalKind::String || (ty.is_const && !ty.is_volatile);
            memory.update_fast_path(index as usize + 1);
        }
        Ok(memory)
    }

    /// Gives the first address after the globals.
    fn place_globals(&mut self, start: u32, limit: u32) -> Result<u32, Trap> {
        let program = self.program.clone();
        let mut next = u64::from(start);
        for (index, global) in (0..).zip(&program.globals) {
            let align = if global.kind == GlobalKind::String {
                program.types.align(global.ty)
            } else {
                program.types.variable_align(global.ty)
            };
            next = next.next_multiple_of(align.into());
            self.create(
                Region::Globals,
                next as u32,
                global.size,
                Role::Global(index),
            );
            next += u64::from(global.size + self.gap());
        }
        let bytes = next - u64::from(start);
        self.global_bytes = bytes.try_into().unwrap_or(u32::MAX);
        match &self.outside {
            _ if bytes <= limit.into() => Ok(next as u32),
            Some(_) => Err(self.outgrown("the program's globals", None)),
            None => Err(Trap::Limit(format!(
                "the globals take {bytes} bytes, more than the limit of {limit} bytes of memory"
            ))),
        }
    }

    fn put(&mut self, at: Pointer, datum: &Datum) -> Result<(), Trap> {
        let (word, len) = match *datum {
            Datum::Bytes(ref bytes) => return self.write(at, bytes),
            Datum::Scalar(scalar, value) => (scalar.encode(value), scalar.size()),
            Datum::Pointer(global, offset) => {
                (self.global(global).offset(offset).0.to_le_bytes(), 8)
            }
            Datum::Bits(bits, value) => {
                let (mut unit, len) = ([0; 8], usize::from(bits.bytes));
                self.read_at(self.locate(at, len as u64, Access::Read)?, &mut unit[..len]);
                (
                    bits.insert(u64::from_le_bytes(unit), value).to_le_bytes(),
                    len,
                )
            }
        };
        self.write(at, &word[..len])
    }
}
