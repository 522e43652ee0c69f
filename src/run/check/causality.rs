//! Which steps of one run had to come before which, and which pairs could have gone the other way.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::machine::{Effect, Role, Touch};
use crate::run::choices::{Choice, scramble};
use crate::trace::Turn;

/// A turn that touched something.
pub struct Step {
    pub actor: Choice,
    pub turn: Turn,
    pub touches: Vec<Touch>,
    /// The core's step before it, or the step that set the hardware going.
    pub after: Option<usize>,
    /// Its polls have turned out to make no difference.
    pub is_excused: bool,
}

/// Names a read by all that its core has seen, and by the writes that it would see.
pub type Sight = (u64, u64);

struct Placed {
    step: Step,
    /// The latest earlier steps that it conflicts with.
    rivals: Vec<usize>,
    /// Steps lie on chains, each of which is in order. This is one past the latest step of each
    /// chain that must come before this one, or is it.
    clock: Vec<u32>,
    chain: usize,
    /// The same for the same past, in whichever order that was run.
    history: u64,
}

#[derive(Default)]
pub struct Causality {
    steps: Vec<Placed>,
    /// The steps that touch each block.
    blocks: FxHashMap<u64, Vec<usize>>,
    chains: Vec<Vec<usize>>,
    /// Touches compared, for the budget.
    work: u64,
}

fn blocks_of(touches: &[Touch]) -> impl Iterator<Item = u64> {
    let blocks = touches.iter().flat_map(|touch| touch.spot.blocks());
    blocks.sorted_unstable().dedup()
}

impl Causality {
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn step(&self, index: usize) -> &Step {
        &self.steps[index].step
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    pub fn push(&mut self, step: Step) {
        let (index, rivals) = (self.len(), self.rivals_of(&step));
        let (mut clock, mut history) = (vec![0; self.chains.len()], 0u64);
        for earlier in rivals.iter().copied().chain(step.after).unique() {
            let earlier = &self.steps[earlier];
            for (own, &theirs) in clock.iter_mut().zip(&earlier.clock) {
                *own = theirs.max(*own);
            }
            history = history.wrapping_add(earlier.history);
        }
        let can_extend = |chain: &usize| {
            let last = self.chains[*chain].last();
            last.is_none_or(|&last| clock[*chain] as usize > last)
        };
        let own = step.after.map(|after| self.steps[after].chain);
        let chain = own.into_iter().chain(0..clock.len()).find(can_extend);
        let chain = chain.unwrap_or_else(|| {
            self.chains.push(Vec::new());
            clock.push(0);
            clock.len() - 1
        });
        self.chains[chain].push(index);
        clock[chain] = index as u32 + 1;
        for block in blocks_of(&step.touches) {
            self.blocks.entry(block).or_default().push(index);
        }
        self.work += (clock.len() * (1 + rivals.len())) as u64;
        self.steps.push(Placed {
            history: scramble(history, number_of(step.actor)),
            step,
            rivals,
            clock,
            chain,
        });
    }

    pub fn truncate(&mut self, len: usize) {
        for placed in self.steps.drain(len..) {
            self.chains[placed.chain].pop();
            for block in blocks_of(&placed.step.touches) {
                self.blocks.get_mut(&block).map(Vec::pop);
            }
        }
    }

    pub fn excuse(&mut self, actor: Choice, from: Turn) {
        let steps = self.steps.iter_mut().rev().map(|placed| &mut placed.step);
        let recent = steps.take_while(|step| step.turn >= from);
        for step in recent.filter(|step| step.actor == actor) {
            step.is_excused = true;
        }
    }

    /// Behind a write that covers its part of a block, nothing more can be a direct rival.
    fn rivals_of(&mut self, step: &Step) -> Vec<usize> {
        let mut rivals = Vec::new();
        for touch in &step.touches {
            for block in touch.spot.blocks() {
                for &index in self.blocks.get(&block).into_iter().flatten().rev() {
                    let theirs = &self.steps[index].step.touches;
                    self.work += 4 * theirs.len() as u64;
                    if theirs.iter().any(|old| old.conflicts_with(touch)) {
                        rivals.push(index);
                    }
                    let hides =
                        |old: &Touch| old.effect == Effect::Writes && old.spot.covers(&touch.spot);
                    if theirs.iter().any(hides) {
                        break;
                    }
                }
            }
        }
        rivals.sort_unstable();
        rivals.dedup();
        rivals
    }

    /// Whether `earlier` must come before `later`, or is it.
    fn precedes(&self, earlier: usize, later: usize) -> bool {
        let clock = self.steps[later].clock.get(self.steps[earlier].chain);
        clock.is_some_and(|&next| next as usize > earlier)
    }

    fn causes(&self, index: usize) -> impl Iterator<Item = usize> {
        let Placed { step, rivals, .. } = &self.steps[index];
        rivals.iter().copied().chain(step.after)
    }

    /// The steps before `index` that changed what `read` reads, latest first.
    fn writers(&self, read: &Touch, index: usize) -> impl Iterator<Item = usize> {
        let lists = read
            .spot
            .blocks()
            .filter_map(|block| self.blocks.get(&block));
        let latest_first = lists.map(|list| list.iter().rev().copied());
        let steps = latest_first.kmerge_by(|a, b| a > b).dedup();
        steps.filter(move |&earlier| {
            let mut theirs = self.step(earlier).touches.iter();
            earlier < index && theirs.any(|old| old.conflicts_with(read))
        })
    }

    /// What the step at `index` sees with `read`, if `without` and all that follows from it wait.
    pub fn sight(&self, index: usize, read: &Touch, without: Option<usize>) -> Sight {
        let step = self.step(index);
        let is_there = |writer: &usize| without.is_none_or(|gone| !self.precedes(gone, *writer));
        let mut seen = 0u64;
        for writer in self.writers(read, index).filter(is_there) {
            seen = seen.wrapping_add(self.steps[writer].history);
            let mut theirs = self.step(writer).touches.iter();
            if theirs.any(|old| old.effect == Effect::Writes && old.spot.covers(&read.spot)) {
                break;
            }
        }
        let past = step.after.map_or(0, |after| self.steps[after].history);
        (scramble(past, number_of(step.actor)), seen)
    }

    /// The earlier steps that the one at `index` could have come before, to a different effect.
    /// `vain` has the sights with which a polling loop only goes round again.
    pub fn races(&self, index: usize, vain: &FxHashSet<Sight>) -> Vec<usize> {
        let Placed { step, rivals, .. } = &self.steps[index];
        let is_wait = |touch: &&Touch| touch.role == Role::Awaits && touch.effect == Effect::Reads;
        let wait = step.touches.iter().find(is_wait);
        let is_direct = |rival: usize| {
            let mut others = self.causes(index).filter(|&other| other != rival);
            step.after != Some(rival) && !others.any(|other| self.precedes(rival, other))
        };
        let could_differ = |rival: usize| {
            let old = self.step(rival);
            let mut pairs = old.touches.iter().cartesian_product(&step.touches);
            pairs.any(|(earlier, later)| {
                let is_awaited = later.role == Role::Awaits && earlier.effect != Effect::Reads;
                let is_unnoticed = earlier.role == Role::Awaits && old.is_excused;
                let is_protocol = (earlier.role, later.role) == (Role::Protocol, Role::Protocol);
                earlier.conflicts_with(later) && !(is_awaited || is_unnoticed || is_protocol)
            })
        };
        let rivals = rivals.iter().copied();
        let mut races = rivals
            .filter(|&rival| could_differ(rival) && is_direct(rival))
            .collect_vec();

        // A wait cannot pass the write that lets it through, but it may pass an earlier one.
        if let Some(read) = wait.filter(|_| !step.is_excused) {
            let is_known = |writer| step.after.is_some_and(|after| self.precedes(writer, after));
            let mut latest = Vec::new();
            for writer in self.writers(read, index) {
                let mut theirs = self.step(writer).touches.iter();
                let write =
                    theirs.find(|old| old.effect == Effect::Writes && old.spot == read.spot);
                if is_known(writer) {
                    match write {
                        Some(_) => break,
                        None => continue,
                    }
                }
                if latest.iter().any(|&later| self.precedes(writer, later)) {
                    continue;
                }
                let values = write.and_then(|write| write.value).zip(read.value);
                let is_vain = match values {
                    Some((replaced, needed)) => replaced != needed,
                    None => vain.contains(&self.sight(index, read, Some(writer))),
                };
                if !is_vain {
                    races.push(writer);
                    latest.extend(values.map(|_| writer));
                }
            }
        }
        races
    }

    /// The actors of which one must go in the place of `earlier`, for `later` to come before it.
    pub fn first_movers(
        &self,
        Range {
            start: earlier,
            end: later,
        }: Range<usize>,
    ) -> Vec<Choice> {
        let is_between = |&cause: &usize| cause > earlier && !self.precedes(earlier, cause);
        let (mut seen, mut open, mut movers) = (FxHashSet::default(), vec![later], Vec::new());
        while let Some(index) = open.pop() {
            let causes = self.causes(index).filter(is_between).collect_vec();
            if causes.is_empty() {
                movers.push(self.step(index).actor);
            }
            open.extend(causes.into_iter().filter(|&cause| seen.insert(cause)));
        }
        movers
    }
}

fn number_of(actor: Choice) -> u32 {
    match actor {
        Choice::NextCore(core) => u32::from(core.0) + 1,
        Choice::NextAction(action) => !action.0,
        Choice::Answer(_) => 0,
    }
}
