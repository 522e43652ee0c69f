//! One record's real bytes, cut into its fields. The values come from the library's own decoder.

use super::Wrap;
use crate::stack::nmad::wire::{self, Control, Decoded, GLOBAL_HEADER, decode};
use crate::trace::RecordKind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: &'static str,
    /// Absent where the bytes say it all.
    pub value: Option<String>,
    pub bytes: Vec<u8>,
    pub about: &'static str,
}

/// The fields of a wrap's record `index`, given the bytes that its core holds.
pub fn fields(wrap: &Wrap, held: &[u8], index: usize) -> Option<Vec<Field>> {
    // A sender holds only v[0], whose length may not be written yet. The decoder wants both.
    let referenced: u32 = wrap.records().iter().map(|record| record.referenced).sum();
    let mut packet = held.to_vec();
    packet.resize(GLOBAL_HEADER.max(wrap.length as usize), 0);
    packet[..GLOBAL_HEADER].copy_from_slice(&((wrap.length - referenced) as u16).to_le_bytes());
    let decoded = decode(&packet).nth(index)?.ok()?;
    let mut rest = held.get(decoded.place.clone())?;
    let cut = |(name, width, value, about): Layout| {
        let bytes = rest.split_off(..width.min(rest.len()))?.to_vec();
        (!bytes.is_empty()).then_some(Field {
            name,
            value,
            bytes,
            about,
        })
    };
    Some(layout(&decoded).into_iter().filter_map(cut).collect())
}

/// A field's name, width, value and meaning.
type Layout = (&'static str, usize, Option<String>, &'static str);

fn layout(
    Decoded {
        kind,
        label,
        record,
        place,
    }: &Decoded,
) -> Vec<Layout> {
    let number = |value: usize| Some(value.to_string());
    let len = |width| {
        (
            "len",
            width,
            number(record.data_len()),
            "How many bytes of the message this record is about",
        )
    };
    let offset = |offset| {
        (
            "offset",
            8,
            number(offset),
            "Where in the message those bytes start",
        )
    };
    let padding = |width| ("pad", width, None, "Unused");
    let payload = (
        "payload",
        usize::MAX,
        None,
        "The message’s own bytes, copied",
    );
    let mut fields = vec![
        (
            "kind",
            1,
            None,
            "The low four bits are the record’s kind. 0x10 marks a message’s last chunk, and 0x40 asks for an ack",
        ),
        (
            "tag",
            8,
            Some(label.tag.value.to_string()),
            "The tag that the program gave",
        ),
        ("session", 4, None, "A hash of the session’s name"),
        (
            "seq",
            4,
            Some(label.seq.to_string()),
            "Numbers the messages of one gate and tag, from 2",
        ),
    ];
    fields.extend(match (kind, record) {
        (RecordKind::Short, _) => vec![len(1), padding(2), payload],
        (RecordKind::Data, wire::Record::Eager { extent, .. }) => {
            vec![
                len(8),
                offset(extent.offset),
                (
                    "skip",
                    2,
                    None,
                    "ffff says that the payload follows this header",
                ),
                padding(1),
                payload,
            ]
        }
        (_, wire::Record::Eager { extent, .. }) => vec![
            len(8),
            offset(extent.offset),
            (
                "size",
                2,
                number(place.len()),
                "How many bytes of v[0] this record takes",
            ),
            (
                "blocks",
                usize::MAX,
                None,
                "Each block’s length, and then its bytes or else where they lie after v[0]",
            ),
        ],
        (_, wire::Record::Control(Control::Rdv(extent))) => {
            vec![len(8), offset(extent.offset), padding(3)]
        }
        (
            _,
            &wire::Record::Control(Control::Rtr {
                track,
                offset: start,
                ..
            }),
        ) => vec![
            (
                "track",
                1,
                number(track.index()),
                "The track on which the receiver waits for the data",
            ),
            offset(start),
            len(8),
            (
                "key",
                usize::MAX,
                None,
                "The length of the driver’s key, padding, and the key if there is one",
            ),
        ],
        (_, wire::Record::Control(Control::Ack)) => vec![padding(usize::MAX)],
    });
    fields
}
