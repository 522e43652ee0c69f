//! One sentence for each one-sided event.

use super::{Access, History};
use crate::analysis::sentence::{code, sentence, strong};
use crate::analysis::{Scene, Sentence, Span};
use crate::trace::{Actor, Bytes, Event, Name, OneSidedEvent as Kind, Operation, Recording};

pub(in crate::analysis) fn narrate(
    recording: &Recording,
    history: &History,
    scene: &Scene,
    event: &Event,
    kind: Kind,
) -> Sentence {
    let Some(access) = history.focus(scene.position) else {
        return Sentence::default();
    };
    let teller = Teller {
        recording,
        access,
        position: scene.position,
    };
    let (chip, operation) = (&recording.chip, access.operation);
    let (core, origin) = (chip.title_of(event.core), chip.name_of(access.origin));
    match kind {
        Kind::Issued { .. } => teller.issued(),
        Kind::Completed { .. } => teller.completed(),
        Kind::Reached { .. } => sentence![
            format!("{core}’s handler "),
            strong("reads the header"),
            format!(" of {origin}’s {operation}.")
        ],
        Kind::Applied { .. } if event.actor == Actor::Background => teller
            .applied()
            .then(sentence![" Its program is computing, and takes no part."]),
        Kind::Applied { .. } => teller.applied(),
        Kind::Refused { .. } => sentence![
            format!("{core} "),
            strong("refuses"),
            format!(" {origin}’s {operation}: it has no such place. Nothing is written.")
        ],
        Kind::Noticed { .. } => sentence![
            format!("On {}, a ", chip.name_of(event.core)),
            strong("target request completes"),
            format!(": its program can now learn that {origin}’s {operation} has happened.")
        ],
        Kind::Dequeued { left, .. } => sentence![
            format!("{core} "),
            strong("dequeues"),
            format!(" the item from {origin}, with no message. That leaves {left} in the queue.")
        ],
    }
}

struct Teller<'a> {
    recording: &'a Recording,
    access: &'a Access,
    position: usize,
}

impl Teller<'_> {
    fn variable(&self, name: Option<Name>, otherwise: &str) -> Span {
        match name.map_or("", |name| self.recording.names.text(name)) {
            "" => otherwise.into(),
            name => code(name),
        }
    }

    fn issued(&self) -> Sentence {
        let (access, chip) = (self.access, &self.recording.chip);
        let (target, bytes) = (chip.name_of(access.target), Bytes(access.bytes));
        let buffer = self.variable(Some(access.buffer), "its buffer");
        sentence![format!("{} ", chip.title_of(access.origin))].then(match access.operation {
            Operation::Put => sentence![
                strong("puts"),
                format!(" {bytes} from "),
                buffer,
                format!(". A header tells {target} at which address they belong.")
            ],
            Operation::Get => sentence![
                strong("asks to get"),
                format!(" {bytes} of {target}’s memory into "),
                buffer,
                ". Only a header goes out."
            ],
            Operation::Update => sentence![
                strong("sends an update"),
                format!(" of {bytes}, which {target} will combine with what it has.")
            ],
            Operation::Enqueue => sentence![
                strong("enqueues"),
                format!(" {bytes} from "),
                buffer,
                format!(". It names no address: {target} will find the room.")
            ],
            Operation::Fence => sentence![
                strong("sends a fence"),
                format!(": a question that {target} answers after all that came before it.")
            ],
        })
    }

    fn completed(&self) -> Sentence {
        let (access, chip) = (self.access, &self.recording.chip);
        let (origin, target) = (chip.name_of(access.origin), chip.name_of(access.target));
        let (operation, buffer) = (
            access.operation,
            self.variable(Some(access.buffer), "its buffer"),
        );
        let opening = format!("On {origin}, the {operation} is ");
        match operation {
            Operation::Fence => sentence![
                opening,
                strong("complete"),
                format!(": all its earlier operations to {target} have taken effect.")
            ],
            _ if self.position > access.refused => sentence![
                opening,
                strong("over"),
                format!(", though {target} has refused it.")
            ],
            Operation::Get => sentence![
                opening,
                strong("complete"),
                ": the data is in ",
                buffer,
                "."
            ],
            _ => {
                let remote = match self.position > access.applied {
                    true => format!(
                        " may be reused. It cannot tell that {target} has the data already."
                    ),
                    false => format!(" may be reused. That says nothing about {target}."),
                };
                sentence![opening, strong("locally complete"), ": ", buffer, remote]
            }
        }
    }

    fn applied(&self) -> Sentence {
        let (access, chip) = (self.access, &self.recording.chip);
        let (origin, bytes) = (chip.name_of(access.origin), Bytes(access.bytes));
        let place = self.variable(access.place.map(|(_, name)| name), "its memory");
        sentence![format!("{}’s library ", chip.title_of(access.target))].then(
            match access.operation {
                Operation::Put => sentence![
                    strong("writes"),
                    format!(" {origin}’s {bytes} into "),
                    place,
                    ". Only now is the put visible."
                ],
                Operation::Get => sentence![
                    strong("reads"),
                    format!(" {bytes} of "),
                    place,
                    format!(" and sends them to {origin}.")
                ],
                Operation::Update => sentence![
                    strong("updates"),
                    " ",
                    place,
                    format!(" for {origin}, with no other access in between.")
                ],
                Operation::Enqueue => sentence![
                    strong("appends"),
                    format!(" {origin}’s item to "),
                    place,
                    "."
                ],
                Operation::Fence => sentence![
                    strong("answers the fence"),
                    format!(": nothing that {origin} sent before it is left to do.")
                ],
            },
        )
    }
}
