//! A program's globals, heap and stack lie in the chip's memory, where DMA can reach them.

use std::rc::Rc;

use crate::c::{Backing, Storage};
use crate::machine::cell::{CellChip, Ea, LINE_BYTES, LOCAL_STORE_BYTES, PROGRAM_START};
use crate::machine::{Access, Board, SharedMemory, Spot, Trail};
use crate::stack::moc::Layout;
use crate::trace::Rank;
use crate::trace::cell::{PPE, memory_of};

struct Window {
    memory: SharedMemory,
    trail: Option<Rc<Trail>>,
    /// The program's lowest address, and where that is in shared memory.
    start: u32,
    shared: usize,
}

impl Window {
    /// Gives the place in shared memory.
    #[inline]
    fn reach(&self, address: u32, len: usize, access: Access) -> usize {
        let shared = self.shared + (address - self.start) as usize;
        if let Some(trail) = &self.trail {
            trail.touch_own(Spot::bytes(shared, len), access);
        }
        shared
    }
}

impl Backing for Window {
    fn store(&self, address: u32, len: usize, value: u64) {
        self.memory
            .store_bytes(self.reach(address, len, Access::Write), len, value);
    }

    fn load(&self, address: u32, len: usize) -> u64 {
        self.memory
            .load_bytes(self.reach(address, len, Access::Read), len)
    }

    fn read(&self, address: u32, into: &mut [u8]) {
        self.memory
            .read(self.reach(address, into.len(), Access::Read), into);
    }

    fn write(&self, address: u32, bytes: &[u8]) {
        self.memory
            .write(self.reach(address, bytes.len(), Access::Write), bytes);
    }
}

pub fn storage(chip: &CellChip, board: &Board, rank: Rank) -> Storage {
    let (library, code) = (
        Layout(chip.setup).library_bytes(),
        chip.setup.code_bytes as usize,
    );
    let (start, end, name) = if rank == PPE {
        let name = format!(
            "the PPE's {} MiB of main memory (the setting `ppe_heap` adds more)",
            chip.sizes.program >> 20
        );
        (
            PROGRAM_START,
            PROGRAM_START + chip.sizes.program as u32,
            name,
        )
    } else {
        let name = format!(
            "{} of 256 KiB, where the library takes {library} bytes and the code {code}",
            memory_of(rank)
        );
        let start = (library + code)
            .next_multiple_of(LINE_BYTES)
            .min(LOCAL_STORE_BYTES - LINE_BYTES);
        (start as u32, LOCAL_STORE_BYTES as u32, name)
    };
    let shared = chip.shared_address(Ea::origin(rank).plus(start as usize));
    let backing = Box::new(Window {
        memory: board.memory().clone(),
        trail: board.trail().cloned(),
        start,
        shared,
    });
    Storage::Backed {
        backing,
        start,
        end,
        name,
    }
}
