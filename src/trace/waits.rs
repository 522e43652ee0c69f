//! Who waits for whom in a deadlock.

use serde::{Deserialize, Serialize};

use super::{Rank, Site};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitGraph {
    /// One for each blocked core, in the order of the finding's witnesses.
    pub waits: Vec<Wait>,
    /// The cores that have ended, or only wait for the others to end.
    pub ended: Vec<Rank>,
    /// A shortest cycle: each waits for the next, and the last for the first. It may be empty.
    pub cycle: Vec<Rank>,
    /// What usually repairs a deadlock of this shape.
    pub advice: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    pub core: Rank,
    pub site: Site,
    /// The cores that it needs.
    pub on: Vec<Rank>,
    /// The cores of which any one would do, as for a wildcard receive.
    pub on_any: Vec<Rank>,
    pub near_miss: Option<NearMiss>,
}

/// A message that has come, and that a waiting receive would take but for one difference.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NearMiss {
    pub from: Rank,
    /// The line of its send, where the receiver can know it.
    pub site: Option<Site>,
    pub tag: u64,
    pub differs_in: Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Difference {
    Source,
    Tag,
    Communicator,
    Session,
}

impl Difference {
    /// From whether source, tag and `context` agree. Absent unless exactly one does not.
    pub fn sole(agree: [bool; 3], context: Difference) -> Option<Self> {
        match agree {
            [false, true, true] => Some(Difference::Source),
            [true, false, true] => Some(Difference::Tag),
            [true, true, false] => Some(context),
            _ => None,
        }
    }
}

impl NearMiss {
    /// Follows the words for the message that is wanted.
    pub fn remark(&self, sender: &str) -> String {
        let how = match self.differs_in {
            Difference::Source => format!("comes from {sender}"),
            Difference::Tag => format!("has tag {}", self.tag),
            context => format!("is in another {context}"),
        };
        match self.site {
            Some(site) => format!(" (the one sent at line {} {how})", site.line),
            None => format!(" (the one that is there {how})"),
        }
    }
}

impl WaitGraph {
    pub fn is_in_cycle(&self, waiter: Rank, awaited: Rank) -> bool {
        let place = self.cycle.iter().position(|&core| core == waiter);
        place.is_some_and(|place| self.cycle[(place + 1) % self.cycle.len()] == awaited)
    }
}
