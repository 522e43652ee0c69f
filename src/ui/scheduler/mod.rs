//! The tabs under the player, in which the learner takes the scheduler's place.

mod branches;
mod breakpoint_panel;
mod breakpoints;
mod check_panel;
mod checking;
mod deck;
mod moves;

use yew::Callback;

use crate::analysis::Happening;
use crate::run::Job;
pub use branches::{Branches, Origin};
pub use breakpoints::{Breakpoints, Gutter};
use checking::{Check, Checking};
pub use deck::Tab;

pub struct Scheduler {
    pub tab: Tab,
    pub branches: Branches,
    pub breakpoints: Breakpoints,
    pub checking: Checking,
    pub on_action: Callback<Action>,
}

#[derive(Clone)]
pub enum Action {
    Open(Tab),
    /// Goes to exactly this position of the run on the stage.
    Follow(usize),
    /// Runs a job beside the first run.
    Branch(Box<Job>, Box<Origin>),
    Switch(usize),
    /// Goes back to the first run, and shows a position of it.
    ShowInFirst(usize),
    /// All the breakpoints of one file.
    SetLines(String, Vec<u32>),
    ToggleCurrentLine,
    ToggleKind(Happening),
    NextBreak,
    PreviousBreak,
    Check,
    StopCheck,
    Checked(Check),
}

impl Action {
    pub fn of_key(key: &str) -> Option<Self> {
        Some(match key {
            "t" => Action::Open(Tab::Timeline),
            "w" => Action::Open(Tab::Moves),
            "b" => Action::ToggleCurrentLine,
            "n" => Action::NextBreak,
            "N" => Action::PreviousBreak,
            _ => return None,
        })
    }
}

impl Scheduler {
    pub fn new(on_action: Callback<Action>) -> Self {
        Self {
            tab: Tab::Timeline,
            branches: Branches::default(),
            breakpoints: Breakpoints::default(),
            checking: Checking::default(),
            on_action,
        }
    }

    /// For a new topic.
    pub fn clear(&mut self) {
        self.tab = Tab::Timeline;
        (self.branches, self.breakpoints) = Default::default();
        self.checking.clear();
    }

    pub fn gutter(&self) -> Gutter {
        let on_change = (self.on_action).reform(|(file, lines)| Action::SetLines(file, lines));
        Gutter {
            lines: self.breakpoints.lines.clone(),
            on_change,
        }
    }
}
