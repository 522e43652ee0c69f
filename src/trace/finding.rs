use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Rank, Site, Turn, WaitGraph};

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
    /// For a deadlock.
    pub graph: Option<WaitGraph>,
}

/// Something untidy that is no mistake, and has no effect on the verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub core: Rank,
    pub site: Site,
    pub message: String,
}

impl Finding {
    /// What usually repairs it. Absent for the kinds whose message ends by saying so.
    pub fn advice(&self) -> Option<&str> {
        use FindingKind::*;
        Some(match self.kind {
            Deadlock => &self.graph.as_ref()?.advice,
            BadArgument => {
                "Compare the arguments, and the order of the calls, with the function's header."
            }
            DmaFault => {
                "Align both buffers, as with `__attribute__((aligned(128)))`, and move multiples \
                 of 16 bytes, up to 16 KiB a command, to or from an address that `IMOC_ea` gave."
            }
            MemoryError => {
                "Compare the index, count or size with the object's, and see that it still lives."
            }
            ProgramFailed => "Look at the values that led to this line, and at the output so far.",
            Race | BufferInUse | Truncation | Mismatch | Leak => return None,
        })
    }

    /// One for each kind and line, with its index and how many more cores made the same mistake.
    pub fn distinct(findings: &[Finding]) -> Vec<(usize, &Finding, usize)> {
        let mut places = HashMap::new();
        let mut distinct = Vec::new();
        for (index, finding) in findings.iter().enumerate() {
            let other = finding.witnesses.first().map(|other| other.site);
            let key = (finding.kind, finding.site, other);
            let place = *places.entry(key).or_insert(distinct.len());
            match distinct.get_mut(place) {
                Some((_, _, more)) => *more += 1,
                None => distinct.push((index, finding, 0)),
            }
        }
        distinct
    }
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
