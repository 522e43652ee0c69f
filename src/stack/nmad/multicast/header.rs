//! What goes before a multicast's body: the packed
//! `multicast_header_s`, then `nodes`, then `prios`.
//!
//! A node's number needs one byte of its `int`. The other
//! three hold the message's place among those that the root
//! has sent to that node with this tag.

use bytemuck::{Pod, Zeroable, bytes_of, pod_collect_to_vec, pod_read_unaligned};

use crate::trace::Rank;

pub const FIXED_BYTES: usize = size_of::<Packed>();
/// Of each entry of `nodes`, and of `prios`.
pub const ENTRY_BYTES: usize = size_of::<u32>();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Packed {
    body_len: u64,
    nb_nodes: u32,
    src_node: u32,
}

/// A node that is still to be served.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub node: Rank,
    pub priority: i32,
    pub seq: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub body_len: usize,
    pub root: Rank,
    /// The sequence number for the node that reads this.
    pub seq: u32,
    pub stops: Vec<Stop>,
}

fn join(node: Rank, seq: u32) -> u32 {
    seq << 8 | u32::from(node.0)
}

fn split(word: u32) -> (Rank, u32) {
    (Rank(word as u8), word >> 8)
}

impl Header {
    pub fn bytes(&self) -> usize {
        FIXED_BYTES + 2 * ENTRY_BYTES * self.stops.len()
    }

    pub fn encode(&self) -> Vec<u8> {
        let packed = Packed {
            body_len: self.body_len as u64,
            nb_nodes: self.stops.len() as u32,
            src_node: join(self.root, self.seq),
        };
        let nodes = self.stops.iter().map(|stop| join(stop.node, stop.seq));
        let prios = self.stops.iter().map(|stop| stop.priority as u32);
        let lists = nodes.chain(prios).flat_map(u32::to_le_bytes);
        bytes_of(&packed).iter().copied().chain(lists).collect()
    }

    /// Absent if `bytes` ends before the header does.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (fixed, lists) = bytes.split_at_checked(FIXED_BYTES)?;
        let Packed {
            body_len,
            nb_nodes,
            src_node,
        } = pod_read_unaligned(fixed);
        let count = nb_nodes as usize;
        let lists: Vec<u32> = pod_collect_to_vec(lists.get(..count.checked_mul(2 * ENTRY_BYTES)?)?);
        let stop = |(&word, &priority): (&u32, &u32)| {
            let (node, seq) = split(word);
            Stop {
                node,
                priority: priority as i32,
                seq,
            }
        };
        let stops = lists.iter().zip(&lists[count..]).map(stop).collect();
        let (root, seq) = split(src_node);
        Some(Self {
            body_len: body_len as usize,
            root,
            seq,
            stops,
        })
    }
}
