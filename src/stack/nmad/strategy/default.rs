//! `default`: one record a packet, always copied.
//! Despite its name, it is not the default.

use super::{Strategy, Tactic};
use crate::stack::nmad::packet::{Chunk, Wrap};
use crate::stack::nmad::wire::HEADER;

const MAX_SMALL: usize = 16_336;

pub struct OneByOne;

impl Strategy for OneByOne {
    fn tactic(&self, chunk: &Chunk, wrap: &Wrap) -> Tactic {
        let size = chunk.extent.len + HEADER + 4 * chunk.data.blocks().len();
        if chunk.may_be_eager(size <= MAX_SMALL.min(wrap.remaining())) {
            Tactic::Eager {
                may_be_short: false,
                must_copy: true,
            }
        } else {
            Tactic::Rendezvous
        }
    }

    fn aggregates(&self) -> bool {
        false
    }
}
