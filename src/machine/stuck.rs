//! What a blocked core can say of itself after a deadlock.

use serde::{Deserialize, Serialize};

use crate::trace::{NearMiss, Rank, Witness};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stuck {
    pub witness: Witness,
    pub reasons: Vec<Reason>,
    /// The locks that it holds, numbered as in [`Whom::HolderOf`].
    pub holds: Vec<u64>,
}

/// One thing that a core waits for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reason {
    pub cause: Cause,
    pub whom: Whom,
    /// Continues "waits in f".
    pub text: String,
    pub near_miss: Option<NearMiss>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Send,
    Receive,
    Collective,
    Barrier,
    /// Its program is over, and it waits for the others' to be.
    Leaving,
    Lock,
    Epoch,
    Flag,
    StaleCache,
    Mailbox,
    /// A request that can never finish.
    Request,
}

/// Who could end a wait.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Whom {
    Nobody,
    One(Rank),
    AllOf(Vec<Rank>),
    AnyOf(Vec<Rank>),
    Anybody,
    HolderOf(u64),
}

impl From<Rank> for Whom {
    fn from(core: Rank) -> Self {
        Whom::One(core)
    }
}

/// The source that a receive names, if it names one.
impl From<Option<Rank>> for Whom {
    fn from(core: Option<Rank>) -> Self {
        core.map_or(Whom::Anybody, Whom::One)
    }
}

impl Reason {
    pub fn new(cause: Cause, whom: impl Into<Whom>, text: impl Into<String>) -> Self {
        Self {
            cause,
            whom: whom.into(),
            text: text.into(),
            near_miss: None,
        }
    }

    /// Adds the message that nearly matched, if there is one. `name` names its sender.
    pub fn nearly(mut self, miss: Option<NearMiss>, name: impl Fn(Rank) -> String) -> Self {
        self.text
            .extend(miss.map(|miss| miss.remark(&name(miss.from))));
        self.near_miss = miss;
        self
    }
}

impl Stuck {
    pub fn waits_in(&self, cause: Cause) -> bool {
        self.reasons.iter().any(|reason| reason.cause == cause)
    }
}
