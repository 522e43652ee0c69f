//! Cuts a wrap into the pieces that its picture shows. Widths hint at sizes, but are not to scale.

use super::View;
use crate::analysis::nmad::{Cargo, MessageId, Record, Wrap};
use crate::stack::nmad::wire::GLOBAL_HEADER;
use crate::trace::{Bytes, WrapFlags};
use crate::ui::text::counted;

/// Records are shown in pages of this many.
const PAGE: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Header,
    Copy,
    /// The program's own memory.
    Address,
    /// Records of another page.
    Others,
    Free,
}

#[derive(Clone, PartialEq)]
pub struct Piece {
    pub kind: Kind,
    pub label: String,
    pub bytes: u32,
    pub message: Option<MessageId>,
    /// The index of its record.
    pub record: Option<usize>,
    pub weight: f64,
}

#[derive(Default)]
pub struct Pieces {
    pub v0: Vec<Piece>,
    /// What the further entries point at, or on a receiver what follows v\[0\].
    pub pointed_at: Vec<Piece>,
}

impl Piece {
    fn new(kind: Kind, label: impl Into<String>, bytes: u32) -> Self {
        let label = label.into();
        let for_text = label
            .chars()
            .count()
            .clamp(3, 9)
            .max(Bytes(bytes).to_string().len() - 2) as f64
            + 2.0;
        let for_size = if kind == Kind::Header {
            0.0
        } else {
            f64::from(bytes.max(1)).log10()
        };
        Piece {
            kind,
            label,
            bytes,
            message: None,
            record: None,
            weight: for_text + for_size,
        }
    }
}

impl Pieces {
    /// A message's last piece in v\[0\], and its centre as a fraction of the row.
    pub fn place_of(&self, message: MessageId) -> Option<(f64, &Piece)> {
        let index = self
            .v0
            .iter()
            .rposition(|piece| piece.message == Some(message))?;
        let width = |pieces: &[Piece]| pieces.iter().map(|piece| piece.weight).sum::<f64>();
        let piece = &self.v0[index];
        Some((
            (width(&self.v0[..index]) + piece.weight / 2.0) / width(&self.v0),
            piece,
        ))
    }
}

impl View<'_> {
    pub(super) fn pieces(&self, wrap: &Wrap) -> Pieces {
        match &wrap.cargo {
            Cargo::Records(records) => self.packet_pieces(wrap, records),
            &Cargo::Raw {
                message, offset, ..
            } => {
                let message = Some(message);
                let total = self.message(message).map_or(0, |message| message.bytes);
                let end = offset + wrap.length;
                let parts = [
                    (Kind::Free, offset),
                    (Kind::Address, wrap.length),
                    (Kind::Free, total.saturating_sub(end)),
                ];
                let piece = |(kind, bytes): (Kind, u32)| {
                    let (label, message) = match (kind, wrap.is_outgoing()) {
                        (Kind::Free, _) => ("other wraps".to_owned(), None),
                        (_, true) => (
                            format!("address in {}", self.message_name(message)),
                            message,
                        ),
                        (_, false) => ("the receive’s buffer".to_owned(), message),
                    };
                    Piece {
                        message,
                        weight: f64::from(bytes.max(total / 4)),
                        ..Piece::new(kind, label, bytes)
                    }
                };
                Pieces {
                    v0: parts
                        .into_iter()
                        .filter(|&(_, bytes)| bytes > 0)
                        .map(piece)
                        .collect(),
                    pointed_at: Vec::new(),
                }
            }
        }
    }

    fn packet_pieces(&self, wrap: &Wrap, records: &[Record]) -> Pieces {
        let first = wrap.handled.saturating_sub(1) / PAGE * PAGE;
        let (earlier, rest) = records.split_at(first.min(records.len()));
        let (page, later) = rest.split_at(PAGE.min(rest.len()));
        let others = |records: &[Record]| {
            let bytes = records
                .iter()
                .map(|record| record.header + record.copied)
                .sum();
            (bytes > 0).then(|| Piece::new(Kind::Others, counted(records.len(), "record"), bytes))
        };
        let mut pieces = Pieces::default();
        pieces.v0.extend(
            (wrap.length > 0).then(|| Piece::new(Kind::Header, "len", GLOBAL_HEADER as u32)),
        );
        pieces.v0.extend(others(earlier));
        for (index, record) in (first..).zip(page) {
            let piece = |kind, label: String, bytes| {
                (bytes > 0).then(|| Piece {
                    message: record.message,
                    record: Some(index),
                    ..Piece::new(kind, label, bytes)
                })
            };
            let name = self.message_name(record.message);
            pieces
                .v0
                .extend(piece(Kind::Header, record.kind.to_string(), record.header));
            pieces
                .v0
                .extend(piece(Kind::Copy, name.clone(), record.copied));
            pieces
                .pointed_at
                .extend(match (wrap.is_outgoing(), record.entries) {
                    (false, _) => piece(Kind::Copy, name, record.referenced),
                    (true, 1) => piece(
                        Kind::Address,
                        format!("address of {name}"),
                        record.referenced,
                    ),
                    (true, entries) => piece(
                        Kind::Address,
                        format!("{entries} addresses in {name}"),
                        record.referenced,
                    ),
                });
        }
        pieces.v0.extend(others(later));
        let is_open = !wrap.flags.contains(WrapFlags::FINALIZED)
            && (wrap.is_outgoing() || records.is_empty());
        if is_open && wrap.max_len > wrap.length {
            let used: f64 = pieces.v0.iter().map(|piece| piece.weight).sum();
            pieces.v0.push(Piece {
                weight: (64.0 - used).max(9.0),
                ..Piece::new(Kind::Free, "free", wrap.max_len - wrap.length)
            });
        }
        pieces
    }
}
