//! A cluster: nodes with private memory, and network cards whose receive rings are shared memory.

mod network;
mod nic;
mod ring;

use super::{Plan, SharedMemory};
use crate::trace::{Network, Rank, Time};
pub use network::{Link, TREE_ARITY, route};
pub use nic::{Frame, Nic, Notice};
use ring::Ring;

pub const MAX_NODES: usize = 64;
pub const MAX_RAILS: usize = 2;
/// A node's speed unless it is set, in millions of instructions a second.
pub const USUAL_SPEED: u32 = 1000;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ClusterSettings {
    pub network: Network,
    pub rails: u8,
    /// Through one switch or along one link of a ring, in nanoseconds.
    pub latency: u32,
    /// What sending or receiving one packet costs the node itself, in nanoseconds.
    pub overhead: u32,
    /// Of each link, in megabytes a second.
    pub bandwidth: u32,
    pub speeds: Vec<u32>,
}

impl Default for ClusterSettings {
    /// Chosen so that ping-pong is near NewMadeleine's figures for Myrinet MX: 2.69 µs, 1,220 MB/s.
    fn default() -> Self {
        Self {
            network: Network::Crossbar,
            rails: 1,
            latency: 1800,
            overhead: 300,
            bandwidth: 1220,
            speeds: Vec::new(),
        }
    }
}

/// A cluster's settings, and where its parts lie in shared memory.
#[derive(Clone)]
pub struct Cluster {
    pub settings: ClusterSettings,
    pub nodes: usize,
    rings: usize,
    link_clocks: usize,
    /// For each sender, receiver and rail: the first and last frame in flight.
    channels: usize,
}

impl Cluster {
    /// A program that sends nothing needs no rings.
    pub fn plan(plan: &mut Plan, nodes: usize, settings: ClusterSettings, sends: bool) -> Self {
        Self {
            settings,
            nodes,
            rings: plan.reserve(if sends { nodes * ring::BYTES } else { 0 }),
            link_clocks: plan.reserve(MAX_RAILS * Link::COUNT * 8),
            channels: plan.reserve(nodes * nodes * MAX_RAILS * 8),
        }
    }

    pub fn instruction_time(&self, node: Rank) -> Time {
        let speed = self
            .settings
            .speeds
            .get(node.index())
            .unwrap_or(&USUAL_SPEED);
        Time(1_000_000 / u64::from(*speed))
    }

    fn ring<'a>(&self, memory: &'a SharedMemory, node: Rank) -> Ring<'a> {
        Ring {
            memory,
            start: self.rings + node.index() * ring::BYTES,
        }
    }
}
