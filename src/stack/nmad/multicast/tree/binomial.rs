//! Binomial: hand over the far half, then half of what
//! is left. The nodes that have the data double each round.

use std::ops::Range;

pub fn cut(len: usize) -> Vec<Range<usize>> {
    super::k_nomial::cut(len, 2)
}
