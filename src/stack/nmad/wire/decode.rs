//! Reads a packet's records. It trusts no length or offset that the packet gives.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};
use thiserror::Error;

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Damage {
    #[error("it ends in the middle of a record")]
    CutShort,
    #[error("it has a record of the unknown kind {0}")]
    UnknownKind(u8),
    #[error("a length or offset in it is impossible")]
    BadLength,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    pub kind: RecordKind,
    pub label: Label,
    pub record: Record,
    /// The bytes of v\[0\] that it takes.
    pub place: Range<usize>,
}

/// Each record in turn. After damage it ends.
pub fn decode(packet: &[u8]) -> impl Iterator<Item = Result<Decoded, Damage>> {
    let mut reader = Reader {
        packet,
        at: 0,
        end: packet.len(),
    };
    let mut first = Some(reader.global_header());
    std::iter::from_fn(move || {
        let decoded = match first.take() {
            Some(Err(damage)) => Err(damage),
            _ if reader.at == reader.end => return None,
            _ => reader.record(),
        };
        if decoded.is_err() {
            reader.at = reader.end;
        }
        Some(decoded)
    })
}

struct Reader<'a> {
    packet: &'a [u8],
    at: usize,
    /// The end of v\[0\].
    end: usize,
}

impl Reader<'_> {
    fn global_header(&mut self) -> Result<(), Damage> {
        let end = self.narrow()?;
        if !(GLOBAL_HEADER..=self.packet.len()).contains(&end) {
            return Err(Damage::BadLength);
        }
        self.end = end;
        Ok(())
    }

    fn take(&mut self, len: usize) -> Result<Range<usize>, Damage> {
        if len > self.end - self.at {
            return Err(Damage::CutShort);
        }
        self.at += len;
        Ok(self.at - len..self.at)
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        let mut bytes = [0; N];
        bytes.copy_from_slice(&self.packet[self.take(N)?]);
        Ok(bytes)
    }

    fn narrow(&mut self) -> Result<usize, Damage> {
        Ok(u16::from_le_bytes(self.bytes()?).into())
    }

    /// No machine here has 2 GiB, so a sum of two such numbers cannot overflow.
    fn wide(&mut self) -> Result<usize, Damage> {
        let value = u64::from_le_bytes(self.bytes()?);
        (value < 1 << 31)
            .then_some(value as usize)
            .ok_or(Damage::BadLength)
    }

    /// A block that lies after v\[0\].
    fn referenced(&self, skip: usize, len: usize) -> Result<Range<usize>, Damage> {
        let block = self.end + skip..self.end + skip + len;
        (block.end <= self.packet.len())
            .then_some(block)
            .ok_or(Damage::BadLength)
    }

    fn extent(&mut self, proto: u8) -> Result<Extent, Damage> {
        let (len, offset) = (self.wide()?, self.wide()?);
        Ok(Extent {
            offset,
            len,
            is_last: proto & LAST_CHUNK != 0,
            wants_ack: proto & ACK_WANTED != 0,
        })
    }

    fn record(&mut self) -> Result<Decoded, Damage> {
        let start = self.at;
        let [proto] = self.bytes()?;
        let kind = RecordKind::from_repr(proto & KIND).ok_or(Damage::UnknownKind(proto & KIND))?;
        let (value, session) = (
            u64::from_le_bytes(self.bytes()?),
            u32::from_le_bytes(self.bytes()?),
        );
        let label = Label {
            tag: Tag { session, value },
            seq: u32::from_le_bytes(self.bytes()?),
        };
        let skip_padding =
            |reader: &mut Self, header: usize| reader.take(start + header - reader.at);

        let record = match kind {
            RecordKind::Short => {
                let len = usize::from(self.bytes::<1>()?[0]);
                skip_padding(self, SHORT_HEADER)?;
                let extent = Extent {
                    offset: 0,
                    len,
                    is_last: true,
                    wants_ack: false,
                };
                Record::Eager {
                    extent,
                    payload: smallvec![self.take(len)?],
                }
            }
            RecordKind::Data => {
                let (extent, skip) = (self.extent(proto)?, self.narrow()?);
                skip_padding(self, HEADER)?;
                let payload = if skip == usize::from(INLINE) {
                    let start = self.take(extent.len.next_multiple_of(ALIGNMENT))?.start;
                    start..start + extent.len
                } else {
                    self.referenced(skip, extent.len)?
                };
                Record::Eager {
                    extent,
                    payload: smallvec![payload],
                }
            }
            RecordKind::PktData => {
                let (extent, end) = (self.extent(proto)?, start + self.narrow()?);
                Record::Eager {
                    extent,
                    payload: self.blocks(end, extent.len)?,
                }
            }
            RecordKind::Rdv => {
                let extent = self.extent(proto)?;
                skip_padding(self, HEADER)?;
                Record::Control(Control::Rdv(extent))
            }
            RecordKind::Rtr => {
                let ([track], offset, len, [key_bytes]) =
                    (self.bytes()?, self.wide()?, self.wide()?, self.bytes()?);
                skip_padding(self, HEADER)?;
                let key = match key_bytes {
                    0 => None,
                    8 => Some(u64::from_le_bytes(self.bytes()?)),
                    _ => return Err(Damage::BadLength),
                };
                Record::Control(Control::Rtr {
                    track: Track(track),
                    offset,
                    len,
                    key,
                })
            }
            RecordKind::Ack => skip_padding(self, HEADER).map(|_| Record::Control(Control::Ack))?,
        };
        Ok(Decoded {
            kind,
            label,
            record,
            place: start..self.at,
        })
    }

    /// A pkt_data record's blocks, which must end at `end` and add up to `len`.
    fn blocks(&mut self, end: usize, len: usize) -> Result<SmallVec<[Range<usize>; 1]>, Damage> {
        let mut blocks = SmallVec::<[Range<usize>; 1]>::new();
        while self.at < end {
            let block = match self.narrow()? {
                copied @ ..COPY_LIMIT => self.take(copied)?,
                len => self.narrow().and_then(|skip| self.referenced(skip, len))?,
            };
            blocks.push(block);
        }
        let total: usize = blocks.iter().map(Range::len).sum();
        (self.at == end && total == len)
            .then_some(blocks)
            .ok_or(Damage::BadLength)
    }
}
