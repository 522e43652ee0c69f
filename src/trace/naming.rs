//! What a run's cores are called in sentences.

use serde::{Deserialize, Serialize};

use super::{MachineKind, Rank, cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Naming {
    Cores,
    Nodes,
    /// MPI's word, on any machine.
    Ranks,
    /// A rank together with its PPE or SPE.
    Processors,
}

impl From<MachineKind> for Naming {
    fn from(machine: MachineKind) -> Self {
        match machine {
            MachineKind::Scc => Naming::Cores,
            MachineKind::Cell => Naming::Processors,
            MachineKind::Cluster => Naming::Nodes,
        }
    }
}

impl Naming {
    pub fn noun(self) -> &'static str {
        self.plural().trim_end_matches('s')
    }

    pub fn plural(self) -> &'static str {
        match self {
            Naming::Cores => "cores",
            Naming::Nodes => "nodes",
            Naming::Ranks | Naming::Processors => "ranks",
        }
    }

    /// In the middle of a sentence.
    pub fn name_of(self, core: Rank) -> String {
        match self {
            Naming::Processors => cell::full_name(core),
            _ => format!("{} {core}", self.noun()),
        }
    }

    /// At the start of a sentence.
    pub fn title_of(self, core: Rank) -> String {
        let mut name = self.name_of(core);
        name[..1].make_ascii_uppercase();
        name
    }
}
