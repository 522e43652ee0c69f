//! A tree is a way to cut a list. Whoever holds the data and a list cuts it into parts, and sends
//! to the head of each part, handing it the rest of that part. Nothing here touches a machine.

mod binomial;
mod chain;
mod flat;
mod k_ary;
mod k_nomial;

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::trace::TreeShape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tree {
    pub shape: TreeShape,
    /// At least 2. Only the k-ary and k-nomial trees read it.
    pub k: u8,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            shape: TreeShape::Binomial,
            k: 4,
        }
    }
}

/// One send of a multicast, between places in the root's list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Absent for the root.
    pub from: Option<usize>,
    /// The recipient, and after it the list that it is handed.
    pub part: Range<usize>,
    /// From 1. A node sends once a round, beginning in the round after it was reached.
    pub round: usize,
}

impl Tree {
    /// The parts of a list of `len` entries, in the order in which they are sent.
    pub fn cut(self, len: usize) -> Vec<Range<usize>> {
        match self.shape {
            TreeShape::Flat => flat::cut(len),
            TreeShape::Chain => chain::cut(len),
            TreeShape::Binary => k_ary::cut(len, 2),
            TreeShape::KAry => k_ary::cut(len, self.k.into()),
            TreeShape::Binomial => binomial::cut(len),
            TreeShape::KNomial => k_nomial::cut(len, self.k.into()),
        }
    }

    /// Every send for a list of `len`: by round, and within one by which sender was reached first.
    pub fn links(self, len: usize) -> Vec<Link> {
        let sends = |from, list: Range<usize>| {
            let parts = self.cut(list.len()).into_iter();
            parts.map(move |part| (from, list.start + part.start..list.start + part.end))
        };
        let mut senders = vec![sends(None, 0..len)];
        let (mut links, mut round) = (Vec::new(), 0);
        while links.len() < len {
            round += 1;
            let sent: Vec<_> = senders.iter_mut().filter_map(Iterator::next).collect();
            for (from, part) in sent {
                senders.push(sends(Some(part.start), part.start + 1..part.end));
                links.push(Link { from, part, round });
            }
        }
        links
    }

    /// Orders a list so that the larger an entry's priority, the earlier it is reached.
    pub fn arrange<T: Copy>(self, list: &mut [T], priority: impl Fn(&T) -> i32) {
        let mut by_urgency = list.to_vec();
        by_urgency.sort_by_key(|entry| Reverse(priority(entry)));
        for (link, entry) in self.links(list.len()).into_iter().zip(by_urgency) {
            list[link.part.start] = entry;
        }
    }
}
