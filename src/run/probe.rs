//! Variables and raw memory are not in the recording. They come from running again up to a step.

use std::cell::Cell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::share::{Seat, Share};
use super::{Build, Job, Snapshot};
use crate::machine::SharedMemory;
use crate::trace::{Rank, Recording, Turn};

/// Which core to look at, and when.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    core: Rank,
    /// The program is looked at as it emits this many events: it runs ahead of its turns.
    own_events: usize,
    /// Shared memory is looked at after this turn.
    turn: Turn,
}

impl Probe {
    /// Looks at `core` when the first `steps_done` events have happened.
    pub fn new(recording: &Recording, steps_done: usize, core: Rank) -> Self {
        let (events, past) = (&recording.events, steps_done.min(recording.events.len()));
        Self {
            core,
            own_events: events.made_by(core, past),
            turn: events.latest_turn(past),
        }
    }

    /// `job` must replay the run that was recorded.
    pub fn look(self, build: &Build, job: &Job) -> Option<Snapshot> {
        let mut replay = Replay::new(build, job, self)?;
        while replay.advance(Turn::MAX) {}
        replay.finish()
    }
}

/// A run towards a probe, which can be done in slices.
pub(super) struct Replay {
    share: Share,
    probe: Probe,
    seen: Rc<Cell<Option<Snapshot>>>,
}

impl Replay {
    pub fn new(build: &Build, job: &Job, probe: Probe) -> Option<Self> {
        let job = Job {
            record: false,
            ..job.clone()
        };
        let memory = SharedMemory::new(build.summary.shared_bytes);
        let share = Share::new(build, &job, memory, Seat::ALONE).ok()?;
        let runtime = share.runtime(probe.core)?;
        let seen = Rc::<Cell<_>>::default();
        let (weak, slot) = (Rc::downgrade(runtime), seen.clone());
        runtime.core.probe_at(probe.own_events, move || {
            slot.set(weak.upgrade().map(|runtime| runtime.snapshot()))
        });
        Some(Self { share, probe, seen })
    }

    /// Says whether there is more to do.
    pub fn advance(&mut self, turns: Turn) -> bool {
        let left = self.probe.turn.saturating_sub(self.share.turns_taken());
        self.share.advance(turns.min(left)) && left > turns
    }

    pub fn finish(self) -> Option<Snapshot> {
        let runtime = self.share.runtime(self.probe.core)?;
        let program = self.seen.take().unwrap_or_else(|| runtime.snapshot());
        Some(Snapshot {
            memory: runtime.memory(),
            ..program
        })
    }
}
