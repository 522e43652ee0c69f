//! The search for programs that touch flags, buffers or DMA engines themselves.
//!
//! This is dynamic partial-order reduction with source sets and sleep sets (Abdulla, Aronis,
//! Jonsson and Sagonas, 2014). Each run shows which of its steps race, and the search comes back
//! to try each such pair the other way round. A poll that fails and changes nothing is no step.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Reduction;
use super::causality::{Causality, Sight, Step};
use super::lab::{Cut, Lab};
use super::polling::{Meaning, Pollers};
use super::trial::Trial;
use crate::machine::{Role, Touch};
use crate::run::choices::Choice;
use crate::run::turns::Turns;
use crate::run::{Order, Settings};

/// One run's steps must fit in memory.
const MOST_STEPS: usize = 200_000;
/// An actor that has had this many steps in a row may be waiting for another in some way of its own.
const LONGEST_STINT: usize = 256;
/// Keeping a step takes about as long as this many instructions.
const WORK_OF_A_STEP: u64 = 1000;

/// An actor whose next step has been tried already, and what that step touches.
type Sleeper = (Choice, Rc<[Touch]>);

/// What the search knows of a run between two turns.
#[derive(Clone, Default)]
struct State {
    pollers: Pollers,
    asleep: Vec<Sleeper>,
    /// Each core's latest step, and the step that began each pending action.
    latest: BTreeMap<Choice, usize>,
}

/// The point just before a step.
struct Node {
    /// How many turns lead here.
    turns: usize,
    state: State,
    /// Those that have gone here, or are to.
    wanted: Vec<Choice>,
    tried: usize,
}

struct Search<'a> {
    lab: &'a Lab<'a>,
    turns: Turns,
    nodes: Vec<Node>,
    steps: Causality,
    state: State,
    vain: FxHashSet<Sight>,
    /// The node that this run has come back to, until it has a step again.
    reopened: Option<Node>,
}

pub async fn search(lab: &Lab<'_>, settings: &Settings) -> Result<(), Cut> {
    let mut search = Search {
        lab,
        turns: Turns::default(),
        nodes: Vec::new(),
        steps: Causality::default(),
        state: State::default(),
        vain: FxHashSet::default(),
        reopened: None,
    };
    loop {
        let (mut trial, known) = (
            Trial::new(lab, settings, Order::ByTime, true)?,
            search.steps.len(),
        );
        let ran = search.run(&mut trial).await;
        if trial.judge(ran, || search.turns.order()).await? {
            lab.meter.count_schedule();
        }
        search.plan_reversals(known).await?;
        if !search.backtrack() {
            return Ok(());
        }
    }
}

impl Search<'_> {
    /// Repeats the turns so far, and goes on until the run ends or can only repeat another.
    async fn run(&mut self, trial: &mut Trial<'_>) -> Result<(), Cut> {
        for choice in self.turns.iter() {
            trial.take(choice).await?;
            trial.board().trail().map(|trail| trail.take());
        }
        let (mut actor, mut stint) = (None, 0);
        while !trial.board().has_ended() {
            let next = match &self.reopened {
                Some(node) => {
                    Some(node.wanted[node.tried]).filter(|&next| self.can_go(trial, next))
                }
                None => self.pick(trial, actor, stint < LONGEST_STINT),
            };
            let Some(next) = next else {
                let is_stuck = self.reopened.is_none() && self.state.asleep.is_empty();
                match is_stuck && self.state.pollers.release() {
                    true => stint = LONGEST_STINT,
                    false => break,
                }
                continue;
            };
            stint = if actor == Some(next) { stint + 1 } else { 0 };
            actor = Some(next);
            self.turn(trial, next).await?;
        }
        Ok(())
    }

    fn can_go(&self, trial: &Trial, actor: Choice) -> bool {
        trial.actors().any(|other| other == actor) && self.is_free(actor)
    }

    fn is_free(&self, actor: Choice) -> bool {
        let State {
            pollers, asleep, ..
        } = &self.state;
        !pollers.holds(actor) && !asleep.iter().any(|(sleeper, _)| *sleeper == actor)
    }

    /// Few switches make a schedule that is easy to follow, so the last actor goes on if it can.
    fn pick(&self, trial: &Trial, last: Option<Choice>, may_stay: bool) -> Option<Choice> {
        let free = trial.actors().filter(|&actor| self.is_free(actor));
        free.min_by_key(|&actor| {
            let stays = may_stay && Some(actor) == last;
            let is_core = matches!(actor, Choice::NextCore(_));
            let waited = self.state.latest.get(&actor).copied();
            (!stays, is_core, Some(actor) == last, waited)
        })
    }

    async fn turn(&mut self, trial: &mut Trial<'_>, actor: Choice) -> Result<(), Cut> {
        let (before, turns) = (self.state.pollers.clone(), self.turns.len());
        let rivals: Vec<_> = match self.lab.reduction {
            Reduction::None => trial.actors().filter(|&it| self.is_free(it)).collect(),
            Reduction::PartialOrder => Vec::new(),
        };
        self.turns.push(actor);
        trial.take(actor).await?;
        let mut footprint = trial
            .board()
            .trail()
            .map(|it| it.take())
            .unwrap_or_default();
        let is_begun =
            |action: &Choice| *action == actor || !self.state.latest.contains_key(action);
        let actions = trial.board().agenda().actions().map(Choice::NextAction);
        let begun: Vec<_> = actions.filter(is_begun).collect();

        match self.state.pollers.absorb(actor, &footprint) {
            Meaning::Circle if begun.is_empty() => self.forget_look(actor),
            Meaning::Nothing if begun.is_empty() => {}
            _ => {
                footprint.touches.append(&mut footprint.own);
                let step = Step {
                    actor,
                    turn: trial.board().turns_taken(),
                    touches: footprint.touches,
                    after: self.state.latest.get(&actor).copied(),
                    is_excused: false,
                };
                self.open_node(actor, turns, before, rivals);
                self.add_step(step, begun);
                let work = WORK_OF_A_STEP + self.steps.take_work();
                self.lab.meter.spend(work).await?;
            }
        }
        if let Some(from) = footprint.excuses_from {
            self.steps.excuse(actor, from);
        }
        match self.steps.len() {
            ..MOST_STEPS => Ok(()),
            _ => Err(Cut::Doubt(format!(
                "The search stopped at the limit of {MOST_STEPS} accesses in one run."
            ))),
        }
    }

    fn open_node(&mut self, actor: Choice, turns: usize, pollers: Pollers, rivals: Vec<Choice>) {
        let state = State {
            pollers,
            asleep: self.state.asleep.clone(),
            latest: self.state.latest.clone(),
        };
        let others = rivals.into_iter().filter(|&other| other != actor);
        let (wanted, tried) = match self.reopened.take() {
            Some(node) => (node.wanted, node.tried),
            None => (std::iter::once(actor).chain(others).collect(), 0),
        };
        self.nodes.push(Node {
            turns,
            state,
            wanted,
            tried,
        });
    }

    fn add_step(&mut self, step: Step, begun: Vec<Choice>) {
        let State { asleep, latest, .. } = &mut self.state;
        let disturbs = |theirs: &Touch| step.touches.iter().any(|own| own.conflicts_with(theirs));
        asleep.retain(|(_, touches)| !touches.iter().any(disturbs));
        match step.actor {
            Choice::NextCore(_) => latest.insert(step.actor, self.steps.len()),
            action => latest.remove(&action),
        };
        latest.extend(begun.into_iter().map(|action| (action, self.steps.len())));
        self.steps.push(step);
    }

    /// The core's latest step was a lap of a loop that leads nowhere: it is as if it had waited.
    fn forget_look(&mut self, actor: Choice) {
        let last = self.steps.len().checked_sub(1);
        let Some(index) = last.filter(|&last| self.steps.step(last).actor == actor) else {
            return;
        };
        if self.reopened.is_some() || self.lab.reduction == Reduction::None {
            return;
        }
        let mut touches = self.steps.step(index).touches.iter();
        let read = touches.find(|touch| touch.role == Role::Awaits);
        self.vain
            .extend(read.map(|read| self.steps.sight(index, read, None)));
        self.steps.truncate(index);
        if let Some(node) = self.nodes.pop() {
            self.state.asleep = node.state.asleep.clone();
            self.state.latest = node.state.latest.clone();
            self.reopened = Some(node).filter(|node| node.tried > 0);
        }
    }

    /// Looks for races of the steps from `known` on, and of those that waiting cores have yet to take.
    async fn plan_reversals(&mut self, known: usize) -> Result<(), Cut> {
        let len = self.steps.len();
        for index in known..len {
            self.plan_reversals_of(index).await?;
        }
        let pollers = self.state.pollers.clone();
        for (core, read) in pollers.awaited() {
            let actor = Choice::NextCore(core);
            self.steps.push(Step {
                actor,
                turn: 0,
                touches: vec![read.clone()],
                after: self.state.latest.get(&actor).copied(),
                is_excused: false,
            });
            self.plan_reversals_of(len).await?;
            self.steps.truncate(len);
        }
        Ok(())
    }

    async fn plan_reversals_of(&mut self, later: usize) -> Result<(), Cut> {
        for earlier in self.steps.races(later, &self.vain) {
            let movers = self.steps.first_movers(earlier..later);
            let Node { state, wanted, .. } = &mut self.nodes[earlier];
            let is_covered = |mover: &Choice| {
                wanted.contains(mover) || state.asleep.iter().any(|(sleeper, _)| sleeper == mover)
            };
            if !movers.iter().any(is_covered) {
                wanted.extend(
                    movers
                        .into_iter()
                        .find(|&mover| !state.pollers.holds(mover)),
                );
            }
            self.lab.meter.spend(20 * (later - earlier) as u64).await?;
        }
        Ok(())
    }

    /// Goes back to the latest node with an actor left to try, and says whether there was one.
    fn backtrack(&mut self) -> bool {
        loop {
            let Some(mut node) = self.reopened.take().or_else(|| self.close_step()) else {
                return false;
            };
            node.tried += 1;
            if node.tried < node.wanted.len() {
                self.turns.truncate(node.turns);
                self.state = node.state.clone();
                self.reopened = Some(node);
                return true;
            }
        }
    }

    /// Takes back the last step, whose actor sleeps at its node from now on.
    fn close_step(&mut self) -> Option<Node> {
        let mut node = self.nodes.pop()?;
        let Step { actor, touches, .. } = self.steps.step(self.nodes.len());
        if self.lab.reduction == Reduction::PartialOrder {
            node.state.asleep.push((*actor, touches[..].into()));
        }
        self.steps.truncate(self.nodes.len());
        Some(node)
    }
}
