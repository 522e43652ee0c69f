//! Moving through a run: by hand, or paced by a timer.

mod controls;
mod layers;
mod narration;

use std::rc::Rc;

use gloo_timers::callback::Interval;
use yew::Callback;

use super::{Moment, ShownRun};
use crate::analysis::{Depth, Layer, Playhead};

use controls::Controls;
pub use narration::{Narration, refusal};

const SPEEDS: [f64; 6] = [0.5, 1.0, 2.0, 4.0, 16.0, 64.0];
const NORMAL_SPEED: usize = 1;
/// Long enough to take in a short sentence.
const NORMAL_STEP_MS: f64 = 1500.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Step,
    Back,
    PlayOrPause,
    Tick,
    Seek(usize),
    /// Seeks to exactly this position, whatever the layer of its event.
    Land(usize),
    /// Seeks, and opens the layer of the event there.
    Show(usize),
    /// Opens the layer that is this many below the top.
    Open(usize),
    /// Seeks, and from there steps through the packets.
    OpenPackets(usize),
    GoToStep(usize),
    /// An index into the speeds.
    Speed(usize),
    Slower,
    Faster,
    Depth(Depth),
    Horizon(Option<usize>),
}

impl Command {
    pub fn of_key(key: &str) -> Option<Self> {
        Some(match key {
            "ArrowRight" => Command::Step,
            "ArrowLeft" => Command::Back,
            " " => Command::PlayOrPause,
            "Home" => Command::Seek(0),
            "End" => Command::Seek(usize::MAX),
            "[" => Command::Slower,
            "]" => Command::Faster,
            "1" => Command::Depth(Depth::Call),
            "2" => Command::Depth(Depth::Protocol),
            "3" => Command::Depth(Depth::Memory),
            _ => return None,
        })
    }
}

pub struct Player {
    moment: Option<Moment>,
    playhead: Playhead,
    speed: usize,
    /// Present while playing.
    timer: Option<Interval>,
    on_command: Callback<Command>,
}

impl Player {
    pub fn new(on_command: Callback<Command>) -> Self {
        Self {
            moment: None,
            playhead: Playhead::default(),
            speed: NORMAL_SPEED,
            timer: None,
            on_command,
        }
    }

    pub fn moment(&self) -> Option<&Moment> {
        self.moment.as_ref()
    }

    /// Empties the stage for a new topic.
    pub fn clear(&mut self, depth: Depth) {
        (self.moment, self.timer) = (None, None);
        self.playhead = Playhead {
            depth,
            ..Playhead::default()
        };
    }

    pub fn show(&mut self, run: Rc<ShownRun>) {
        (self.playhead.position, self.timer) = (0, None);
        self.moment = Some(Moment::new(run, self.playhead));
    }

    /// Goes to exactly where a link was made.
    pub fn go_to(&mut self, playhead: Playhead) {
        if let Some(Moment { run, .. }) = self.moment.take() {
            self.playhead = playhead;
            self.playhead.opened = playhead.opened.min(run.story.layers.len() - 1);
            self.playhead.seek(&run.story, playhead.position);
            self.moment = Some(Moment::new(run, self.playhead));
        }
    }

    pub fn pause(&mut self) {
        self.timer = None;
    }

    pub fn obey(&mut self, command: Command) {
        let run = self.moment.as_ref().map(|moment| moment.run.clone());
        match (command, &run) {
            (Command::Speed(speed), _) => self.set_speed(speed),
            (Command::Slower, _) => self.set_speed(self.speed.saturating_sub(1)),
            (Command::Faster, _) => self.set_speed(self.speed + 1),
            (Command::Depth(depth), _) => self.playhead.depth = depth,
            (Command::Horizon(horizon), _) => self.playhead.horizon = horizon,
            (_, Some(run)) => self.travel(command, run),
            (_, None) => {}
        }
        if let Some(run) = run {
            self.playhead.seek(&run.story, self.playhead.position);
            if self.playhead.at_limit(&run.story) {
                self.pause();
            }
            self.moment = Some(Moment::new(run, self.playhead));
        }
    }

    /// How long a transfer takes to cross the stage: it arrives well before the next step.
    pub fn travel_ms(&self) -> f64 {
        match self.timer {
            Some(_) => self.step_ms() / 2.0,
            None => NORMAL_STEP_MS / 2.0,
        }
    }

    fn travel(&mut self, command: Command, run: &ShownRun) {
        let (story, timer) = (&run.story, self.timer.take());
        match command {
            Command::Step => self.playhead.forward(story),
            Command::Back => self.playhead.back(story),
            Command::Seek(position) => {
                self.playhead.seek(story, position);
                if self.playhead.depth < Depth::Memory {
                    self.playhead.surface(story, run.recording());
                }
            }
            Command::Land(position) => self.playhead.seek(story, position),
            Command::Show(position) => {
                self.playhead.seek(story, position);
                self.playhead.open_current(story, run.recording());
            }
            Command::Open(opened) => {
                self.playhead.opened = opened;
                self.playhead.surface(story, run.recording());
            }
            Command::OpenPackets(position) => {
                self.playhead.seek(story, position);
                self.playhead.open(story, Some(Layer::Packets));
                self.playhead.depth = self.playhead.depth.max(Depth::Protocol);
            }
            Command::GoToStep(step) => self.playhead.go_to_step(story, step),
            Command::Tick if timer.is_some() => {
                self.playhead.forward(story);
                self.timer = timer;
            }
            Command::PlayOrPause if timer.is_none() => {
                if self.playhead.at_limit(story) {
                    self.playhead.position = 0;
                }
                self.playhead.forward(story);
                self.start_timer();
            }
            _ => {}
        }
    }

    fn set_speed(&mut self, speed: usize) {
        self.speed = speed.min(SPEEDS.len() - 1);
        if self.timer.is_some() {
            self.start_timer();
        }
    }

    fn start_timer(&mut self) {
        let on_command = self.on_command.clone();
        let tick = move || on_command.emit(Command::Tick);
        self.timer = Some(Interval::new(self.step_ms() as u32, tick));
    }

    fn step_ms(&self) -> f64 {
        NORMAL_STEP_MS / SPEEDS[self.speed]
    }

    pub fn layers(&self) -> Option<yew::Html> {
        layers::buttons(self.moment.as_ref()?, &self.on_command)
    }

    pub fn controls(&self) -> yew::Html {
        yew::html! {
            <Controls moment={self.moment.clone()} depth={self.playhead.depth} speed={self.speed}
                playing={self.timer.is_some()} on_command={&self.on_command} />
        }
    }
}
