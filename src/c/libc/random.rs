//! `rand`, `rand_r` and `drand48` with glibc's generators, so that a seed gives the same numbers.

use super::{Call, functions};
use crate::c::bytecode::Scalar;
use crate::c::vm::{Host, Trap};

functions! { rand srand random srandom rand_r drand48 lrand48 mrand48 erand48 srand48 }

const DEGREE: usize = 31;
const SEPARATION: usize = 3;

pub async fn run<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Trap> {
    use Function::*;
    Ok(match function {
        rand | random => call
            .change(|state| state.random.get_or_insert_with(|| Additive::new(1)).next())
            .into(),
        srand | srandom => {
            call.change(|state| state.random = Some(Additive::new(call.word(0) as u32)));
            0
        }
        rand_r => {
            let mut seed = call.load_word(call.pointer(0), 4).await? as u32;
            let value = reentrant(&mut seed);
            call.store(call.pointer(0), &seed.to_le_bytes())
                .await
                .map(|()| value.into())?
        }
        drand48 => fraction48(call.change(|state| next48(&mut state.random48))),
        erand48 => {
            let value = next48(&mut call.load_word(call.pointer(0), 6).await?);
            call.store(call.pointer(0), &value.to_le_bytes()[..6])
                .await?;
            fraction48(value)
        }
        mrand48 => Scalar::I32.decode(call.change(|state| next48(&mut state.random48)) >> 16),
        lrand48 => call.change(|state| next48(&mut state.random48)) >> 17,
        srand48 => {
            call.change(|state| state.random48 = seed48(call.word(0) as u32));
            0
        }
    })
}

/// Each word is the sum of the 3rd and the 31st before it.
pub struct Additive {
    words: [u32; DEGREE],
    oldest: usize,
}

impl Additive {
    fn new(seed: u32) -> Additive {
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

    fn next(&mut self) -> u32 {
        let word = self.words[self.oldest]
            .wrapping_add(self.words[(self.oldest + DEGREE - SEPARATION) % DEGREE]);
        self.words[self.oldest] = word;
        self.oldest = (self.oldest + 1) % DEGREE;
        word >> 1
    }
}

fn reentrant(seed: &mut u32) -> u32 {
    [11, 10, 10].into_iter().fold(0, |value, bits| {
        *seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12345);
        value << bits | (*seed >> 16) & ((1 << bits) - 1)
    })
}

fn seed48(seed: u32) -> u64 {
    u64::from(seed) << 16 | 0x330e
}

fn next48(state: &mut u64) -> u64 {
    *state = state.wrapping_mul(0x5_deec_e66d).wrapping_add(11) & ((1 << 48) - 1);
    *state
}

fn fraction48(value: u64) -> u64 {
    (value as f64 / (1u64 << 48) as f64).to_bits()
}
