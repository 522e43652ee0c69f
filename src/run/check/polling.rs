//! Keeps a program's polling loops from making a search endless.
//!
//! A look that repeats an earlier one, with no write between, is no step of the search. After some
//! of those the core is held until another actor writes to what it reads.

use std::collections::BTreeMap;

use crate::machine::{Effect, Footprint, Look, PATIENCE, Touch};
use crate::run::choices::Choice;
use crate::trace::Rank;

#[derive(Clone, Default)]
struct Poller {
    /// Since the core last did anything else, or was told anything new.
    looks: Vec<Look>,
    repeats: u32,
    is_held: bool,
    /// The read with which it last failed to get on.
    awaited: Option<Touch>,
}

pub enum Meaning {
    Step,
    Nothing,
    /// The core's one look so far has led straight back to itself, and so changed nothing.
    Circle,
}

#[derive(Clone, Default)]
pub struct Pollers(BTreeMap<Rank, Poller>);

/// More looks in a row than this are a scan, not a polling loop.
const MOST_LOOKS: usize = 128;

impl Pollers {
    pub fn holds(&self, actor: Choice) -> bool {
        matches!(actor, Choice::NextCore(core) if self.0.get(&core).is_some_and(|it| it.is_held))
    }

    /// Lets every loop go on, and says whether any was held.
    pub fn release(&mut self) -> bool {
        let held = self.0.values_mut().filter(|poller| poller.is_held);
        held.map(|poller| (poller.is_held, poller.repeats) = (false, 0))
            .count()
            > 0
    }

    pub fn awaited(&self) -> impl Iterator<Item = (Rank, &Touch)> {
        let pollers = self.0.iter();
        pollers.filter_map(|(&core, poller)| Some((core, poller.awaited.as_ref()?)))
    }

    /// Takes in one turn, and says what it was to the search.
    pub fn absorb(&mut self, actor: Choice, footprint: &Footprint) -> Meaning {
        let meaning = match actor {
            Choice::NextCore(core) => self.absorb_own(core, footprint),
            _ => Meaning::Step,
        };
        let touches = || footprint.touches.iter().chain(&footprint.own);
        for write in touches().filter(|touch| touch.effect != Effect::Reads) {
            self.0.retain(|&core, poller| {
                let mut looks = poller.looks.iter();
                actor == Choice::NextCore(core)
                    || !looks.any(|look| look.spot.overlaps(&write.spot))
            });
        }
        meaning
    }

    fn absorb_own(&mut self, core: Rank, footprint: &Footprint) -> Meaning {
        let only_reads = (footprint.touches.iter()).all(|touch| touch.effect == Effect::Reads);
        let Some(look) = footprint.look.as_ref().filter(|_| only_reads) else {
            if let Some(read) = &footprint.in_vain {
                self.0.entry(core).or_default().awaited = Some(read.clone());
            } else if !footprint.touches.is_empty() {
                self.0.remove(&core);
            }
            return match footprint.touches.is_empty() && footprint.own.is_empty() {
                true => Meaning::Nothing,
                false => Meaning::Step,
            };
        };
        let poller = self.0.entry(core).or_default();
        let is_same = |old: &Look| old.site == look.site && old.spot == look.spot;
        let Some(place) = poller.looks.iter().position(is_same) else {
            if poller.looks.len() == MOST_LOOKS {
                poller.looks.remove(0);
            }
            poller.looks.push(look.clone());
            poller.repeats = 0;
            return Meaning::Step;
        };
        let earlier = std::mem::replace(&mut poller.looks[place], look.clone());
        let goes_in_circles = look.mark.is_some() && earlier.mark == look.mark;
        let is_first_repeat = poller.repeats == 0 && place + 1 == poller.looks.len();
        poller.repeats += 1;
        poller.is_held = goes_in_circles || poller.repeats > PATIENCE;
        poller.awaited = footprint.touches.first().cloned();
        match goes_in_circles && is_first_repeat {
            true => Meaning::Circle,
            false => Meaning::Nothing,
        }
    }
}
