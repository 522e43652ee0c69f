//! The run on the stage, and the moment of it that every view shows.

use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use yew::platform::spawn_local;

use crate::analysis::{Layer, Playhead, Scene, Story, Window, core_list};
use crate::run::pool::{Pool, in_slices};
use crate::run::{Job, Outcome, Probe, Snapshot};
use crate::trace::pace::pause;
use crate::trace::{Rank, Recording, Site, Time};

pub struct ShownRun {
    pub job: Job,
    pub outcome: Outcome,
    pub story: Story,
}

impl ShownRun {
    pub async fn new(job: Job, outcome: Outcome) -> Self {
        let story = in_slices(Story::indexing(&outcome.recording)).await;
        Self {
            job,
            outcome,
            story,
        }
    }

    /// Makes later seeks quick, while the learner looks at the first step.
    pub fn prepare_seeks(self: &Rc<Self>) {
        let run = Rc::downgrade(self);
        let add_keyframe = move || {
            run.upgrade().is_some_and(|run| {
                let events = &run.recording().events;
                run.story.keyframes.add_one(events, events.len())
            })
        };
        in_background(async move {
            while add_keyframe() {
                pause().await;
            }
        });
    }

    pub fn recording(&self) -> &Recording {
        &self.outcome.recording
    }

    /// The state of a core at a position. A newer call on the same pool cancels this one.
    pub async fn inspect(&self, pool: &Pool, position: usize, core: Rank) -> Option<Snapshot> {
        let probe = Probe::new(self.recording(), position, core);
        pool.inspect(&self.job.replaying(&self.outcome), probe)
            .await
    }

    /// "cores 1–3", in the words of the program's library.
    pub fn names_of(&self, ranks: &[Rank]) -> String {
        let chip = &self.recording().chip;
        match (self.story.layers[0], ranks) {
            (Layer::Mpi, _) => core_list(ranks).replace("core", "rank"),
            (_, &[only]) => chip.name_of(only),
            _ => core_list(ranks).replace("cores", chip.plural()),
        }
    }

    /// Absent for a site that is no line of the learner's.
    pub fn file_of(&self, site: Site) -> Option<&str> {
        let name = self.recording().files.get(usize::from(site.file))?;
        (site.line > 0 && self.job.files.iter().any(|file| file.name == *name)).then_some(name)
    }

    /// "6", or "6 of grid.c" where there are several files.
    pub fn line_of(&self, site: Site) -> String {
        match self.file_of(site).filter(|_| self.job.files.len() > 1) {
            Some(file) => format!("{} of {file}", site.line),
            None => site.line.to_string(),
        }
    }
}

impl Drop for ShownRun {
    fn drop(&mut self) {
        in_background(self.story.keyframes.clear());
    }
}

/// Begins once the page has drawn what it has now.
fn in_background(pass: impl Future<Output = ()> + 'static) {
    spawn_local(async move {
        TimeoutFuture::new(0).await;
        in_slices(pass).await;
    });
}

/// By identity: comparing a million events on each frame would be slow.
impl PartialEq for ShownRun {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone)]
pub struct Moment {
    pub run: Rc<ShownRun>,
    pub playhead: Playhead,
    pub scene: Rc<Scene>,
}

impl Moment {
    pub fn new(run: Rc<ShownRun>, playhead: Playhead) -> Self {
        let scene = Rc::new(run.story.scene(run.recording(), playhead.position));
        Self {
            run,
            playhead,
            scene,
        }
    }

    pub fn recording(&self) -> &Recording {
        self.run.recording()
    }

    /// Whether this core made the step.
    pub fn is_actor(&self, core: Rank) -> bool {
        self.scene.actor() == Some(core)
    }

    /// The layer on the stage.
    pub fn layer(&self) -> Layer {
        self.playhead.shown_layer(&self.run.story, self.recording())
    }

    /// The last position of which anything may show.
    pub fn limit(&self) -> usize {
        self.playhead.limit(&self.run.story)
    }

    /// The time of that position.
    pub fn last_time(&self) -> Time {
        let last_event = self.recording().events.range(..self.limit()).next_back();
        last_event.map_or(Time::ZERO, |event| event.time)
    }

    /// All that may show, with room for a veil over the rest.
    pub fn whole_window(&self) -> Window {
        let end = self.last_time();
        Window::whole(end + Time(if self.is_veiled() { end.0 / 4 } else { 0 }))
    }

    /// Whether a prediction hides the rest of the run.
    pub fn is_veiled(&self) -> bool {
        self.playhead.horizon.is_some()
    }
}

impl PartialEq for Moment {
    fn eq(&self, other: &Self) -> bool {
        self.run == other.run && self.playhead == other.playhead
    }
}
