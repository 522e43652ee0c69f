//! Barrier, broadcast and reduction, made of special
//! messages. The root deals with one rank after another.

use strum::FromRepr;

use super::{Found, Label, Moc, Outgoing, Pattern};
use crate::machine::Address;
use crate::machine::cell::{Ea, cost};
use crate::stack::reduction::Reduction;
use crate::trace::cell::{Cargo, PPE};
use crate::trace::{Bytes, FindingKind, Rank};

/// Each is the tag of its messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum Collective {
    Barrier,
    Bcast,
    Reduce,
}

impl Moc {
    pub async fn barrier(&self, comm: u8) {
        let (call, nothing) = ((Collective::Barrier, comm), Ea::default());
        if self.core.rank != PPE {
            self.give(call, PPE, nothing, 0, 0).await;
            return self.accept(call, PPE, nothing, 0).await;
        }
        for rank in self.others() {
            self.accept(call, rank, nothing, 0).await;
        }
        for rank in self.others() {
            self.give(call, rank, nothing, 0, 0).await;
        }
    }

    pub async fn bcast(&self, buffer: Ea, size: u32, root: Rank, comm: u8) {
        let call = (Collective::Bcast, comm);
        if self.core.rank != root {
            return self.accept(call, root, buffer, size).await;
        }
        for rank in self.others() {
            self.give(call, rank, buffer, size, 0).await;
        }
    }

    /// The root pulls each input through its bounce buffer,
    /// and so needs no room for a second copy.
    pub async fn reduce(&self, reduction: &Reduction, root: Rank, comm: u8) {
        let (core, call) = (&self.core, (Collective::Reduce, comm));
        let (input, size) = (core.ea_of(reduction.input), reduction.bytes() as u32);
        if core.rank != root {
            return self
                .give(call, root, input, size, reduction.signature())
                .await;
        }
        self.copy(core.ea_of(reduction.output), input, size, Cargo::Payload)
            .await;
        for rank in self.others() {
            let found = self.expect(call, rank, size).await;
            self.check_reduction(reduction, found);
            self.take(found).await;
            let size = size.min(found.envelope.size) as usize;
            let room = self.layout.bounce_bytes(root);
            for done in (0..size).step_by(room) {
                let (from, into) = (
                    found.envelope.payload.plus(done),
                    reduction.output.plus(done),
                );
                self.combine(reduction, into, from, room.min(size - done))
                    .await;
            }
            self.release(rank, found.envelope.mid).await;
        }
    }

    fn check_reduction(
        &self,
        reduction: &Reduction,
        Found {
            source, envelope, ..
        }: Found,
    ) {
        if self.peek_status(source, envelope.mid).datatype != reduction.signature() {
            let message = format!(
                "Rank {source} calls `MOC_Reduce` with another type or operation than rank {}. \
                 All ranks must name the same.",
                self.core.rank
            );
            self.core.report(FindingKind::Mismatch, message, Vec::new());
        }
    }

    async fn combine(&self, reduction: &Reduction, into: Address, from: Ea, size: usize) {
        let (core, landed) = (&self.core, self.bounce_like(from));
        self.copy(landed, from, size as u32, Cargo::Payload).await;
        let (mut result, mut other) = (vec![0; size], vec![0; size]);
        core.read(into, &mut result);
        core.peek(landed, &mut other);
        core.spend(cost::CYCLE * reduction.combine(&mut result, &other));
        core.write(into, &result);
    }

    fn others(&self) -> impl Iterator<Item = Rank> {
        Rank::all(self.core.cores()).filter(|&rank| rank != self.core.rank)
    }

    async fn give(
        &self,
        (call, comm): (Collective, u8),
        to: Rank,
        buffer: Ea,
        size: u32,
        datatype: u8,
    ) {
        let label = Label {
            tag: call as u8,
            comm,
            special: true,
        };
        self.ssend(Outgoing {
            buffer,
            size,
            to,
            label,
            datatype,
        })
        .await;
    }

    async fn accept(&self, call: (Collective, u8), from: Rank, buffer: Ea, size: u32) {
        let found = self.expect(call, from, size).await;
        self.receive_found(found, buffer, size).await;
    }

    async fn expect(&self, (call, comm): (Collective, u8), from: Rank, size: u32) -> Found {
        let pattern = Pattern {
            source: Some(from),
            tag: Some(call as u8),
            comm,
            special: true,
        };
        let found = self.wait_for_message(pattern).await;
        if found.envelope.size != size {
            let message = format!(
                "Rank {from} calls `MOC_{call:?}` with {}, and rank {} with {}. All ranks must agree.",
                Bytes(found.envelope.size),
                self.core.rank,
                Bytes(size)
            );
            self.core.report(FindingKind::Mismatch, message, Vec::new());
        }
        found
    }
}
