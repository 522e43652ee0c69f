//! The memory of locals. The first stack is `main`'s; the stacks of callbacks borrow from the heap.

use super::{Memory, Pointer, Region, Role};
use crate::c::limits;
use crate::c::vm::Trap;

#[derive(Default)]
pub struct Stack {
    pub used: u32,
    /// Their slots, oldest first.
    pub objects: Vec<u32>,
}

/// A height of a stack, to come back to.
#[derive(Clone, Copy, Default)]
pub struct StackMark {
    used: u32,
    objects: u32,
}

impl Memory {
    #[inline]
    pub(super) fn stack_floor(&self) -> u32 {
        if self.is_backed() {
            self.heap.top
        } else {
            self.stack_top - limits::STACK_BYTES
        }
    }

    #[inline(always)]
    pub fn stack_mark(&self, stack: usize) -> StackMark {
        let stack = &self.stacks[stack];
        StackMark {
            used: stack.used,
            objects: stack.objects.len() as u32,
        }
    }

    /// Takes stack space for a call, or for the object with this role.
    #[inline(always)]
    pub fn charge(&mut self, stack: usize, bytes: u64, role: Option<Role>) -> Result<(), Trap> {
        let used = bytes.saturating_add(self.stacks[stack].used.into());
        if used > self.stack_top.saturating_sub(self.stack_floor()).into() {
            return Err(self.stack_overflow(bytes, role));
        }
        self.stacks[stack].used = used as u32;
        Ok(())
    }

    #[inline(always)]
    pub fn push(
        &mut self,
        stack: usize,
        size: u64,
        align: u32,
        role: Role,
    ) -> Result<Pointer, Trap> {
        self.charge(stack, size, Some(role))?;
        let pointer = if stack == 0 {
            let unaligned = (self.stack_top - self.stacks[0].used).saturating_sub(self.gap());
            self.charge(0, (self.gap() + (unaligned & (align - 1))).into(), None)?;
            self.create(
                Region::Stack,
                self.stack_top - self.stacks[0].used,
                size as u32,
                role,
            )
        } else {
            self.create_in_heap(size, align, role)
        };
        let pointer = pointer.ok_or_else(|| self.stack_overflow(size, Some(role)))?;
        self.stacks[stack].objects.push(pointer.slot() as u32);
        Ok(pointer)
    }

    #[inline(always)]
    pub fn unwind(&mut self, stack: usize, mark: StackMark) {
        if self.stacks[stack].objects.len() > mark.objects as usize {
            self.destroy_locals(stack, mark.objects as usize);
        }
        self.stacks[stack].used = mark.used;
    }

    #[inline(never)]
    fn destroy_locals(&mut self, stack: usize, kept: usize) {
        while self.stacks[stack].objects.len() > kept
            && let Some(slot) = self.stacks[stack].objects.pop()
        {
            if stack == 0 {
                self.destroy(slot as usize)
            } else {
                self.destroy_in_heap(slot as usize)
            }
        }
    }

    /// Makes every pointer to a local stale, and gives a fresh one to the same bytes.
    pub fn renew(&mut self, local: Pointer) -> Pointer {
        self.end_loans(local.slot());
        let object = &mut self.objects[local.slot()];
        object.start = object.start.next_generation();
        object.renewals = object.renewals.saturating_add(1);
        object.start
    }
}
