//! Lessons: their files, the tie between a page and a run, and the judging of exercises.
//!
//! `docs/lessons.md` describes the format.

mod case;
mod challenge;
mod changes;
mod check;
mod declarations;
mod delivery;
mod evidence;
mod examples;
mod exercise;
mod experiments;
mod folder;
mod glossary;
mod grade;
mod grading;
mod hand_in;
mod hidden;
mod lesson;
mod link;
mod listing;
mod matcher;
mod measure;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod outline;
mod page;
mod parse;
mod progress;
mod prose;
mod reading;
#[cfg(not(target_arch = "wasm32"))]
mod vetting;
pub mod work;

use std::rc::Rc;

pub use case::{Case, Purpose};
pub use challenge::Challenge;
pub use check::Check;
pub use declarations::{Declaration, DeclarationKind, declarations};
pub use evidence::{Evidence, TooLong};
pub use examples::{EXAMPLES, Example};
pub use exercise::{Exercise, Goal};
pub use experiments::{EXPERIMENTS, Experiment};
pub use folder::Folder;
pub use glossary::{Term, glossary};
pub use grade::{Failure, Grade, Mark, Standing, Timing};
pub use grading::Lab;
pub use hand_in::HandIn;
pub use lesson::{Lesson, LessonFiles, Program};
pub use link::{Link, LinkError};
pub use listing::Listed;
pub use outline::{Outline, Unit};
pub use page::{Choice, Fit, Misfit, Page, Prediction};
pub use parse::LessonError;
pub use progress::{Advance, Progress};
pub use prose::{Node, Prose};
pub use reading::Reading;

/// The folders under `lessons/`, as `build.rs` found them.
pub const EMBEDDED: &[LessonFiles] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// The embedded lessons in order. A malformed one opens as a page that shows its error.
pub fn lessons() -> Vec<Lesson> {
    let read = |files: &LessonFiles| {
        Lesson::parse(files).unwrap_or_else(|error| Lesson::broken(files.id, &error))
    };
    let lessons: Vec<_> = EMBEDDED.iter().map(read).map(Rc::new).collect();
    let outline = Outline::of(&lessons);
    outline.lessons().map(|lesson| (**lesson).clone()).collect()
}
