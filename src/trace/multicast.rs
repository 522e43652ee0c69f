//! What a multicast's events carry. A node gives each multicast that it handles a number of its
//! own, `cast`. A send and its arrival are linked by the sender and its request, `send`.

use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantArray};

use super::{Name, Names, Rank, ShownTag};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MulticastEvent {
    /// The root has put its recipients in the order in which the tree will cut them.
    Begun {
        cast: u32,
        tree: TreeShape,
        route: Route,
        bytes: u32,
        tag: ShownTag,
    },
    /// `route` is the list that `to` must serve.
    Send {
        cast: u32,
        send: u32,
        to: Rank,
        role: Role,
        route: Route,
        bytes: u32,
    },
    /// The header is here, and `role` says which receive takes the body.
    Arrived {
        cast: u32,
        send: u32,
        from: Rank,
        root: Rank,
        role: Role,
        route: Route,
        bytes: u32,
        /// Whether the node has no background progress.
        in_call_only: bool,
    },
    /// The whole body is here.
    Landed { cast: u32 },
    /// The program's receive completes. `copied` if the body waited in temporary memory.
    Delivered {
        cast: u32,
        root: Rank,
        bytes: u32,
        copied: bool,
    },
    /// This node's last send is done with the body.
    Served { cast: u32 },
    /// A message from `root` has overtaken an earlier one with its tag, and waits for it.
    Overtook { root: Rank, tag: ShownTag },
}

/// `nm_multicast_req_type_e`: what a request is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Role {
    /// The library's standing receive, for a multicast that the program has not asked for yet.
    Pending,
    UserRecv,
    /// The root's first send.
    InitialSend,
    /// The root's later sends.
    ForwardInitial,
    /// A relay's sends.
    ForwardRecv,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    VariantArray,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum TreeShape {
    Flat,
    Chain,
    Binary,
    KAry,
    Binomial,
    KNomial,
}

/// A list of nodes with their priorities. It is too long for an event, so it is kept as a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Route(Name);

impl Route {
    pub fn new(stops: &[(Rank, i32)], intern: impl FnOnce(&str) -> Name) -> Self {
        Route(intern(&serde_json::json!(stops).to_string()))
    }

    pub fn stops(self, names: &Names) -> Vec<(Rank, i32)> {
        serde_json::from_str(names.text(self.0)).unwrap_or_default()
    }
}
