//! Chain: the first entry is handed all the others.

use std::ops::Range;

pub fn cut(len: usize) -> Vec<Range<usize>> {
    (len > 0).then_some(0..len).into_iter().collect()
}
