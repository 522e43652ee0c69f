//! What is open: a lesson, an example or a shared run. The link's fragment names it.

use std::rc::Rc;

use super::sharing::Shared;
use crate::course::{EXAMPLES, Example, Lesson};
use crate::run::Job;

#[derive(Clone, PartialEq)]
pub enum Topic {
    Lesson(Rc<Lesson>),
    Example(&'static Example),
    Shared(Rc<Shared>),
}

impl Topic {
    /// A fragment that names nothing opens the first lesson.
    pub fn named(fragment: &str, lessons: &[Rc<Lesson>]) -> Self {
        let lessons = lessons.iter().cloned().map(Topic::Lesson);
        let mut topics = lessons.chain(EXAMPLES.iter().map(Topic::Example));
        let first = topics.clone().next().expect("there are examples");
        topics
            .find(|topic| topic.link() == fragment)
            .unwrap_or(first)
    }

    pub fn id(&self) -> String {
        match self {
            Topic::Lesson(lesson) => format!("lesson/{}", lesson.id),
            Topic::Example(example) => format!("playground/{}", example.id),
            Topic::Shared(shared) => shared.id.clone(),
        }
    }

    pub fn link(&self) -> String {
        match self {
            Topic::Shared(shared) => shared.fragment.clone(),
            _ => format!("#{}", self.id()),
        }
    }

    pub fn title(&self) -> &str {
        match self {
            Topic::Lesson(lesson) => &lesson.title,
            Topic::Example(example) => example.title,
            Topic::Shared(_) => Shared::TITLE,
        }
    }

    /// A shared run keeps its schedule for as long as it is left as it came.
    pub fn job_to_run<'a>(&'a self, edited: &'a Job) -> &'a Job {
        match self {
            Topic::Shared(shared) if *edited == shared.start() => &shared.link.job,
            _ => edited,
        }
    }

    /// The job before any edit.
    pub fn start(&self) -> Job {
        match self {
            Topic::Lesson(lesson) => lesson.job_at(0, &lesson.start),
            Topic::Example(example) => example.job(),
            Topic::Shared(shared) => shared.start(),
        }
    }
}
