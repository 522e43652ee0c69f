//! The positions after 0 at which Step stops, as one bit each.

use crate::trace::events::Classes;

const BITS: usize = u32::BITS as usize;

#[derive(Debug)]
pub(super) struct Stops {
    words: Vec<Word>,
    count: usize,
}

#[derive(Clone, Copy, Debug)]
struct Word {
    stops_before: u32,
    bits: u32,
}

impl Stops {
    pub fn after_each(events: usize) -> Self {
        Self::of_words(events, |_| u32::MAX)
    }

    /// A stop after each event that `is_stop`, and after the last.
    pub fn marking(events: usize, is_stop: &Classes<bool>) -> Self {
        Self::of_words(events, |first| {
            let (mut bits, mut position) = (0, first.max(1));
            let end = events.min(first + BITS);
            while position < end {
                bits |= u32::from(is_stop.at(position - 1)) << (position - first);
                position += 1;
            }
            bits
        })
    }

    /// `bits_from` gives those of a word, from its first position.
    fn of_words(events: usize, bits_from: impl Fn(usize) -> u32) -> Self {
        let word = |first| Word {
            stops_before: 0,
            bits: bits_from(first),
        };
        let mut words: Vec<_> = (0..=events).step_by(BITS).map(word).collect();
        let (last, end) = (&mut words[events / BITS].bits, 1 << (events % BITS));
        *last = *last & (end - 1) | end;
        words[0].bits &= !1;
        let mut stops = Stops { words, count: 0 };
        stops.recount();
        stops
    }

    pub fn remove(&mut self, positions: &[usize]) {
        for position in positions {
            self.words[position / BITS].bits &= !(1 << (position % BITS));
        }
        self.recount();
    }

    fn recount(&mut self) {
        self.count = 0;
        for word in &mut self.words {
            word.stops_before = self.count as u32;
            self.count += word.bits.count_ones() as usize;
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// How many lie before `position`.
    pub fn before(&self, position: usize) -> usize {
        self.words.get(position / BITS).map_or(self.count, |word| {
            let earlier = word.bits & ((1 << (position % BITS)) - 1);
            (word.stops_before + earlier.count_ones()) as usize
        })
    }

    /// Where step `step` ends, counted from 1. Step 0 is the start.
    pub fn end_of(&self, step: usize) -> Option<usize> {
        if step == 0 {
            return Some(0);
        }
        let begun = |word: &Word| (word.stops_before as usize) < step;
        let index = self.words.partition_point(begun).checked_sub(1)?;
        let Word { stops_before, bits } = self.words[index];
        let mut stops = (0..BITS).filter(|bit| bits >> bit & 1 == 1);
        Some(index * BITS + stops.nth(step - 1 - stops_before as usize)?)
    }
}
