//! `lessons.txt`, which names the lessons that lie beside the site.
//!
//! A static host cannot list a folder, and asking for a file that is not there is an error in the
//! console. So a line names a folder and whichever optional files it has, or names a pack.

use super::{Folder, LessonError};

const MOST_LESSONS: usize = 100;

#[derive(Debug, PartialEq)]
pub struct Listed {
    /// From the site's own folder.
    pub path: String,
    /// Empty for a pack.
    pub files: Vec<&'static str>,
}

impl Listed {
    pub const FILE: &str = "lessons.txt";

    pub fn read_all(text: &str) -> Vec<Result<Self, LessonError>> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let entries = lines.filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'));
        let read = |(index, (line, entry)): (usize, (usize, &str))| {
            let listed = match index {
                MOST_LESSONS => Err(format!("the limit is {MOST_LESSONS} lessons")),
                _ => Self::read(entry),
            };
            listed.map_err(|message| LessonError {
                line,
                ..LessonError::of_file(Self::FILE, message)
            })
        };
        entries
            .take(MOST_LESSONS + 1)
            .enumerate()
            .map(read)
            .collect()
    }

    fn read(entry: &str) -> Result<Self, String> {
        let mut words = entry.split_whitespace();
        let path = words.next().unwrap_or_default();
        // With these alone, no path leads to another host or needs escaping in a link.
        let is_plain = |sign: char| sign.is_ascii_alphanumeric() || "-_./".contains(sign);
        if path.starts_with('/') || !path.chars().all(is_plain) {
            return Err(
                "a path is relative to the site, and has only ASCII letters, digits and - _ . /"
                    .to_owned(),
            );
        }
        let mut files = Vec::new();
        if !path.ends_with(".json") {
            files.extend([Folder::TEXT, Folder::START]);
        }
        for word in words {
            let mut optional = [Folder::SOLUTION, Folder::REFERENCE].into_iter();
            let name = optional.find(|&name| name == word && !files.is_empty());
            files.push(name.ok_or("only solution.c and reference.c can follow, after a folder")?);
        }
        let path = path.trim_end_matches('/').to_owned();
        Ok(Self { path, files })
    }
}
