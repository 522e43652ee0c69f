use super::{Exercise, LessonError, Page, Prose};
use crate::analysis::Depth;
use crate::run::{Job, Settings};

/// The contents of a lesson's folder.
#[derive(Clone, Copy, Debug, Default)]
pub struct LessonFiles<'a> {
    /// The folder's name.
    pub id: &'a str,
    /// `lesson.md`.
    pub text: &'a str,
    pub start: &'a str,
    pub solution: Option<&'a str>,
    pub reference: Option<&'a str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    /// One line for the course map.
    pub summary: String,
    pub unit: Option<String>,
    /// Its place in its unit. Without one it comes last.
    pub number: Option<usize>,
    /// The step depth that it opens with.
    pub depth: Depth,
    pub settings: Settings,
    pub start: String,
    /// A lecturer may keep it to themselves.
    pub solution: Option<String>,
    /// The program that goals compare with, if that is not `start`.
    pub reference: Option<String>,
    /// Never empty.
    pub pages: Vec<Page>,
}

/// The program that a page is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    Start,
    /// The lesson's solution, or the learner's.
    Solution,
}

impl Lesson {
    pub fn job(&self, program: &str) -> Job {
        Job {
            settings: self.settings.clone(),
            ..Job::new("program.c", program)
        }
    }

    /// The same with the settings of one page.
    pub fn job_at(&self, page: usize, program: &str) -> Job {
        let mut job = self.job(program);
        self.pages[page].settings.apply(&mut job.settings);
        job
    }

    /// Whether two pages are about runs with the same settings.
    pub fn share_settings(&self, page: usize, other: usize) -> bool {
        self.job_at(page, "") == self.job_at(other, "")
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        self.pages.iter().find_map(|page| page.exercise.as_ref())
    }

    /// The pages after the exercise are about its solution.
    pub fn program_of(&self, page: usize) -> Program {
        let mut earlier = self.pages.iter().take(page);
        if earlier.any(|page| page.exercise.is_some()) {
            Program::Solution
        } else {
            Program::Start
        }
    }

    pub fn text_of(&self, program: Program) -> &str {
        match (program, &self.solution) {
            (Program::Solution, Some(solution)) => solution,
            _ => &self.start,
        }
    }

    /// Stands in for a lesson that cannot be read, so that its author sees why.
    pub fn broken(id: &str, error: &LessonError) -> Self {
        let body = Prose::plain(error.to_string());
        Self {
            id: id.to_owned(),
            title: id.to_owned(),
            summary: error.to_string(),
            unit: Some("Malformed lessons".to_owned()),
            number: None,
            depth: Depth::default(),
            settings: Settings::default(),
            start: "int main(void) {\n  return 0;\n}\n".to_owned(),
            solution: None,
            reference: None,
            pages: vec![Page::of_text("This lesson has a mistake".to_owned(), body)],
        }
    }
}
