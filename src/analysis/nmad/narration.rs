//! One sentence for each of NewMadeleine's events.

use super::{
    Cargo, Message, MessageId, Scene, Way, Wrap, WrapId, calls, flag_meaning, holder_meaning,
};
use crate::analysis::sentence::{code, sentence, strong};
use crate::analysis::{self, Sentence, Span};
use crate::trace::{
    Actor, Bytes, Event, EventKind, NmadEvent, Rank, RecordKind, Recording, Track, WrapFlags as F,
};

pub(in crate::analysis) fn narrate(
    recording: &Recording,
    whole: &analysis::Scene,
    event: &Event,
) -> Sentence {
    let teller = Teller {
        recording,
        scene: &whole.packets,
        event,
    };
    let name = |function| recording.names.text(function);
    match event.kind {
        EventKind::Call { function } => {
            sentence![
                format!("{} calls ", teller.core()),
                code(name(function)),
                calls::purpose(name(function)),
                "."
            ]
        }
        EventKind::Return {
            function,
            code: result,
        } => {
            let (function, took) = (
                name(function),
                event.time - whole.core(event.core).called_at,
            );
            let meaning = match result {
                None | Some(0) => calls::success(function).to_owned(),
                Some(result) => format!(" with the code {result}{}", calls::failure(function)),
            };
            sentence![
                format!("On {}, ", teller.name(event.core)),
                code(function),
                format!(" returns after {took}{meaning}.")
            ]
        }
        EventKind::Nmad(kind) => {
            let unknown = || {
                sentence![format!(
                    "{} deals with the library’s own start-up or shut-down.",
                    teller.core()
                )]
            };
            let told = teller.tell(kind).unwrap_or_else(unknown);
            match event.actor {
                Actor::Background => sentence![strong("Background task. ")].then(told),
                _ => told,
            }
        }
        _ => Sentence::default(),
    }
}

/// `scene` is the one that `event` led to.
pub(super) struct Teller<'a> {
    pub recording: &'a Recording,
    pub scene: &'a Scene,
    pub event: &'a Event,
}

impl Teller<'_> {
    fn tell(&self, kind: NmadEvent) -> Option<Sentence> {
        let (core, own) = (self.core(), self.event.core);
        let wrap = |number| self.scene.wrap(WrapId { core: own, number });
        let message = |from, request| self.scene.message(MessageId { from, request });
        match kind {
            NmadEvent::SendSubmitted { request, .. } => {
                Some(self.submitted(message(own, request)?))
            }
            NmadEvent::ReceivePosted {
                request,
                from,
                bytes,
                ..
            } => {
                let tag = self.scene.node(own).receives.get(&request)?.wanted_tag();
                let from = from.map_or_else(|| "any sender".to_owned(), |from| self.name(from));
                Some(sentence![
                    format!("{core} "),
                    strong("posts a receive"),
                    format!(" for {tag} from {from}, with room for {}.", Bytes(bytes))
                ])
            }
            NmadEvent::RequestDone {
                cancelled: true, ..
            } => Some(sentence![
                format!("{core} "),
                strong("withdraws"),
                " a receive that no message had matched."
            ]),
            NmadEvent::RequestDone { request, .. } => self.done(request),
            NmadEvent::RecordPacked { wrap: number, .. } => self.packed(wrap(number)?),
            NmadEvent::PacketPosted {
                wrap: number,
                to,
                track,
                ..
            } => self.posted(wrap(number)?, to, track),
            NmadEvent::PacketReceived {
                wrap: number,
                from,
                track,
                ..
            } => self.received(wrap(number)?, from, track),
            NmadEvent::RecordUnpacked {
                wrap: number,
                bytes,
                ..
            } => self.unpacked(wrap(number)?, Bytes(bytes)),
            NmadEvent::MessageUnexpected { from, send, .. } => {
                Some(self.unexpected(message(from, send)?))
            }
            NmadEvent::MessageMatched {
                from, send, waited, ..
            } => Some(self.matched(message(from, send)?, waited)),
            NmadEvent::WrapSplit {
                wrap: number,
                rest,
                kept,
            } => {
                let why = match wrap(number)?.is_outgoing() {
                    true => "The rtr asked for only a part",
                    false => "More than one rail is idle",
                };
                let shares = format!(
                    " wrap {number}: it keeps {}, and wrap {rest} takes {}. Nothing is copied.",
                    Bytes(kept),
                    Bytes(wrap(rest)?.length)
                );
                Some(sentence![
                    format!("{why}, so {} ", self.name(own)),
                    strong("splits"),
                    shares
                ])
            }
            NmadEvent::RtrPending {
                wrap: number,
                track,
            } => {
                let until = match wrap(number)?.flags.contains(F::PREFETCHING) {
                    true => "its memory is registered with the network card".to_owned(),
                    false => format!("track {} is free", track.0),
                };
                Some(sentence![
                    format!("{core} keeps the rtr "),
                    strong("pending"),
                    format!(": wrap {number} cannot leave until {until}.")
                ])
            }
            NmadEvent::WrapFilled {
                wrap: number,
                offset,
                bytes,
                ..
            } => {
                let name = self.named(self.scene.message(wrap(number)?.message()?)?);
                Some(sentence![
                    format!("{core} makes wrap {number} stand for {} of ", Bytes(bytes)),
                    name,
                    format!(", from offset {offset}.")
                ])
            }
            NmadEvent::WrapAllocated { wrap, flags, .. } => Some(sentence![
                format!("{core} takes wrap {wrap} from a pool, as "),
                code(flags.to_string()),
                format!(": {}.", flag_meaning(flags))
            ]),
            NmadEvent::WrapChanged {
                wrap,
                flags,
                changed,
            } => Some(self.changed(wrap, changed & flags, changed - flags)),
            NmadEvent::WrapHeld {
                wrap,
                holder,
                taken,
                left,
            } => {
                let what = match (taken, left) {
                    (true, _) => format!(" takes wrap {wrap}: {}.", holder_meaning(holder)),
                    (false, 0) => format!(
                        " releases the last reference to wrap {wrap}, which goes back to its pool."
                    ),
                    (false, _) => {
                        format!(" releases wrap {wrap}, whose reference count falls to {left}.")
                    }
                };
                Some(sentence![
                    format!("On {}, the holder ", self.name(own)),
                    code(holder.to_string()),
                    what
                ])
            }
        }
    }

    fn submitted(&self, message: &Message) -> Sentence {
        let busy = |wrap: &Wrap| !wrap.flags.contains(F::COMPLETED);
        let latest = self
            .scene
            .crossing(message.id.from, message.to, Track::SMALL)
            .next_back();
        let fate = match latest.filter(|wrap| busy(wrap)) {
            Some(wrap) => format!(
                " Track 0 is busy with wrap {}, so it waits.",
                wrap.id.number
            ),
            None => String::new(),
        };
        let priority = match message.priority {
            0 => String::new(),
            priority => format!(", priority {priority}"),
        };
        let details = format!(
            " for {}: {}, tag {}{priority}.{fate}",
            self.name(message.to),
            Bytes(message.bytes),
            message.tag
        );
        sentence![
            format!("{} ", self.core()),
            strong("submits"),
            " ",
            self.named(message),
            details
        ]
    }

    fn done(&self, request: u32) -> Option<Sentence> {
        let own = self.event.core;
        let message = self.scene.message(self.scene.subject_of(own, request)?)?;
        let (start, end) = match message.id == (MessageId { from: own, request }) {
            true => (
                "send",
                ": the buffer may be reused, whether or not the other program has the data."
                    .to_owned(),
            ),
            false => (
                "receive",
                format!(
                    ": all {} are in the program’s buffer.",
                    Bytes(message.bytes)
                ),
            ),
        };
        Some(sentence![
            format!("{}’s {start} of ", self.core()),
            self.named(message),
            " is ",
            strong("complete"),
            end
        ])
    }

    fn posted(&self, wrap: &Wrap, to: Rank, track: Track) -> Option<Sentence> {
        let (size, to) = (Bytes(wrap.length), self.name(to));
        let start = sentence![
            format!("{} ", self.core()),
            strong(format!("posts wrap {}", wrap.id.number)),
            format!(" to {to} on track {}: ", track.0)
        ];
        Some(start.then(match wrap.records() {
            [] => sentence![
                format!("{size} of "),
                self.named(self.scene.message(wrap.message()?)?),
                ", with no header at all."
            ],
            [only] => sentence![
                format!("a packet of {size}, with one "),
                code(only.kind.to_string()),
                " record."
            ],
            records => sentence![format!(
                "{} records share one packet of {size}.",
                records.len()
            )],
        }))
    }

    fn received(&self, wrap: &Wrap, from: Rank, track: Track) -> Option<Sentence> {
        let start = sentence![
            format!("{} ", self.core()),
            strong("receives"),
            format!(
                " {} from {} on track {}",
                Bytes(wrap.length),
                self.name(from),
                track.0
            )
        ];
        Some(start.then(match wrap.cargo {
            Cargo::Records(_) => sentence![format!(
                ", into its own wrap {}. Only the headers tell it what they are.",
                wrap.id.number
            )],
            Cargo::Raw { .. } if wrap.flags.contains(F::DATA_COPY) => {
                sentence![", into a flat copy from which it fills the receive’s blocks."]
            }
            Cargo::Raw { .. } => sentence![", straight into the buffer that its rtr offered."],
        }))
    }

    fn unpacked(&self, wrap: &Wrap, size: Bytes) -> Option<Sentence> {
        let record = wrap.current_record()?;
        let message = self.scene.message(record.message?)?;
        let (core, name) = (self.core(), self.named(message));
        Some(match record.kind {
            RecordKind::Rtr => sentence![
                format!("{core} reads the "),
                strong("rtr"),
                format!(": {} is ready for {size} of ", self.name(message.to)),
                name,
                "."
            ],
            RecordKind::Ack => sentence![
                format!("{core} reads the "),
                strong("ack"),
                ": ",
                name,
                " has met its receive."
            ],
            kind => sentence![
                format!(
                    "{core} decodes record {} of {}: ",
                    wrap.handled,
                    wrap.records().len()
                ),
                code(kind.to_string()),
                format!(", tag {}, about {size}.", message.tag)
            ],
        })
    }

    fn unexpected(&self, message: &Message) -> Sentence {
        let kept = match message.is_eager() {
            true => "Its bytes stay in the wrap, which is held until then.",
            false => "Only its rdv is kept: the data is still at the sender.",
        };
        sentence![
            format!("{} has no receive for ", self.core()),
            self.named(message),
            " yet, so it is ",
            strong("unexpected"),
            format!(". {kept}")
        ]
    }

    fn matched(&self, message: &Message, waited: bool) -> Sentence {
        let how = if waited {
            ", which lay in the unexpected list, with the new receive"
        } else {
            " with the oldest posted receive that fits"
        };
        let next = match message.way {
            Way::Copied | Way::PointedAt => "It copies the bytes out of the wrap.",
            _ => "Now it can answer the rdv.",
        };
        sentence![
            format!("{} ", self.core()),
            strong("matches"),
            " ",
            self.named(message),
            format!("{how}. {next}")
        ]
    }

    fn changed(&self, wrap: u32, set: F, cleared: F) -> Sentence {
        let core = self.core();
        match set.iter().next() {
            Some(first) => sentence![
                format!("{core} sets "),
                code(set.to_string()),
                format!(" on wrap {wrap}: {}.", flag_meaning(first))
            ],
            None => sentence![
                format!("{core} clears "),
                code(cleared.to_string()),
                format!(" on wrap {wrap}.")
            ],
        }
    }

    /// The core that acts, to start a sentence.
    pub(super) fn core(&self) -> String {
        self.recording.chip.title_of(self.event.core)
    }

    pub(super) fn name(&self, core: Rank) -> String {
        self.recording.chip.name_of(core)
    }

    pub(super) fn named(&self, message: &Message) -> Span {
        code(message.name(&self.recording.names))
    }
}
