use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Lesson, Page};

/// How far a learner has come in one lesson.
///
/// Pages go by their titles, so that saved progress outlives the insertion of a page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    page: String,
    /// The choices made in each prediction, in order.
    choices: BTreeMap<String, Vec<usize>>,
    pub hints_shown: usize,
    pub solved: bool,
    /// The learner's programs that one of the lesson's has replaced in the editor, oldest first.
    programs: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advance {
    Untouched,
    Begun { page: usize },
    Done,
}

impl Progress {
    /// A lesson is done once its exercise is solved or, if it has none, on its last page.
    pub fn advance(&self, lesson: &Lesson) -> Advance {
        let page = self.page(lesson);
        let is_read = !self.page.is_empty() && page + 1 == lesson.pages.len();
        if self.solved || (is_read && lesson.exercise().is_none()) {
            Advance::Done
        } else if page > 0 || !self.choices.is_empty() {
            Advance::Begun { page }
        } else {
            Advance::Untouched
        }
    }

    pub fn page(&self, lesson: &Lesson) -> usize {
        let mut pages = lesson.pages.iter();
        pages.position(|page| page.title == self.page).unwrap_or(0)
    }

    pub fn turn_to(&mut self, page: &Page) {
        self.page.clone_from(&page.title);
    }

    /// Takes what has been saved since, perhaps by another tab, and stays on its own page.
    pub fn catch_up(&mut self, saved: Self) {
        *self = Self {
            page: std::mem::take(&mut self.page),
            ..saved
        };
    }

    pub fn choices(&self, page: &Page) -> &[usize] {
        self.choices.get(&page.title).map_or(&[], Vec::as_slice)
    }

    pub fn choose(&mut self, page: &Page, choice: usize) {
        let choices = self.choices.entry(page.title.clone()).or_default();
        choices.retain(|&earlier| earlier != choice);
        choices.push(choice);
    }

    /// Whether the page has a prediction whose right choice has not been made yet.
    pub fn is_open(&self, page: &Page) -> bool {
        page.prediction.as_ref().is_some_and(|prediction| {
            let mut made = self.choices(page).iter();
            !made.any(|&index| prediction.choices.get(index).is_some_and(|made| made.right))
        })
    }

    /// Keeps `program`, which is about to leave the editor, unless the lesson has it anyway.
    pub fn set_aside(&mut self, lesson: &Lesson, program: &str) {
        if program != lesson.start && Some(program) != lesson.solution.as_deref() {
            self.programs.retain(|kept| kept != program);
            self.programs.push(program.to_owned());
        }
    }

    pub fn has_set_aside(&self) -> bool {
        !self.programs.is_empty()
    }

    /// Trades `program` for the latest one set aside. Repeating it goes round all of them.
    pub fn take_back(&mut self, lesson: &Lesson, program: &str) -> Option<String> {
        let latest = self.programs.pop()?;
        self.programs.reverse();
        self.set_aside(lesson, program);
        self.programs.reverse();
        Some(latest)
    }

    /// Opens the predictions again. The learner's programs stay.
    pub fn start_over(&mut self) {
        *self = Self {
            solved: self.solved,
            programs: std::mem::take(&mut self.programs),
            ..Self::default()
        };
    }
}
