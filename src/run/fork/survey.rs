//! The search for a junction's moves, which can be done in slices.

use itertools::Itertools;

use super::{Crossroads, Junction, Move, Mover};
use crate::analysis::{Grain, Intent};
use crate::machine::{OpenQuestion, Reply, SharedMemory};
use crate::run::choices::Choice;
use crate::run::share::{Seat, Share};
use crate::run::turns::Turns;
use crate::run::{Build, Job, RunError};
use crate::trace::{Actor, Event, EventKind, Rank, Turn};

/// A core that shows nothing in this many turns is polling in vain.
const PATIENCE: u32 = 10_000;
/// Each costs a replay.
const MOST_ACTIONS: usize = 32;

pub struct Survey<'a> {
    build: &'a Build,
    job: Job,
    share: Share,
    /// The last is being tried. Absent until the first replay has reached the junction.
    movers: Option<Vec<Mover>>,
    /// How many events the replay had made at the junction.
    old_events: usize,
    /// The latest turn in which the move has given the hardware work.
    started_hardware: Option<Turn>,
    /// How many turns the present mover has had.
    turns: u32,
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
            movers: None,
            old_events: 0,
            started_hardware: None,
            turns: 0,
            found: Crossroads {
                junction,
                history: Turns::default(),
                own_answer: None,
                moves: Vec::new(),
                waiting: Vec::new(),
                untried: 0,
            },
        })
    }

    /// Says whether there is more to do.
    pub fn advance(&mut self, turns: Turn) -> bool {
        for _ in 0..turns {
            if self.share.turns_taken() < self.found.junction.turn {
                if !self.repeat_turn() {
                    return false;
                }
                continue;
            }
            if self.movers.is_none() {
                self.movers = Some(self.list_movers());
            }
            let Some(&mover) = self.movers.iter().flatten().last() else {
                return false;
            };
            if !self.try_turn(mover) {
                return self.start_again();
            }
        }
        true
    }

    pub fn finish(mut self) -> Crossroads {
        let Crossroads { moves, waiting, .. } = &mut self.found;
        waiting.retain(|&(core, _)| {
            moves
                .iter()
                .all(|it| it.mover.actor != Choice::NextCore(core))
        });
        waiting.sort_by_key(|&(core, _)| core);
        waiting.dedup_by_key(|&mut (core, _)| core);
        self.found
    }

    fn repeat_turn(&mut self) -> bool {
        let Some(choice) = self.share.next_choice() else {
            return false;
        };
        // An answer shows nothing, but is a choice.
        let (taken, junction) = (self.share.turns_taken(), &mut self.found.junction);
        if let Choice::Answer(answer) = choice
            && taken >= junction.shown_turn
        {
            (junction.turn, self.found.own_answer) = (taken, Some(answer));
            return true;
        }
        self.share.take(choice);
        if self.movers.is_none() {
            self.found.history.push(choice);
        }
        true
    }

    fn list_movers(&mut self) -> Vec<Mover> {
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
        let free = board.awake().map(Choice::NextCore).chain(actions);
        let answered = |question: OpenQuestion| {
            let actor = Choice::NextCore(question.core);
            (question.answers().map(Some)).map(move |answer| Mover { answer, actor })
        };
        let questions = board.questions().map(|questions| questions.on_offer());
        let mut movers = (free.map(|actor| Mover {
            answer: None,
            actor,
        }))
        .chain(questions.into_iter().flatten().flat_map(answered))
        .collect_vec();
        movers.reverse();
        movers
    }

    fn note_waiting(&mut self, core: Rank) {
        let stuck = self.share.runtime(core).and_then(|runtime| runtime.stuck());
        (self.found.waiting).extend(stuck.map(|stuck| (core, stuck.witness.site)));
    }

    /// Gives `mover` one more turn, and says whether its move goes on.
    fn try_turn(&mut self, mover: Mover) -> bool {
        if self.turns == 0 {
            self.old_events = self.share.log().events.len();
            if let Some(answer) = mover.answer {
                self.share.take(Choice::Answer(answer));
            }
        }
        let actions = self.share.board().agenda().actions().count();
        self.share.take(mover.actor);
        self.turns += 1;
        if self.share.board().agenda().actions().count() > actions {
            self.started_hardware = Some(self.share.turns_taken());
        }
        let board = self.share.board();
        let can_go_on = self.turns < PATIENCE
            && !board.has_ended()
            && matches!(mover.actor, Choice::NextCore(core) if board.awake().contains(core));
        match (self.end_of_move(can_go_on), mover.actor) {
            (Some(event), _) => self.note_move(mover, event),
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
        let settled = log
            .events
            .range(self.old_events..)
            .filter(|event| event.turn > junction.turn && event.time <= now);
        let mut steps = settled.clone();
        let step = match steps.find(|event| junction.grain.ends_move(&event.kind)) {
            None if !can_go_on => {
                let shown = (settled.clone()).rfind(|event| Grain::ANY_LAYER.shows(&event.kind));
                // A library's own transfer is no step, but nothing else can move until it has begun.
                let starts = |event: &Event| Some(event.turn) == self.started_hardware;
                shown.or_else(|| settled.clone().find(starts))
            }
            step => step,
        }?;
        let mut findings = settled.filter(|event| matches!(event.kind, EventKind::Finding(_)));
        Some(findings.next_back().unwrap_or(step))
    }

    fn note_move(&mut self, mover: Mover, event: Event) {
        let (log, junction) = (self.share.log(), self.found.junction);
        let is_hardware = |event: &Event| event.actor == Actor::Hardware;
        let steps = log.events.iter().filter(|step| {
            let key = (step.time, step.turn);
            Some(key) > junction.shown
                && key <= (event.time, event.turn)
                && (step.core, is_hardware(step)) == (event.core, is_hardware(&event))
        });
        let chip = &self.build.summary.chip;
        let mut intent = Intent::new(chip, &log.names, &log.events, junction.grain, steps, event);
        if mover
            .answer
            .is_some_and(|answer| !matches!(answer.reply, Reply::Pick(_)))
        {
            intent.action.insert_str(0, "finds nothing yet, then ");
        }
        let began = junction.turn + Turn::from(mover.answer.is_some());
        self.found.moves.push(Move {
            mover,
            // One turn more settles the event, and any further ones were vain polls.
            turns: self.turns.min(event.turn + 1 - began),
            event,
            intent,
        });
    }

    /// Goes back to the start for the next actor, if there is one.
    fn start_again(&mut self) -> bool {
        (self.turns, self.started_hardware) = (0, None);
        let movers = self.movers.get_or_insert_default();
        movers.pop();
        !movers.is_empty()
            && replay(self.build, &self.job)
                .map(|share| self.share = share)
                .is_ok()
    }
}

fn replay(build: &Build, job: &Job) -> Result<Share, RunError> {
    let memory = SharedMemory::new(build.summary.shared_bytes);
    Share::new(build, job, memory, Seat::ALONE)
}
