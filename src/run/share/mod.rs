//! One worker's share of a run: its cores, and the loop that gives them their turns.

mod live;
mod stepped;

use std::cell::{Ref, RefCell};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use serde::{Deserialize, Serialize};

use super::choices::{Choice, Chooser};
use super::{Build, Job, Order, RunError};
use crate::api::{Hardware, Runtime, Secrets, Surroundings};
use crate::machine::folder::{FolderLayout, FolderOutcome};
use crate::machine::{Action, Board, DeviceTurn, Devices, Log, SharedMemory, Stuck};
use crate::trace::{Rank, Time, Turn};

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

/// Hardware goes first in a tie, so that a core sees what was due by its own time.
fn earlier(core: Option<(Time, Rank)>, action: Option<(Time, Action)>) -> Option<Choice> {
    match (core, action) {
        (Some((time, core)), action) if action.is_none_or(|(due, _)| time < due) => {
            Some(Choice::NextCore(core))
        }
        _ => action.map(|(_, action)| Choice::NextAction(action)),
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
