//! The positions after 0 at which Step stops, as one bit each.

const BITS: usize = u32::BITS as usize;

#[derive(Debug)]
pub(super) struct Stops {
    words: Vec<Word>,
    count: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Word {
    stops_before: u32,
    bits: u32,
}

impl Stops {
    /// A stop after each event whose index `is_stop`.
    pub fn marking(events: usize, is_stop: impl Fn(usize) -> bool) -> Self {
        let mut stops = Stops {
            words: vec![Word::default(); events / BITS + 1],
            count: 0,
        };
        let words = &mut stops.words[..];
        for index in 0..events {
            words[(index + 1) / BITS].bits |= u32::from(is_stop(index)) << ((index + 1) % BITS);
        }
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
