use std::fmt;
use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};
use thousands::Separable;

/// A core's number in the program, from 0. Where it sits on the chip is a setting.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Rank(pub u8);

impl Rank {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The first `count` ranks, ascending.
    pub fn all(count: usize) -> impl Iterator<Item = Rank> + Clone {
        (0..count).map(|index| Rank(index as u8))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The number of an exclusive access to the chip. Turns put everything in a run in one order.
pub type Turn = u32;

/// Modelled time. It counts picoseconds, because a cycle is not a whole number of nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub u64);

impl Time {
    pub const ZERO: Time = Time(0);

    pub const fn from_nanos(nanos: u64) -> Self {
        Time(nanos.saturating_mul(1000))
    }

    pub const fn nanos(self) -> u64 {
        self.0 / 1000
    }

    /// As an event's duration, which stops at about four seconds.
    pub fn short_nanos(self) -> u32 {
        self.nanos().try_into().unwrap_or(u32::MAX)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e12
    }
}

impl Add for Time {
    type Output = Time;
    #[inline]
    fn add(self, other: Time) -> Time {
        Time(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Time) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Time;
    #[inline]
    fn sub(self, other: Time) -> Time {
        Time(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Time {
    type Output = Time;
    #[inline]
    fn mul(self, times: u64) -> Time {
        Time(self.0.saturating_mul(times))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let nanos = self.0 as f64 / 1e3;
        match self.nanos() {
            0..1_000 => write!(f, "{nanos:.0} ns"),
            1_000..1_000_000 => write!(f, "{:.2} µs", nanos / 1e3),
            1_000_000..1_000_000_000 => write!(f, "{:.2} ms", nanos / 1e6),
            _ => write!(f, "{:.2} s", nanos / 1e9),
        }
    }
}

/// A size as people read it: `20,000 B`.
#[derive(Clone, Copy, Debug)]
pub struct Bytes(pub u32);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} B", self.0.separate_with_commas())
    }
}
