//! What goes before a one-sided body. The body is the list of blocks, if there are several, then
//! the notice for the target, if any, and then the operand.

use bytemuck::{Pod, Zeroable};

use crate::machine::Address;
use crate::trace::Operation;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// The first block's address.
    pub address: u64,
    /// What an update tells the target's combiner, or a queue's number.
    pub code: u64,
    /// Of all the target's blocks together.
    pub len: u32,
    pub operand_len: u32,
    pub notice_len: u32,
    /// How many blocks the body lists. With one block it lists none.
    pub blocks: u32,
    pub operation: u8,
    pub has_notice: u8,
    pub wants_reply: u8,
    pub unused: [u8; 5],
}

pub const BYTES: usize = size_of::<Header>();

/// Bytes that lie together in the target's memory.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    pub start: Address,
    pub len: u64,
}

impl Span {
    pub fn new(start: Address, len: usize) -> Self {
        Self {
            start,
            len: len as u64,
        }
    }
}

impl Header {
    pub fn of(operation: Operation, spans: &[Span]) -> Self {
        Self {
            address: spans.first().map_or(0, |span| span.start.0),
            len: spans.iter().map(|span| span.len as u32).sum(),
            blocks: if spans.len() > 1 {
                spans.len() as u32
            } else {
                0
            },
            operation: operation as u8,
            ..Self::default()
        }
    }

    /// From the first bytes of a call.
    pub fn read(start: &[u8]) -> Option<(Self, Operation)> {
        let header: Self = bytemuck::try_pod_read_unaligned(start.get(..BYTES)?).ok()?;
        Some((header, Operation::from_repr(header.operation)?))
    }

    pub fn list_len(&self) -> usize {
        self.blocks as usize * size_of::<Span>()
    }
}
