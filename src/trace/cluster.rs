//! What the cluster's events carry.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::{Rank, Track};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NicEvent {
    /// The node hands a frame to its network card. Busy links hold it up for `delay_ns`.
    FrameInjected {
        to: Rank,
        track: Track,
        bytes: u32,
        delay_ns: u32,
    },
    /// The frame is in the ring of `to`. The event is the sender's, and lasts for the flight.
    FrameArrived { to: Rank, track: Track, bytes: u32 },
    /// The ring of `to` has no room, so the node will try again.
    RingFull { to: Rank },
    /// The node finds nothing new in its ring.
    RingEmpty,
}

/// How a cluster's nodes are joined.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Network {
    /// One switch: only a node's own two links can be busy.
    #[default]
    Crossbar,
    /// Each node is joined to its two neighbours. Frames go the shorter way round.
    Ring,
    /// Switches with four children each. Links nearer the top are no faster.
    Tree,
    /// Every frame crosses one shared link.
    Backbone,
}
