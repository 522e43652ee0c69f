//! `split_balance`: the receiver shares each large message
//! out among the rails that are idle.

use super::{Strategy, Tactic, aggreg};
use crate::stack::nmad::packet::{Chunk, Wrap};

/// A larger chunk starts a packet of its own.
const MAX_AGGREGATED: usize = 4096;
const SHARE_ALIGNMENT: usize = 8;

pub struct SplitBalance;

impl Strategy for SplitBalance {
    fn tactic(&self, chunk: &Chunk, wrap: &Wrap) -> Tactic {
        let follows_another = wrap.records.get() > 0;
        match aggreg::pack(chunk, wrap, true) {
            Tactic::Eager { .. } if follows_another && chunk.extent.len > MAX_AGGREGATED => {
                Tactic::Later
            }
            tactic => tactic,
        }
    }

    /// The rails are equally fast, so shares are equal.
    fn share(&self, len: usize, idle_tracks: usize) -> usize {
        len.div_ceil(idle_tracks)
            .next_multiple_of(SHARE_ALIGNMENT)
            .min(len)
    }
}
