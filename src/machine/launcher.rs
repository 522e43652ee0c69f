//! What a job's launcher knows beside the network. None of it costs modelled time or makes events.

use std::ops::Deref;
use std::rc::Rc;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};

use super::causality::ClockTables;
use super::core::Watch;
use super::{Causality, Core, Plan};
use crate::trace::{Rank, Site, Time};

/// Runs of notes in flight. Past this, a note repeats the one before it.
const POOL: u32 = 1 << 16;

// Within `Launch::words`.
const UNFINISHED: usize = 0;
const FIRST_FREE: usize = 8;
const EVER_USED: usize = 12;

/// Where the launcher's records lie in shared memory.
#[derive(Clone, Copy)]
pub struct Launch {
    words: usize,
    /// The first and last run of notes from each core to each. Runs are numbered from 1.
    queues: usize,
    pool: usize,
    /// Absent unless a finding could depend on what comes before what.
    clocks: Option<ClockTables>,
}

impl Launch {
    pub fn plan(plan: &mut Plan, cores: usize, needs_causality: bool) -> Self {
        Self {
            words: plan.reserve(16),
            queues: plan.reserve(8 * cores * cores),
            pool: plan.reserve((POOL as usize + 1) * size_of::<Run>()),
            clocks: needs_causality.then(|| ClockTables::plan(plan, cores)),
        }
    }
}

/// Where a message comes from. Findings and views need this, but no real packet would carry it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub site: Site,
    /// The number of the sender's request.
    pub request: u32,
    /// What the layer above says about the message, such as its datatype; 0 if nothing is known.
    pub note: u32,
}

/// Notes from one line, whose requests follow each other.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Run {
    next: u32,
    request: u32,
    note: u32,
    line: u32,
    file: u16,
    count: u16,
}

/// One core's line to the launcher.
pub struct Launcher {
    core: Rc<Core>,
    launch: Launch,
    causality: Option<Causality>,
}

impl Deref for Launcher {
    type Target = Core;

    #[inline]
    fn deref(&self) -> &Core {
        &self.core
    }
}

impl Launcher {
    pub fn new(core: Rc<Core>, launch: Launch, may_poll: bool) -> Self {
        let causality = |tables| Causality::new(core.clone(), tables, may_poll);
        Self {
            causality: launch.clocks.map(causality),
            core,
            launch,
        }
    }

    /// Tells the search for races of something, in a run that has one.
    #[inline]
    pub fn order<T>(&self, tell: impl FnOnce(&Causality) -> T) -> Option<T> {
        self.causality.as_ref().map(tell)
    }

    /// The work that a busy core counts as: more than any number of packets could cancel out.
    pub const BUSY_CORE: i64 = 1 << 48;

    /// Adds to the job's unfinished work, which starts with every core busy.
    pub async fn add_work(&self, amount: i64) {
        let turn = self.turn(Time::ZERO).await;
        let address = self.launch.words + UNFINISHED;
        let change = turn.memory().load_wide(address).wrapping_add_signed(amount);
        turn.memory().store_wide(address, change);
        if self.leaves_no_work(change) {
            turn.wrote_to(self.cores());
        }
    }

    fn leaves_no_work(&self, change: u64) -> bool {
        change as i64 == -Self::BUSY_CORE * self.cores() as i64
    }

    pub async fn is_job_done(&self) -> bool {
        let turn = self.turn(Time::ZERO).await;
        let watch = Watch::bytes(
            turn.memory(),
            self.cores(),
            self.launch.words + UNFINISHED,
            8,
        );
        self.watch(watch);
        self.leaves_no_work(watch.seen)
    }

    fn queue(&self, from: Rank, to: Rank) -> (usize, usize) {
        let first = self.launch.queues + 8 * (from.index() * self.cores() + to.index());
        (first, first + 4)
    }

    fn run_address(&self, number: u32) -> usize {
        self.launch.pool + number as usize * size_of::<Run>()
    }

    fn run(&self, number: u32) -> Run {
        let mut run = Run::zeroed();
        self.shared()
            .read(self.run_address(number), bytes_of_mut(&mut run));
        run
    }

    fn set_run(&self, number: u32, run: Run) {
        self.shared()
            .write(self.run_address(number), bytes_of(&run));
    }

    fn new_run(&self) -> Option<u32> {
        let (memory, words) = (self.shared(), self.launch.words);
        let (word, number, then) = match memory.load(words + FIRST_FREE) {
            0 => Some(memory.load(words + EVER_USED) + 1)
                .filter(|&next| next <= POOL)
                .map(|next| (EVER_USED, next, next))?,
            free => (FIRST_FREE, free, self.run(free).next),
        };
        memory.store(words + word, then);
        Some(number)
    }

    /// Leaves a note for each message, in the order in which `to` will meet them.
    pub fn leave_note(
        &self,
        to: Rank,
        Origin {
            site: Site { file, line },
            request,
            note,
        }: Origin,
    ) {
        let _lock = self.lock_aside();
        let (memory, (first, last)) = (self.shared(), self.queue(self.rank, to));
        let tail = Some(memory.load(last))
            .filter(|&tail| tail != 0)
            .map(|tail| (tail, self.run(tail)));
        let continues = |run: &Run| {
            (
                run.file,
                run.line,
                run.request.wrapping_add(run.count.into()),
            ) == (file, line, request)
                && run.note == note
                && run.count < u16::MAX
        };
        let number = if tail.is_some_and(|(_, run)| continues(&run)) {
            None
        } else {
            self.new_run()
        };
        match (tail, number) {
            (Some((tail, run)), None) => self.set_run(
                tail,
                Run {
                    count: run.count.saturating_add(1),
                    note: if run.note == note { note } else { 0 },
                    ..run
                },
            ),
            (_, Some(number)) => {
                self.set_run(
                    number,
                    Run {
                        next: 0,
                        request,
                        note,
                        line,
                        file,
                        count: 1,
                    },
                );
                memory.store(
                    tail.map_or(first, |(tail, _)| self.run_address(tail)),
                    number,
                );
                memory.store(last, number);
            }
            (None, None) => {}
        }
    }

    pub fn take_note(&self, from: Rank) -> Origin {
        let _lock = self.lock_aside();
        let (memory, (first, last)) = (self.shared(), self.queue(from, self.rank));
        let number = memory.load(first);
        let run = self.run(number);
        if run.count > 1 {
            self.set_run(
                number,
                Run {
                    request: run.request.wrapping_add(1),
                    count: run.count - 1,
                    ..run
                },
            );
        } else if number != 0 {
            memory.store(first, run.next);
            if run.next == 0 {
                memory.store(last, 0);
            }
            memory.store(
                self.run_address(number),
                memory.load(self.launch.words + FIRST_FREE),
            );
            memory.store(self.launch.words + FIRST_FREE, number);
        }
        Origin {
            site: Site {
                file: run.file,
                line: run.line,
            },
            request: run.request,
            note: run.note,
        }
    }
}
