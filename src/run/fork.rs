//! Who could go next at a step, and the schedule in which one of them does.
//!
//! Most turns show nothing, so a *move* is all the turns that one actor needs for its next step.
//! Nothing is predicted: the run is replayed up to the step once for each actor, which then moves.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::choices::Choice;
use super::share::{Seat, Share};
use super::{Build, Job, Order, RunError};
use crate::analysis::{Grain, Intent};
use crate::machine::SharedMemory;
use crate::trace::{Actor, Event, EventKind, Rank, Recording, Site, Time, Turn};

/// A core that shows nothing in this many turns is polling in vain.
const PATIENCE: u32 = 10_000;
/// Each costs a replay.
const MOST_ACTIONS: usize = 32;
/// The next turn that shows anything is among this many events.
const LOOKAHEAD: usize = 4096;

/// A step at which a run could fork.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Junction {
    position: usize,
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
    history: Vec<(Choice, u32)>,
    /// Cores by rank, and then hardware.
    pub moves: Vec<Move>,
    /// The cores that can do nothing until another actor has moved.
    pub waiting: Vec<(Rank, Site)>,
    /// Pending actions of the hardware that are too many to try.
    pub untried: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    choice: Choice,
    turns: u32,
    /// The step at which the move ends.
    pub event: Event,
    pub intent: Intent,
}

impl Junction {
    /// After the first `position` events.
    pub fn new(recording: &Recording, position: usize, grain: Grain) -> Self {
        let (past, future) = recording.events.split_at(position);
        let latest = past.iter().map(|event| event.turn).max().unwrap_or(0);
        // Turns that show nothing are no choice, and a start-up barrier needs all cores to take them.
        // A call's event carries the turn before the one that shows it.
        let next_shown = future
            .iter()
            .take(LOOKAHEAD)
            .filter(|event| event.turn > latest && !matches!(event.kind, EventKind::Call { .. }))
            .map(|event| event.turn)
            .min();
        Self {
            position,
            turn: next_shown.map_or(latest, |turn| turn - 1),
            shown: past.last().map(|event| (event.time, event.turn)),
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
        let turns = self.history.iter().copied();
        let mut job = replay.clone();
        job.settings.start_time = u32::try_from(replay.start_time()).unwrap_or(u32::MAX);
        job.order = Order::Replay(turns.chain([(chosen.choice, chosen.turns)]).collect());
        job
    }

    /// The position after the move, if it is what the surveyed run does next anyway.
    pub fn taken_in(&self, recording: &Recording, chosen: &Move) -> Option<usize> {
        let Junction { position, turn, .. } = self.junction;
        let is_anothers = |event: &Event| {
            let is_own =
                event.actor != Actor::Hardware && chosen.choice == Choice::NextCore(event.core);
            !is_own && Grain::ANY_LAYER.shows(&event.kind)
        };
        let future = (1..).zip(&recording.events).skip(position);
        let (position, first) = future
            .filter(|(_, event)| event.turn > turn)
            .find(|(_, event)| chosen.ends_with(event) || is_anothers(event))?;
        chosen.ends_with(first).then_some(position)
    }
}

impl Move {
    /// The position after the move in the run of its [fork](Crossroads::fork).
    pub fn position_in(&self, fork: &Recording) -> usize {
        let mut events = fork.events.iter();
        let step = events.position(|event| event.turn == self.event.turn && self.ends_with(event));
        step.map_or(fork.events.len(), |step| step + 1)
    }

    fn ends_with(&self, event: &Event) -> bool {
        let own = &self.event;
        (own.core, own.site, own.kind) == (event.core, event.site, event.kind)
    }
}

/// The search for a junction's moves, which can be done in slices.
pub(super) struct Survey<'a> {
    build: &'a Build,
    job: Job,
    share: Share,
    /// The last is being tried. Absent until the first replay has reached the junction.
    actors: Option<Vec<Choice>>,
    /// How many events the replay had made at the junction.
    old_events: usize,
    found: Crossroads,
}

impl<'a> Survey<'a> {
    pub fn new(build: &'a Build, job: &Job, junction: Junction) -> Result<Self, RunError> {
        let job = Job {
            record: true,
            ..job.clone()
        };
        Ok(Self {
            build,
            share: replay(build, &job)?,
            job,
            actors: None,
            old_events: 0,
            found: Crossroads {
                junction,
                history: Vec::new(),
                moves: Vec::new(),
                waiting: Vec::new(),
                untried: 0,
            },
        })
    }

    /// Says whether there is more to do.
    pub fn advance(&mut self, turns: Turn) -> bool {
        for _ in 0..turns {
            let Some(taken) = (self.share.turns_taken()).checked_sub(self.found.junction.turn)
            else {
                if !self.repeat_turn() {
                    return false;
                }
                continue;
            };
            if self.actors.is_none() {
                self.actors = Some(self.list_actors());
            }
            let Some(&actor) = self.actors.iter().flatten().last() else {
                return false;
            };
            if !self.try_turn(actor, taken) {
                return self.start_again();
            }
        }
        true
    }

    pub fn finish(mut self) -> Crossroads {
        self.found.waiting.sort_by_key(|&(core, _)| core);
        self.found
    }

    fn repeat_turn(&mut self) -> bool {
        let Some(choice) = self.share.next_choice() else {
            return false;
        };
        self.share.take(choice);
        if self.actors.is_none() {
            match self.found.history.last_mut() {
                Some((last, turns)) if *last == choice => *turns += 1,
                _ => self.found.history.push((choice, 1)),
            }
        }
        true
    }

    fn list_actors(&mut self) -> Vec<Choice> {
        let board = self.share.board().clone();
        if board.has_ended() {
            return Vec::new();
        }
        for core in Rank::all(board.cores()).filter(|core| !board.awake().contains(*core)) {
            self.note_waiting(core);
        }
        let actions = board.agenda().actions();
        self.found.untried = actions.clone().count().saturating_sub(MOST_ACTIONS);
        let actions = actions.take(MOST_ACTIONS).sorted().map(Choice::NextAction);
        let mut actors = (board.awake().map(Choice::NextCore).chain(actions)).collect_vec();
        actors.reverse();
        actors
    }

    fn note_waiting(&mut self, core: Rank) {
        let stuck = self.share.runtime(core).and_then(|runtime| runtime.stuck());
        (self.found.waiting).extend(stuck.map(|stuck| (core, stuck.witness.site)));
    }

    /// Gives `actor` one more turn after `taken`, and says whether its move goes on.
    fn try_turn(&mut self, actor: Choice, taken: u32) -> bool {
        if taken == 0 {
            self.old_events = self.share.log().events.len();
        }
        self.share.take(actor);
        let (board, turns) = (self.share.board(), taken + 1);
        let can_go_on = turns < PATIENCE
            && !board.has_ended()
            && matches!(actor, Choice::NextCore(core) if board.awake().contains(core));
        match (self.end_of_move(can_go_on), actor) {
            (Some(event), _) => self.note_move(actor, turns, event),
            (None, _) if can_go_on => return true,
            (None, Choice::NextCore(core)) => self.note_waiting(core),
            (None, _) => {}
        }
        false
    }

    fn end_of_move(&self, can_go_on: bool) -> Option<Event> {
        let (log, junction) = (self.share.log(), self.found.junction);
        let (_, now) = log.latest;
        // A core runs ahead of its turns, and others could still come before what it does there.
        let settled = log.events[self.old_events..]
            .iter()
            .filter(|event| event.turn > junction.turn && event.time <= now);
        let mut steps = settled.clone();
        let step = match steps.find(|event| junction.grain.ends_move(&event.kind)) {
            None if !can_go_on => {
                (settled.clone()).rfind(|event| Grain::ANY_LAYER.shows(&event.kind))
            }
            step => step,
        }?;
        let mut findings = settled.filter(|event| matches!(event.kind, EventKind::Finding(_)));
        Some(*findings.next_back().unwrap_or(step))
    }

    fn note_move(&mut self, choice: Choice, turns: u32, event: Event) {
        let (log, junction) = (self.share.log(), self.found.junction);
        let is_hardware = |event: &Event| event.actor == Actor::Hardware;
        let steps = log.events.iter().filter(|step| {
            let key = (step.time, step.turn);
            Some(key) > junction.shown
                && key <= (event.time, event.turn)
                && (step.core, is_hardware(step)) == (event.core, is_hardware(&event))
        });
        let chip = &self.build.summary.chip;
        let intent = Intent::new(chip, &log.names, &log.events, junction.grain, steps, &event);
        self.found.moves.push(Move {
            choice,
            // One turn more settles the event, and any further ones were vain polls.
            turns: turns.min(event.turn + 1 - junction.turn),
            event,
            intent,
        });
    }

    /// Goes back to the start for the next actor, if there is one.
    fn start_again(&mut self) -> bool {
        let actors = self.actors.get_or_insert_default();
        actors.pop();
        !actors.is_empty()
            && replay(self.build, &self.job)
                .map(|share| self.share = share)
                .is_ok()
    }
}

fn replay(build: &Build, job: &Job) -> Result<Share, RunError> {
    let memory = SharedMemory::new(build.summary.shared_bytes);
    Share::new(build, job, memory, Seat::ALONE)
}
