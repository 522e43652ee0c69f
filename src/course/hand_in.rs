//! The file that a learner hands in: their program, and a last comment that says whose it is.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Lesson;

const VERSION: u32 = 1;
const MARKER: &str = "\n// Underpass hand-in ";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    version: u32,
    /// The title, which stays the same wherever the lesson is loaded from.
    pub lesson: String,
    pub name: String,
}

impl HandIn {
    pub fn new(lesson: &Lesson, name: &str) -> Self {
        Self {
            version: VERSION,
            lesson: lesson.title.clone(),
            name: name.trim().to_owned(),
        }
    }

    /// Letters, digits and hyphens, which every system accepts and no shell reads as an option.
    pub fn file_name(&self) -> String {
        let slug = |text: &str| {
            let words = text.split(|sign: char| !sign.is_alphanumeric());
            let slug = words.filter(|word| !word.is_empty()).join("-");
            format!("{:.30}", slug.to_lowercase())
        };
        let parts = [slug(&self.lesson), slug(&self.name)];
        match parts.iter().filter(|part| !part.is_empty()).join("_") {
            stem if stem.is_empty() => "program.c".to_owned(),
            stem => stem + ".c",
        }
    }

    /// The comment comes last, so that every line keeps its number.
    pub fn sign(&self, program: &str) -> String {
        let fields = serde_json::to_string(self).expect("text converts");
        format!("{program}{MARKER}{fields}\n")
    }

    /// Gives the program too. A file without the comment is all program.
    pub fn read(text: &str) -> (Option<Self>, &str) {
        let signed = text.rsplit_once(MARKER).and_then(|(program, fields)| {
            Some((Some(serde_json::from_str(fields).ok()?), program))
        });
        signed.unwrap_or((None, text))
    }
}
