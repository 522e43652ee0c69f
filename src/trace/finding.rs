use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Rank, Site, Turn};

/// A mistake in the learner's program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub core: Rank,
    pub site: Site,
    pub turn: Turn,
    /// Whole sentences. Names from the program stand in backticks.
    pub message: String,
    /// Other lines that take part: each blocked core of a deadlock, the other side of a race.
    pub witnesses: Vec<Witness>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Witness {
    pub core: Rank,
    pub site: Site,
    /// Continues "Core N ...", as in "waits in `RCCE_recv` for ...".
    pub doing: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Deadlock,
    Race,
    BufferInUse,
    Truncation,
    Mismatch,
    Leak,
    BadArgument,
    DmaFault,
    MemoryError,
    ProgramFailed,
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
