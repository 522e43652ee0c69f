//! A core's cached copies of MPB lines. Nothing keeps them up to date.

use std::borrow::Cow;
use std::ops::Range;

use super::LINE_BYTES;
use crate::machine::{SharedMemory, Spot};

/// The L1 data cache. When it is full all lines go, which is simpler than the real replacement.
const CAPACITY: usize = 16 << 10;

#[derive(Default)]
pub struct Cache {
    /// Runs of whole lines: their addresses, and where in `bytes` each starts.
    runs: Vec<(Range<usize>, usize)>,
    bytes: Vec<u8>,
}

impl Cache {
    /// The `CL1INVMB` instruction.
    pub fn invalidate(&mut self) {
        self.runs.clear();
        self.bytes.clear();
    }

    fn position(&self, address: usize) -> Option<usize> {
        let (run, start) = self.runs.iter().find(|(run, _)| run.contains(&address))?;
        Some(start + address - run.start)
    }

    /// How many of these bytes' lines are not cached.
    pub fn misses(&self, bytes: Range<usize>) -> usize {
        let lines = lines_of(bytes).step_by(LINE_BYTES);
        lines.filter(|&line| self.position(line).is_none()).count()
    }

    /// Reads cached lines from the cache, however old, and fetches the others.
    pub fn read(&mut self, memory: &SharedMemory, bytes: Range<usize>) -> Cow<'_, [u8]> {
        if self.runs.is_empty() {
            self.fill(memory, lines_of(bytes.clone()));
            return Cow::Borrowed(&self.bytes[bytes.start % LINE_BYTES..][..bytes.len()]);
        }
        let mut read = Vec::with_capacity(bytes.len());
        for (part, line) in by_line(bytes.start, bytes.len()) {
            let start = self
                .position(line)
                .unwrap_or_else(|| self.fill(memory, line..line + LINE_BYTES));
            let start = start + (bytes.start + part.start) % LINE_BYTES;
            read.extend_from_slice(&self.bytes[start..][..part.len()]);
        }
        Cow::Owned(read)
    }

    /// A core sees its own writes. A write miss does not bring the line in.
    pub fn write(&mut self, address: usize, bytes: &[u8]) {
        for (part, _) in by_line(address, bytes.len()) {
            if let Some(start) = self.position(address + part.start) {
                self.bytes[start..][..part.len()].copy_from_slice(&bytes[part]);
            }
        }
    }

    fn fill(&mut self, memory: &SharedMemory, lines: Range<usize>) -> usize {
        if self.bytes.len() + lines.len() > CAPACITY {
            self.invalidate();
        }
        let start = self.bytes.len();
        self.bytes.resize(start + lines.len(), 0);
        memory.read(lines.start, &mut self.bytes[start..]);
        self.runs.push((lines, start));
        start
    }
}

/// All that a read of these bytes brings into the cache, where later reads will find it.
pub fn fetched(address: usize, len: usize) -> Spot {
    let lines = lines_of(address..address + len);
    Spot::bytes(lines.start, lines.len())
}

fn lines_of(bytes: Range<usize>) -> Range<usize> {
    bytes.start - bytes.start % LINE_BYTES..bytes.end.next_multiple_of(LINE_BYTES)
}

/// Cuts `len` bytes at `address` where lines end: each part's indices, and its line's address.
fn by_line(address: usize, len: usize) -> impl Iterator<Item = (Range<usize>, usize)> {
    let lines = lines_of(address..address + len).step_by(LINE_BYTES);
    lines.map(move |line| {
        (
            line.saturating_sub(address)..len.min(line + LINE_BYTES - address),
            line,
        )
    })
}
