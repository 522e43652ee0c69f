//! What there is to say about one core and its MPB.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use thousands::Separable;

use super::narration::{piece_name, real_bytes};
use super::scene::{Core, Line, Scene, lines_of};
use crate::analysis;
use crate::trace::{Bytes, EventKind, Flag, Names, Poll, Rank};

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// What the core is doing.
    pub doing: String,
    /// The flags that matter most now, in a fixed order.
    pub flags: Vec<FlagView>,
    /// Flags that are up, but found no room.
    pub more_raised: Vec<Flag>,
    /// The lines that this step read or wrote.
    pub touched: Range<usize>,
    /// What its MPB holds.
    pub holding: String,
    /// How many bytes of its latest incoming message have arrived, and of how many.
    pub received: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlagView {
    pub flag: Flag,
    pub value: u8,
    /// Its value before, if this step wrote it.
    pub previous: Option<u8>,
    /// Whether this step read or wrote it.
    pub current: bool,
}

impl Card {
    /// The card of `rank`, with `room` for that many flags.
    pub fn new(
        scene: &analysis::Scene,
        chip: &Scene,
        names: &Names,
        rank: Rank,
        room: usize,
    ) -> Self {
        let core = chip.core(rank);
        let mut flags = flags_by_interest(scene, chip, rank);
        let rest = flags.split_off(room.min(flags.len()));
        flags.sort_by_key(|view| view.flag);
        let raised = rest.into_iter().filter(|view| view.value != 0);
        let arrived = core.last_get.filter(|_| core.receiving);
        Card {
            doing: doing(scene, core, rank, names),
            flags,
            more_raised: raised.map(|view| view.flag).collect(),
            touched: touched_lines(scene, rank),
            holding: holding(core),
            received: arrived.and_then(|get| {
                let piece = get.piece?;
                Some((piece.start + real_bytes(get), piece.total))
            }),
        }
    }
}

impl Scene {
    /// Whether a core is inside the library with a flag or a lock still to come.
    pub fn is_waiting(&self, scene: &analysis::Scene, rank: Rank) -> bool {
        let core = self.core(rank);
        scene.core(rank).call.is_some() && (!core.polled.is_empty() || core.wanted_lock.is_some())
    }
}

fn doing(scene: &analysis::Scene, core: &Core, rank: Rank, names: &Names) -> String {
    if let Some(owner) = core.wanted_lock {
        return format!("waits for lock {owner}");
    }
    let state = scene.core(rank);
    let is_poll = |kind| {
        matches!(
            kind,
            EventKind::FlagRead {
                poll: Poll::NotYet,
                ..
            } | EventKind::Finding(_)
        )
    };
    let busy = scene
        .event
        .is_some_and(|event| event.core == rank && !is_poll(event.kind));
    let polled = if busy { &[] } else { core.polled.as_slice() };
    let label = |&(flag, owner): &(Flag, Rank)| match owner == rank {
        true => flag.label(names),
        false => format!("core {owner}’s {}", flag.label(names)),
    };
    match (state.call, polled) {
        _ if state.exited => "finished".to_owned(),
        (None, _) => "in its own code".to_owned(),
        (Some(function), []) => format!("in {}", names.text(function)),
        (Some(_), few @ ([_] | [_, _])) => format!("polls {}", few.iter().map(label).join(", ")),
        (Some(_), many) => format!("polls {} flags", many.len()),
    }
}

fn flags_by_interest(scene: &analysis::Scene, chip: &Scene, rank: Rank) -> Vec<FlagView> {
    let core = chip.core(rank);
    let written = match scene.event.map(|event| event.kind) {
        Some(EventKind::FlagWrite { previous, .. }) => Some(previous),
        _ => None,
    };
    let used = core.flags.iter().sorted_by_key(|&(&flag, state)| {
        let current = state.used + 1 == scene.position;
        let polled = core.polled.contains(&(flag, rank));
        Reverse((current, polled || state.value != 0, state.used))
    });
    let mut views = used
        .map(|(&flag, state)| {
            let current = state.used + 1 == scene.position;
            FlagView {
                flag,
                value: state.value,
                previous: written.filter(|_| current),
                current,
            }
        })
        .collect_vec();

    // Until it has used two flags, show those that a message with its partner would use.
    let other = chip.pair[usize::from(chip.pair[0] == rank)];
    let partner = core.peer.unwrap_or(other);
    let only_messages =
        (core.flags.keys()).all(|flag| matches!(flag, Flag::Sent(_) | Flag::Ready(_)));
    for flag in [Flag::Ready(partner), Flag::Sent(partner)] {
        if only_messages && views.len() < 2 && !core.flags.contains_key(&flag) {
            views.push(FlagView {
                flag,
                value: 0,
                previous: None,
                current: false,
            });
        }
    }
    views
}

fn touched_lines(scene: &analysis::Scene, rank: Rank) -> Range<usize> {
    match scene.event.map(|event| event.kind) {
        Some(EventKind::MpbPut(copy) | EventKind::MpbGet(copy)) if copy.owner == rank => {
            lines_of(copy.offset, copy.bytes)
        }
        Some(
            EventKind::MpbStore(word)
            | EventKind::MpbLoad {
                word,
                cached: false,
            },
        ) if word.owner == rank => lines_of(word.offset, word.bytes),
        _ => 0..0,
    }
}

fn holding(core: &Core) -> String {
    let unread = core.lines.iter().filter(|&&line| line == Line::Unread);
    let put = core.last_put.and_then(|put| Some((put, put.piece?)));
    let Some((put, piece)) = put else {
        return match unread.count() {
            0 if core.lines.contains(&Line::Read) => "All of its data has been read".to_owned(),
            0 => "No data in its MPB".to_owned(),
            1 => "Holds 1 unread line".to_owned(),
            lines => format!("Holds {lines} unread lines"),
        };
    };
    let (name, peer) = (piece_name(Some(piece)), piece.peer);
    if !core.lines[lines_of(put.offset, put.bytes)].contains(&Line::Unread) {
        format!("Core {peer} has read {name}")
    } else if piece.count == 1 {
        format!("Holds {} for core {peer}", Bytes(piece.total))
    } else {
        let last = (piece.start + real_bytes(put)).saturating_sub(1);
        let [first, last] = [piece.start, last].map(|byte| byte.separate_with_commas());
        format!("Holds piece {}: bytes {first} to {last}", piece.number)
    }
}
