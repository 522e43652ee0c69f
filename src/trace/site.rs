use std::panic::Location;

use serde::{Deserialize, Serialize};

use super::Name;

/// A line of the learner's program.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Site {
    /// An index into the program's list of files.
    pub file: u16,
    /// Counted from 1; 0 means that the core has not reached any line yet.
    pub line: u32,
}

/// A line of the library's own source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Listing {
    file: u16,
    pub line: u16,
}

impl Listing {
    pub fn at(location: &Location) -> Self {
        Self {
            file: file_key(location.file()),
            line: location.line() as u16,
        }
    }

    /// Whether this is a line of `path`, such as `src/stack/ircce/isend.rs`.
    pub fn is_in(self, path: &str) -> bool {
        self.file == file_key(path)
    }
}

/// Makes listings without hashing a file's name for each event.
#[derive(Debug, Default)]
pub struct Listings {
    /// The key of each name so far. The address of a name is compared, not its text.
    keys: Vec<(&'static str, u16)>,
}

impl Listings {
    pub fn at(&mut self, location: &'static Location) -> Listing {
        let path = location.file();
        let known = (self.keys.iter()).find(|(known, _)| std::ptr::eq(*known, path));
        let file = known.map(|&(_, key)| key).unwrap_or_else(|| {
            let key = file_key(path);
            self.keys.push((path, key));
            key
        });
        let line = location.line() as u16;
        Listing { file, line }
    }
}

/// Folder and file alone, so that events do not depend on where the package was built.
fn file_key(path: &str) -> u16 {
    let tail = path.rsplit(['/', '\\']).take(2);
    tail.fold(0u32, |key, part| key.rotate_left(7) ^ Name::of(part).0) as u16
}
