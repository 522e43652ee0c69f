//! The sentence for each step on the SCC.

use super::flags::{Access, is_first};
use super::queues::Message;
use super::{Scene, calls};
use crate::analysis::sentence::{code, sentence, strong};
use crate::analysis::{self, Sentence};
use crate::trace::{
    Bytes, Direction, Event, EventKind, Flag, LockStep, Names, Phase, Piece, Rank, Recording,
    Transfer, Word,
};

pub(in crate::analysis) fn narrate(
    recording: &Recording,
    scene: &analysis::Scene,
    chip: &Scene,
    event: &Event,
) -> Sentence {
    let (core, names) = (event.core, &recording.names);
    let access = |flag: Flag, owner, value| Access {
        scene: chip,
        core,
        flag,
        label: flag.label(names),
        owner,
        value,
    };
    match event.kind {
        EventKind::Call { function } => calls::call(
            core,
            names.text(function),
            recording.events.range(scene.position..),
        ),
        EventKind::Return { function, code } => {
            let took = event.time - scene.core(core).called_at;
            calls::returned(core, names.text(function), code, took)
        }
        EventKind::Message { .. } => Message::of(event)
            .map(|(message, phase)| message_step(chip, core, &message, phase, names))
            .unwrap_or_default(),
        EventKind::FlagWrite {
            flag, owner, value, ..
        } => access(flag, owner, value).written(),
        EventKind::FlagRead {
            flag,
            owner,
            value,
            poll,
        } => access(flag, owner, value).read(poll),
        EventKind::MpbPut(copy) => put(core, copy),
        EventKind::MpbGet(copy) => get(core, copy),
        EventKind::MpbStore(word) => sentence![
            format!("Core {core} "),
            strong(format!("stores {}", word_value(word))),
            format!(" at {}, through a pointer.", word_place(word, core))
        ],
        EventKind::MpbLoad { word, cached } => load(chip, core, word, cached),
        EventKind::Invalidate => sentence![
            format!("Core {core} "),
            strong("invalidates"),
            " its cached MPB lines, so its next read fetches what the MPB really holds."
        ],
        EventKind::OffChip {
            write,
            offset,
            bytes,
        } => sentence![
            format!("Core {core} "),
            strong(format!(
                "{} {}",
                if write { "writes" } else { "reads" },
                Bytes(bytes)
            )),
            format!(
                " at byte {offset} of the shared off-chip memory, through its memory controller."
            )
        ],
        EventKind::Lock { owner, step } => lock(core, owner, step),
        EventKind::Cell(_)
        | EventKind::Nmad(_)
        | EventKind::Multicast(_)
        | EventKind::OneSided(_)
        | EventKind::Nic(_)
        | EventKind::Print
        | EventKind::Finding(_)
        | EventKind::Exit { .. } => {
            unreachable!("these are told alike on every machine")
        }
    }
}

pub(super) fn mpb_of(owner: Rank, speaker: Rank) -> String {
    if owner == speaker {
        "its own MPB".to_owned()
    } else {
        format!("core {owner}’s MPB")
    }
}

pub(super) fn piece_name(piece: Option<Piece>) -> String {
    match piece {
        Some(piece) if piece.count > 1 => format!("piece {} of {}", piece.number, piece.count),
        _ => "the message".to_owned(),
    }
}

/// The bytes of a copy that are not padding.
pub(super) fn real_bytes(copy: Transfer) -> u32 {
    let left = |piece: Piece| piece.total.saturating_sub(piece.start);
    copy.piece.map_or(u32::MAX, left).min(copy.bytes.into())
}

fn cargo(copy: Transfer) -> String {
    let bytes = Bytes(real_bytes(copy));
    match copy.piece {
        Some(piece) if piece.count > 1 => format!("{} ({bytes})", piece_name(copy.piece)),
        _ => bytes.to_string(),
    }
}

fn put(core: Rank, copy: Transfer) -> Sentence {
    let mpb = mpb_of(copy.owner, core);
    let rest = match copy.piece {
        None => format!(" in {mpb}, from byte {} on.", copy.offset),
        Some(piece) if piece.half && is_first(&piece) => format!(
            " in the first half of {mpb}: core {} can read it while the second half fills.",
            piece.peer
        ),
        Some(piece) if piece.half => format!(
            " in the second half of {mpb}, without waiting for core {} to read the first.",
            piece.peer
        ),
        Some(_) if real_bytes(copy) < copy.bytes.into() => {
            format!(" in {mpb}, padded to 32 B because the chip moves only whole lines.")
        }
        Some(piece) => format!(" in {mpb}, where core {} can fetch it.", piece.peer),
    };
    sentence![
        format!("Core {core} "),
        strong(format!("puts {}", cargo(copy))),
        rest
    ]
}

fn get(core: Rank, copy: Transfer) -> Sentence {
    let mpb = mpb_of(copy.owner, core);
    let rest = match copy.piece {
        None => format!(" from byte {} of {mpb}.", copy.offset),
        Some(piece) if piece.number == piece.count => {
            format!(" from {mpb} into its private memory: it has the whole message.")
        }
        Some(piece) => format!(
            " from {mpb}: it now has {} of {}.",
            Bytes(piece.start + real_bytes(copy)),
            Bytes(piece.total)
        ),
    };
    sentence![
        format!("Core {core} "),
        strong(format!("gets {}", cargo(copy))),
        rest
    ]
}

fn word_value(word: Word) -> String {
    match word.bytes {
        ..=4 => word.value.to_string(),
        bytes => Bytes(bytes.into()).to_string(),
    }
}

fn word_place(word: Word, core: Rank) -> String {
    format!("byte {} of {}", word.offset, mpb_of(word.owner, core))
}

fn load(chip: &Scene, core: Rank, word: Word, cached: bool) -> Sentence {
    let (value, place) = (word_value(word), word_place(word, core));
    let (what, rest) = match (cached, chip.is_stale(core, word)) {
        (false, _) => (
            format!("loads {value}"),
            format!(" from {place}, and keeps a copy of that line in its cache."),
        ),
        (true, false) => (
            format!("reads {value} from its cache"),
            format!(", without looking at {place}: it would not notice a change there."),
        ),
        (true, true) => (
            format!("reads a stale {value} from its cache"),
            format!(": the line at {place} has been written since, and nothing tells the cache."),
        ),
    };
    sentence![format!("Core {core} "), strong(what), rest]
}

fn lock(core: Rank, owner: Rank, step: LockStep) -> Sentence {
    let (verb, meaning) = match step {
        LockStep::Acquired => (
            "takes",
            "its test-and-set read came first, so others must wait",
        ),
        LockStep::Busy => (
            "cannot take",
            "it is already held, so the core keeps trying",
        ),
        LockStep::Released => ("frees", "the next core to read the register will win it"),
    };
    sentence![
        format!("Core {core} "),
        strong(format!("{verb} lock {owner}")),
        format!(": {meaning}.")
    ]
}

/// As in "send `s2` of 256 B to core 2".
fn describe(message: &Message, names: &Names) -> Sentence {
    let (noun, way) = match message.direction {
        Direction::Send => ("send", "to"),
        Direction::Receive => ("receive", "from"),
    };
    let rest = format!(" of {} {way} core {}", Bytes(message.bytes), message.peer);
    match message.request {
        Some(request) => sentence![format!("{noun} "), code(names.text(request)), rest],
        None => sentence![noun, rest],
    }
}

fn message_step(
    chip: &Scene,
    core: Rank,
    message: &Message,
    phase: Phase,
    names: &Names,
) -> Sentence {
    let head = match chip.core(core).queues.head_before(message) {
        Some(head) => sentence!["its "].then(describe(head, names)),
        None => sentence!["an earlier request"],
    };
    let rest = match phase {
        Phase::Started => sentence![" ", strong("begins"), "."],
        Phase::Finished => sentence![" is ", strong("complete"), "."],
        Phase::Cancelled => sentence![" is ", strong("cancelled"), " before any of it moved."],
        Phase::Queued => sentence![" is ", strong("queued"), " behind "]
            .then(head)
            .then(sentence![": only the head of a queue moves."]),
        Phase::Blocked => sentence![" ", strong("cannot move"), ": it is still behind "]
            .then(head)
            .then(sentence!["."]),
    };
    let subject = sentence![format!("Core {core}’s ")].then(describe(message, names));
    subject.then(rest)
}
