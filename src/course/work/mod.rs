//! A learner's saved work: what it consists of, and the file that carries it between browsers.

mod edits;
mod file;

use itertools::Itertools;

use crate::c::SourceFile;
pub use edits::{Edits, can_keep};
pub use file::{Imported, MOST_FILE_BYTES, Work, WorkError};

/// Of the file, and of what the browser stores.
pub const VERSION: u32 = 1;

/// The key of a topic's [`Edits`] is this and the topic's id.
pub const DRAFT: &str = "draft/";
/// The same for the source files that it has set aside.
pub const SET_ASIDE: &str = "set-aside/";
/// The key of a lesson's `Progress` is this and the lesson's id.
pub const PROGRESS: &str = "progress/";
/// The key of the lessons that were opened from files: a `Folder` for each id.
pub const OPENED_LESSONS: &str = "opened-lessons";

/// Each has an editor of its own.
const MOST_SOURCES: usize = 64;

/// Says why the editor cannot hold these files.
pub fn check_sources(files: &[SourceFile]) -> Result<(), String> {
    if files.is_empty() {
        return Err("A program needs at least one file.".to_owned());
    } else if files.len() > MOST_SOURCES {
        return Err(format!(
            "The editor holds no more than {MOST_SOURCES} files."
        ));
    }
    match files.iter().map(|file| &file.name).duplicates().next() {
        Some(name) => Err(format!("There are two files named `{name}`.")),
        None => Ok(()),
    }
}
