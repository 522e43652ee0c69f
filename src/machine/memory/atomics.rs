//! Shared memory as a plain array of atomics.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, SeqCst};

/// Boxed apart from the `Arc`, so that the system hands out zero pages only as they are touched.
#[derive(Clone)]
pub struct AtomicArray(Arc<Box<[AtomicU32]>>);

impl AtomicArray {
    pub fn new(bytes: usize) -> Self {
        Self(Arc::new(bytemuck::zeroed_slice_box(bytes / 4 + 1)))
    }

    #[inline]
    fn word(&self, address: usize) -> &AtomicU32 {
        &self.0[address / 4]
    }

    #[inline]
    pub fn load(&self, address: usize) -> u32 {
        self.word(address).load(Relaxed)
    }

    #[inline]
    pub fn acquire(&self, address: usize) -> u32 {
        self.word(address).load(Acquire)
    }

    #[inline]
    pub fn store(&self, address: usize, value: u32) {
        self.word(address).store(value, Relaxed);
    }

    #[inline]
    pub fn swap(&self, address: usize, value: u32) -> u32 {
        self.word(address).swap(value, SeqCst)
    }

    #[inline]
    pub fn claim(&self, address: usize, value: u32) -> bool {
        let exchange = self
            .word(address)
            .compare_exchange(0, value, SeqCst, SeqCst);
        exchange.is_ok()
    }

    fn byte(&self, address: usize) -> u8 {
        (self.load(address) >> (8 * (address % 4))) as u8
    }

    pub fn read(&self, address: usize, into: &mut [u8]) {
        let body = whole_words(address, into.len());
        for edge in [0..body.start, body.end..into.len()] {
            edge.for_each(|index| into[index] = self.byte(address + index));
        }
        let words = &self.0[(address + body.start) / 4..];
        for (bytes, word) in into[body].as_chunks_mut().0.iter_mut().zip(words) {
            *bytes = word.load(Relaxed).to_le_bytes();
        }
    }

    /// An exclusive or leaves the word's other bytes alone, whoever writes them meanwhile.
    fn set_byte(&self, address: usize, byte: u8) {
        let change = u32::from(self.byte(address) ^ byte) << (8 * (address % 4));
        if change != 0 {
            self.word(address).fetch_xor(change, Relaxed);
        }
    }

    pub fn write(&self, address: usize, bytes: &[u8]) {
        let body = whole_words(address, bytes.len());
        for edge in [0..body.start, body.end..bytes.len()] {
            edge.for_each(|index| self.set_byte(address + index, bytes[index]));
        }
        let words = &self.0[(address + body.start) / 4..];
        for (bytes, word) in bytes[body].as_chunks().0.iter().zip(words) {
            word.store(u32::from_le_bytes(*bytes), Relaxed);
        }
    }

    pub fn wait(&self, address: usize, value: u32) {
        atomic_wait::wait(self.word(address), value);
    }

    pub fn notify(&self, address: usize) {
        atomic_wait::wake_one(self.word(address));
    }
}

/// The part of `len` bytes at `address` that fills aligned words.
fn whole_words(address: usize, len: usize) -> Range<usize> {
    let start = (address.next_multiple_of(4) - address).min(len);
    start..start + (len - start) / 4 * 4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_at_any_alignment_touches_exactly_its_bytes() {
        for (address, len) in (0..8).flat_map(|address| (0..14).map(move |len| (address, len))) {
            let memory = AtomicArray::new(24);
            memory.write(0, &[0xEE; 24]);
            let bytes: Vec<u8> = (1..=len as u8).collect();
            memory.write(address, &bytes);

            let mut expected = [0xEE; 24];
            expected[address..address + len].copy_from_slice(&bytes);
            let (mut all, mut part) = ([0; 24], vec![0; len]);
            memory.read(0, &mut all);
            memory.read(address, &mut part);
            assert_eq!((all, part), (expected, bytes));
        }
    }
}
