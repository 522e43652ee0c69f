//! Routes, and the time that a frame takes along one.

use smallvec::{SmallVec, smallvec};

use super::{Cluster, MAX_NODES};
use crate::machine::SharedMemory;
use crate::trace::{Network, Rank, Time};

pub const TREE_ARITY: u8 = 4;
const TREE_LEVELS: usize = 3;

/// One direction of one cable. It carries one frame at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    /// From a node (level 0) or switch to the switch above it.
    Up {
        level: u8,
        below: u8,
    },
    Down {
        level: u8,
        below: u8,
    },
    /// From this node of a ring to the next higher, or lower.
    Clockwise(u8),
    Anticlockwise(u8),
    Backbone,
}

impl Link {
    pub(super) const COUNT: usize = (2 * TREE_LEVELS + 3) * MAX_NODES;

    fn index(self) -> usize {
        let (row, column) = match self {
            Link::Backbone => (0, 0),
            Link::Clockwise(node) => (1, node),
            Link::Anticlockwise(node) => (2, node),
            Link::Up { level, below } => (3 + 2 * level, below),
            Link::Down { level, below } => (4 + 2 * level, below),
        };
        usize::from(row) * MAX_NODES + usize::from(column)
    }

    /// The latency is paid once for each switch, or each link of a ring.
    fn has_latency(self, is_last: bool) -> bool {
        match self {
            Link::Clockwise(_) | Link::Anticlockwise(_) => true,
            Link::Up { .. } | Link::Down { .. } => !is_last,
            Link::Backbone => false,
        }
    }
}

/// The links between two different nodes, in order.
pub fn route(
    network: Network,
    nodes: usize,
    Rank(from): Rank,
    Rank(to): Rank,
) -> SmallVec<[Link; 6]> {
    let (up, down) = (
        Link::Up {
            level: 0,
            below: from,
        },
        Link::Down {
            level: 0,
            below: to,
        },
    );
    match network {
        Network::Crossbar => smallvec![up, down],
        Network::Backbone => smallvec![up, Link::Backbone, down],
        Network::Ring => {
            let nodes = nodes as u8;
            let ahead = (to + nodes - from) % nodes;
            if 2 * ahead <= nodes {
                (0..ahead)
                    .map(|hop| Link::Clockwise((from + hop) % nodes))
                    .collect()
            } else {
                (0..nodes - ahead)
                    .map(|hop| Link::Anticlockwise((from + nodes - hop) % nodes))
                    .collect()
            }
        }
        Network::Tree => {
            let above = |node: u8, level: u8| node / TREE_ARITY.pow(level.into());
            let apart =
                (0..TREE_LEVELS as u8).filter(|&level| above(from, level) != above(to, level));
            let ups = apart.clone().map(|level| Link::Up {
                level,
                below: above(from, level),
            });
            ups.chain(apart.rev().map(|level| Link::Down {
                level,
                below: above(to, level),
            }))
            .collect()
        }
    }
}

pub(super) struct Flight {
    pub arrival: Time,
    /// The part of it spent waiting for busy links.
    pub delay: Time,
}

impl Cluster {
    /// Books each link of the route in turn. A switch passes bytes on as they come in.
    pub(super) fn book(
        &self,
        memory: &SharedMemory,
        (from, to, rail): (Rank, Rank, u8),
        bytes: usize,
        now: Time,
    ) -> Flight {
        let on_a_link = Time(bytes as u64 * 1_000_000 / u64::from(self.settings.bandwidth));
        let links = route(self.settings.network, self.nodes, from, to);
        let (mut head, mut delay) = (now, Time::ZERO);
        for (hop, link) in links.iter().enumerate() {
            let clock = self.link_clocks + 8 * (usize::from(rail) * Link::COUNT + link.index());
            let wait = Time(memory.load_wide(clock)) - head;
            (head, delay) = (head + wait, delay + wait);
            memory.store_wide(clock, (head + on_a_link).0);
            if link.has_latency(hop + 1 == links.len()) {
                head += Time::from_nanos(self.settings.latency.into());
            }
        }
        Flight {
            arrival: head + on_a_link,
            delay,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Link::*;
    use super::*;

    #[test]
    fn a_ring_goes_the_shorter_way_and_a_tree_only_as_high_as_it_must() {
        let links = |network, from, to| route(network, 20, Rank(from), Rank(to)).to_vec();
        assert_eq!(links(Network::Ring, 19, 1), [Clockwise(19), Clockwise(0)]);
        assert_eq!(
            links(Network::Ring, 1, 19),
            [Anticlockwise(1), Anticlockwise(0)]
        );
        assert_eq!(links(Network::Tree, 1, 2), links(Network::Crossbar, 1, 2));
        let (up, down) = (
            |level, below| Up { level, below },
            |level, below| Down { level, below },
        );
        assert_eq!(
            links(Network::Tree, 1, 6),
            [up(0, 1), up(1, 0), down(1, 1), down(0, 6)]
        );
        assert_eq!(links(Network::Tree, 1, 19).len(), 6);
    }
}
