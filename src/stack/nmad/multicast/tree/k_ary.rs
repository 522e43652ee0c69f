//! k-ary: k parts of nearly equal length, the longer
//! ones first. The binary tree is the one with k = 2.

use std::ops::Range;

pub fn cut(len: usize, k: usize) -> Vec<Range<usize>> {
    let start = |part: usize| part * (len / k) + part.min(len % k);
    (0..k.min(len))
        .map(|part| start(part)..start(part + 1))
        .collect()
}
