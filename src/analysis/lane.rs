//! One row of the timeline, and the part of it that a window shows.

use strum::VariantArray;

use super::Window;
use crate::trace::{Rank, Time};

/// The end of a segment that the run never ended.
pub(super) const NEVER: Time = Time(u64::MAX);

/// What a stretch of time went into. Each has one colour in every view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Activity {
    Compute,
    Wait,
    /// Writing data where another core can reach it.
    Write,
    Read,
    /// Flags and locks.
    Control,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub start: Time,
    pub end: Time,
    /// The index of the event that it is about.
    pub event: u32,
    /// A run has about as many segments as events, so two fields share this word.
    known_from_and_activity: u32,
}

impl Segment {
    /// One that shows from its event on.
    #[inline(always)]
    pub(super) fn new(start: Time, end: Time, activity: Activity, event: u32) -> Self {
        Self::known_at(start, end, activity, event, event + 1)
    }

    #[inline(always)]
    pub(super) fn known_at(
        start: Time,
        end: Time,
        activity: Activity,
        event: u32,
        position: u32,
    ) -> Self {
        Segment {
            start,
            end,
            event,
            known_from_and_activity: position << 8 | activity as u32,
        }
    }

    #[inline(always)]
    pub fn activity(&self) -> Activity {
        Activity::VARIANTS[usize::from(self.known_from_and_activity as u8)]
    }

    /// The first position at which showing it gives nothing away.
    pub fn known_from(&self) -> usize {
        (self.known_from_and_activity >> 8) as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lane {
    pub core: Rank,
    /// Without one, the lane shows what the core does.
    pub signal: Option<Signal>,
    /// In order, and not overlapping. A signal is high during its segments.
    pub segments: Vec<Segment>,
}

/// Something of a core's that is either high or low, or hardware that works for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signal {
    pub name: String,
    pub about: String,
    /// Whether its segments are activities, like a core's.
    pub is_engine: bool,
    /// The position of its first use.
    pub known_from: usize,
}

/// What to draw, in columns from the window's left edge. It is at least one column wide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub left: f64,
    pub right: f64,
    pub segment: Segment,
}

impl Lane {
    /// What is known by position `limit` and lies in `window`, in at most `columns` + 1 blocks.
    ///
    /// Where segments are finer than a column, the one that reaches its edge stands for them all.
    pub fn blocks(&self, window: Window, columns: f64, limit: usize) -> Vec<Block> {
        let column_of = |time| (window.fraction_of(time) * columns).clamp(0.0, columns);
        let mut rest = self.known_by(limit);
        let mut blocks = Vec::new();
        let mut drawn_to = window.start;
        loop {
            rest = after(drawn_to, rest);
            let Some((&segment, later)) = rest.split_first() else {
                return blocks;
            };
            let start = segment.start.max(drawn_to);
            if start >= window.end() {
                return blocks;
            }
            let left = column_of(start);
            let right = column_of(segment.end).max(left + 1.0);
            blocks.push(Block {
                left,
                right,
                segment,
            });
            drawn_to = segment.end.max(window.time_at((left + 1.0) / columns));
            rest = later;
        }
    }

    pub fn segment_at(&self, time: Time, limit: usize) -> Option<&Segment> {
        let known = self.known_by(limit);
        let found = known.get(known.partition_point(|segment| segment.end <= time));
        found.filter(|segment| segment.start <= time)
    }

    fn known_by(&self, limit: usize) -> &[Segment] {
        let is_known = |segment: &Segment| segment.known_from() <= limit;
        &self.segments[..self.segments.partition_point(is_known)]
    }
}

/// The segments that end after `time`. The first is mostly near the front, so the search starts there.
fn after(time: Time, segments: &[Segment]) -> &[Segment] {
    let is_over = |segment: &Segment| segment.end <= time;
    let mut reach = 1;
    while segments.get(reach).is_some_and(is_over) {
        reach *= 4;
    }
    let near = &segments[..reach.min(segments.len())];
    &segments[near.partition_point(is_over)..]
}
