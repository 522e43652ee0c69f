use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::{Events, Finding, Names, Naming, Network, Note, Rank, Time, Turn, cell};

/// All that a run leaves behind. Every view is computed from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub chip: Chip,
    /// What findings call the cores.
    pub naming: Naming,
    /// The size above which NewMadeleine made a message wait for its receive.
    pub eager_limit: u32,
    /// The program's files, indexed by [`Site::file`](super::Site::file).
    pub files: Vec<String>,
    /// In order of modelled time. An event's index is its step.
    pub events: Events,
    /// Whether the run went on after the log was full.
    pub events_cut: bool,
    pub names: Names,
    /// In order of turns.
    pub output: Vec<Printed>,
    /// The first bytes that short messages brought into each core's memory, joined in order.
    pub received: BTreeMap<Rank, Vec<u8>>,
    pub findings: Vec<Finding>,
    /// At most one for each line, in the order of lines.
    pub notes: Vec<Note>,
    pub ending: Ending,
    pub time: Time,
}

/// The machine that a run had.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chip {
    /// `placement[rank]` is the core, 0 to 47, on which that rank sat.
    Scc {
        placement: Vec<u8>,
    },
    Cell(cell::Setup),
    Cluster {
        nodes: usize,
        network: Network,
        rails: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum MachineKind {
    Scc,
    Cell,
    Cluster,
}

impl Chip {
    pub fn kind(&self) -> MachineKind {
        match self {
            Chip::Scc { .. } => MachineKind::Scc,
            Chip::Cluster { .. } => MachineKind::Cluster,
            Chip::Cell(_) => MachineKind::Cell,
        }
    }

    pub fn cores(&self) -> usize {
        match self {
            Chip::Scc { placement } => placement.len(),
            Chip::Cluster { nodes, .. } => *nodes,
            Chip::Cell(setup) => setup.cores,
        }
    }

    /// What a core is called in the middle of a sentence.
    pub fn name_of(&self, core: Rank) -> String {
        Naming::from(self.kind()).name_of(core)
    }

    /// What several cores are called.
    pub fn plural(&self) -> &'static str {
        Naming::from(self.kind()).plural()
    }

    /// A core's name at the start of a sentence.
    pub fn title_of(&self, core: Rank) -> String {
        Naming::from(self.kind()).title_of(core)
    }
}

/// What one call of `printf` or its kin wrote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Printed {
    pub turn: Turn,
    pub core: Rank,
    pub to_stderr: bool,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// Every core's program returned.
    Finished,
    /// A finding, such as a deadlock, made it impossible to go on.
    Halted,
    /// The user stopped the run.
    Stopped,
    /// A sentence that names the limit.
    Limit(String),
    /// A sentence that names what the lab cannot do.
    CannotRun(String),
}

impl Recording {
    /// The program's standard output.
    pub fn stdout(&self) -> String {
        let printed = self.output.iter().filter(|printed| !printed.to_stderr);
        let bytes: Vec<u8> = printed
            .flat_map(|printed| &printed.bytes)
            .copied()
            .collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
