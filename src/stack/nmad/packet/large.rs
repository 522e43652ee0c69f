//! Wraps for bulk data, which have no header.

use std::rc::Rc;

use super::{Chunk, Wrap};
use crate::stack::nmad::wire::Extent;
use crate::stack::nmad::{Data, Nmad};
use crate::trace::{NmadEvent, Rank, WrapFlags as F};

/// Blocks that average fewer bytes are not worth an
/// iovec entry each.
const LARGE_BLOCK_DENSITY: usize = 1024;

impl Wrap {
    /// The bytes of a message that a large wrap is for.
    pub fn chunk(&self) -> Chunk {
        self.chunks.borrow()[0].clone()
    }

    fn set_chunk(&self, chunk: Chunk) {
        self.length.set(chunk.extent.len);
        self.priority.set(chunk.priority);
        self.chunks.replace(vec![chunk]);
    }
}

impl Chunk {
    fn part(&self, offset: usize, len: usize) -> Chunk {
        let extent = Extent {
            offset: self.extent.offset + offset,
            len,
            ..self.extent
        };
        Chunk {
            extent,
            data: self.data.slice(offset, len),
            ..self.clone()
        }
    }
}

impl Nmad {
    /// `nm_pw_set_data_raw`, on a new wrap.
    #[track_caller]
    pub(in crate::stack::nmad) fn wrap_raw(&self, gate: Rank, chunk: Chunk) -> Rc<Wrap> {
        let wrap = self.alloc_noheader(gate);
        let (blocks, device) = (chunk.data.blocks().len(), chunk.data.device);
        let sparse = blocks > 1
            && (chunk.extent.len / blocks < LARGE_BLOCK_DENSITY || !self.capabilities.gathers);
        let (request, Extent { offset, len, .. }) = (chunk.request.id, chunk.extent);
        wrap.set_chunk(chunk);
        self.emit(NmadEvent::WrapFilled {
            wrap: wrap.id.get(),
            request,
            offset: offset as u32,
            bytes: len as u32,
        });
        if sparse || !device.is_empty() {
            self.mark(&wrap, F::DATA_COPY | device);
        }
        wrap
    }

    /// `nm_pw_split`: the wrap keeps `kept` bytes, and
    /// a new one takes the rest. Nothing is copied.
    #[track_caller]
    pub(in crate::stack::nmad) fn split(&self, wrap: &Wrap, gate: Rank, kept: usize) -> Rc<Wrap> {
        let chunk = wrap.chunk();
        let rest = self.wrap_raw(gate, chunk.part(kept, chunk.extent.len - kept));
        wrap.set_chunk(chunk.part(0, kept));
        rest.registered
            .set(wrap.registered.get().saturating_sub(kept));
        wrap.registered.update(|registered| registered.min(kept));
        self.emit(NmadEvent::WrapSplit {
            wrap: wrap.id.get(),
            rest: rest.id.get(),
            kept: kept as u32,
        });
        rest
    }

    /// `nm_pw_data_to_iovec`: the memory that the driver
    /// is to use. It is a flat copy where it has to be.
    pub(in crate::stack::nmad) async fn data_to_iovec(&self, wrap: &Wrap) -> Data {
        let data = wrap.chunk().data;
        if !wrap.has(F::DATA_COPY) {
            data.blocks()
                .skip(1)
                .for_each(|block| wrap.iovec.borrow_mut().grow(block.clone()));
            return data;
        }
        let flat = self.allocate(data.len()).await;
        self.mark(wrap, F::DYNAMIC_V0);
        if wrap.has(F::SEND) {
            self.copy(&data, &flat).await;
        }
        wrap.dynamic.replace(Some(flat.clone()));
        flat
    }
}
