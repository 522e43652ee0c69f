//! One worker's share of a run: its cores, and the loop that gives them their turns.

use std::cell::{Ref, RefCell};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use serde::{Deserialize, Serialize};

use super::choices::{Choice, Chooser, Misfit};
use super::{Build, Job, Order, RunError};
use crate::api::{Hardware, Runtime, Secrets, Surroundings};
use crate::machine::folder::{FolderLayout, FolderOutcome};
use crate::machine::{
    Action, Answer, Board, DeviceTurn, Devices, End, Log, OpenQuestion, SharedMemory, Stuck,
};
use crate::trace::{Ending, Rank, Time, Turn};

/// A turn that crosses workers costs tens of microseconds, and each access to their memory a
/// JavaScript call. A stepped run that passes either figure starts again on one worker.
const MAX_HANDOVERS: u64 = 3000;
const MAX_SHARED_WORK: u64 = 6_000_000;

/// Which of a run's workers this is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub index: usize,
    pub workers: usize,
}

impl Seat {
    pub const ALONE: Seat = Seat {
        index: 0,
        workers: 1,
    };
}

/// Turns in a row that one actor won in a live run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stint {
    pub first: Turn,
    pub turns: u32,
    pub choice: Choice,
}

/// What a worker brings back.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    pub log: Log,
    pub stuck: Vec<Stuck>,
    pub stints: Vec<Stint>,
    /// From the first worker only.
    pub folder: Option<FolderOutcome>,
    /// The run was given up as too long to share.
    pub outgrown: bool,
}

struct Task {
    runtime: Rc<Runtime>,
    life: Pin<Box<dyn Future<Output = ()>>>,
}

impl Task {
    /// Runs the core until it next asks for a turn.
    fn resume(&mut self) {
        // A core that has exited is never awake again, so whether it finished makes no difference.
        let _ = self
            .life
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()));
    }
}

pub struct Share {
    seat: Seat,
    board: Board,
    log: Rc<RefCell<Log>>,
    /// This worker's cores: every `workers`-th rank.
    tasks: Vec<Task>,
    /// Absent in a live run, where nobody chooses.
    chooser: Option<Chooser>,
    devices: Option<Box<dyn Devices>>,
    folder: Option<FolderLayout>,
    /// Whether one worker goes by time, so that there is nothing to choose or to hand over.
    is_plain: bool,
    has_turn: bool,
    last_core: Option<Rank>,
    stints: Vec<Stint>,
    outgrown: bool,
}

impl Share {
    pub fn new(
        build: &Build,
        job: &Job,
        memory: SharedMemory,
        seat: Seat,
    ) -> Result<Self, RunError> {
        Self::followed(build, job, memory, seat, false)
    }

    /// If it `leaves_trail`, a search can tell what each turn touches.
    pub fn followed(
        build: &Build,
        job: &Job,
        memory: SharedMemory,
        seat: Seat,
        leaves_trail: bool,
    ) -> Result<Self, RunError> {
        let (settings, live) = (&job.settings, job.order == Order::Live);
        job.input
            .check(settings.folder_bytes())
            .map_err(RunError::Refused)?;
        let limits = settings.limits();
        let capacity = match (job.record, live) {
            (false, _) => 0,
            (true, false) => limits.events,
            (true, true) => limits.events.div_ceil(seat.workers),
        };
        let board = Board::new(memory, settings.cores, seat.workers, live)
            .watched(job.asks_questions(), leaves_trail);
        let log = Rc::new(RefCell::new(Log::keeping(capacity)));
        let hardware = Hardware {
            machine: build.machine.clone(),
            board: board.clone(),
            log: log.clone(),
            limits,
            surroundings: Rc::new(Surroundings {
                stdin: job.input.stdin.clone(),
                folder: build.folder,
                given_files: job.input.files.clone(),
                start_time: job.start_time(),
                secrets: Secrets::new(&job.input.secrets, &job.files),
            }),
            nmad: build.launch.map(|launch| (launch, settings.nmad.clone())),
        };
        let name = build
            .summary
            .files
            .first()
            .map(|file| file.trim_end_matches(".c").to_owned());
        let argv: Rc<[String]> = name
            .into_iter()
            .chain(settings.args.iter().cloned())
            .collect();

        let start = |rank| {
            let runtime = Rc::new(Runtime::new(build.linked.clone(), &hardware, rank)?);
            let (running, argv) = (runtime.clone(), argv.clone());
            let mut task = Task {
                runtime,
                life: Box::pin(async move { running.run(&argv).await }),
            };
            task.resume();
            Ok(task)
        };
        let mine = Rank::all(settings.cores)
            .skip(seat.index)
            .step_by(seat.workers);
        let tasks = mine
            .map(start)
            .collect::<Result<_, String>>()
            .map_err(|problem| {
                Board::end_in(board.memory());
                RunError::Refused(problem)
            })?;
        let chooser = (!live).then(|| Chooser::new(job.order.clone()));
        Ok(Self {
            seat,
            board,
            log,
            tasks,
            chooser,
            devices: build.machine.devices(),
            folder: build.folder.filter(|_| seat.index == 0),
            last_core: None,
            is_plain: seat.workers == 1
                && job.order == Order::ByTime
                && !job.asks_questions()
                && !leaves_trail,
            has_turn: seat.index == 0,
            stints: Vec::new(),
            outgrown: false,
        })
    }

    pub fn runtime(&self, core: Rank) -> Option<&Rc<Runtime>> {
        self.tasks
            .iter()
            .map(|task| &task.runtime)
            .find(|runtime| runtime.core.rank == core)
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn log(&self) -> Ref<'_, Log> {
        self.log.borrow()
    }

    pub fn turns_taken(&self) -> Turn {
        self.board.turns_taken()
    }

    /// Gives out up to `turns` turns, and says whether the run goes on.
    pub fn advance(&mut self, turns: Turn) -> bool {
        if self.is_plain {
            return self.advance_by_time(turns);
        }
        (0..turns).all(|_| {
            if self.chooser.is_some() {
                self.step()
            } else {
                self.race()
            }
        })
    }

    fn advance_by_time(&mut self, turns: Turn) -> bool {
        let last = self.turns_taken().saturating_add(turns);
        self.board.let_cores_go_on(last);
        while self.turns_taken() < last && self.step() {}
        self.board.let_cores_go_on(0);
        self.turns_taken() == last
    }

    pub fn finish(self) -> Report {
        // Only a deadlock needs these, but the worker that found it may be another.
        let stuck = self
            .tasks
            .iter()
            .filter_map(|task| task.runtime.stuck())
            .collect();
        Report {
            log: self.log.take().sorted(),
            stuck,
            stints: self.stints,
            folder: self
                .folder
                .map(|folder| folder.over(self.board.memory()).outcome()),
            outgrown: self.outgrown,
        }
    }

    fn is_mine(&self, core: Rank) -> bool {
        self.seat.workers == 1 || self.board.worker_of(core) == self.seat.index
    }

    fn task(&self, core: Rank) -> &Task {
        &self.tasks[core.index() / self.seat.workers]
    }

    fn give_turn(&mut self, choice: Choice) -> Turn {
        match choice {
            Choice::NextCore(core) => {
                let task = &mut self.tasks[core.index() / self.seat.workers];
                let turn = task.runtime.core.grant_turn();
                task.resume();
                turn
            }
            Choice::NextAction(action) => {
                let devices = self
                    .devices
                    .as_deref()
                    .expect("only hardware fills the agenda");
                DeviceTurn::take(&self.board, &self.log, devices, action)
            }
            Choice::Answer(answer) => self.board.answer(answer),
        }
    }
}

/// Stepped runs: whoever had the last turn chooses the next, and acts for the hardware.
impl Share {
    fn step(&mut self) -> bool {
        let Some(choice) = self.next_choice() else {
            return false;
        };
        self.take(choice);
        true
    }

    /// Gives the next turn to an actor that can move.
    #[inline]
    pub fn take(&mut self, choice: Choice) {
        self.give_turn(choice);
        if let Choice::NextCore(core) = choice {
            self.board
                .set_clock(core, self.task(core).runtime.core.wanted_at());
        }
    }

    /// Waits until the turn is this worker's to give, unless the run ends first.
    pub fn next_choice(&mut self) -> Option<Choice> {
        if self.board.has_ended() {
            return None;
        }
        if self.has_turn {
            match self.choose()? {
                Choice::NextCore(core) if !self.is_mine(core) => self.board.hand_over(core),
                choice => return Some(choice),
            }
        }
        self.has_turn = true;
        let handed = || self.board.holder().filter(|&core| self.is_mine(core));
        self.board.park_until(self.seat.index, || {
            self.board.has_ended() || handed().is_some()
        });
        handed()
            .filter(|_| !self.board.has_ended())
            .map(Choice::NextCore)
    }

    fn choose(&mut self) -> Option<Choice> {
        let board = &self.board;
        if self.seat.workers > 1
            && (board.handovers() > MAX_HANDOVERS || board.work() > MAX_SHARED_WORK)
        {
            self.outgrown = Board::end_in(board.memory());
            return None;
        }
        let (turn, awake) = (board.turns_taken() + 1, board.awake());
        let options = || {
            awake
                .map(Choice::NextCore)
                .chain(board.agenda().actions().map(Choice::NextAction))
                .chain(
                    answers_to(board.questions().map(|open| open.on_offer())).map(Choice::Answer),
                )
        };
        let by_time = || {
            if board.questions().is_some()
                && let Some(first) =
                    answers_to(Some(board.due_questions())).min_by_key(Answer::precedence)
            {
                return Some(Choice::Answer(first));
            }
            earlier(board.earliest_core(), board.agenda().earliest())
        };
        let choice = self.chooser.as_mut()?.choose(turn, options, by_time);
        choice.map_err(|Misfit| {
            let problem = format!("The schedule does not fit this program: its choice for turn {turn} cannot move.");
            self.log.borrow_mut().end_run(board, End::With(Ending::CannotRun(problem)));
        }).ok()
    }
}

fn answers_to(questions: Option<Vec<OpenQuestion>>) -> impl Iterator<Item = Answer> {
    let questions = questions.into_iter().flatten();
    questions.flat_map(|question| question.answers())
}

/// Hardware goes first in a tie, so that a core sees what was due by its own time.
fn earlier(core: Option<(Time, Rank)>, action: Option<(Time, Action)>) -> Option<Choice> {
    match (core, action) {
        (Some((time, core)), action) if action.is_none_or(|(due, _)| time < due) => {
            Some(Choice::NextCore(core))
        }
        _ => action.map(|(_, action)| Choice::NextAction(action)),
    }
}

/// Live runs: each worker races for the lock, and notes the turns that it wins.
impl Share {
    fn race(&mut self) -> bool {
        let board = &self.board;
        let in_rotation = || {
            let mine = board.awake().filter(|&core| self.is_mine(core));
            mine.min_by_key(|&core| (Some(core) <= self.last_core, core))
        };
        let core = in_rotation();
        let has_hardware = self.devices.is_some();
        // A worker drains the agenda before it parks, so nothing that its cores began is left there.
        if core.is_none() && (!has_hardware || board.agenda().is_empty()) {
            board.park_until(self.seat.index, || {
                board.has_ended() || in_rotation().is_some()
            });
            return !board.has_ended();
        }
        board.lock();
        let action = has_hardware.then(|| board.agenda().earliest()).flatten();
        let wanted = core.map(|core| (self.task(core).runtime.core.wanted_at(), core));
        let Some(choice) = earlier(wanted, action).filter(|_| !board.has_ended()) else {
            board.unlock();
            return !board.has_ended();
        };
        if let Choice::NextCore(core) = choice {
            self.last_core = Some(core);
        }
        // A core unlocks when its access is done, and then runs on freely.
        let turn = self.give_turn(choice);
        match self.stints.last_mut() {
            Some(stint) if stint.choice == choice && stint.first + stint.turns == turn => {
                stint.turns += 1
            }
            _ => self.stints.push(Stint {
                first: turn,
                turns: 1,
                choice,
            }),
        }
        true
    }
}

/// Carries one seat's cores to the end of the run, blocking the caller.
pub fn carry(
    build: &Build,
    job: &Job,
    memory: SharedMemory,
    seat: Seat,
) -> Result<Report, RunError> {
    let mut share = Share::new(build, job, memory, seat)?;
    while share.advance(Turn::MAX) {}
    Ok(share.finish())
}
