//! A lesson that is not built in: the files of its folder, wherever they came from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Lesson, LessonError, LessonFiles};

const VERSION: u32 = 1;

/// As JSON it is a *pack*: a whole lesson in one file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Folder {
    version: u32,
    files: BTreeMap<String, String>,
}

impl Default for Folder {
    fn default() -> Self {
        Self {
            version: VERSION,
            files: BTreeMap::new(),
        }
    }
}

impl Folder {
    pub const TEXT: &str = "lesson.md";
    pub const START: &str = "start.c";
    pub const SOLUTION: &str = "solution.c";
    pub const REFERENCE: &str = "reference.c";
    pub const HIDDEN: &str = "hidden.toml";
    pub const NAMES: [&str; 5] = [
        Self::TEXT,
        Self::START,
        Self::SOLUTION,
        Self::REFERENCE,
        Self::HIDDEN,
    ];
    /// Of all its files together. A lesson is read on the page's own thread.
    pub const MOST_BYTES: usize = 512 << 10;

    /// A file that is no part of a lesson is passed over.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        if Self::NAMES.contains(&name) {
            let text = String::from_utf8_lossy(bytes).into_owned();
            self.files.insert(name.to_owned(), text);
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.files.remove(name);
    }

    pub fn pack(&self) -> String {
        serde_json::to_string_pretty(self).expect("text converts")
    }

    pub fn unpack(name: &str, bytes: &[u8]) -> Result<Self, LessonError> {
        let text = String::from_utf8_lossy(bytes);
        let refuse = |message| Err(LessonError::of_file(name, message));
        match serde_json::from_str::<Self>(text.trim_start_matches('\u{feff}')) {
            _ if bytes.len() > 2 * Self::MOST_BYTES => refuse(too_large()),
            Ok(folder) if folder.version == VERSION => Ok(folder),
            Ok(_) => refuse("this lesson was packed by a later version of Underpass".to_owned()),
            Err(error) => refuse(format!(
                "this is not a file from `underpass lesson pack`, or it is damaged ({error})"
            )),
        }
    }

    pub fn lesson(&self, id: &str) -> Result<Lesson, LessonError> {
        let mut bytes = 0;
        for (name, text) in &self.files {
            bytes += text.len();
            if bytes > Self::MOST_BYTES {
                return Err(LessonError::of_file(name, too_large()));
            }
        }
        let file = |name| self.files.get(name).map(String::as_str);
        let missing = |name| LessonError::of_file(name, "every lesson needs this file".to_owned());
        let needed = |name| file(name).ok_or_else(|| missing(name));
        let mut lesson = Lesson::parse(&LessonFiles {
            id,
            text: needed(Self::TEXT)?,
            start: needed(Self::START)?,
            solution: file(Self::SOLUTION),
            reference: file(Self::REFERENCE),
        })?;
        if let Some(hidden) = file(Self::HIDDEN) {
            lesson.add_hidden(hidden)?;
        }
        Ok(lesson)
    }
}

fn too_large() -> String {
    let most = Folder::MOST_BYTES >> 10;
    format!("the lesson is larger than the limit of {most} KiB")
}
