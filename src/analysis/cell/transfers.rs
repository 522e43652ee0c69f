//! Sentences for the steps that move bytes, and for the PPE's choice of how.

use super::movement::{ends, issuer_op};
use super::{Scene, memory_of};
use crate::analysis::Sentence;
use crate::analysis::sentence::{code, sentence, strong};
use crate::machine::cell::cost::ppe_transfer;
use crate::trace::cell::{Cargo, Dma, Method, Op, Ordering, processor};
use crate::trace::{Bytes, Event, Rank, Time};

pub(super) fn choice(scene: &Scene, op: Op, method: Method, bytes: u32) -> Sentence {
    let threshold = Bytes(scene.setup.threshold(op));
    let [copied, dma] =
        [Method::Memcpy, Method::Dma].map(|method| ppe_transfer(op, method, bytes as usize));
    let (side, act, times) = match method {
        Method::Memcpy => (
            "is under",
            "copies it itself",
            format!("{copied}, against {dma} by DMA"),
        ),
        Method::Dma => (
            "is not under",
            "asks for DMA",
            format!("{dma}, against {copied} by memcpy"),
        ),
    };
    sentence![
        format!(
            "A {} of {} {side} the {threshold} threshold, so the PPE ",
            op.name(),
            Bytes(bytes)
        ),
        strong(act),
        format!(": {times}.")
    ]
}

pub(super) fn issued(who: &str, dma: Dma) -> Sentence {
    let (from, to) = ends(dma);
    let what = match (dma.ordering, dma.more) {
        (Ordering::QueueBarrier, _) => {
            return sentence![
                format!("{who} queues a "),
                strong("barrier"),
                ": every later command waits for every earlier one, whatever their tags."
            ];
        }
        (_, 0) => format!("a DMA {} of {}", dma.op.name(), Bytes(dma.bytes.into())),
        (_, more) => format!("a DMA list of {} {}s", u32::from(more) + 1, dma.op.name()),
    };
    let order = match dma.ordering {
        Ordering::Fence => " It is fenced behind that tag’s others.",
        Ordering::Barrier => " It is a barrier for that tag.",
        _ => "",
    };
    sentence![
        format!("{who} "),
        strong(format!("queues {what}")),
        format!(
            " with tag {}, from {} to {}.{order}",
            dma.tag,
            memory_of(from),
            memory_of(to)
        )
    ]
}

pub(super) fn done(scene: &Scene, who: &str, event: &Event, dma: Dma) -> Sentence {
    if dma.ordering == Ordering::QueueBarrier {
        return sentence![format!(
            "{}’s barrier is passed, so the commands behind it may go.",
            processor(dma.queue.spe)
        )];
    }
    let moved = Moved {
        ends: ends(dma),
        bytes: dma.bytes.into(),
        cargo: dma.cargo,
        method: "DMA",
    };
    if dma.cargo != Cargo::Data {
        return moved.tell(scene, who, event);
    }
    let (from, to) = moved.ends;
    sentence![
        format!("{}’s engine ", processor(dma.queue.spe)),
        strong(match dma.more {
            0 => format!("completes the {}", issuer_op(dma).name()),
            _ => "completes a list element".to_owned(),
        }),
        format!(
            " with tag {}, after {}. Only now do its {} move from {} to {}.",
            dma.tag,
            took(event),
            Bytes(moved.bytes),
            memory_of(from),
            memory_of(to)
        )
    ]
}

fn took(event: &Event) -> Time {
    Time::from_nanos(event.duration_ns.into())
}

pub(super) struct Moved {
    pub ends: (Rank, Rank),
    pub bytes: u32,
    pub cargo: Cargo,
    pub method: &'static str,
}

impl Moved {
    pub fn tell(&self, scene: &Scene, who: &str, event: &Event) -> Sentence {
        let (from, to) = (memory_of(self.ends.0), memory_of(self.ends.1));
        let (bytes, how) = (
            Bytes(self.bytes),
            format!("by {} in {}", self.method, took(event)),
        );
        let (act, rest) = match self.cargo {
            Cargo::Queue => ("fetches its queue".to_owned(), format!(" from {from} to look for a free slot: {bytes} {how}.")),
            Cargo::Envelope => {
                let slot = scene.core(event.core).posting.map_or(0, |(_, slot, _)| slot);
                ("puts the envelope".to_owned(), format!(" in slot {slot} in {to}: {bytes} {how}. The payload stays where it is."))
            }
            Cargo::Release(mid) => {
                return sentence![
                    format!("{who} "),
                    strong(format!("clears id {mid}")),
                    format!(" in {to}: one zero byte, {how}, takes down the sender’s "),
                    code("outstanding"),
                    " flag."
                ];
            }
            Cargo::Payload if from != to => (format!("pulls {bytes} of payload"), format!(" from {from}, {how}.")),
            Cargo::Buffered => (format!("copies {bytes}"), format!(" into its buffer space in main memory, {how}.")),
            Cargo::Bounce => (
                format!("bounces {bytes}"),
                " through a spare buffer: DMA needs both addresses to end in the same four bits, and these do not.".to_owned(),
            ),
            _ if from == to => (format!("copies {bytes}"), format!(" within {from}.")),
            _ => (format!("copies {bytes}"), format!(" from {from} to {to} with its own loads and stores, in {}.", took(event))),
        };
        sentence![format!("{who} "), strong(act), rest]
    }
}
