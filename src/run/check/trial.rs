//! One run of a check, turn by turn.

use super::lab::{Cut, Failure, Lab};
use crate::machine::{Board, SharedMemory};
use crate::run::choices::Choice;
use crate::run::merge::merge;
use crate::run::share::{Seat, Share};
use crate::run::{Job, Order, RunError, Schedule, Settings};
use crate::trace::{Ending, Rank};

/// What a check adds to the cost of each turn and each run, in instructions (fitted).
const WORK_OF_A_TURN: u64 = 100;
const WORK_OF_A_CORE: u64 = 20_000;
const BYTES_ZEROED_FOR_ONE: u64 = 64;

const TURNS_BETWEEN_BILLS: u64 = 64;

pub struct Trial<'a> {
    lab: &'a Lab<'a>,
    job: Job,
    share: Share,
    turns: u64,
    billed: u64,
}

impl<'a> Trial<'a> {
    /// A run that is `followed` leaves a trail.
    pub fn new(
        lab: &'a Lab,
        settings: &Settings,
        order: Order,
        followed: bool,
    ) -> Result<Self, Cut> {
        lab.meter.may_go_on()?;
        let job = Job {
            settings: settings.clone(),
            order,
            ..lab.job.clone()
        };
        let memory = SharedMemory::new(lab.build.summary.shared_bytes);
        let share = Share::followed(lab.build, &job, memory, Seat::ALONE, followed);
        Ok(Self {
            lab,
            share: share.map_err(Cut::Error)?,
            job,
            turns: 0,
            billed: 0,
        })
    }

    pub fn board(&self) -> &Board {
        self.share.board()
    }

    /// What the run's own order would do next. Absent once it has ended.
    pub fn next_choice(&mut self) -> Option<Choice> {
        self.share.next_choice()
    }

    /// The cores and hardware actions that could take a turn.
    pub fn actors(&self) -> impl Iterator<Item = Choice> {
        let actions = self.board().agenda().actions().map(Choice::NextAction);
        actions.chain(self.board().awake().map(Choice::NextCore))
    }

    pub async fn take(&mut self, choice: Choice) -> Result<(), Cut> {
        self.share.take(choice);
        self.turns += 1;
        match self.turns % TURNS_BETWEEN_BILLS {
            0 => self.bill().await,
            _ => Ok(()),
        }
    }

    async fn bill(&mut self) -> Result<(), Cut> {
        let summary = &self.lab.build.summary;
        let set_up = summary.shared_bytes as u64 / BYTES_ZEROED_FOR_ONE
            + summary.chip.cores() as u64 * WORK_OF_A_CORE;
        let work = set_up + self.turns * WORK_OF_A_TURN + self.board().work();
        let due = work - std::mem::replace(&mut self.billed, work);
        self.lab.meter.spend(due).await
    }

    pub async fn run_to_end(&mut self) -> Result<(), Cut> {
        while let Some(choice) = self.next_choice() {
            self.take(choice).await?;
        }
        Ok(())
    }

    /// Says whether the run reached its end. A mistake counts even if the run `ran` out of budget.
    pub async fn judge(
        mut self,
        ran: Result<(), Cut>,
        order: impl FnOnce() -> Order,
    ) -> Result<bool, Cut> {
        let ran = ran.and(self.bill().await);
        let mut cores = Rank::all(self.board().cores()).filter_map(|core| self.share.runtime(core));
        let waits_for_buffer = cores.any(|runtime| runtime.waits_for_buffer());
        let Self {
            lab, job, share, ..
        } = self;
        let outcome = merge(&lab.build.summary, &job, vec![share.finish()]).await;
        let recording = outcome.recording;
        let schedule = || Schedule {
            settings: job.settings.clone(),
            order: order(),
        };
        if !recording.findings.is_empty() {
            return Err(Cut::Fault(Box::new(Failure {
                schedule: schedule(),
                recording,
                waits_for_buffer,
            })));
        }
        match &recording.ending {
            Ending::Finished => lab.note_output(&recording, schedule),
            Ending::Limit(why) => return Err(Cut::Doubt(why.clone())),
            Ending::CannotRun(why) => return Err(Cut::Error(RunError::Refused(why.clone()))),
            Ending::Stopped | Ending::Halted => return ran.and(Ok(false)),
        }
        // A budget that ran out just now stops the next run, if one is needed.
        Ok(true)
    }
}
