//! The frames in the network, and what each node has sent.

use std::collections::{BTreeMap, HashMap};

use crate::machine::cluster::{Link, route};
use crate::trace::{Actor, Event, EventKind, Network, NicEvent, Rank, Track};

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub network: Network,
    pub rails: u8,
    /// By rank.
    pub nodes: Vec<Node>,
    /// How many frames are on each way that has any.
    pub in_flight: BTreeMap<Way, u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Node {
    /// Whether its program's last look at the network was in vain.
    pub waiting: bool,
    pub sent: u64,
    pub received: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    pub from: Rank,
    pub to: Rank,
    pub rail: u8,
}

impl Way {
    pub fn new(from: Rank, to: Rank, track: Track) -> Self {
        Way {
            from,
            to,
            rail: track.rail(),
        }
    }
}

impl Scene {
    pub(in crate::analysis) fn start(nodes: usize, network: Network, rails: u8) -> Self {
        Scene {
            network,
            rails,
            nodes: vec![Node::default(); nodes],
            in_flight: BTreeMap::new(),
        }
    }

    pub(in crate::analysis) fn apply(&mut self, event: &Event) {
        let from = event.core;
        if event.actor == Actor::Program && !matches!(event.kind, EventKind::Finding(_)) {
            self.nodes[from.index()].waiting = matches!(
                event.kind,
                EventKind::Nic(NicEvent::RingEmpty | NicEvent::RingFull { .. })
            );
        }
        match event.kind {
            EventKind::Nic(NicEvent::FrameInjected {
                to, track, bytes, ..
            }) => {
                *self.in_flight.entry(Way::new(from, to, track)).or_default() += 1;
                self.nodes[from.index()].sent += u64::from(bytes);
            }
            EventKind::Nic(NicEvent::FrameArrived { to, track, bytes }) => {
                let way = Way::new(from, to, track);
                if let Some(frames @ 2..) = self.in_flight.remove(&way) {
                    self.in_flight.insert(way, frames - 1);
                }
                self.nodes[to.index()].received += u64::from(bytes);
            }
            _ => {}
        }
    }

    pub fn route(&self, way: Way) -> Vec<Link> {
        route(self.network, self.nodes.len(), way.from, way.to).to_vec()
    }

    /// For each link and rail in use, how many ways have frames that cross it. Two or more contend.
    pub fn loads(&self) -> HashMap<(Link, u8), usize> {
        let links = |&way: &Way| {
            self.route(way)
                .into_iter()
                .map(move |link| (link, way.rail))
        };
        itertools::Itertools::counts(self.in_flight.keys().flat_map(links))
    }
}
