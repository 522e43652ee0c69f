//! `hidden.toml`: cases and goals that a lecturer keeps off the site.

use serde::Deserialize;

use super::parse::clean;
use super::{Case, Folder, Goal, Lesson, LessonError};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hidden {
    #[serde(default)]
    case: Vec<Case>,
    #[serde(default)]
    goal: Vec<Goal>,
}

impl Lesson {
    pub(super) fn add_hidden(&mut self, text: &str) -> Result<(), LessonError> {
        let text = clean(text);
        let mut hidden: Hidden = toml::from_str(&text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            LessonError::at(Folder::HIDDEN, &text, offset, error.message().to_owned())
        })?;
        let refuse = |message| LessonError::of_file(Folder::HIDDEN, message);
        let mut pages = self.pages.iter_mut();
        let exercise = pages.find_map(|page| page.exercise.as_mut());
        let exercise = exercise.ok_or_else(|| refuse("the lesson has no exercise".to_owned()))?;
        for case in &mut hidden.case {
            case.is_hidden = true;
        }
        exercise.cases.extend(hidden.case);
        exercise.goals.extend(hidden.goal);
        exercise.validate().map_err(refuse)
    }
}
