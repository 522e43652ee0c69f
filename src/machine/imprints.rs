//! What a program has done to its own memory between two calls of the library.

use std::ops::Range;

use super::Access;
use crate::trace::Site;

/// Neighbouring accesses of one line.
#[derive(Clone, Debug)]
pub struct Imprint {
    pub bytes: Range<u32>,
    pub access: Access,
    /// Made of `volatile` scalars, which may be flags.
    pub is_volatile: bool,
    pub site: Site,
}

#[derive(Default)]
pub struct Imprints {
    pub list: Vec<Imprint>,
    /// Whether there were more, which may have been polls or the raising of flags.
    pub is_cut: bool,
}

pub(super) fn overlap<T: Ord>(a: &Range<T>, b: &Range<T>) -> bool {
    (&a.start).max(&b.start) < (&a.end).min(&b.end)
}

pub(super) fn covers<T: Ord>(outer: &Range<T>, inner: &Range<T>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

impl Imprint {
    /// Grows to hold `other`, if that is the same line walking on.
    #[inline]
    pub fn absorbs(&mut self, other: &Imprint) -> bool {
        let (mine, theirs) = (&mut self.bytes, &other.bytes);
        let continues = mine.start <= theirs.end
            && theirs.start <= mine.end
            && (self.site, self.access, self.is_volatile)
                == (other.site, other.access, other.is_volatile);
        if continues {
            *mine = mine.start.min(theirs.start)..mine.end.max(theirs.end);
        }
        continues
    }
}
