//! One sentence for each step on the Cell.

use super::transfers::{self, Moved};
use super::{Scene, calls, memory_of};
use crate::analysis::sentence::{code, sentence, strong};
use crate::analysis::{self, Sentence};
use crate::stack::moc::Collective;
use crate::trace::cell::{CellEvent, Letter, Look, Op, full_name, processor, tag_list};
use crate::trace::{Bytes, Direction, Event, EventKind, Poll, Recording};

pub(in crate::analysis) fn narrate(
    recording: &Recording,
    whole: &analysis::Scene,
    scene: &Scene,
    event: &Event,
) -> Sentence {
    let (who, names) = (&recording.chip.title_of(event.core), &recording.names);
    match event.kind {
        EventKind::Call { function } => calls::call(who, names.text(function)),
        EventKind::Return { function, code } => {
            let took = event.time - whole.core(event.core).called_at;
            calls::returned(&full_name(event.core), names.text(function), code, took)
        }
        EventKind::Message {
            direction,
            peer,
            bytes,
            ..
        } => {
            let (bytes, peer) = (Bytes(bytes), full_name(peer));
            sentence![match direction {
                Direction::Send => format!("{who} is done with its send of {bytes} to {peer}."),
                Direction::Receive => format!("{who} has received all {bytes} from {peer}."),
            }]
        }
        EventKind::Cell(kind) => step(scene, who, event, kind),
        _ => Sentence::default(),
    }
}

fn about(letter: Letter) -> String {
    match Collective::from_repr(letter.tag).filter(|_| letter.special) {
        Some(call) => format!("a special message of MOC_{call:?}"),
        None => format!("tag {}, {}", letter.tag, Bytes(letter.bytes)),
    }
}

fn step(scene: &Scene, who: &str, event: &Event, kind: CellEvent) -> Sentence {
    let (act, rest) = match kind {
        CellEvent::Choice {
            op, method, bytes, ..
        } => return transfers::choice(scene, op, method, bytes),
        CellEvent::Memcpy {
            from,
            to,
            bytes,
            cargo,
        } => {
            return Moved {
                ends: (from, to),
                bytes,
                cargo,
                method: "memcpy",
            }
            .tell(scene, who, event);
        }
        CellEvent::DmaIssued(dma) => return transfers::issued(who, dma),
        CellEvent::DmaDone(dma) => return transfers::done(scene, who, event, dma),
        CellEvent::Look(look, poll) => return looked(scene, who, look, poll),
        CellEvent::IdTaken { mid, .. } => {
            return sentence![
                format!("{who} "),
                strong(format!("takes message id {mid}")),
                " and sets its ",
                code("outstanding"),
                " flag, which only the receiver will clear."
            ];
        }
        CellEvent::Word {
            op,
            owner,
            address,
            value,
        } => (
            format!("{} {value}", if op == Op::Get { "reads" } else { "writes" }),
            format!(" at {address:#x} in {}.", memory_of(owner)),
        ),
        CellEvent::Mail {
            op,
            spe,
            mailbox,
            value,
            count,
        } => {
            let (verb, way) = if op == Op::Get {
                ("takes", "from")
            } else {
                ("leaves", "in")
            };
            let place = format!("{}’s {}", processor(spe), mailbox.name());
            (
                format!("{verb} {value}"),
                format!(" {way} {place}, which now holds {count}."),
            )
        }
        CellEvent::Usage { heap, stack } => (
            format!("has {} of stack", Bytes(stack)),
            format!(" and {} of heap in its local store.", Bytes(heap)),
        ),
        CellEvent::SlotChosen {
            slot: 0, letter, ..
        } => (
            "picks slot 0".to_owned(),
            format!(
                " for the envelope ({}), which is free in its copy of the queue.",
                about(letter)
            ),
        ),
        CellEvent::SlotChosen { slot, letter, .. } => (
            format!("picks slot {slot}"),
            format!(
                " for the envelope ({}): the first free one that lets it overtake no earlier message.",
                about(letter)
            ),
        ),
        CellEvent::QueueFull { to } => (
            "finds no slot".to_owned(),
            format!(
                " after its earlier envelopes at {}, so it must wait. Nothing is dropped.",
                full_name(to)
            ),
        ),
        CellEvent::Matched { from, slot, letter } => {
            let place = slot.map_or("that it had set aside".to_owned(), |slot| {
                format!("in slot {slot}, and frees the slot")
            });
            (
                "matches".to_owned(),
                format!(" rank {from}’s envelope ({}) {place}.", about(letter)),
            )
        }
        CellEvent::SetAside { from, slots } => (
            format!(
                "sets {} of rank {from}’s envelopes aside",
                slots.count_ones()
            ),
            ". It has no receive for them, and they could hold up the message that it waits for."
                .to_owned(),
        ),
        CellEvent::Allocated { mid, offset, bytes } => (
            format!("allocates {}", Bytes(bytes)),
            format!(
                " for id {mid} at offset {offset} of its buffer space: the lowest gap that is large enough."
            ),
        ),
        CellEvent::Reclaimed { mid } => (
            format!("reclaims the space of id {mid}"),
            ". The receiver released it earlier, but the list is tidied only when it is next used."
                .to_owned(),
        ),
    };
    sentence![format!("{who} "), strong(act), rest]
}

fn looked(scene: &Scene, who: &str, look: Look, poll: Poll) -> Sentence {
    let found = poll == Poll::Awaited;
    let (act, rest) = match look {
        Look::Tags { mask, idle, .. } if idle == mask || found => {
            (format!("finds {} idle", tag_list(idle)), ".".to_owned())
        }
        Look::Tags { mask, idle, .. } => (
            format!("finds {} still busy", tag_list(mask & !idle)),
            ".".to_owned(),
        ),
        Look::Commands { free: 0, .. } => (
            "finds the DMA queue full".to_owned(),
            ": a command must complete first.".to_owned(),
        ),
        Look::Commands { free, .. } => (
            format!("finds room for {free} more"),
            " in its DMA queue.".to_owned(),
        ),
        Look::Stalls { tags: 0 } => ("finds no stalled list".to_owned(), ".".to_owned()),
        Look::Stalls { tags } => (
            "finds a list stalled".to_owned(),
            format!(" in {}.", tag_list(tags)),
        ),
        Look::Mail {
            spe,
            mailbox,
            count,
        } => (
            format!("looks at {}’s {}", processor(spe), mailbox.name()),
            format!(", which holds {count}."),
        ),
        Look::Envelopes { count } => (
            "scans its queues".to_owned(),
            format!(", in its own memory. They hold {count}."),
        ),
        Look::Slot { at } => (
            "waits for a slot".to_owned(),
            format!(" in its queue at {}.", full_name(at)),
        ),
        Look::Outstanding { mid } if found => (
            format!("sees that id {mid} is clear"),
            ", so the receiver has the payload. The id is free again.".to_owned(),
        ),
        Look::Outstanding { mid } => (format!("finds id {mid} still outstanding"), ".".to_owned()),
        Look::Id => (
            "finds no free id".to_owned(),
            format!(": all {} are outstanding.", scene.setup.message_ids),
        ),
        Look::Space { bytes } => (
            format!("finds no gap of {}", Bytes(bytes)),
            " in its buffer space.".to_owned(),
        ),
        Look::Departure { of } => {
            let state = if found { "has" } else { "has not" };
            (
                format!("notes that rank {of} {state} finished"),
                " with the library.".to_owned(),
            )
        }
    };
    sentence![format!("{who} "), strong(act), rest]
}
