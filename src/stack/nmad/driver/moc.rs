//! The driver over MOC, on the Cell.
//!
//! A local store has little room, so packets are small
//! and live in buffers that the driver lends. Whatever
//! has to be kept goes to main memory.
//!
//! An SPE offers its bulk data as a MOC message, which the
//! receiver pulls. The PPE pushes its own with IMOC_put,
//! to the address that came with the rtr.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use async_trait::async_trait;

use super::{Capabilities, Completion, Driver};
use crate::machine::cell::Ea;
use crate::machine::{Address, Core};
use crate::stack::moc::{Found, Label, Moc, Outgoing, PRIVATE, Pattern, Ticket};
use crate::stack::nmad::Data;
use crate::stack::nmad::data::Store;
use crate::trace::cell::Cargo;
use crate::trace::{FindingKind, Rank, Time, Track};

/// One for each gate and one for receiving: with MOC
/// itself, that is under 32 KiB of a local store.
const LENT_BUFFER: usize = 2048;
/// Within a local store, or a cache (assumed).
const COPY_PER_BYTE: Time = Time(100);
const BULK: Track = Track(1);

/// A buffer in this core's own memory, taken when first used.
#[derive(Default)]
struct Lent(Cell<Option<Address>>);

impl Lent {
    fn get(&self, core: &Core) -> Address {
        let buffer = self
            .0
            .get()
            .unwrap_or_else(|| core.allocate_hidden(LENT_BUFFER));
        self.0.set(Some(buffer));
        buffer
    }
}

struct Sending {
    message: Outgoing,
    /// Absent while the receiver's queue is full.
    ticket: Option<Ticket>,
    _kept_until_read: Data,
}

pub struct MocDriver {
    moc: Rc<Moc>,
    to_send: Vec<Lent>,
    scratch: Rc<Lent>,
    sending: RefCell<Vec<Sending>>,
    /// For each gate: where its bulk data belongs, and the
    /// memory that stands in if no DMA can reach there.
    posted: Vec<Cell<(Data, Option<Data>)>>,
}

impl MocDriver {
    pub fn new(moc: Rc<Moc>) -> Self {
        let gates = 0..moc.core.cores();
        Self {
            to_send: gates.clone().map(|_| Lent::default()).collect(),
            posted: gates.map(|_| Cell::default()).collect(),
            scratch: Rc::default(),
            sending: RefCell::default(),
            moc,
        }
    }

    fn ea_of(&self, data: &Data) -> Option<Ea> {
        let of_program = data.address().map(|address| self.moc.core.ea_of(address));
        of_program.or_else(|| data.outside_address().map(Ea))
    }

    /// The track travels as MOC's tag.
    async fn send(&self, to: Rank, track: Track, buffer: Ea, size: usize, kept: Data) {
        let label = Label {
            tag: track.0,
            comm: PRIVATE,
            special: false,
        };
        let message = Outgoing {
            buffer,
            size: size as u32,
            to,
            label,
            datatype: 0,
        };
        let ticket = self.moc.try_send(message).await.ok();
        self.sending.borrow_mut().push(Sending {
            message,
            ticket,
            _kept_until_read: kept,
        });
    }

    async fn receive(&self, core: &Core, found: Found) -> Completion {
        let (from, size) = (found.source, found.envelope.size);
        if found.envelope.tag == Track::SMALL.0 {
            let buffer = self.scratch.get(core);
            self.moc
                .receive_found(found, self.moc.core.ea_of(buffer), size)
                .await;
            let bytes = Data::contiguous(buffer, size as usize).to_vec(core).await;
            return Completion::Packet { from, bytes };
        }
        // From the PPE this is empty: the bytes are here already.
        let (into, stand_in) = self.posted[from.index()].take();
        let target = self.ea_of(stand_in.as_ref().unwrap_or(&into));
        self.moc
            .receive_found(found, target.unwrap_or(Ea(0)), size)
            .await;
        if let Some(stand_in) = stand_in {
            stand_in.copy_to(core, &into).await;
        }
        Completion::Bulk { from, track: BULK }
    }
}

#[async_trait(?Send)]
impl Driver for MocDriver {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            rails: 1,
            gathers: false,
            lent_buffer: Some(LENT_BUFFER),
            register_per_page: None,
            copy_per_byte: COPY_PER_BYTE,
        }
    }

    async fn send_packet(&self, core: &Core, to: Rank, packet: Vec<u8>) {
        let buffer = self.to_send[to.index()].get(core);
        core.write(buffer, &packet);
        core.stop_if_failed().await;
        self.send(
            to,
            Track::SMALL,
            self.moc.core.ea_of(buffer),
            packet.len(),
            Data::default(),
        )
        .await;
    }

    async fn receive_bulk(&self, core: &Core, from: Rank, _: Track, into: Data) -> Option<u64> {
        let stand_in = match self.ea_of(&into) {
            Some(_) => None,
            None => Some(self.allocate(core, into.len()).await),
        };
        let target = self.ea_of(stand_in.as_ref().unwrap_or(&into));
        self.posted[from.index()].set((into, stand_in));
        target.map(|target| target.0)
    }

    async fn send_bulk(
        &self,
        core: &Core,
        to: Rank,
        track: Track,
        mut data: Data,
        key: Option<u64>,
    ) {
        if self.ea_of(&data).is_none() {
            let reachable = self.allocate(core, data.len()).await;
            data.copy_to(core, &reachable).await;
            data = reachable;
        }
        let (source, mut size) = (self.ea_of(&data).unwrap_or(Ea(0)), data.len());
        if let Some(target) = key.filter(|_| self.moc.core.is_ppe()) {
            self.moc
                .copy(Ea(target), source, size as u32, Cargo::Payload)
                .await;
            size = 0;
        }
        self.send(to, track, source, size, data).await;
    }

    async fn poll(&self, core: &Core, done: &mut Vec<Completion>) {
        for mut sending in self.sending.take() {
            let Outgoing { to, label, .. } = sending.message;
            if sending.ticket.is_none() {
                sending.ticket = self.moc.try_send(sending.message).await.ok();
            }
            match sending.ticket {
                Some(ticket) if self.moc.is_received(ticket).await => done.push(Completion::Sent {
                    to,
                    track: Track(label.tag),
                }),
                _ => self.sending.borrow_mut().push(sending),
            }
        }
        let anything = Pattern {
            source: None,
            tag: None,
            comm: PRIVATE,
            special: false,
        };
        // One at a time, as there is one buffer to lend.
        if let Some(found) = self.moc.look_for(anything).await {
            done.push(self.receive(core, found).await);
        }
    }

    async fn allocate(&self, core: &Core, len: usize) -> Data {
        let (moc, scratch) = (self.moc.clone(), self.scratch.clone());
        let on_heap = moc.core.is_ppe().then(|| core.allocate_hidden(len.max(1)));
        let start = on_heap
            .map(|block| moc.core.ea_of(block))
            .or_else(|| moc.allocate_main(len));
        if start.is_none() {
            let problem = format!(
                "{} has filled its share of main memory with messages that it has not asked for \
                 yet. Receive them sooner, or send synchronously so that the sender cannot run ahead.",
                core.title()
            );
            core.fail(FindingKind::MemoryError, problem);
        }
        core.stop_if_failed().await;
        Data::in_store(
            Rc::new(MainMemory {
                moc,
                scratch,
                start: start.unwrap_or(Ea(0)),
                on_heap,
            }),
            len,
        )
    }
}

/// A block of main memory. An SPE reaches it by DMA.
struct MainMemory {
    moc: Rc<Moc>,
    scratch: Rc<Lent>,
    start: Ea,
    /// The PPE's own pointer to it.
    on_heap: Option<Address>,
}

#[async_trait(?Send)]
impl Store for MainMemory {
    async fn read(&self, offset: usize, into: &mut [u8]) {
        let core = &self.moc.core;
        if let Some(block) = self.on_heap {
            return core.read(block.plus(offset), into);
        }
        let buffer = self.scratch.get(core);
        for (index, part) in into.chunks_mut(LENT_BUFFER).enumerate() {
            let from = self.start.plus(offset + index * LENT_BUFFER);
            self.moc
                .copy(core.ea_of(buffer), from, part.len() as u32, Cargo::Buffered)
                .await;
            core.read(buffer, part);
        }
    }

    async fn write(&self, offset: usize, bytes: &[u8]) {
        let core = &self.moc.core;
        if let Some(block) = self.on_heap {
            return core.write(block.plus(offset), bytes);
        }
        let buffer = self.scratch.get(core);
        for (index, part) in bytes.chunks(LENT_BUFFER).enumerate() {
            core.write(buffer, part);
            let to = self.start.plus(offset + index * LENT_BUFFER);
            self.moc
                .copy(to, core.ea_of(buffer), part.len() as u32, Cargo::Buffered)
                .await;
        }
    }

    fn outside_address(&self) -> Option<u64> {
        Some(self.start.0)
    }
}

impl Drop for MainMemory {
    fn drop(&mut self) {
        match self.on_heap {
            Some(block) => self.moc.core.free(block),
            None => _ = self.moc.free_main(self.start),
        }
    }
}
