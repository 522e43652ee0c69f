//! Filling a wrap for the small track.
//!
//! Copying small pieces is cheaper than one more
//! iovec entry. Large pieces are only pointed at, so
//! the program must leave them alone until sent.

use super::{Chunk, Wrap};
use crate::stack::nmad::Nmad;
use crate::stack::nmad::wire::{ALIGNMENT, COPY_LIMIT, Control, Label, SHORT_LIMIT, Writer};
use crate::trace::{NmadEvent, RecordKind, WrapFlags as F};

/// Building one record, in instructions (assumed).
const RECORD_COST: u64 = 30;

impl Nmad {
    /// `nm_pw_add_req_chunk`: picks the cheapest
    /// record that the strategy and driver allow.
    pub(in crate::stack::nmad) async fn add_chunk(
        &self,
        wrap: &Wrap,
        chunk: Chunk,
        may_be_short: bool,
        must_copy: bool,
    ) {
        let Chunk {
            extent, ref data, ..
        } = chunk;
        let whole = extent.offset == 0 && extent.is_last && !extent.wants_ack;
        let must_copy = must_copy
            || wrap.has(F::BUF_SEND)
            || !self.capabilities.gathers
            || !data.device.is_empty();
        self.mark(wrap, data.device.difference(wrap.flags()));

        let mut v0 = wrap.buffer.take();
        let (start, entries) = (v0.len(), wrap.iovec.borrow().used());
        let (record, referenced) = if may_be_short && whole && extent.len < SHORT_LIMIT {
            Writer(&mut v0).short(chunk.label, extent.len);
            data.append_to(&self.core, &mut v0).await;
            (RecordKind::Short, 0)
        } else if must_copy {
            self.add_data_in_header(&mut v0, &chunk).await;
            (RecordKind::Data, 0)
        } else {
            (
                RecordKind::PktData,
                self.add_blocks(wrap, &mut v0, &chunk).await,
            )
        };
        let (added, copied) = (v0.len() - start, extent.len - referenced);
        wrap.buffer.replace(v0);
        wrap.priority
            .update(|priority| priority.max(chunk.priority));
        self.spend_on_copy(copied);
        self.count_record(wrap, added + referenced);
        let entries = (wrap.iovec.borrow().used() - entries) as u16;
        let (header, copied, referenced) =
            ((added - copied) as u16, copied as u16, referenced as u16);
        let (id, request) = (wrap.id.get(), chunk.request.id);
        wrap.chunks.borrow_mut().push(chunk);
        self.emit(NmadEvent::RecordPacked {
            wrap: id,
            record,
            request,
            header,
            copied,
            referenced,
            entries,
        });
    }

    async fn add_data_in_header(&self, v0: &mut Vec<u8>, chunk: &Chunk) {
        Writer(v0).data(chunk.label, chunk.extent);
        let end = v0.len() + chunk.extent.len.next_multiple_of(ALIGNMENT);
        chunk.data.append_to(&self.core, v0).await;
        v0.resize(end, 0);
    }

    /// Gives how many bytes are only pointed at.
    async fn add_blocks(&self, wrap: &Wrap, v0: &mut Vec<u8>, chunk: &Chunk) -> usize {
        let start = v0.len();
        let earlier = wrap.length.get() - start;
        let record_length = Writer(v0).pkt_data(chunk.label, chunk.extent);
        let mut referenced = 0;
        // The last copied run: its length and its place.
        let mut run = None;
        for block in chunk.data.blocks() {
            if block.len >= COPY_LIMIT {
                Writer(v0).number(block.len);
                Writer(v0).number(earlier + referenced);
                wrap.iovec.borrow_mut().grow(block.clone());
                (referenced, run) = (referenced + block.len, None);
                continue;
            }
            let (len, place) = match run {
                Some((len, place)) if len + block.len < COPY_LIMIT => (len + block.len, place),
                _ => (block.len, Writer(v0).number(0)),
            };
            Writer(v0).patch(place, len);
            block.append_to(&self.core, v0).await;
            run = Some((len, place));
        }
        let length = v0.len() - start;
        Writer(v0).patch(record_length, length);
        referenced
    }

    /// `nm_pw_add_control`.
    #[track_caller]
    pub(in crate::stack::nmad) fn add_control(
        &self,
        wrap: &Wrap,
        label: Label,
        control: Control,
        request: u32,
    ) {
        Writer(&mut wrap.buffer.borrow_mut()).control(label, control);
        self.count_record(wrap, control.bytes());
        let (wrap, record, header) = (wrap.id.get(), control.kind(), control.bytes() as u16);
        self.emit(NmadEvent::RecordPacked {
            wrap,
            record,
            request,
            header,
            copied: 0,
            referenced: 0,
            entries: 0,
        });
    }

    fn count_record(&self, wrap: &Wrap, bytes: usize) {
        self.core.spend_instructions(RECORD_COST);
        wrap.length.update(|length| length + bytes);
        wrap.records.update(|records| records + 1);
    }

    /// `nm_pw_finalize`: writes the length of v\[0\].
    #[track_caller]
    pub(in crate::stack::nmad) fn finalize(&self, wrap: &Wrap) {
        let length = wrap.buffer.borrow().len();
        Writer(&mut wrap.buffer.borrow_mut()).patch(0, length);
        self.mark(wrap, F::FINALIZED);
    }

    /// The packet as the driver reads it: v\[0\], and
    /// then the blocks that are pointed at.
    pub(in crate::stack::nmad) async fn gather(&self, wrap: &Wrap) -> Vec<u8> {
        let mut packet = Vec::with_capacity(wrap.length.get());
        packet.extend_from_slice(&wrap.buffer.borrow());
        for entry in 0.. {
            let Some(block) = wrap.iovec.borrow().entries.get(entry).cloned() else {
                break;
            };
            block.append_to(&self.core, &mut packet).await;
        }
        packet
    }
}
