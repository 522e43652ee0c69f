//! `aggreg`: packs waiting chunks in order, and stops
//! at the first that does not fit.

use super::{Strategy, Tactic};
use crate::stack::nmad::packet::{Chunk, Eagerness, Wrap};
use crate::stack::nmad::wire::HEADER;

/// The longest header, the global header and padding.
const OVERHEAD: usize = 42;
/// A bulk transfer is not worth starting for so little.
const MAX_INVITED: usize = 1024;

pub struct Aggreg;

/// The other strategies that aggregate pack the same way.
pub fn pack(chunk: &Chunk, wrap: &Wrap, must_copy: bool) -> Tactic {
    // An invited chunk is copied, so its blocks cost nothing.
    let invited = chunk.eagerness == Eagerness::Invited;
    let blocks = if invited {
        0
    } else {
        chunk.data.blocks().len()
    };
    let size = chunk.extent.len + OVERHEAD + 4 * blocks;

    if !chunk.may_be_eager(size < wrap.max_len.get()) {
        if wrap.remaining() >= HEADER {
            Tactic::Rendezvous
        } else {
            Tactic::Later
        }
    } else if wrap.records.get() == 0 || size <= wrap.remaining() {
        Tactic::Eager {
            may_be_short: !invited,
            must_copy: must_copy || invited,
        }
    } else {
        Tactic::Later
    }
}

impl Strategy for Aggreg {
    fn tactic(&self, chunk: &Chunk, wrap: &Wrap) -> Tactic {
        pack(chunk, wrap, false)
    }

    fn invites(&self, len: usize) -> bool {
        len <= MAX_INVITED
    }
}
