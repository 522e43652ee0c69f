//! The bytes behind the addresses.

use std::ops::Range;

use super::{Located, Memory, Pointer};
use crate::c::bytecode::Scalar;
use crate::c::vm::{Access, Trap};

/// A range of addresses, of which only the part written so far takes up memory. The rest reads as 0.
#[derive(Default)]
pub struct Segment {
    start: u32,
    bytes: Vec<u8>,
    bounds: Range<u32>,
}

impl Segment {
    pub fn growing_up(bounds: Range<u32>) -> Segment {
        Segment {
            start: bounds.start,
            bytes: Vec::new(),
            bounds,
        }
    }

    pub fn growing_down(bounds: Range<u32>) -> Segment {
        Segment {
            start: bounds.end,
            bytes: Vec::new(),
            bounds,
        }
    }

    fn end(&self) -> u32 {
        self.start + self.bytes.len() as u32
    }

    /// The part of `address..address + len` that is present: where it is in that range, and its bytes.
    fn present(&self, address: u32, len: usize) -> (Range<usize>, Range<usize>) {
        let (first, end) = (
            address.max(self.start),
            (address + len as u32).min(self.end()),
        );
        if first >= end {
            return (0..0, 0..0);
        }
        let from = |origin: u32| (first - origin) as usize..(end - origin) as usize;
        (from(address), from(self.start))
    }

    fn reach(&mut self, address: u32, len: usize) -> &mut [u8] {
        const LEAST_GROWTH: u32 = 4096;
        let end = address + len as u32;
        if address < self.start || end > self.end() {
            let growth = (self.bytes.len() as u32).max(LEAST_GROWTH);
            let new_start = if address < self.start {
                address.saturating_sub(growth).max(self.bounds.start)
            } else {
                self.start
            };
            let new_end = if end > self.end() {
                end.saturating_add(growth).min(self.bounds.end)
            } else {
                self.end()
            };
            // A fresh zeroed vector costs nothing until it is touched, unlike a resized one.
            let mut bytes = vec![0; (new_end - new_start) as usize];
            bytes[(self.start - new_start) as usize..][..self.bytes.len()]
                .copy_from_slice(&self.bytes);
            (self.start, self.bytes) = (new_start, bytes);
        }
        &mut self.bytes[(address - self.start) as usize..][..len]
    }
}

/// By words, for WebAssembly's `memcmp` goes byte by byte.
#[inline]
fn differ(old: &[u8], new: &[u8]) -> bool {
    let ((old_words, old_rest), (new_words, new_rest)) = (old.as_chunks::<8>(), new.as_chunks());
    let mut words = old_words.iter().zip(new_words);
    words.any(|(old, new)| old != new) || old_rest.iter().ne(new_rest)
}

fn overwrite(old: &mut [u8], new: &[u8]) -> bool {
    let differs = differ(old, new);
    if differs {
        old.copy_from_slice(new);
    }
    differs
}

impl Memory {
    /// The segment and index of `len` bytes that need no more checks than these.
    #[inline(always)]
    fn plain(&self, at: Pointer, len: usize, access: Access) -> Option<(usize, usize)> {
        let object = self.objects.get(at.slot())?;
        let limit = if access == Access::Read {
            object.plainly_readable
        } else {
            object.plainly_writable
        };
        // A stale generation makes the offset huge.
        let end = at.0.wrapping_sub(object.start.0).checked_add(len as u64)?;
        let segment = object.region as usize;
        (end <= limit.into()).then(|| {
            (
                segment,
                at.address().wrapping_sub(self.segments[segment].start) as usize,
            )
        })
    }

    /// The fast path of a read. `None` leaves the access to the slow one.
    #[inline(always)]
    fn plain_bytes(&self, at: Pointer, len: usize) -> Option<&[u8]> {
        let (segment, index) = self.plain(at, len, Access::Read)?;
        (self.segments[segment].bytes).get(index..index.checked_add(len)?)
    }

    #[inline(always)]
    fn load_fixed<const LEN: usize>(&self, at: Pointer) -> Option<[u8; LEN]> {
        self.plain_bytes(at, LEN)?.first_chunk().copied()
    }

    #[inline(always)]
    pub fn load(&self, at: Pointer, scalar: Scalar) -> Option<u64> {
        Some(scalar.decode(match scalar.size() {
            1 => u8::from_le_bytes(self.load_fixed(at)?).into(),
            2 => u16::from_le_bytes(self.load_fixed(at)?).into(),
            4 => u32::from_le_bytes(self.load_fixed(at)?).into(),
            _ => u64::from_le_bytes(self.load_fixed(at)?),
        }))
    }

    /// The fast path of a search: the bytes from `at` to the end of its object, as far as they are present.
    pub fn plain_rest(&self, at: Pointer) -> Option<&[u8]> {
        let (segment, index) = self.plain(at, 1, Access::Read)?;
        let object = &self.objects[at.slot()];
        let rest = self.segments[segment].bytes.get(index..)?;
        Some(
            &rest[..rest
                .len()
                .min((object.size - (at.address() - object.start.address())) as usize)],
        )
    }

    /// The fast path of a write.
    #[inline(always)]
    fn plain_bytes_mut(&mut self, at: Pointer, len: usize) -> Option<&mut [u8]> {
        let (segment, index) = self.plain(at, len, Access::Write)?;
        self.segments[segment]
            .bytes
            .get_mut(index..index.checked_add(len)?)
    }

    pub fn store_bytes(&mut self, at: Pointer, bytes: &[u8]) -> Option<()> {
        self.changes += u64::from(overwrite(self.plain_bytes_mut(at, bytes.len())?, bytes));
        Some(())
    }

    #[inline(always)]
    fn store_fixed<const LEN: usize>(&mut self, at: Pointer, bytes: [u8; LEN]) -> Option<()> {
        let old = self.plain_bytes_mut(at, LEN)?.first_chunk_mut()?;
        self.changes += u64::from(std::mem::replace(old, bytes) != bytes);
        Some(())
    }

    #[inline(always)]
    pub fn store(&mut self, at: Pointer, scalar: Scalar, value: u64) -> Option<()> {
        let raw = u64::from_le_bytes(scalar.encode(value));
        match scalar.size() {
            1 => self.store_fixed(at, [raw as u8]),
            2 => self.store_fixed(at, (raw as u16).to_le_bytes()),
            4 => self.store_fixed(at, (raw as u32).to_le_bytes()),
            _ => self.store_fixed(at, raw.to_le_bytes()),
        }
    }

    /// The fast path of a copy, whose ranges may overlap.
    #[inline]
    pub fn copy(&mut self, to: Pointer, from: Pointer, len: usize) -> Option<()> {
        // The sizes of everyday structs.
        match len {
            8 => self.copy_words::<8, 1>(to, from),
            12 => self.copy_words::<4, 3>(to, from),
            16 => self.copy_words::<8, 2>(to, from),
            24 => self.copy_words::<8, 3>(to, from),
            32 => self.copy_words::<8, 4>(to, from),
            _ => self.copy_any(to, from, len),
        }
    }

    /// A load that spans two recent stores stalls the host, so each word is read on its own.
    #[inline(always)]
    fn copy_words<const WORD: usize, const COUNT: usize>(
        &mut self,
        to: Pointer,
        from: Pointer,
    ) -> Option<()> {
        let source = self.plain_bytes(from, WORD * COUNT)?.as_chunks::<WORD>().0;
        let words: [_; COUNT] = std::array::from_fn(|index| *std::hint::black_box(&source[index]));
        let target = self.plain_bytes_mut(to, WORD * COUNT)?.as_chunks_mut().0;
        let mut differs = false;
        for (old, new) in target.iter_mut().zip(words) {
            differs |= std::mem::replace(std::hint::black_box(old), new) != new;
        }
        self.changes += u64::from(differs);
        Some(())
    }

    #[inline(never)]
    fn copy_any(&mut self, to: Pointer, from: Pointer, len: usize) -> Option<()> {
        let ((source, from), (target, to)) = (
            self.plain(from, len, Access::Read)?,
            self.plain(to, len, Access::Write)?,
        );
        let (from, to) = (from..from.checked_add(len)?, to..to.checked_add(len)?);
        let (new, old) = (
            self.segments[source].bytes.get(from.clone())?,
            self.segments[target].bytes.get(to.clone())?,
        );
        if !differ(old, new) {
            return Some(());
        }
        match self.segments.get_disjoint_mut([source, target]) {
            Ok([source, target]) => target.bytes[to].copy_from_slice(&source.bytes[from]),
            Err(_) => self.segments[source].bytes.copy_within(from, to.start),
        }
        self.changes += 1;
        Some(())
    }

    /// The fast path of a fill. Zeroes need no memory where none is present yet.
    pub fn fill(&mut self, to: Pointer, value: u8, len: usize) -> Option<()> {
        let (segment, _) = self.plain(to, len, Access::Write).filter(|_| len > 0)?;
        let segment = &mut self.segments[segment];
        let present = segment.present(to.address(), len).1;
        let bytes = if value == 0 {
            &mut segment.bytes[present]
        } else {
            segment.reach(to.address(), len)
        };
        if bytes.iter().any(|&byte| byte != value) {
            bytes.fill(value);
            self.changes += 1;
        }
        Some(())
    }

    /// Makes present what lies at `from`, so that the next read there can take the fast path.
    pub fn make_present(&mut self, from: Located, len: usize) {
        if !self.is_backed() && len > 0 {
            self.segments[from.region as usize].reach(from.address, len);
        }
    }

    pub fn read_at(&self, from: Located, into: &mut [u8]) {
        if let Some(outside) = &self.outside {
            return outside.backing.read(from.address, into);
        }
        let segment = &self.segments[from.region as usize];
        let (part, present) = segment.present(from.address, into.len());
        if part.len() < into.len() {
            into.fill(0);
        }
        into[part].copy_from_slice(&segment.bytes[present]);
    }

    /// Counts a change if `bytes` differ from what the backing holds, before someone writes them.
    pub fn note_backed_write(&mut self, to: Located, bytes: &[u8]) {
        const CHUNK: usize = 256;
        let mut chunks = bytes.chunks(CHUNK).zip((0..).step_by(CHUNK));
        let differs = chunks.any(|(new, offset)| {
            let old = &mut [0; CHUNK][..new.len()];
            self.read_at(to.skip(offset), old);
            differ(old, new)
        });
        self.changes += u64::from(differs);
    }

    pub fn write_at(&mut self, to: Located, bytes: &[u8]) {
        if self.is_backed() {
            self.note_backed_write(to, bytes);
        }
        match &self.outside {
            Some(outside) => outside.backing.write(to.address, bytes),
            None => {
                self.changes += u64::from(overwrite(
                    self.segments[to.region as usize].reach(to.address, bytes.len()),
                    bytes,
                ))
            }
        }
    }

    fn locate_own(&self, at: Pointer, len: usize, access: Access) -> Result<Option<Located>, Trap> {
        match (len > 0)
            .then(|| self.locate(at, len as u64, access))
            .transpose()?
        {
            Some(located) if located.is_device() => Err(Trap::Memory(format!(
                "this call needs the core's own memory, but gets a pointer into {}",
                self.describe(located.slot)
            ))),
            located => Ok(located),
        }
    }

    /// A library's read: loans are ignored, and device memory is an error.
    pub fn read(&self, from: Pointer, into: &mut [u8]) -> Result<(), Trap> {
        if let Some(bytes) = self.plain_bytes(from, into.len()) {
            into.copy_from_slice(bytes);
        } else if let Some(located) = self.locate_own(from, into.len(), Access::Read)? {
            self.read_at(located, into);
        }
        Ok(())
    }

    /// A library's write: loans are ignored, and device memory is an error.
    pub fn write(&mut self, to: Pointer, bytes: &[u8]) -> Result<(), Trap> {
        if self.store_bytes(to, bytes).is_none()
            && let Some(located) = self.locate_own(to, bytes.len(), Access::Write)?
        {
            self.write_at(located, bytes);
        }
        Ok(())
    }
}
