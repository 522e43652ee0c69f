//! Why a record went into its wrap the way it did.

use super::narration::Teller;
use super::{Message, Record, Wrap};
use crate::analysis::Sentence;
use crate::analysis::sentence::{code, sentence, strong};
use crate::stack::nmad::wire::{COPY_LIMIT, SHORT_LIMIT};
use crate::trace::{Bytes, Chip, RecordKind, WrapFlags as F};

impl Teller<'_> {
    pub(super) fn packed(&self, wrap: &Wrap) -> Option<Sentence> {
        let record = wrap.current_record()?;
        let message = self.scene.message(record.message?)?;
        let (core, name, number) = (self.core(), self.named(message), wrap.id.number);
        let (size, limit) = (
            Bytes(record.copied + record.referenced),
            Bytes(COPY_LIMIT as u32),
        );
        let copies = |why: String| {
            let kind = code(record.kind.to_string());
            sentence![
                format!("{core} "),
                strong("copies"),
                " ",
                name.clone(),
                format!(" into wrap {number} as a "),
                kind,
                format!(" record: {why}.")
            ]
        };
        Some(match record.kind {
            RecordKind::Short => copies(format!(
                "{size} is under {}, so the smallest header will do",
                Bytes(SHORT_LIMIT as u32)
            )),
            RecordKind::Data => copies(self.why_always_copied(wrap, message).to_owned()),
            RecordKind::PktData if record.referenced == 0 && record.copied < limit.0 => {
                copies(format!("{size} is under the {limit} copy limit"))
            }
            RecordKind::PktData if record.referenced == 0 => copies(format!(
                "each of its blocks is under the {limit} copy limit"
            )),
            RecordKind::PktData => pointed_at(record, name, number),
            RecordKind::Rdv => sentence![
                name,
                format!(
                    " has {}, {}, so {} packs only an ",
                    Bytes(message.bytes),
                    self.why_not_eager(wrap, message),
                    self.name(self.event.core)
                ),
                strong("rdv"),
                ", a request to send it."
            ],
            RecordKind::Rtr => sentence![
                format!("{core} packs an "),
                strong("rtr"),
                format!(
                    ", “ready to receive”, as record {} of wrap {number}: it now has a place for ",
                    wrap.handled
                ),
                name,
                "."
            ],
            RecordKind::Ack => sentence![
                format!("{core} packs an "),
                strong("ack"),
                ": the synchronous send of ",
                name,
                " has met its receive."
            ],
        })
    }

    fn why_always_copied(&self, wrap: &Wrap, message: &Message) -> &'static str {
        match self.recording.chip {
            _ if wrap.flags.contains(F::BUF_SEND) => {
                "this driver sends only what lies in the buffer that it lends"
            }
            Chip::Scc { .. } => "the iRCCE driver cannot gather blocks that lie apart",
            _ if wrap.flags.intersects(F::DATA_IS_CUDA | F::DATA_IS_HIP) => {
                "the wrap carries device memory, which is never pointed at"
            }
            _ if message.arrived_in.is_some() => "the receiver has asked for it on the small track",
            _ => "this strategy copies all eager data, whatever its size",
        }
    }

    fn why_not_eager(&self, wrap: &Wrap, message: &Message) -> String {
        let limit = self.recording.eager_limit;
        if message.bytes > limit && limit < wrap.max_len {
            format!("past the eager limit of {}", Bytes(limit))
        } else if message.bytes > wrap.max_len {
            format!("more than a packet’s {}", Bytes(wrap.max_len))
        } else {
            "more with its headers than this strategy puts in a packet".to_owned()
        }
    }
}

fn pointed_at(record: &Record, name: crate::analysis::Span, wrap: u32) -> Sentence {
    let (size, limit) = (Bytes(record.referenced), Bytes(COPY_LIMIT as u32));
    let entry = code(format!("v[{}]", record.first_entry));
    match (record.entries, record.copied) {
        (1, 0) => sentence![
            name,
            format!(" has {size}, not under the {limit} copy limit, so wrap {wrap} only "),
            strong("points at it"),
            " through ",
            entry,
            "."
        ],
        (_, copied) => sentence![
            format!("Wrap {wrap} "),
            strong("points at"),
            " the blocks of ",
            name,
            format!(" that reach the {limit} copy limit, {size} in all, from "),
            entry,
            format!(" on. It copies {}.", Bytes(copied))
        ],
    }
}
