//! The memory of a worker that carries all cores alone: plain bytes, which copy in bulk.

use std::cell::Cell;
use std::rc::Rc;

/// Boxed apart from the `Rc`, so that the system hands out zero pages only as they are touched.
#[derive(Clone)]
pub struct Plain(Rc<Box<[Cell<u8>]>>);

impl Plain {
    pub fn new(bytes: usize) -> Self {
        Self(Rc::new(bytemuck::zeroed_slice_box(bytes + 4)))
    }

    #[inline(always)]
    fn cells<const LEN: usize>(&self, address: usize) -> &[Cell<u8>; LEN] {
        (self.0[address..address + LEN].as_array()).expect("the range has this length")
    }

    #[inline(always)]
    fn get<const LEN: usize>(&self, address: usize) -> [u8; LEN] {
        self.cells(address).each_ref().map(Cell::get)
    }

    #[inline(always)]
    fn set<const LEN: usize>(&self, address: usize, bytes: [u8; LEN]) {
        let cells = self.cells::<LEN>(address);
        (0..LEN).for_each(|index| cells[index].set(bytes[index]));
    }

    #[inline(always)]
    pub fn load(&self, address: usize) -> u32 {
        u32::from_le_bytes(self.get(address))
    }

    #[inline(always)]
    pub fn load_wide(&self, address: usize) -> u64 {
        u64::from_le_bytes(self.get(address))
    }

    pub fn acquire(&self, address: usize) -> u32 {
        self.load(address)
    }

    #[inline(always)]
    pub fn store(&self, address: usize, value: u32) {
        self.set(address, value.to_le_bytes());
    }

    #[inline(always)]
    pub fn store_wide(&self, address: usize, value: u64) {
        self.set(address, value.to_le_bytes());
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
        let cells = &self.0[address..address + into.len()];
        (into.iter_mut().zip(cells)).for_each(|(byte, cell)| *byte = cell.get());
    }

    #[inline]
    pub fn write(&self, address: usize, bytes: &[u8]) {
        let cells = &self.0[address..address + bytes.len()];
        (bytes.iter().zip(cells)).for_each(|(&byte, cell)| cell.set(byte));
    }
}
