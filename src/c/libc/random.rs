//! The generators behind glibc's `rand`, `rand_r` and `drand48`, so that a seed gives the same numbers.

const DEGREE: usize = 31;
const SEPARATION: usize = 3;

/// Each word is the sum of the 3rd and the 31st before it.
pub struct Additive {
    words: [u32; DEGREE],
    oldest: usize,
}

impl Additive {
    pub fn new(seed: u32) -> Additive {
        let mut word = i64::from(seed.max(1) as i32);
        let mut words = [(); DEGREE].map(|()| {
            let next = (16807 * word).rem_euclid(i32::MAX.into());
            std::mem::replace(&mut word, next) as u32
        });
        words.rotate_left(SEPARATION);
        let mut generator = Additive { words, oldest: 0 };
        for _ in 0..10 * DEGREE {
            generator.next();
        }
        generator
    }

    pub fn next(&mut self) -> u32 {
        let word = self.words[self.oldest]
            .wrapping_add(self.words[(self.oldest + DEGREE - SEPARATION) % DEGREE]);
        self.words[self.oldest] = word;
        self.oldest = (self.oldest + 1) % DEGREE;
        word >> 1
    }
}

pub fn reentrant(seed: &mut u32) -> u32 {
    [11, 10, 10].into_iter().fold(0, |value, bits| {
        *seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12345);
        value << bits | (*seed >> 16) & ((1 << bits) - 1)
    })
}

pub fn seed48(seed: u32) -> u64 {
    u64::from(seed) << 16 | 0x330e
}

pub fn next48(state: &mut u64) -> u64 {
    *state = state.wrapping_mul(0x5_deec_e66d).wrapping_add(11) & ((1 << 48) - 1);
    *state
}
