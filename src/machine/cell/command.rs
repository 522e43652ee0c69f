//! DMA commands, and the rules that they must keep.

use super::engine::tag_count;
use super::{CellChip, Ea, LOCAL_STORE_BYTES};
use crate::machine::{Access, SharedMemory};
use crate::trace::cell::{Cargo, Op, Ordering, Queue};

pub const QUADWORD: usize = 16;
/// `MFC_MAX_DMA_SIZE` of `spu_mfcio.h`.
pub const MAX_TRANSFER: usize = 16_384;
/// `MFC_MAX_DMA_LIST_ELEMENTS` of `spu_mfcio.h`.
const MAX_ELEMENTS: usize = 2048;
pub(super) const ELEMENT_BYTES: usize = 8;

/// A command as a core gives it, before any check.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub queue: Queue,
    pub op: Op,
    pub ordering: Ordering,
    pub tag: u32,
    /// An address in the local store of the queue's SPE.
    pub local: u32,
    pub ea: Ea,
    pub extent: Extent,
    pub cargo: Cargo,
}

#[derive(Clone, Copy, Debug)]
pub enum Extent {
    Bytes(usize),
    /// So many bytes of list elements, at this address in the local store.
    List {
        at: u32,
        bytes: usize,
    },
}

/// One transfer: a whole command, or an element of its list.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub local: u32,
    pub ea: Ea,
    pub bytes: usize,
    /// Whether the list waits for the program after this element.
    pub stalls: bool,
}

impl Piece {
    /// The element at `list`, whose data comes at `local` or the next place that suits it.
    pub fn listed(
        chip: &CellChip,
        memory: &SharedMemory,
        queue: Queue,
        list: u32,
        local: u32,
    ) -> Self {
        let element =
            memory.load_wide(chip.shared_address(Ea::home(queue.spe).plus(list as usize)));
        let ea = Ea(element >> 32);
        Piece {
            local: local.next_multiple_of(QUADWORD as u32) + ea.skew() as u32,
            ea,
            bytes: usize::from((element >> 16) as u16),
            stalls: element & 1 == 1,
        }
    }

    /// Its source and its target.
    pub fn ends(self, command: &Command) -> (Ea, Ea) {
        let near = Ea::home(command.queue.spe).plus(self.local as usize);
        command.op.ends(near, self.ea)
    }

    pub fn end(self) -> u32 {
        self.local + self.bytes as u32
    }

    pub fn check(self, chip: &CellChip) -> Result<(), String> {
        let Piece {
            local, ea, bytes, ..
        } = self;
        if bytes > MAX_TRANSFER {
            return Err(format!(
                "a DMA command moves at most 16,384 bytes (16 KiB), not {bytes}. Split it, or use a list"
            ));
        } else if !matches!(bytes, 1 | 2 | 4 | 8) && !bytes.is_multiple_of(QUADWORD) {
            return Err(format!(
                "the size of a DMA command must be 1, 2, 4, 8 or a multiple of 16 bytes, not {bytes}"
            ));
        } else if bytes == 0 {
            return Ok(());
        }
        let boundary = bytes.min(QUADWORD) as u64;
        for (name, address) in [("local store", local.into()), ("effective", ea.0)] {
            if !address.is_multiple_of(boundary) {
                return Err(format!(
                    "a DMA command of {bytes} bytes needs {boundary}-byte alignment, but the \
                     {name} address {address:#x} lies {} past such a boundary",
                    address % boundary
                ));
            }
        }
        if local as usize % QUADWORD != ea.skew() {
            return Err(format!(
                "both addresses of a DMA command must have the same alignment within 16 bytes, but \
                 the local store address {local:#x} and the effective address {:#x} differ in \
                 their low four bits",
                ea.0
            ));
        } else if u64::from(local) + bytes as u64 > LOCAL_STORE_BYTES as u64 {
            return Err(format!(
                "{bytes} bytes at the local store address {local:#x} do not lie within its 256 KiB"
            ));
        }
        chip.locate(ea, bytes).map(drop)
    }
}

impl Command {
    /// What it does to the memory of the core that gives it.
    pub fn use_of_own_memory(&self) -> Access {
        if (self.op == Op::Get) != self.queue.proxy {
            Access::Write
        } else {
            Access::Read
        }
    }

    /// Its target, source and length. A list counts as empty.
    pub fn transfer(&self) -> (Ea, Ea, usize) {
        let bytes = match self.extent {
            Extent::Bytes(bytes) => bytes,
            Extent::List { .. } => 0,
        };
        let (source, target) = self.whole(bytes).ends(self);
        (target, source, bytes)
    }

    /// What can be checked without reading a list.
    pub(super) fn check(&self, chip: &CellChip) -> Result<(), String> {
        let tags = tag_count(self.queue);
        if self.tag >= tags {
            let whose = if self.queue.proxy {
                "the PPE's commands"
            } else {
                "an SPE"
            };
            return Err(format!(
                "the tags of {whose} are 0 to {}, not {}",
                tags - 1,
                self.tag
            ));
        }
        match self.extent {
            Extent::Bytes(bytes) => self.whole(bytes).check(chip),
            Extent::List { bytes, .. }
                if !bytes.is_multiple_of(ELEMENT_BYTES)
                    || !(1..=MAX_ELEMENTS).contains(&(bytes / ELEMENT_BYTES)) =>
            {
                Err(format!(
                    "a DMA list has 1 to 2,048 elements of 8 bytes, so its size cannot be {bytes} bytes"
                ))
            }
            Extent::List { at, .. } if !at.is_multiple_of(ELEMENT_BYTES as u32) => Err(format!(
                "a DMA list needs 8-byte alignment, which {at:#x} lacks"
            )),
            Extent::List { at, .. } if at.max(self.local) as usize >= LOCAL_STORE_BYTES => {
                Err("a DMA list and its data must lie in the local store".to_owned())
            }
            Extent::List { .. } if !self.local.is_multiple_of(QUADWORD as u32) => Err(format!(
                "the data of a DMA list needs 16-byte alignment, which the local store address {:#x} lacks",
                self.local
            )),
            Extent::List { .. } if self.ea.0 >> 32 != 0 => chip.locate(self.ea, 0).map(drop),
            Extent::List { .. } => Ok(()),
        }
    }

    pub(super) fn whole(&self, bytes: usize) -> Piece {
        Piece {
            local: self.local,
            ea: self.ea,
            bytes,
            stalls: false,
        }
    }
}

/// Checks the `count` elements at `list`, up to one that stalls: the program may yet change the rest.
pub(super) fn check_list(
    chip: &CellChip,
    memory: &SharedMemory,
    queue: Queue,
    (list, count): (u32, usize),
    mut local: u32,
) -> Result<Vec<Piece>, String> {
    chip.locate(
        Ea::home(queue.spe).plus(list as usize),
        count * ELEMENT_BYTES,
    )?;
    let mut pieces = Vec::new();
    for index in 0..count {
        let piece = Piece::listed(
            chip,
            memory,
            queue,
            list + (index * ELEMENT_BYTES) as u32,
            local,
        );
        piece
            .check(chip)
            .map_err(|rule| format!("in element {index} of the list, {rule}"))?;
        local = piece.end();
        pieces.push(piece);
        if piece.stalls {
            break;
        }
    }
    Ok(pieces)
}

/// Goes back through a queue from a command, and says of each earlier one whether it must wait for it.
pub(super) struct Precedence {
    tag: u8,
    own_group: bool,
    every_group: bool,
}

impl Precedence {
    pub fn of(tag: u8, ordering: Ordering) -> Self {
        Self {
            tag,
            own_group: ordering != Ordering::Unordered,
            every_group: ordering == Ordering::QueueBarrier,
        }
    }

    /// Call it for the earlier commands, newest first.
    pub fn follows(&mut self, tag: u8, ordering: Ordering) -> bool {
        let follows = self.every_group || (self.own_group && tag == self.tag);
        self.own_group |= tag == self.tag && ordering == Ordering::Barrier;
        self.every_group |= ordering == Ordering::QueueBarrier;
        follows
    }
}
