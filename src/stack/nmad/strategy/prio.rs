//! `prio`: aggreg's packing, most urgent chunk first.
//!
//! Messages with one tag must not overtake, so an urgent
//! chunk pulls the older ones of its tag ahead with it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::{Backlog, Strategy, Tactic, aggreg};
use crate::stack::nmad::Tag;
use crate::stack::nmad::packet::{Chunk, Wrap};

/// Higher priorities sort first, and then earlier chunks.
type Urgency = (Reverse<i32>, u64);

pub struct Prio;

impl Strategy for Prio {
    fn new_backlog(&self) -> Box<dyn Backlog> {
        Box::<ByPriority>::default()
    }

    fn tactic(&self, chunk: &Chunk, wrap: &Wrap) -> Tactic {
        aggreg::pack(chunk, wrap, false)
    }
}

#[derive(Default)]
struct ByPriority {
    by_urgency: BTreeMap<Urgency, Tag>,
    by_tag: FxHashMap<Tag, VecDeque<(Urgency, Chunk)>>,
    submitted: u64,
}

impl Backlog for ByPriority {
    fn submit(&mut self, chunk: Chunk) {
        self.submitted += 1;
        let (urgency, tag) = ((Reverse(chunk.priority), self.submitted), chunk.label.tag);
        self.by_urgency.insert(urgency, tag);
        self.by_tag
            .entry(tag)
            .or_default()
            .push_back((urgency, chunk));
    }

    fn next(&self) -> Option<&Chunk> {
        let (_, tag) = self.by_urgency.first_key_value()?;
        self.by_tag[tag].front().map(|(_, chunk)| chunk)
    }

    fn take_next(&mut self) -> Option<Chunk> {
        let (_, &tag) = self.by_urgency.first_key_value()?;
        let same_tag = self.by_tag.get_mut(&tag)?;
        let (urgency, oldest) = same_tag.pop_front()?;
        if same_tag.is_empty() {
            self.by_tag.remove(&tag);
        }
        self.by_urgency.remove(&urgency);
        Some(oldest)
    }

    fn waiting(&self) -> usize {
        self.by_urgency.len()
    }
}
