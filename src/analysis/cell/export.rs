//! The Cell's events as JSON.

use serde_json::{Value, json};

use crate::machine::cell::Ea;
use crate::trace::Rank;
use crate::trace::cell::{Cargo, CellEvent, Dma, Letter, Look};

fn name(cargo: Cargo) -> &'static str {
    cargo.into()
}

fn dma(dma: Dma) -> Value {
    json!({
        "op": dma.op,
        "bytes": dma.bytes,
        "spe": dma.queue.spe,
        "proxy": dma.queue.proxy,
        "tag": dma.tag,
        "ordering": dma.ordering,
        "local": dma.local,
        "ea": dma.ea,
        "owner": Ea(dma.ea.into()).owner(),
        "more": dma.more,
        "cargo": name(dma.cargo),
    })
}

fn envelope(
    peer: Rank,
    slot: Option<u8>,
    Letter {
        bytes,
        mid,
        tag,
        comm,
        special,
    }: Letter,
) -> Value {
    json!({ "peer": peer, "slot": slot, "bytes": bytes, "mid": mid, "tag": tag, "comm": comm, "special": special })
}

fn subject(look: Look) -> &'static str {
    match look {
        Look::Tags { .. } => "tags",
        Look::Commands { .. } => "dma_queue",
        Look::Stalls { .. } => "stalls",
        Look::Mail { .. } => "mailbox",
        Look::Envelopes { .. } => "envelopes",
        Look::Slot { .. } => "slot",
        Look::Outstanding { .. } => "outstanding",
        Look::Id => "id",
        Look::Space { .. } => "space",
        Look::Departure { .. } => "finalize",
    }
}

pub(in crate::analysis) fn export(event: CellEvent) -> (&'static str, Value) {
    match event {
        CellEvent::Choice {
            op,
            method,
            spe,
            bytes,
            cargo,
        } => (
            "transfer_choice",
            json!({ "op": op, "bytes": bytes, "method": method, "spe": spe, "cargo": name(cargo) }),
        ),
        CellEvent::Memcpy {
            from,
            to,
            bytes,
            cargo,
        } => (
            "memcpy",
            json!({ "from": from, "to": to, "bytes": bytes, "cargo": name(cargo) }),
        ),
        CellEvent::DmaIssued(command) => ("dma_issued", dma(command)),
        CellEvent::DmaDone(command) => ("dma_done", dma(command)),
        CellEvent::Word {
            op,
            owner,
            address,
            value,
        } => (
            "word",
            json!({ "op": op, "owner": owner, "address": address, "value": value }),
        ),
        CellEvent::Mail {
            op,
            spe,
            mailbox,
            value,
            count,
        } => (
            "mailbox",
            json!({ "op": op, "spe": spe, "mailbox": mailbox, "value": value, "count": count }),
        ),
        CellEvent::Look(look, poll) => ("look", json!({ "at": subject(look), "poll": poll })),
        CellEvent::Usage { heap, stack } => ("usage", json!({ "heap": heap, "stack": stack })),
        CellEvent::IdTaken { mid, bytes } => ("id_taken", json!({ "mid": mid, "bytes": bytes })),
        CellEvent::SlotChosen { to, slot, letter } => {
            ("slot_chosen", envelope(to, Some(slot), letter))
        }
        CellEvent::QueueFull { to } => ("queue_full", json!({ "peer": to })),
        CellEvent::Matched { from, slot, letter } => ("matched", envelope(from, slot, letter)),
        CellEvent::SetAside { from, slots } => (
            "set_aside",
            json!({ "peer": from, "count": slots.count_ones() }),
        ),
        CellEvent::Allocated { mid, offset, bytes } => (
            "allocated",
            json!({ "mid": mid, "offset": offset, "bytes": bytes }),
        ),
        CellEvent::Reclaimed { mid } => ("reclaimed", json!({ "mid": mid })),
    }
}
