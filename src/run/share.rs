//! One worker's share of a run: its cores, and the loop that gives them their turns.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use serde::{Deserialize, Serialize};

use super::choices::{Choice, Chooser, Misfit};
use super::{Build, Job, Order, RunError};
use crate::api::{Hardware, Runtime};
use crate::machine::{Board, End, Log, SharedMemory, Stuck};
use crate::trace::{Ending, Rank, Time, Turn};

/// A turn that crosses workers costs tens of microseconds, and each access to their memory a
/// JavaScript call. A stepped run that passes either figure starts again on one worker.
const MAX_HANDOVERS: u64 = 3000;
const MAX_SHARED_WORK: u64 = 3_000_000;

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

/// Turns in a row that one core won in a live run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stint {
    pub first: Turn,
    pub turns: u16,
    pub core: Rank,
}

/// What a worker brings back.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    pub log: Log,
    pub stuck: Vec<Stuck>,
    pub stints: Vec<Stint>,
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
    has_turn: bool,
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
        let (settings, live) = (&job.settings, job.order == Order::Live);
        let limits = settings.limits();
        let capacity = match (job.record, live) {
            (false, _) => 0,
            (true, false) => limits.events,
            (true, true) => limits.events.div_ceil(seat.workers),
        };
        let board = Board::new(memory, settings.cores, seat.workers, live);
        let log = Rc::new(RefCell::new(Log::keeping(capacity)));
        let hardware = Hardware {
            chip: build.chip.clone(),
            board: board.clone(),
            log: log.clone(),
            limits,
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

    pub fn turns_taken(&self) -> Turn {
        self.board.turns_taken()
    }

    /// Gives out up to `turns` turns, and says whether the run goes on.
    pub fn advance(&mut self, turns: Turn) -> bool {
        (0..turns).all(|_| {
            if self.chooser.is_some() {
                self.step()
            } else {
                self.race()
            }
        })
    }

    pub fn finish(self) -> Report {
        // Only a deadlock needs these, but the worker that found it may be another.
        let stuck = self
            .tasks
            .iter()
            .filter_map(|task| task.runtime.stuck())
            .collect();
        Report {
            log: self.log.take(),
            stuck,
            stints: self.stints,
            outgrown: self.outgrown,
        }
    }

    fn is_mine(&self, core: Rank) -> bool {
        self.seat.workers == 1 || self.board.worker_of(core) == self.seat.index
    }

    fn give_turn(&mut self, core: Rank) -> (Turn, Time) {
        let task = &mut self.tasks[core.index() / self.seat.workers];
        let turn = task.runtime.core.grant_turn();
        task.resume();
        (turn, task.runtime.core.clock())
    }
}

/// Stepped runs: whoever had the last turn chooses the next.
impl Share {
    fn step(&mut self) -> bool {
        let Some(core) = self.next_core() else {
            return false;
        };
        let (_, wanted_at) = self.give_turn(core);
        self.board.set_clock(core, wanted_at);
        true
    }

    /// Waits until it is the turn of one of this worker's cores, unless the run ends first.
    fn next_core(&mut self) -> Option<Rank> {
        if self.board.has_ended() {
            return None;
        }
        if self.has_turn {
            let next = self.choose()?;
            if self.is_mine(next) {
                return Some(next);
            }
            self.board.hand_over(next);
        }
        let handed = || self.board.holder().filter(|&core| self.is_mine(core));
        self.board.park_until(self.seat.index, || {
            self.board.has_ended() || handed().is_some()
        });
        let next = handed().filter(|_| !self.board.has_ended());
        self.has_turn = true;
        next
    }

    fn choose(&mut self) -> Option<Rank> {
        let board = &self.board;
        if self.seat.workers > 1
            && (board.handovers() > MAX_HANDOVERS || board.work() > MAX_SHARED_WORK)
        {
            self.outgrown = Board::end_in(board.memory());
            return None;
        }
        let (turn, awake) = (board.turns_taken() + 1, board.awake());
        let earliest = || {
            awake
                .min_by_key(|&core| board.clock(core))
                .map(Choice::NextCore)
        };
        match self
            .chooser
            .as_mut()?
            .choose(turn, awake.map(Choice::NextCore), earliest)
        {
            Ok(Choice::NextCore(core)) => Some(core),
            Err(Misfit) => {
                let problem = format!(
                    "The schedule does not fit this program: its choice for turn {turn} cannot move."
                );
                if Board::end_in(board.memory()) {
                    self.log.borrow_mut().end = Some(End::With(Ending::CannotRun(problem)));
                }
                None
            }
        }
    }
}

/// Live runs: each worker races for the lock, and notes the turns that it wins.
impl Share {
    fn race(&mut self) -> bool {
        let board = &self.board;
        let last = self.stints.last().map(|stint| stint.core);
        let in_rotation = || {
            let mine = board.awake().filter(|&core| self.is_mine(core));
            mine.min_by_key(|&core| (Some(core) <= last, core))
        };
        let Some(core) = in_rotation() else {
            board.park_until(self.seat.index, || {
                board.has_ended() || in_rotation().is_some()
            });
            return !board.has_ended();
        };
        board.lock();
        if board.has_ended() {
            board.unlock();
            return false;
        }
        // The core unlocks when its access is done, and then runs on freely.
        let (turn, _) = self.give_turn(core);
        match self.stints.last_mut() {
            Some(stint)
                if stint.core == core
                    && stint.first + Turn::from(stint.turns) == turn
                    && stint.turns < u16::MAX =>
            {
                stint.turns += 1;
            }
            _ => self.stints.push(Stint {
                first: turn,
                turns: 1,
                core,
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
