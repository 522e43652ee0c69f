//! The library's way into the program's own memory. A bad address fails the core.

use super::Core;
use crate::machine::{Access, Address, Imprints, Loan};
use crate::trace::FindingKind;

/// Short messages are recorded for goals to look at, up to a total for each core.
const LONGEST_KEPT: usize = 1 << 10;
const MOST_RECEIVED: usize = 32 << 10;

impl Core {
    fn checked(&self, result: Result<(), String>) {
        if let Err(message) = result {
            self.fail(FindingKind::MemoryError, message);
        }
    }

    pub fn read(&self, from: Address, into: &mut [u8]) {
        self.checked(self.guest.read(from, into));
    }

    pub fn write(&self, to: Address, bytes: &[u8]) {
        self.checked(self.guest.write(to, bytes));
    }

    /// Writes bytes that a message has brought.
    pub fn deliver(&self, to: Address, bytes: &[u8]) {
        self.write(to, bytes);
        let mut log = self.log.borrow_mut();
        if log.capacity > 0 && bytes.len() <= LONGEST_KEPT {
            let kept = log.received.entry(self.rank).or_default();
            kept.extend(&bytes[..bytes.len().min(MOST_RECEIVED - kept.len())]);
        }
    }

    /// Says what would be wrong with this access to the program's objects, without failing the core.
    pub fn check(&self, at: Address, len: usize, access: Access) -> Result<(), String> {
        self.guest.check(at, len, access)?;
        let (hidden, address) = (self.hidden.borrow(), at.flat());
        match hidden.range(..=address).next_back() {
            Some((start, size)) if len > 0 && ((address - start) as usize) < *size => {
                Err("this address is not in any variable or block of the program's".to_owned())
            }
            _ => Ok(()),
        }
    }

    /// Reads for a view, and leaves `into` alone if the memory has gone.
    pub fn glance(&self, from: Address, into: &mut [u8]) {
        self.guest.read(from, into).ok();
    }

    /// Reads a plain value, or a `#[repr(C)]` struct with the layout that C gives it.
    pub fn read_value<T: bytemuck::Pod>(&self, from: Address) -> T {
        let mut value = T::zeroed();
        self.read(from, bytemuck::bytes_of_mut(&mut value));
        value
    }

    pub fn write_value<T: bytemuck::Pod>(&self, to: Address, value: T) {
        self.write(to, bytemuck::bytes_of(&value));
    }

    /// Takes a block of the program's heap.
    pub fn allocate(&self, len: usize) -> Address {
        self.guest.allocate(len).unwrap_or_else(|| {
            self.checked(Err(
                "The heap is full, and the library needs a little of it.".to_owned(),
            ));
            Address::NULL
        })
    }

    /// Takes a block that the program never learns of, though a stale address may point into it.
    pub fn allocate_hidden(&self, len: usize) -> Address {
        let block = self.allocate(len);
        self.hidden.borrow_mut().insert(block.flat(), len);
        block
    }

    pub fn free(&self, block: Address) {
        self.hidden.borrow_mut().remove(&block.flat());
        self.checked(self.guest.free(block));
    }

    pub(in crate::machine) fn take_imprints(&self) -> Imprints {
        self.guest.take_imprints()
    }

    pub(in crate::machine) fn variable_at(&self, address: Address) -> Option<String> {
        self.guest.name_of(address)
    }

    /// `borrower` reads as in "a pending send".
    pub fn borrow(&self, at: Address, len: usize, use_of: Access, borrower: &'static str) -> Loan {
        self.guest.lend(at, len, use_of, borrower)
    }
}
