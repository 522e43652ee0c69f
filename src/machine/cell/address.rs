//! Effective addresses: the one address space in which every core can name every memory.

use bytemuck::{Pod, Zeroable};

use super::{CellChip, CellCore, LOCAL_STORE_BYTES};
use crate::machine::Address;
use crate::trace::cell::{PPE, memory_of};
use crate::trace::{FindingKind, Rank};

/// The PPE's pointers start here, above any address in a local store, and are effective addresses.
pub const PROGRAM_START: u32 = 0x1000_0000;
const LOCAL_STORES_START: u64 = 0x8000_0000;
/// Local stores lie this far apart, so that running off one hits no other.
const STRIDE: u64 = 1 << 20;
const LIBRARY_START: u64 = 0x9000_0000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Ea(pub u64);

impl Ea {
    /// The start of an SPE's local store, or of the library's part of main memory.
    pub fn home(rank: Rank) -> Ea {
        match rank.0.checked_sub(1) {
            None => Ea(LIBRARY_START),
            Some(spe) => Ea(LOCAL_STORES_START + u64::from(spe) * STRIDE),
        }
    }

    /// The start of a rank's program's address space.
    pub fn origin(rank: Rank) -> Ea {
        if rank == PPE { Ea(0) } else { Ea::home(rank) }
    }

    pub fn plus(self, bytes: usize) -> Ea {
        Ea(self.0.wrapping_add(bytes as u64))
    }

    /// Whose memory this is, if it is anyone's.
    pub fn owner(self) -> Rank {
        match self.0 {
            LOCAL_STORES_START..LIBRARY_START => {
                Rank((((self.0 - LOCAL_STORES_START) / STRIDE) as u8).saturating_add(1))
            }
            _ => PPE,
        }
    }

    /// The address that the owner's program knows it by.
    pub fn local(self) -> u32 {
        (self.0 - Ea::origin(self.owner()).0) as u32
    }

    /// The low four bits, which both ends of a DMA transfer must share.
    pub fn skew(self) -> usize {
        self.0 as usize % super::QUADWORD
    }
}

impl CellChip {
    /// Where `len` bytes at `ea` lie in shared memory. An error says why they do not exist.
    pub fn locate(&self, ea: Ea, len: usize) -> Result<usize, String> {
        let owner = ea.owner();
        let (start, size, shared) = if owner != PPE {
            let before = (owner.index() - 1) * LOCAL_STORE_BYTES;
            (
                Ea::home(owner).0,
                LOCAL_STORE_BYTES,
                self.local_stores + before,
            )
        } else if ea.0 >= LIBRARY_START {
            (LIBRARY_START, self.sizes.library, self.library)
        } else {
            (PROGRAM_START.into(), self.sizes.program, self.program)
        };
        let offset = ea.0.wrapping_sub(start);
        if ea.0 < LOCAL_STORE_BYTES as u64 {
            Err(format!(
                "no memory lies at the effective address {:#x}. An SPE's pointer means something \
                 only in its own local store: `IMOC_ea` gives the effective address",
                ea.0
            ))
        } else if owner.index() >= self.setup.cores || offset >= size as u64 {
            Err(format!(
                "no memory lies at the effective address {:#x}",
                ea.0
            ))
        } else if len > size - offset as usize {
            Err(format!(
                "{len} bytes at {:#x} run past the end of {}",
                ea.0,
                memory_of(owner)
            ))
        } else {
            Ok(shared + offset as usize)
        }
    }

    /// For addresses that have been checked, or that are the library's own.
    pub fn shared_address(&self, ea: Ea) -> usize {
        self.locate(ea, 0).expect("the address has been checked")
    }
}

impl CellCore {
    /// A pointer into mapped memory is an effective address already.
    pub fn ea_of(&self, pointer: Address) -> Ea {
        match u64::from(pointer.0 as u32) {
            mapped @ LOCAL_STORES_START.. => Ea(mapped),
            own => Ea(Ea::origin(self.rank).0 + own),
        }
    }

    pub fn owns(&self, ea: Ea) -> bool {
        ea.owner() == self.rank
    }

    /// Stops the run unless `len` bytes at `ea` exist.
    pub async fn check_range(&self, ea: Ea, len: usize) {
        if let Err(problem) = self.chip.locate(ea, len) {
            self.fault(&problem).await;
        }
    }

    /// On the real chip this is a bus error.
    pub(super) async fn fault(&self, rule: &str) {
        self.fail(
            FindingKind::DmaFault,
            format!("This transfer is illegal: {rule}."),
        );
        self.stop_if_failed().await;
    }
}
