//! One sentence for each of a multicast's events.

use super::{History, bracketed};
use crate::analysis::sentence::{code, sentence, strong};
use crate::analysis::{Scene, Sentence};
use crate::trace::{Actor, Bytes, Event, MulticastEvent as Kind, Recording, Role, Route};

const ENTRIES_TOLD: usize = 8;

pub(in crate::analysis) fn narrate(
    recording: &Recording,
    history: &History,
    scene: &Scene,
    event: &Event,
    kind: Kind,
) -> Sentence {
    let chip = &recording.chip;
    let core = chip.title_of(event.core);
    let stops = |route: Route| route.stops(&recording.names);
    let list = |route| {
        code(bracketed(
            stops(route).iter().map(|stop| stop.0),
            ENTRIES_TOLD,
        ))
    };
    let hop = history.focus(scene.position).and_then(|focus| focus.hop);
    let unaware = if event.actor == Actor::Background {
        " Its program is computing, and takes no part."
    } else {
        ""
    };
    match kind {
        Kind::Begun { route, .. } if stops(route).is_empty() => {
            sentence![
                format!("{core} multicasts to "),
                strong("nobody"),
                ", which is over at once."
            ]
        }
        Kind::Begun {
            tree, route, bytes, ..
        } => sentence![
            format!("{core} "),
            strong("begins a multicast"),
            format!(" of {}. Only it knows the list ", Bytes(bytes)),
            list(route),
            format!(", which the {tree} tree will cut.")
        ],
        Kind::Send {
            to, role, route, ..
        } => {
            let round = hop
                .map(|hop| format!("Round {}. ", hop.round))
                .unwrap_or_default();
            let verb = if role == Role::ForwardRecv {
                "forwards"
            } else {
                "sends"
            };
            let handed = match stops(route).len() {
                0 => sentence![", which has nobody left to serve."],
                _ => sentence![" and hands it the list ", list(route), "."],
            };
            sentence![
                format!("{round}{core} "),
                strong(verb),
                format!(" to {}", chip.name_of(to))
            ]
            .then(handed)
            .then(sentence![unaware])
        }
        Kind::Arrived {
            from,
            role,
            in_call_only,
            ..
        } => {
            let header = format!("{core} reads the header from {}. ", chip.name_of(from));
            let landing = match role {
                Role::Pending => sentence![
                    header,
                    strong("No receive is ready for it"),
                    ", so the body goes to temporary memory."
                ],
                _ => sentence![
                    header,
                    strong("A receive is waiting"),
                    ", so the body lands in the program’s buffer."
                ],
            };
            landing.then(match scene.core(event.core).call.filter(|_| in_call_only) {
                Some(call) => sentence![
                    " With in-call progress this can happen only inside a call, here ",
                    code(recording.names.text(call)),
                    "."
                ],
                None => sentence![unaware],
            })
        }
        Kind::Landed { .. } => sentence![
            format!("{core} has "),
            strong("the whole body"),
            ". Only now can it serve a list."
        ],
        Kind::Served { .. } => sentence![
            format!("{core} has "),
            strong("served its list"),
            ": no send reads the body any more."
        ],
        Kind::Delivered { root, copied, .. } => {
            let how = match hop.is_some_and(|hop| !stops(hop.route).is_empty()) {
                _ if copied => " with a copy out of temporary memory.".to_owned(),
                true => " only now, since its forwards were still reading the buffer.".to_owned(),
                false => format!(
                    ". To the program it is a plain message from {}.",
                    chip.name_of(root)
                ),
            };
            sentence![
                format!("On {}, ", chip.name_of(event.core)),
                strong("the receive completes"),
                how
            ]
        }
        Kind::Overtook { root, tag } => sentence![
            format!("{core} "),
            strong("holds a message back"),
            format!(
                ": {} sent an earlier one with tag {tag}, which is still on a longer way.",
                chip.name_of(root)
            )
        ],
    }
}
