//! The runs between which the learner can switch: the first, and those that branch off it.

use std::rc::Rc;

use crate::analysis::finding_title;
use crate::run::{Job, Move};
use crate::trace::{Ending, EventKind};
use crate::ui::ShownRun;

/// Each may hold millions of events. The oldest but the first makes room.
const MOST_RUNS: usize = 6;

/// Why a further run was asked for.
#[derive(Clone)]
pub enum Origin {
    Chosen(Move),
    /// A check found it, and gives it this name.
    Found(String),
}

pub struct Branch {
    name: String,
    pub run: Rc<ShownRun>,
    /// Where the learner left it.
    pub position: usize,
    /// The position after the learner's latest choice.
    chosen_up_to: Option<usize>,
}

#[derive(Default)]
pub struct Branches {
    all: Vec<Branch>,
    current: usize,
    forks_made: usize,
    expected: Option<(Job, Origin)>,
}

impl Branch {
    /// As in "Fork 2 · race".
    fn label(&self) -> String {
        let recording = self.run.recording();
        let end = match (recording.findings.first(), &recording.ending) {
            (Some(finding), _) => finding_title(finding.kind),
            (None, Ending::Finished) => "no findings",
            (None, _) => "unfinished",
        };
        format!("{} · {end}", self.name)
    }
}

impl Branches {
    pub fn first(&self) -> Option<&Branch> {
        self.all.first()
    }

    pub fn on_stage(&self) -> Option<&Branch> {
        self.all.get(self.current)
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn labels(&self) -> Vec<String> {
        self.all.iter().map(Branch::label).collect()
    }

    pub fn expect(&mut self, job: Job, origin: Origin) {
        self.expected = Some((job, origin));
    }

    pub fn note_position(&mut self, position: usize) {
        if let Some(branch) = self.all.get_mut(self.current) {
            branch.position = position;
        }
    }

    pub fn switch_to(&mut self, index: usize) {
        self.current = index.min(self.all.len().saturating_sub(1));
    }

    /// Puts a run on the stage. One that was not expected is a new first run.
    pub fn admit(&mut self, run: ShownRun) {
        let expected = self.expected.take().filter(|(job, _)| *job == run.job);
        let mut branch = Branch {
            name: "First run".to_owned(),
            run: Rc::new(run),
            position: 0,
            chosen_up_to: None,
        };
        branch.run.prepare_seeks();
        match expected.map(|(_, origin)| origin) {
            None => *self = Self::default(),
            Some(Origin::Chosen(chosen)) => {
                branch.position = chosen.position_in(branch.run.recording());
                branch.chosen_up_to = Some(branch.position);
                branch.name = self.name_of_fork();
            }
            Some(Origin::Found(name)) => {
                // A check is of the text in the editor, which may not have been run.
                let is_related = |old: &Branch| old.run.job.files == branch.run.job.files;
                if !self.first().is_some_and(is_related) {
                    *self = Self::default();
                }
                self.all.retain(|old| old.name != name);
                (branch.name, branch.position) = (name, point_of(&branch.run));
            }
        }
        if self.all.len() == MOST_RUNS {
            self.all.remove(1);
        }
        self.current = self.all.len();
        self.all.push(branch);
    }

    /// A choice that undoes none of a fork's earlier ones continues that fork, and takes its place.
    fn name_of_fork(&mut self) -> String {
        let goes_on = |parent: &Branch| {
            parent
                .chosen_up_to
                .is_some_and(|up_to| up_to <= parent.position)
        };
        if self.on_stage().is_some_and(goes_on) {
            return self.all.remove(self.current).name;
        }
        self.forks_made += 1;
        format!("Fork {}", self.forks_made)
    }
}

/// Where a run shows what it was found for: its first finding, or else all of its output.
fn point_of(run: &ShownRun) -> usize {
    let mut events = run.recording().events.iter();
    let last_print = || {
        events
            .rposition(|event| event.kind == EventKind::Print)
            .map(|step| step + 1)
    };
    let finding = run.story.finding_positions.first().copied();
    finding.or_else(last_print).unwrap_or(0)
}
