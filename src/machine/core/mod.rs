//! One core: its clock, its turns at the chip, and its program's memory.

mod asking;
mod events;
mod findings;
mod polls;
mod private;
mod touches;
mod waiting;

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::future::{pending, poll_fn};
use std::panic::Location;
use std::rc::Rc;
use std::task::Poll;

use super::{Action, Board, End, Guest, Log, SharedMemory};
use crate::trace::{Actor, Ending, EventKind, FindingKind, Naming, Printed, Rank, Time, Turn};
use asking::Streaks;
pub use asking::{Asking, Ready};
use events::{Call, Probe};
use findings::Reported;
use polls::Polls;
pub(super) use polls::Watch;
pub use waiting::Awaited;

/// The line of library source that asked for an access.
pub type Caller = &'static Location<'static>;

/// How often a search lets a polling loop go round in vain, as one choice, before others must move.
pub const PATIENCE: u32 = 64;

/// A turn takes the host about as long as this many instructions of C.
const WORK_OF_A_TURN: u64 = 250;
/// Formatting and keeping output, however short, takes about as long as this many.
const WORK_OF_A_PRINT: u64 = 300;
/// Work is added to the run's total in batches, to keep shared memory out of most turns.
const WORK_BATCH: u64 = 40_000;
/// Of one core, each at another line or pair of lines.
const MOST_FINDINGS: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Instructions of all cores together, with library work counted at its equivalent.
    pub work: u64,
    pub output_bytes: u64,
    pub heap_bytes: u32,
    pub events: usize,
}

pub struct Core {
    pub rank: Rank,
    pub naming: Naming,
    board: Board,
    guest: Rc<dyn Guest>,
    log: Rc<RefCell<Log>>,
    limits: Limits,
    instruction_time: Time,
    clock: Cell<Time>,
    turn: Cell<Turn>,
    unbilled_work: Cell<u64>,
    call: Cell<Option<Call>>,
    /// A call's event waits for one inside it, so that a call which only polls in vain leaves none.
    is_call_shown: Cell<bool>,
    /// Whether anybody may see this core's events.
    is_observed: Cell<bool>,
    polls: RefCell<Polls>,
    /// Whether the core has changed something that `polls` has not heard of.
    has_progressed: Cell<bool>,
    /// Whether the library is repeating a lap until it passes.
    is_waiting: Cell<bool>,
    streaks: RefCell<Streaks>,
    /// Ends the run at the next turn, so that protocol code need not pass errors up.
    fault: RefCell<Option<(FindingKind, String)>>,
    reported: RefCell<Reported>,
    /// Whether it has a fault or a finding, which may end the run.
    is_in_trouble: Cell<bool>,
    probe: RefCell<Option<Probe>>,
    exited: Cell<bool>,
    /// When the present nap ends.
    alarm: Cell<Option<Time>>,
    actor: Cell<Actor>,
    /// The length of each block that the library has hidden in the program's heap.
    hidden: RefCell<BTreeMap<u32, usize>>,
}

/// Exclusive access to the chip. Drop it before the next `await`.
pub struct TurnGuard<'a>(pub(super) &'a Board);

impl TurnGuard<'_> {
    #[inline]
    pub fn memory(&self) -> &SharedMemory {
        self.0.memory()
    }

    /// Lets hardware complete `action`, which by modelled time it does at `due`.
    pub fn schedule(&self, action: Action, due: Time) {
        self.0.agenda().add(action, due);
    }

    /// Wakes whoever waits for a change in `region`.
    #[inline]
    pub fn wrote_to(&self, region: usize) {
        self.0.announce_write(region);
    }
}

impl Drop for TurnGuard<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.unlock();
    }
}

impl Core {
    pub fn new(
        rank: Rank,
        naming: Naming,
        board: Board,
        guest: Rc<dyn Guest>,
        log: Rc<RefCell<Log>>,
        limits: Limits,
        instruction_time: Time,
    ) -> Self {
        let is_observed = log.borrow().is_recording().into();
        Self {
            rank,
            naming,
            board,
            guest,
            log,
            limits,
            instruction_time,
            clock: Cell::default(),
            turn: Cell::default(),
            unbilled_work: Cell::default(),
            call: Cell::default(),
            is_call_shown: Cell::default(),
            is_observed,
            has_progressed: Cell::default(),
            is_in_trouble: Cell::default(),
            polls: RefCell::default(),
            is_waiting: Cell::default(),
            streaks: RefCell::default(),
            fault: RefCell::default(),
            reported: RefCell::default(),
            probe: RefCell::default(),
            exited: Cell::default(),
            alarm: Cell::default(),
            actor: Cell::default(),
            hidden: RefCell::default(),
        }
    }

    #[inline]
    pub fn cores(&self) -> usize {
        self.board.cores()
    }

    /// Absent if no core has the number that a program gave.
    pub fn rank_numbered(&self, number: i32) -> Option<Rank> {
        let exists = usize::try_from(number).is_ok_and(|index| index < self.cores());
        exists.then_some(Rank(number as u8))
    }

    /// Progress is made far more often than polls are looked at, so they hear of it only then.
    #[inline]
    fn polls(&self) -> RefMut<'_, Polls> {
        let mut polls = self.polls.borrow_mut();
        if self.has_progressed.take() {
            polls.note_progress();
        }
        polls
    }

    #[inline]
    pub(super) fn shared(&self) -> &SharedMemory {
        self.board.memory()
    }

    #[inline]
    pub fn clock(&self) -> Time {
        self.clock.get()
    }

    /// When this core wants its next turn.
    #[inline]
    pub fn wanted_at(&self) -> Time {
        self.alarm.get().unwrap_or(self.clock())
    }

    /// The scheduler calls this, and then polls the core's future.
    #[inline]
    pub fn grant_turn(&self) -> Turn {
        let alarm = self.alarm.take().filter(|_| self.board.end_nap(self.rank));
        let (turn, time) = self.board.begin_turn(alarm.unwrap_or(self.clock()));
        self.turn.set(turn);
        self.clock.set(time);
        self.log.borrow_mut().latest = (turn, time);
        turn
    }

    #[inline]
    pub fn spend(&self, time: Time) {
        self.clock.set(self.clock() + time);
    }

    /// Charges for the library's own code.
    #[inline]
    pub fn spend_instructions(&self, count: u64) {
        self.spend(self.instruction_time * count);
        self.count_work(count);
    }

    /// Counts the library's labour against the limit on work, as so many instructions.
    #[inline]
    pub fn count_work(&self, instructions: u64) {
        self.unbilled_work.update(|work| work + instructions);
    }

    #[inline]
    pub fn count_copy(&self, bytes: usize) {
        self.count_work(bytes as u64 / 8);
    }

    /// Accounts for what the program has done since the library last ran.
    pub fn catch_up(&self) {
        self.spend(self.take_computing_time());
    }

    /// How long the program has computed since the library last ran. The caller must spend it.
    pub fn take_computing_time(&self) -> Time {
        let instructions = self.guest.take_instructions();
        self.count_work(instructions);
        self.report_misuses();
        self.instruction_time * instructions
    }

    /// The time, as the program reads it. A loop that does so may end by itself, and is not parked.
    pub fn read_clock(&self) -> Time {
        self.catch_up();
        self.polls().note_clock_read();
        self.clock()
    }

    /// The present loop may end though nothing that it reads has changed yet.
    pub fn keep_awake(&self) {
        self.polls().forget_mark();
    }

    /// Waits until an access that takes `cost` completes and it is this core's turn.
    #[inline]
    pub(super) fn turn(&self, cost: Time) -> impl Future<Output = TurnGuard<'_>> {
        let mut has_asked = false;
        poll_fn(move |_| match std::mem::replace(&mut has_asked, true) {
            false if !self.ask_for_turn(cost) => Poll::Pending,
            _ => self.use_turn().map_or(Poll::Pending, Poll::Ready),
        })
    }

    /// Says whether the core has got it at once.
    fn ask_for_turn(&self, cost: Time) -> bool {
        self.spend(cost);
        let is_next = self.board.may_go_on(self.rank, self.wanted_at());
        if is_next {
            self.grant_turn();
        }
        is_next
    }

    /// Absent if the turn ends the run.
    #[inline]
    fn use_turn(&self) -> Option<TurnGuard<'_>> {
        let turn = TurnGuard(&self.board);
        self.count_work(WORK_OF_A_TURN);
        let is_due = self.is_in_trouble.get() || self.unbilled_work.get() >= WORK_BATCH;
        (!is_due || self.may_carry_on()).then_some(turn)
    }

    #[cold]
    fn may_carry_on(&self) -> bool {
        let Some(ending) = self.reason_to_end() else {
            return true;
        };
        (self.log.borrow_mut()).end_run(&self.board, End::With(ending));
        false
    }

    /// For side records whose contents do not depend on the order of turns. Not inside a turn.
    pub(super) fn lock_aside(&self) -> TurnGuard<'_> {
        self.board.lock_aside();
        TurnGuard(&self.board)
    }

    fn reason_to_end(&self) -> Option<Ending> {
        if let Some((kind, message)) = self.fault.take() {
            self.report(kind, message, Vec::new());
            return Some(Ending::Halted);
        }
        if self.reported.borrow().len() >= MOST_FINDINGS {
            return Some(Ending::Limit(format!(
                "Core {} reached the limit of {MOST_FINDINGS} findings. Mend the first ones, and run again.",
                self.rank
            )));
        }
        let due = self.unbilled_work.get() >= WORK_BATCH;
        (due && self.board.add_work(self.unbilled_work.take()) > self.limits.work).then(|| {
            Ending::Limit(format!(
                "The run reached its limit of {} million instructions, with {} at line {}. \
                 Is a loop endless? If not, raise the setting `work_limit`.",
                self.limits.work / 1_000_000,
                self.naming.name_of(self.rank),
                self.guest.site().line,
            ))
        })
    }

    async fn end_run<T>(&self, turn: TurnGuard<'_>, end: End) -> T {
        self.log.borrow_mut().end_run(&self.board, end);
        drop(turn);
        pending().await
    }

    /// Ends the whole run, once the other cores have reached this moment.
    pub async fn halt<T>(&self, ending: Ending) -> T {
        self.end_run(self.turn(Time::ZERO).await, End::With(ending))
            .await
    }

    /// Lets the other cores catch up with a program that computes or sleeps.
    pub async fn pause(&self, time: Time) {
        let _turn = self.turn(time).await;
        if !self.polls().take_recent() {
            self.board.stop_spinning(self.rank);
        }
    }

    /// Output takes a turn, which gives the lines of all cores one order.
    pub async fn print(&self, to_stderr: bool, bytes: &[u8]) {
        self.count_work(WORK_OF_A_PRINT);
        let turn = self.turn(Time::ZERO).await;
        if self.board.add_printed(bytes.len() as u64) > self.limits.output_bytes {
            let limit = Ending::Limit(format!(
                "The program reached its limit of {} KiB of output. \
                 Is a loop endless? If not, raise the setting `output_limit`.",
                self.limits.output_bytes / 1024
            ));
            return self.end_run(turn, End::With(limit)).await;
        }
        self.log.borrow_mut().output.push(Printed {
            turn: self.turn.get(),
            core: self.rank,
            to_stderr,
            bytes: bytes.to_vec(),
        });
        self.emit(EventKind::Print);
    }

    /// The core's last turn.
    pub async fn exit(&self, status: i32) {
        let _turn = self.turn(Time::ZERO).await;
        if status != 0 {
            let message = format!("{} exits with status {status}.", self.title());
            self.report(FindingKind::ProgramFailed, message, Vec::new());
        }
        self.emit(EventKind::Exit { status });
        self.exited.set(true);
        self.board.retire(self.rank);
        self.end_if_nobody_can_move();
    }

    fn end_if_nobody_can_move(&self) {
        self.log.borrow_mut().end_if_nobody_can_move(&self.board);
    }
}
