//! What a step moves, and between which stops of the ring.

use crate::analysis::Activity;
use crate::machine::cell::Ea;
use crate::trace::cell::{Cargo, CellEvent, Dma, Mailbox, Op, Ordering, PPE};
use crate::trace::{Bytes, Event, EventKind, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Core(Rank),
    Memory,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Movement {
    pub from: Stop,
    pub to: Stop,
    pub label: String,
    pub activity: Activity,
}

/// The ranks whose memories a command reads and writes.
pub(in crate::analysis) fn ends(dma: Dma) -> (Rank, Rank) {
    dma.op.ends(dma.queue.spe, Ea(dma.ea.into()).owner())
}

/// Of a transfer, as the core that asked for it sees it.
pub(super) fn activity(cargo: Cargo, op: Op) -> Activity {
    match (cargo, op) {
        (Cargo::Queue | Cargo::Envelope | Cargo::Release(_), _) => Activity::Control,
        (_, Op::Get) => Activity::Read,
        (_, Op::Put) => Activity::Write,
    }
}

pub(super) fn issuer_op(dma: Dma) -> Op {
    if dma.queue.proxy {
        dma.op.reversed()
    } else {
        dma.op
    }
}

/// Only the PPE copies between memories, so a copy that ends in main memory is a get.
pub(super) fn memcpy_op(to: Rank) -> Op {
    if to == PPE { Op::Get } else { Op::Put }
}

fn label(method: &str, cargo: Cargo, bytes: u32) -> String {
    match cargo {
        Cargo::Queue => format!("{method} queue"),
        Cargo::Envelope => format!("{method} envelope"),
        Cargo::Release(mid) => format!("{method} clear id {mid}"),
        Cargo::Bounce => format!("bounce {}", Bytes(bytes)),
        _ => format!("{method} {}", Bytes(bytes)),
    }
}

impl Movement {
    pub fn of(event: &Event) -> Option<Self> {
        let EventKind::Cell(kind) = event.kind else {
            return None;
        };
        let ((from, to), label, activity) = match kind {
            CellEvent::DmaDone(dma) => return Self::of_command(dma),
            CellEvent::Memcpy {
                from,
                to,
                bytes,
                cargo,
            } => (
                (from, to),
                label("memcpy", cargo, bytes),
                activity(cargo, memcpy_op(to)),
            ),
            CellEvent::Word {
                op, owner, value, ..
            } => {
                let verb = if op == Op::Get { "load" } else { "store" };
                (
                    op.ends(event.core, owner),
                    format!("{verb} {value}"),
                    activity(Cargo::Data, op),
                )
            }
            CellEvent::Mail {
                op,
                spe,
                mailbox,
                value,
                ..
            } => {
                let name = if mailbox == Mailbox::Inbound {
                    "mail in"
                } else {
                    "mail out"
                };
                (
                    op.ends(event.core, spe),
                    format!("{name} {value}"),
                    Activity::Control,
                )
            }
            _ => return None,
        };
        Some(Movement {
            from: Stop::Core(from),
            to: Stop::Core(to),
            label,
            activity,
        })
    }

    /// Absent for a command that moves nothing.
    pub fn of_command(dma: Dma) -> Option<Self> {
        let stop = |rank| {
            if rank == PPE {
                Stop::Memory
            } else {
                Stop::Core(rank)
            }
        };
        let (from, to) = ends(dma);
        (dma.ordering != Ordering::QueueBarrier && dma.bytes > 0).then(|| Movement {
            from: stop(from),
            to: stop(to),
            label: label("DMA", dma.cargo, dma.bytes.into()),
            activity: activity(dma.cargo, issuer_op(dma)),
        })
    }
}
