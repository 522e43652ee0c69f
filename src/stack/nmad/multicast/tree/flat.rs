//! Flat: the root sends to everyone itself.

use std::ops::Range;

pub fn cut(len: usize) -> Vec<Range<usize>> {
    (0..len).map(|entry| entry..entry + 1).collect()
}
