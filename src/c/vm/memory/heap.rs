//! The heap: best fit, with free neighbours merged.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use super::{Memory, Pointer, Region, Role};
use crate::c::vm::{Access, Trap};

const GRAIN: u32 = 16;
/// Blocks shorter than this many grains are kept whole for the next request of their length.
const SMALL: usize = 32;

#[derive(Default)]
pub struct Heap {
    /// Nothing from here up is in use.
    pub top: u32,
    pub end: u32,
    pub used: u32,
    /// The slot at each address. Few programs need it, so it is kept only from its first use on.
    slots: OnceCell<BTreeMap<u32, usize>>,
    holes: BTreeMap<u32, u32>,
    holes_by_length: BTreeSet<(u32, u32)>,
    /// Small free blocks by length, which join the holes only when memory runs out.
    spares: [Vec<u32>; SMALL],
}

impl Heap {
    pub fn new(start: u32, end: u32) -> Heap {
        Heap {
            top: start,
            end,
            ..Heap::default()
        }
    }

    #[inline]
    fn take(&mut self, len: u32, align: u32, ceiling: u32) -> Option<u32> {
        let spares = self
            .spares
            .get_mut((len / GRAIN) as usize)
            .filter(|_| align == GRAIN);
        let address = spares
            .and_then(Vec::pop)
            .or_else(|| self.carve(len, align, ceiling))
            .or_else(|| {
                for (grains, starts) in (0..).zip(std::mem::take(&mut self.spares)) {
                    starts
                        .into_iter()
                        .for_each(|start| self.merge(start, grains * GRAIN));
                }
                self.carve(len, align, ceiling)
            })?;
        self.used += len;
        Some(address)
    }

    fn carve(&mut self, len: u32, align: u32, ceiling: u32) -> Option<u32> {
        let hole = self
            .holes_by_length
            .range((len.checked_add(align - GRAIN)?, 0)..)
            .next()
            .copied();
        let start = hole.map_or(self.top, |hole| hole.1);
        let address = start.checked_next_multiple_of(align)?;
        let end = address.checked_add(len)?;
        match hole {
            Some((length, _)) => {
                self.remove_hole(start);
                self.add_hole(end, start + length);
            }
            None if end <= ceiling => self.top = end,
            None => return None,
        }
        self.add_hole(start, address);
        Some(address)
    }

    fn note_block(&mut self, block: Pointer) {
        if let Some(slots) = self.slots.get_mut() {
            slots.insert(block.address(), block.slot());
        }
    }

    /// Where the stack grows towards the heap, the top must come down at once, so nothing is kept.
    fn give_back(&mut self, start: u32, len: u32, may_keep: bool) {
        if let Some(slots) = self.slots.get_mut() {
            slots.remove(&start);
        }
        self.used -= len;
        match self.spares.get_mut((len / GRAIN) as usize) {
            Some(spares) if may_keep => spares.push(start),
            _ => self.merge(start, len),
        }
    }

    fn merge(&mut self, mut start: u32, len: u32) {
        let end = start + len + self.remove_hole(start + len);
        if let Some((&before, &length)) = self.holes.range(..start).next_back()
            && before + length == start
        {
            start -= self.remove_hole(before);
        }
        if end == self.top {
            self.top = start
        } else {
            self.add_hole(start, end)
        }
    }

    fn add_hole(&mut self, start: u32, end: u32) {
        if start < end {
            self.holes.insert(start, end - start);
            self.holes_by_length.insert((end - start, start));
        }
    }

    /// Gives its length, or 0 if no hole starts there.
    fn remove_hole(&mut self, start: u32) -> u32 {
        let Some(length) = self.holes.remove(&start) else {
            return 0;
        };
        self.holes_by_length.remove(&(length, start));
        length
    }
}

impl Memory {
    fn block_length(&self, size: u32) -> Option<u32> {
        size.checked_add(self.gap())?
            .max(1)
            .checked_next_multiple_of(GRAIN)
    }

    fn heap_ceiling(&self) -> u32 {
        self.heap.end.min(self.stack_top - self.stacks[0].used)
    }

    /// `align` is a power of two.
    pub(super) fn create_in_heap(&mut self, size: u64, align: u32, role: Role) -> Option<Pointer> {
        let size = u32::try_from(size).ok()?;
        let (len, ceiling) = (self.block_length(size)?, self.heap_ceiling());
        let address = self.heap.take(len, align.max(GRAIN), ceiling)?;
        let Some(pointer) = self.create(Region::Heap, address, size, role) else {
            self.heap.give_back(address, len, false);
            return None;
        };
        self.heap.note_block(pointer);
        self.set_origin(pointer, Some(self.site));
        Some(pointer)
    }

    pub(super) fn destroy_in_heap(&mut self, slot: usize) {
        let (address, size) = (self.objects[slot].start.address(), self.objects[slot].size);
        let len = self.block_length(size).expect("the block exists");
        self.heap.give_back(address, len, !self.is_backed());
        self.destroy(slot);
    }

    /// The slot of the last block that starts by `address`.
    pub(super) fn block_before(&self, address: u32) -> Option<usize> {
        let slots = self.heap.slots.get_or_init(|| {
            let blocks = self
                .objects
                .iter()
                .filter(|object| object.is_alive && object.region == Region::Heap);
            blocks
                .map(|block| (block.start.address(), block.start.slot()))
                .collect()
        });
        slots.range(..=address).next_back().map(|(_, &slot)| slot)
    }

    /// `None` when private memory is used up. Outgrowing backed memory is an error instead.
    pub fn allocate(&mut self, size: u64, align: u32) -> Result<Option<Pointer>, Trap> {
        let block = self.create_in_heap(size, align, Role::Block);
        if block.is_none() && self.is_backed() {
            return Err(self.outgrown(&format!("a block of {size} bytes from malloc"), Some(size)));
        }
        self.changes += u64::from(block.is_some());
        Ok(block)
    }

    /// The size of the block that starts at `block`, which `function` is about to release.
    pub fn block_size(&self, block: Pointer, function: &str) -> Result<u32, Trap> {
        match self.try_locate(block, 0, Access::Read) {
            Some(located) if located.role == Role::Block && located.offset == 0 => Ok(located.room),
            _ => Err(self.bad_free(block, function)),
        }
    }

    /// Resizes a living block that has room to, so that growing one in small steps takes linear time.
    pub fn resize_in_place(&mut self, block: Pointer, size: u64) -> Option<Pointer> {
        let (address, size, slot) = (
            block.address(),
            u32::try_from(size).ok()?,
            self.tagged(block).slot(),
        );
        let (old_len, len) = (
            self.block_length(self.objects[slot].size)?,
            self.block_length(size)?,
        );
        let (old_end, end) = (address + old_len, address.checked_add(len)?);
        let free_until = if old_end == self.heap.top {
            self.heap_ceiling()
        } else {
            old_end + self.heap.holes.get(&old_end).unwrap_or(&0)
        };
        if end > free_until {
            return None;
        }
        // The old pointer goes stale all the same, as it might on any other system.
        let pointer = self.create(Region::Heap, address, size, Role::Block)?;
        self.destroy(slot);
        if old_end == self.heap.top {
            self.heap.top = end;
        } else {
            self.heap.remove_hole(old_end);
            self.heap.add_hole(end, free_until);
        }
        self.heap.used = self.heap.used - old_len + len;
        self.heap.note_block(pointer);
        self.set_origin(pointer, Some(self.site));
        self.changes += 1;
        Some(pointer)
    }

    pub fn free(&mut self, block: Pointer) -> Result<(), Trap> {
        if !block.is_null() {
            self.block_size(block, "free")?;
            self.destroy_in_heap(self.tagged(block).slot());
            self.changes += 1;
        }
        Ok(())
    }
}
