//! The memory of a web worker that carries all cores alone: plain bytes, which copy in bulk.

use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
pub struct Plain(Rc<RefCell<Vec<u8>>>);

impl Plain {
    pub fn new(bytes: usize) -> Self {
        Self(Rc::new(RefCell::new(vec![0; bytes + 4])))
    }

    #[inline]
    pub fn load(&self, address: usize) -> u32 {
        let mut word = [0; 4];
        self.read(address, &mut word);
        u32::from_le_bytes(word)
    }

    pub fn acquire(&self, address: usize) -> u32 {
        self.load(address)
    }

    #[inline]
    pub fn store(&self, address: usize, value: u32) {
        self.write(address, &value.to_le_bytes());
    }

    pub fn swap(&self, address: usize, value: u32) -> u32 {
        let earlier = self.load(address);
        self.store(address, value);
        earlier
    }

    pub fn claim(&self, address: usize, value: u32) -> bool {
        self.load(address) == 0 && self.swap(address, value) == 0
    }

    /// There is nobody to wait for.
    pub fn wait(&self, _address: usize, _value: u32) {}

    pub fn notify(&self, _address: usize) {}

    #[inline]
    pub fn read(&self, address: usize, into: &mut [u8]) {
        into.copy_from_slice(&self.0.borrow()[address..][..into.len()]);
    }

    #[inline]
    pub fn write(&self, address: usize, bytes: &[u8]) {
        self.0.borrow_mut()[address..][..bytes.len()].copy_from_slice(bytes);
    }
}
