//! Lessons: their files, the tie between a page and a run, and the judging of exercises.
//!
//! `docs/lessons.md` describes the format.

mod check;
mod evidence;
mod examples;
mod exercise;
mod experiments;
mod glossary;
mod grading;
mod lesson;
mod link;
mod matcher;
mod measure;
mod outline;
mod page;
mod parse;
mod progress;
mod prose;
mod reading;
mod reference;
pub mod work;

use std::rc::Rc;

pub use check::Check;
pub use evidence::{Evidence, TooLong};
pub use examples::{EXAMPLES, Example};
pub use exercise::{Case, Exercise, Goal};
pub use experiments::{EXPERIMENTS, Experiment};
pub use glossary::{Term, glossary};
pub use grading::{Grade, Grading, Standing};
pub use lesson::{Lesson, LessonFiles, Program};
pub use link::{Link, LinkError};
pub use outline::{Outline, Unit};
pub use page::{Choice, Fit, Misfit, Page, Prediction};
pub use parse::LessonError;
pub use progress::{Advance, Progress};
pub use prose::{Node, Prose};
pub use reading::Reading;
pub use reference::{Declaration, DeclarationKind, declarations};

/// The folders under `lessons/`, as `build.rs` found them.
pub const EMBEDDED: &[LessonFiles] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// The embedded lessons in order. A malformed one opens as a page that shows its error.
pub fn lessons() -> Vec<Lesson> {
    let read = |files| Lesson::parse(files).unwrap_or_else(|error| Lesson::broken(files, &error));
    let lessons: Vec<_> = EMBEDDED.iter().map(read).map(Rc::new).collect();
    let outline = Outline::of(&lessons);
    outline.lessons().map(|lesson| (**lesson).clone()).collect()
}
