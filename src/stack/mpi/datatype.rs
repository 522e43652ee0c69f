//! A datatype is a list of blocks: where each begins,
//! from the buffer's address, and how long it is.
//! Every constructor lays copies of older types side
//! by side, and the list is worked out there and then.

use std::cell::Cell;
use std::ops::Range;

use smallvec::SmallVec;

use super::basic::{Basic, Element};
use super::{Class, Result};
use crate::stack::nmad::data::MAX_BLOCKS;

/// Far beyond any memory, and far from overflow.
const MAX_REACH: i128 = 1 << 48;

#[derive(Clone, Default)]
pub struct Datatype {
    /// In the order in which they travel.
    pub blocks: SmallVec<[Range<i64>; 1]>,
    /// The bytes of all blocks together.
    pub size: usize,
    /// Its length is the extent: the step to the next copy.
    pub bounds: Range<i64>,
    /// From its first byte to its last.
    pub true_bounds: Range<i64>,
    /// For each bound, whether the program has set it.
    /// Such a bound outranks all others.
    fixed: [bool; 2],
    alignment: usize,
    /// Its values in order, as runs of one type.
    runs: SmallVec<[(Element, usize); 1]>,
    /// The predefined type that all of it is made of.
    pub basic: Option<&'static Basic>,
    pub predefined: bool,
    /// Whether the program gave offsets in bytes, which
    /// may lead from one variable to another.
    pub by_address: bool,
    pub committed: Cell<bool>,
    /// The work of building it.
    pub steps: usize,
}

impl Datatype {
    pub fn predefined(basic: &'static Basic) -> Self {
        let mut new = Self {
            basic: Some(basic),
            predefined: true,
            committed: true.into(),
            ..Self::default()
        };
        for element in [Some(basic.element), basic.second()].into_iter().flatten() {
            let (size, start) = (
                element.size(),
                (new.bounds.end as usize).next_multiple_of(element.size()),
            );
            new.add_block(start as i64..(start + size) as i64);
            new.add_run(element, 1);
            (new.size, new.alignment) = (new.size + size, new.alignment.max(size));
            new.bounds.end = (start + size) as i64;
        }
        new.true_bounds = new.bounds.clone();
        new.padded()
    }

    /// `MPI_LB` or `MPI_UB`: no data, only a bound.
    pub fn marker(is_upper: bool) -> Self {
        Self {
            fixed: [!is_upper, is_upper],
            predefined: true,
            ..Self::default()
        }
    }

    pub fn extent(&self) -> i64 {
        self.bounds.end - self.bounds.start
    }

    /// Whether any number of copies make a single block.
    pub fn is_dense(&self) -> bool {
        self.blocks.len() <= 1 && self.extent() == self.size as i64
    }

    pub fn element(&self) -> Element {
        match self.runs[..] {
            [] => Element::Byte,
            [(element, _)] => element,
            _ => Element::Mixed,
        }
    }

    /// Appends `count` copies of `old`, the first at `offset`.
    pub fn add(&mut self, offset: i128, count: usize, old: &Datatype) -> Result {
        let each = old.blocks.len().max(old.runs.len());
        let at_once = old.is_dense() && old.runs.len() <= 1;
        self.steps = self.steps.saturating_add(if at_once {
            1
        } else {
            count.saturating_mul(each).max(1)
        });
        if self.steps > MAX_BLOCKS {
            return Err(Class::Count.because(format!(
                "the data has more than the lab's limit of {MAX_BLOCKS} blocks."
            )));
        } else if count == 0 || (old.size == 0 && old.fixed == [false; 2]) {
            return Ok(());
        }
        let last = offset + (count as i128 - 1) * i128::from(old.extent());
        let size = self.size as i128 + count as i128 * old.size as i128;
        let farthest =
            [&old.bounds, &old.true_bounds].map(|bounds| bounds.start.abs().max(bounds.end.abs()));
        if offset.abs().max(last.abs()) + i128::from(farthest[0].max(farthest[1])) > MAX_REACH
            || size > u32::MAX.into()
        {
            return Err(Class::Count.because("the data is larger than any memory of the lab."));
        }
        self.cover(offset.min(last) as i64, offset.max(last) as i64, old);
        self.size = size as usize;

        let (copies, each) = if at_once { (1, count) } else { (count, 1) };
        for copy in 0..if old.size == 0 { 0 } else { copies } {
            let origin = offset as i64 + copy as i64 * old.extent();
            for block in &old.blocks {
                let start = origin + block.start;
                self.add_block(start..start + (block.end - block.start) * each as i64);
            }
            old.runs
                .iter()
                .for_each(|&(element, run)| self.add_run(element, run * each));
        }
        Ok(())
    }

    /// Takes in what copies of `old` from `low` to `high` bring, beside their blocks.
    fn cover(&mut self, low: i64, high: i64, old: &Datatype) {
        let is_first = self.size == 0 && self.fixed == [false; 2];
        let choose = |side: usize, ours: i64, theirs: i64| match (self.fixed[side], old.fixed[side])
        {
            (true, false) => ours,
            (false, true) => theirs,
            _ if is_first => theirs,
            _ => [ours.min(theirs), ours.max(theirs)][side],
        };
        self.bounds = choose(0, self.bounds.start, low + old.bounds.start)
            ..choose(1, self.bounds.end, high + old.bounds.end);
        self.fixed = [0, 1].map(|side| self.fixed[side] || old.fixed[side]);
        let (start, end) = (low + old.true_bounds.start, high + old.true_bounds.end);
        if self.size == 0 {
            (self.true_bounds, self.basic) = (start..end, old.basic);
        } else if old.size > 0 {
            self.true_bounds = start.min(self.true_bounds.start)..end.max(self.true_bounds.end);
            self.basic = self.basic.filter(|_| self.basic == old.basic);
        }
        self.by_address |= old.by_address;
        self.alignment = self.alignment.max(old.alignment);
    }

    fn add_block(&mut self, block: Range<i64>) {
        match self.blocks.last_mut() {
            Some(last) if last.end == block.start => last.end = block.end,
            _ => self.blocks.push(block),
        }
    }

    fn add_run(&mut self, element: Element, count: usize) {
        match self.runs.last_mut() {
            Some((last, run)) if *last == element => *run += count,
            _ => self.runs.push((element, count)),
        }
    }

    /// With the padding that C puts at a struct's end.
    pub fn padded(mut self) -> Self {
        if !self.fixed[1] {
            self.bounds.end += (-self.extent()).rem_euclid(self.alignment.max(1) as i64);
        }
        self
    }

    /// A copy that is the program's to free.
    pub fn duplicate(&self) -> Self {
        Self {
            predefined: false,
            ..self.clone()
        }
    }

    pub fn resized(&self, lower: i128, extent: i128) -> Result<Self> {
        if lower.abs() + extent.abs() > MAX_REACH {
            return Err(Class::Arg.because("the new bounds lie beyond any memory of the lab."));
        }
        Ok(Self {
            bounds: lower as i64..(lower + extent) as i64,
            fixed: [true; 2],
            committed: false.into(),
            ..self.duplicate()
        })
    }

    /// One dimension of a subarray: `count` of `size` copies, from `start` on.
    pub fn part_of_row(&self, size: usize, start: usize, count: usize) -> Result<Self> {
        let (mut row, extent) = (Self::default(), i128::from(self.extent()));
        row.add(start as i128 * extent, count, self)?;
        row.resized(0, size as i128 * extent)
    }

    /// How many values a message of `bytes` holds, if none is cut off.
    pub fn elements_in(&self, bytes: usize) -> Option<usize> {
        let (whole, mut rest) = (
            bytes.checked_div(self.size).unwrap_or(0),
            bytes.checked_rem(self.size).unwrap_or(bytes),
        );
        let mut elements = 0;
        for &(element, run) in &self.runs {
            let present = run.min(rest / element.size());
            elements += whole * run + present;
            rest -= present * element.size();
            if present < run && rest > 0 {
                return None;
            }
        }
        (rest == 0).then_some(elements)
    }
}
