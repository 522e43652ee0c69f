//! What is open: a lesson or an example of the playground. The link's fragment names it.

use std::rc::Rc;

use crate::course::{EXAMPLES, Example, Lesson};
use crate::run::Job;

#[derive(Clone, PartialEq)]
pub enum Topic {
    Lesson(Rc<Lesson>),
    Example(&'static Example),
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
        }
    }

    pub fn link(&self) -> String {
        format!("#{}", self.id())
    }

    pub fn title(&self) -> &str {
        match self {
            Topic::Lesson(lesson) => &lesson.title,
            Topic::Example(example) => example.title,
        }
    }

    /// The job before any edit.
    pub fn start(&self) -> Job {
        match self {
            Topic::Lesson(lesson) => lesson.job(&lesson.start),
            Topic::Example(example) => example.job(),
        }
    }
}
