//! A file's bytes. Its entry names index blocks, which name data blocks. Block 0 is a hole.

use std::ops::Range;

use super::{
    BLOCKS_USED, BYTES_USED, FileId, Folder, FolderError, LENGTH, MAX_FILES, ROOTS, SPARE,
};

pub(super) const BLOCK: usize = 4096;
const SLOTS: usize = BLOCK / 4;
/// The bytes that one index block reaches.
pub(super) const SPAN: usize = SLOTS * BLOCK;

/// Each file may leave an index block and a data block all but empty.
pub(super) fn blocks_for(capacity: usize) -> usize {
    capacity / BLOCK + capacity / SPAN + 2 * MAX_FILES
}

/// Splits `len` bytes from `offset` at the ends of blocks: each part's offset, and its range of the bytes.
fn parts(offset: usize, len: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let start = done;
        done = len.min(start + BLOCK - (offset + start) % BLOCK);
        (start < len).then_some((offset + start, start..done))
    })
}

impl Folder<'_> {
    pub fn length(&self, file: FileId) -> u64 {
        self.get(file.field(LENGTH)) as u64
    }

    /// Fewer bytes than `most` only at the end of the file.
    pub fn read(&self, file: FileId, offset: u64, most: usize) -> Vec<u8> {
        let len = self.length(file).saturating_sub(offset).min(most as u64);
        let mut bytes = vec![0; len as usize];
        for (at, range) in parts(offset as usize, bytes.len()) {
            if let Some(address) = self.address(file, at, |slot| self.block_in(slot)) {
                self.memory.read(address, &mut bytes[range]);
            }
        }
        self.count_work(bytes.len() / 16);
        bytes
    }

    pub fn write(&self, file: FileId, offset: u64, bytes: &[u8]) -> Result<(), FolderError> {
        if bytes.is_empty() {
            return Ok(());
        }
        let end = offset.saturating_add(bytes.len() as u64);
        let growth = end.saturating_sub(self.length(file));
        if growth > (self.layout.capacity - self.get(BYTES_USED)) as u64 {
            return Err(FolderError::Full(self.layout.capacity >> 20));
        }
        for (at, range) in parts(offset as usize, bytes.len()) {
            let find_or_make = |slot| self.block_in(slot).or_else(|| self.new_block(slot));
            let address = self.address(file, at, find_or_make);
            self.memory.write(
                address.expect("there are blocks for every byte"),
                &bytes[range],
            );
        }
        for total in [BYTES_USED, file.field(LENGTH)] {
            self.set(total, self.get(total) + growth as usize);
        }
        self.mark_written(file);
        self.count_work(bytes.len() / 16);
        Ok(())
    }

    pub fn truncate(&self, file: FileId) {
        let length = self.get(file.field(LENGTH));
        for span in 0..length.div_ceil(SPAN) {
            let root = file.field(ROOTS) + 4 * span;
            if let Some(index) = self.block_in(root) {
                let used = (length - span * SPAN).div_ceil(BLOCK).min(SLOTS);
                (0..used).for_each(|slot| self.release_block(index + 4 * slot));
                self.release_block(root);
                self.count_work(4 * used);
            }
        }
        self.set(BYTES_USED, self.get(BYTES_USED) - length);
        self.set(file.field(LENGTH), 0);
        self.mark_written(file);
    }

    /// Where in shared memory a byte of the file lies. `follow` leads from a slot to its block.
    fn address(
        &self,
        file: FileId,
        at: usize,
        follow: impl Fn(usize) -> Option<usize>,
    ) -> Option<usize> {
        let index = follow(file.field(ROOTS) + 4 * (at / SPAN))?;
        let data = follow(index + 4 * (at % SPAN / BLOCK))?;
        Some(self.layout.start + data + at % BLOCK)
    }

    /// The offset of the block that `slot` names. A run that is stopped in mid-turn may leave
    /// any number there.
    fn block_in(&self, slot: usize) -> Option<usize> {
        let block = self.get(slot).checked_sub(1)?;
        (block < blocks_for(self.layout.capacity)).then(|| super::FIRST_BLOCK + block * BLOCK)
    }

    fn new_block(&self, slot: usize) -> Option<usize> {
        if let Some(spare) = self.block_in(SPARE) {
            self.set(slot, self.get(SPARE));
            self.set(SPARE, self.get(spare));
            self.memory.write(self.layout.start + spare, &[0; BLOCK]);
        } else {
            self.set(BLOCKS_USED, self.get(BLOCKS_USED) + 1);
            self.set(slot, self.get(BLOCKS_USED));
        }
        self.block_in(slot)
    }

    /// Spare blocks form a list through their first words.
    fn release_block(&self, slot: usize) {
        if let Some(block) = self.block_in(slot) {
            self.set(block, self.get(SPARE));
            self.set(SPARE, self.get(slot));
            self.set(slot, 0);
        }
    }
}
