//! First-fit allocation. Cores that make the same calls get the same offsets.

use std::collections::BTreeMap;
use std::ops::Range;

pub struct Allocator {
    /// Each maps a block's start to its end.
    gaps: BTreeMap<usize, usize>,
    blocks: BTreeMap<usize, usize>,
}

impl Allocator {
    pub fn new(space: Range<usize>) -> Self {
        Self {
            gaps: BTreeMap::from([(space.start, space.end)]),
            blocks: BTreeMap::new(),
        }
    }

    pub fn allocate(&mut self, len: usize) -> Option<usize> {
        let (&start, &end) = self
            .gaps
            .iter()
            .find(|&(start, end)| len > 0 && end - start >= len)?;
        self.gaps.remove(&start);
        if start + len < end {
            self.gaps.insert(start + len, end);
        }
        self.blocks.insert(start, start + len);
        Some(start)
    }

    /// Says whether a block started there.
    pub fn free(&mut self, start: usize) -> bool {
        let Some(end) = self.blocks.remove(&start) else {
            return false;
        };
        let end = self.gaps.remove(&end).unwrap_or(end);
        let before = self
            .gaps
            .range(..start)
            .next_back()
            .filter(|&(_, &end)| end == start);
        self.gaps
            .insert(before.map_or(start, |(&start, _)| start), end);
        true
    }

    pub fn largest_gap(&self) -> Range<usize> {
        let gaps = self.gaps.iter().map(|(&start, &end)| start..end);
        gaps.max_by_key(Range::len).unwrap_or(0..0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn freed_neighbours_join_and_are_reused_from_the_lowest_address() {
        let mut space = Allocator::new(64..256);
        let blocks = [64, 64, 64].map(|len| space.allocate(len));
        assert_eq!(blocks, [Some(64), Some(128), Some(192)]);
        assert_eq!(space.allocate(32), None);
        assert!(space.free(64) && space.free(192) && !space.free(192));
        assert_eq!(space.allocate(128), None);
        assert!(space.free(128));
        assert_eq!(space.largest_gap(), 64..256);
        assert_eq!(space.allocate(32), Some(64));
    }
}
