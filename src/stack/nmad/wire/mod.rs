//! The bytes of a packet on the small track.
//!
//! A `u16` gives the length of v\[0\], itself included. Records follow, and after them the blocks
//! that records only point at. Every record starts with the same 17 bytes: its kind and flags, the
//! tag, the session's hash and the sequence number. All numbers are little-endian.

mod decode;

use std::ops::Range;

use smallvec::SmallVec;

use super::Tag;
use crate::trace::{RecordKind, Track};
pub use decode::{Damage, Decoded, decode};

/// The length of v\[0\], before the first record.
pub const GLOBAL_HEADER: usize = 2;
pub const SHORT_HEADER: usize = 20;
pub const PKT_DATA_HEADER: usize = 35;
/// The header of a data record, and all of an rdv, rtr or ack.
pub const HEADER: usize = 36;
/// A message of this many bytes is too long for a short record.
pub const SHORT_LIMIT: usize = 255;
/// A block of this many bytes is pointed at; a smaller one is copied.
pub const COPY_LIMIT: usize = 512;
pub const ALIGNMENT: usize = 4;

const KIND: u8 = 0x0F;
const LAST_CHUNK: u8 = 0x10;
const ALIGNED: u8 = 0x20;
const ACK_WANTED: u8 = 0x40;
/// In place of a data record's skip: the payload follows the header.
const INLINE: u16 = 0xFFFF;

/// Names one message between two gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub tag: Tag,
    pub seq: u32,
}

/// Which bytes of its message a record is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub offset: usize,
    pub len: usize,
    pub is_last: bool,
    pub wants_ack: bool,
}

/// A record with no payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// "I have these bytes for you."
    Rdv(Extent),
    /// "Ready to receive them on this track." `key` is whatever the driver needs to get them there.
    Rtr {
        track: Track,
        offset: usize,
        len: usize,
        key: Option<u64>,
    },
    /// "Your synchronous send has found its receive."
    Ack,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Record {
    /// `payload` says where in the packet the bytes are, in order.
    Eager {
        extent: Extent,
        payload: SmallVec<[Range<usize>; 1]>,
    },
    Control(Control),
}

impl Control {
    pub fn kind(self) -> RecordKind {
        match self {
            Control::Rdv(_) => RecordKind::Rdv,
            Control::Rtr { .. } => RecordKind::Rtr,
            Control::Ack => RecordKind::Ack,
        }
    }

    pub fn bytes(self) -> usize {
        HEADER
            + if matches!(self, Control::Rtr { key: Some(_), .. }) {
                8
            } else {
                0
            }
    }
}

impl Extent {
    fn flags(self) -> u8 {
        (if self.is_last { LAST_CHUNK } else { 0 }) | if self.wants_ack { ACK_WANTED } else { 0 }
    }
}

/// Writes records at the end of v\[0\].
pub struct Writer<'a>(pub &'a mut Vec<u8>);

impl Writer<'_> {
    /// Writes the common prefix and `fields`, padded with zeroes to `size`.
    fn header(&mut self, proto: u8, Label { tag, seq }: Label, fields: &[&[u8]], size: usize) {
        let end = self.0.len() + size;
        self.0.push(proto);
        self.0.extend(tag.value.to_le_bytes());
        self.0.extend(tag.session.to_le_bytes());
        self.0.extend(seq.to_le_bytes());
        fields
            .iter()
            .for_each(|field| self.0.extend_from_slice(field));
        self.0.resize(end, 0);
    }

    pub fn short(&mut self, label: Label, len: usize) {
        self.header(
            RecordKind::Short as u8 | LAST_CHUNK,
            label,
            &[&[len as u8]],
            SHORT_HEADER,
        );
    }

    /// The payload must follow, padded to [`ALIGNMENT`].
    pub fn data(&mut self, label: Label, extent: Extent) {
        let fields: [&[u8]; 3] = [
            &wide(extent.len),
            &wide(extent.offset),
            &INLINE.to_le_bytes(),
        ];
        self.header(
            RecordKind::Data as u8 | ALIGNED | extent.flags(),
            label,
            &fields,
            HEADER,
        );
    }

    /// Blocks must follow. Gives the place of the record's length, for [`Self::patch`].
    pub fn pkt_data(&mut self, label: Label, extent: Extent) -> usize {
        let fields: [&[u8]; 2] = [&wide(extent.len), &wide(extent.offset)];
        self.header(
            RecordKind::PktData as u8 | extent.flags(),
            label,
            &fields,
            PKT_DATA_HEADER,
        );
        self.0.len() - 2
    }

    pub fn control(&mut self, label: Label, control: Control) {
        let kind = control.kind() as u8;
        match control {
            Control::Rdv(extent) => self.header(
                kind | extent.flags(),
                label,
                &[&wide(extent.len), &wide(extent.offset)],
                HEADER,
            ),
            Control::Rtr {
                track,
                offset,
                len,
                key,
            } => {
                let key_bytes = (control.bytes() - HEADER) as u8;
                self.header(
                    kind,
                    label,
                    &[&[track.0], &wide(offset), &wide(len), &[key_bytes]],
                    HEADER,
                );
                self.0.extend(key.into_iter().flat_map(u64::to_le_bytes));
            }
            Control::Ack => self.header(kind, label, &[], HEADER),
        }
    }

    /// Gives its place.
    pub fn number(&mut self, value: usize) -> usize {
        self.0.extend((value as u16).to_le_bytes());
        self.0.len() - 2
    }

    pub fn patch(&mut self, place: usize, value: usize) {
        self.0[place..place + 2].copy_from_slice(&(value as u16).to_le_bytes());
    }
}

fn wide(value: usize) -> [u8; 8] {
    (value as u64).to_le_bytes()
}

impl Record {
    /// The length of the data that it carries, announces or asks for.
    pub fn data_len(&self) -> usize {
        match *self {
            Record::Eager { extent, .. } | Record::Control(Control::Rdv(extent)) => extent.len,
            Record::Control(Control::Rtr { len, .. }) => len,
            Record::Control(Control::Ack) => 0,
        }
    }
}
