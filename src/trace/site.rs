use serde::{Deserialize, Serialize};

/// A line of the learner's program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    /// An index into the program's list of files.
    pub file: u16,
    /// Counted from 1; 0 means that the core has not reached any line yet.
    pub line: u32,
}
