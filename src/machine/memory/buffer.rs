//! Shared memory as a `SharedArrayBuffer`, beside the module's own memory.

use js_sys::{Int32Array, SharedArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;

// `js_sys` wraps each of these in a `catch`, which more than doubles their cost.
#[wasm_bindgen(js_namespace = Atomics)]
extern "C" {
    fn load(words: &Int32Array, index: usize) -> i32;
    fn exchange(words: &Int32Array, index: usize, value: i32) -> i32;
    #[wasm_bindgen(js_name = compareExchange)]
    fn compare_exchange(words: &Int32Array, index: usize, expected: i32, value: i32) -> i32;
    fn wait(words: &Int32Array, index: usize, value: i32);
    fn notify(words: &Int32Array, index: usize, count: u32);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Uint8Array)]
    #[derive(Clone)]
    type ByteView;

    #[wasm_bindgen(method, js_name = set)]
    fn set_slice(this: &ByteView, bytes: &[u8], offset: usize);
}

/// A copy first makes views of both memories, which costs about as much as this many word accesses.
const FEW_WORDS: usize = 8;

fn is_few_words(address: usize, len: usize) -> bool {
    len <= 4 * FEW_WORDS && (address | len).is_multiple_of(4)
}

#[derive(Clone)]
pub struct Buffer {
    words: Int32Array,
    bytes: ByteView,
}

impl Buffer {
    pub fn new(shared: &SharedArrayBuffer) -> Self {
        Self {
            words: Int32Array::new(shared),
            bytes: Uint8Array::new(shared).unchecked_into(),
        }
    }

    pub fn load(&self, address: usize) -> u32 {
        self.words.get_index(address as u32 / 4) as u32
    }

    pub fn acquire(&self, address: usize) -> u32 {
        load(&self.words, address / 4) as u32
    }

    pub fn store(&self, address: usize, value: u32) {
        self.words.set_index(address as u32 / 4, value as i32);
    }

    pub fn swap(&self, address: usize, value: u32) -> u32 {
        exchange(&self.words, address / 4, value as i32) as u32
    }

    pub fn claim(&self, address: usize, value: u32) -> bool {
        compare_exchange(&self.words, address / 4, 0, value as i32) == 0
    }

    pub fn wait(&self, address: usize, value: u32) {
        wait(&self.words, address / 4, value as i32);
    }

    pub fn notify(&self, address: usize) {
        notify(&self.words, address / 4, 1);
    }

    pub fn read(&self, address: usize, into: &mut [u8]) {
        if is_few_words(address, into.len()) {
            for (index, word) in into.as_chunks_mut().0.iter_mut().enumerate() {
                *word = self.load(address + 4 * index).to_le_bytes();
            }
        } else {
            let end = address + into.len();
            self.bytes
                .subarray(address as u32, end as u32)
                .copy_to(into);
        }
    }

    pub fn write(&self, address: usize, bytes: &[u8]) {
        if let &[byte] = bytes {
            self.bytes.set_index(address as u32, byte);
        } else if is_few_words(address, bytes.len()) {
            for (index, word) in bytes.as_chunks().0.iter().enumerate() {
                self.store(address + 4 * index, u32::from_le_bytes(*word));
            }
        } else {
            self.bytes.set_slice(bytes, address);
        }
    }
}
