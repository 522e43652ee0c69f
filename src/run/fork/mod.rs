//! Who could go next at a step, and the schedule in which one of them does.
//!
//! Most turns show nothing, so a *move* is all the turns that one actor needs for its next step.
//! Nothing is predicted: the run is replayed up to the step once for each actor, which then moves.

mod survey;

use serde::{Deserialize, Serialize};

use super::choices::Choice;
use super::turns::Turns;
use super::{Build, Job, Order, RunError};
use crate::analysis::{Grain, Intent};
use crate::machine::Answer;
use crate::trace::{Actor, Event, EventKind, Rank, Recording, Site, Time, Turn};
pub(super) use survey::Survey;

/// The next turn that shows anything is among this many events.
const LOOKAHEAD: usize = 4096;

/// A step at which a run could fork.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Junction {
    position: usize,
    /// The latest turn of which something has been shown.
    shown_turn: Turn,
    /// The turns up to this one are history.
    turn: Turn,
    /// Where the latest event that has been shown stands in the order of events.
    shown: Option<(Time, Turn)>,
    grain: Grain,
}

/// What could happen at a junction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossroads {
    junction: Junction,
    history: Turns,
    /// The answer that the run itself gives next, if it gives one before its next step.
    own_answer: Option<Answer>,
    /// Cores by rank, then hardware, then the answers to a library's open questions.
    pub moves: Vec<Move>,
    /// The cores that can do nothing until another actor has moved.
    pub waiting: Vec<(Rank, Site)>,
    /// Pending actions of the hardware that are too many to try.
    pub untried: usize,
}

/// An actor, and the answer that it gets first if it waits for one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Mover {
    answer: Option<Answer>,
    actor: Choice,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    mover: Mover,
    /// The actor's own, after any answer.
    turns: u32,
    /// The step at which the move ends.
    pub event: Event,
    pub intent: Intent,
}

impl Junction {
    /// After the first `position` events.
    pub fn new(recording: &Recording, position: usize, grain: Grain) -> Self {
        let events = &recording.events;
        let latest = events.latest_turn(position);
        // Turns that show nothing are no choice, and a start-up barrier needs all cores to take them.
        // A call's event carries the turn before the one that shows it.
        let next_shown = events
            .range(position..)
            .take(LOOKAHEAD)
            .filter(|event| event.turn > latest && !matches!(event.kind, EventKind::Call { .. }))
            .map(|event| event.turn)
            .min();
        Self {
            position,
            shown_turn: latest,
            turn: next_shown.map_or(latest, |turn| turn - 1),
            shown: events
                .range(..position)
                .next_back()
                .map(|event| (event.time, event.turn)),
            grain,
        }
    }

    /// `job` must replay the run that was recorded.
    pub fn survey(self, build: &Build, job: &Job) -> Result<Crossroads, RunError> {
        let mut survey = Survey::new(build, job, self)?;
        while survey.advance(Turn::MAX) {}
        Ok(survey.finish())
    }
}

impl Crossroads {
    /// The job that repeats `replay` up to here, makes the move, and goes on by time.
    pub fn fork(&self, replay: &Job, chosen: &Move) -> Job {
        let Mover { answer, actor } = chosen.mover;
        let turns = self
            .history
            .stints()
            .chain(answer.map(|answer| (Choice::Answer(answer), 1)))
            .chain([(actor, chosen.turns)]);
        let mut job = replay.clone();
        job.settings.start_time = u32::try_from(replay.start_time()).unwrap_or(u32::MAX);
        job.order = Order::Replay(turns.collect());
        job
    }

    /// The position after the move, if it is what the surveyed run does next anyway.
    pub fn taken_in(&self, recording: &Recording, chosen: &Move) -> Option<usize> {
        let Junction { position, turn, .. } = self.junction;
        let answer = chosen.mover.answer;
        let is_other_answer = answer.is_some_and(|answer| Some(answer) != self.own_answer);
        if is_other_answer || !Grain::ANY_LAYER.shows(&chosen.event.kind) {
            return None;
        }
        let is_anothers = |event: &Event| {
            let is_own = event.actor != Actor::Hardware
                && chosen.mover.actor == Choice::NextCore(event.core);
            !is_own && Grain::ANY_LAYER.shows(&event.kind)
        };
        let future = (position + 1..).zip(recording.events.range(position..));
        let (position, first) = future
            .filter(|(_, event)| event.turn > turn)
            .find(|(_, event)| chosen.ends_with(event) || is_anothers(event))?;
        chosen.ends_with(&first).then_some(position)
    }
}

impl Move {
    /// The position after the move in the run of its [fork](Crossroads::fork).
    pub fn position_in(&self, fork: &Recording) -> usize {
        let mut events = fork.events.iter();
        let step = events.position(|event| event.turn == self.event.turn && self.ends_with(&event));
        step.map_or(fork.events.len(), |step| step + 1)
    }

    fn ends_with(&self, event: &Event) -> bool {
        let own = &self.event;
        (own.core, own.site, own.kind) == (event.core, event.site, event.kind)
    }
}
