//! k-nomial: with s the largest power of k that the list
//! reaches, entries s, 2s, ... each head a part of s. What
//! lies before entry s is then cut in the same way.

use std::ops::Range;

pub fn cut(mut len: usize, k: usize) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    while len > 0 {
        let stride = k.pow(len.ilog(k));
        let heads = (stride - 1..len).step_by(stride);
        parts.extend(heads.map(|head| head..len.min(head + stride)));
        len = stride - 1;
    }
    parts
}
