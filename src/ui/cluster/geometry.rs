//! Where nodes, switches and cables lie in the picture.

use std::f64::consts::TAU;

use itertools::Itertools;

use crate::machine::cluster::{Link, TREE_ARITY};
use crate::trace::{Network, Rank};

pub const WIDTH: f64 = 640.0;
pub const HEIGHT: f64 = 330.0;
const MARGIN: f64 = 14.0;
/// More nodes than this stand in two rows, with the switches between them.
const ONE_ROW: usize = 8;
const ARITY: usize = TREE_ARITY as usize;

pub type Point = (f64, f64);

pub struct Plan {
    network: Network,
    pub nodes: Vec<Point>,
    /// A node's width and height.
    pub size: Point,
    /// The height of the one switch, of the backbone, or of a tree's root.
    pub spine: f64,
    /// How many switches lie on the way up from a node.
    levels: u8,
}

impl Plan {
    pub fn new(network: Network, count: usize) -> Self {
        let levels = match network {
            Network::Tree => ((count.max(2) - 1).ilog(ARITY) + 1) as u8,
            _ => 1,
        };
        let (nodes, size, spine) = match network {
            Network::Ring => ring(count),
            // No subtree below the root is torn between the rows.
            _ => rows(count, ARITY.pow(u32::from(levels) - 1)),
        };
        Plan {
            network,
            nodes,
            size,
            spine,
            levels,
        }
    }

    pub fn node(&self, rank: Rank) -> Point {
        self.nodes[rank.index()]
    }

    /// Where a node joins a ring: further in, if the nodes would hide its links.
    fn port(&self, node: usize) -> Point {
        let (x, y) = self.nodes[node];
        let inset = if self.nodes.len() > ONE_ROW {
            34.0
        } else {
            0.0
        };
        let inwards =
            |at: f64, length: f64| at + (length / 2.0 - at) * inset / (length / 2.0 - MARGIN);
        (inwards(x, WIDTH), inwards(y, HEIGHT))
    }

    /// The short cables from the nodes to a ring.
    pub fn spurs(&self) -> impl Iterator<Item = [Point; 2]> {
        let nodes = (0..self.nodes.len()).filter(|_| self.network == Network::Ring);
        nodes.map(|node| [self.nodes[node], self.port(node)])
    }

    /// From the leftmost node to the rightmost.
    pub fn span(&self) -> (f64, f64) {
        self.nodes
            .iter()
            .map(|&(x, _)| x)
            .minmax()
            .into_option()
            .unwrap_or_default()
    }

    /// One direction of each cable.
    pub fn cables(&self) -> Vec<Link> {
        let count = self.nodes.len();
        match self.network {
            Network::Ring => (0..count as u8).map(Link::Clockwise).collect(),
            _ => (0..self.levels)
                .flat_map(|level| {
                    (0..count.div_ceil(ARITY.pow(level.into())) as u8)
                        .map(move |below| Link::Up { level, below })
                })
                .collect(),
        }
    }

    pub fn tree_switches(&self) -> Vec<Point> {
        let cables = self
            .cables()
            .into_iter()
            .filter(|_| self.network == Network::Tree);
        cables.map(|cable| self.ends(cable)[1]).dedup().collect()
    }

    /// In the direction of travel.
    pub fn ends(&self, link: Link) -> [Point; 2] {
        let (count, (left, right)) = (self.nodes.len(), self.span());
        let around =
            |node: u8, ahead| [0, ahead].map(|hops| self.port((usize::from(node) + hops) % count));
        match link {
            Link::Clockwise(node) => around(node, 1),
            Link::Anticlockwise(node) => around(node, count - 1),
            Link::Backbone => [(left, self.spine), (right, self.spine)],
            Link::Up { level, below } if self.network == Network::Tree => [
                self.branch(level, below.into()),
                self.branch(level + 1, usize::from(below) / ARITY),
            ],
            Link::Up { below, .. } => [
                self.node(Rank(below)),
                (self.node(Rank(below)).0, self.spine),
            ],
            Link::Down { level, below } => {
                let [low, high] = self.ends(Link::Up { level, below });
                [high, low]
            }
        }
    }

    /// A tree's node (level 0) or switch, centred on the nodes below it.
    fn branch(&self, level: u8, index: usize) -> Point {
        let below = self
            .nodes
            .chunks(ARITY.pow(level.into()))
            .nth(index)
            .unwrap_or(&self.nodes);
        let x = below.iter().map(|&(x, _)| x).sum::<f64>() / below.len() as f64;
        let (leaf, up) = (below[0].1, f64::from(level) / f64::from(self.levels));
        (x, leaf + (self.spine - leaf) * up)
    }
}

fn node_size(room: f64) -> Point {
    match room {
        ..70.0 => ((room - 3.0).min(34.0), room.clamp(18.0, 28.0)),
        _ => ((room - 8.0).min(120.0), 50.0),
    }
}

fn rows(count: usize, group: usize) -> (Vec<Point>, Point, f64) {
    let across = if count <= ONE_ROW {
        count
    } else {
        count.div_ceil(2).next_multiple_of(group)
    };
    let room = ((WIDTH - 2.0 * MARGIN) / across as f64).min(220.0);
    let size = node_size(room);
    let (top, bottom) = (MARGIN + size.1 / 2.0, HEIGHT - MARGIN - size.1 / 2.0);
    let place = |index: usize| {
        let x = WIDTH / 2.0 + room * ((index % across) as f64 - (across - 1) as f64 / 2.0);
        (
            x,
            if index < across && across < count {
                top
            } else {
                bottom - if across == count { 30.0 } else { 0.0 }
            },
        )
    };
    (
        (0..count).map(place).collect(),
        size,
        if across < count { HEIGHT / 2.0 } else { 70.0 },
    )
}

/// Equally far apart along an ellipse, clockwise from its left end.
fn ring(count: usize) -> (Vec<Point>, Point, f64) {
    const SAMPLES: usize = 2048;
    let size = node_size(if count <= ONE_ROW {
        100.0
    } else {
        1350.0 / count as f64
    });
    let radius = (
        (WIDTH - size.0) / 2.0 - MARGIN,
        (HEIGHT - size.1) / 2.0 - MARGIN,
    );
    let outline = (0..=SAMPLES).map(|sample| {
        let (sin, cos) = (TAU * sample as f64 / SAMPLES as f64).sin_cos();
        (WIDTH / 2.0 - radius.0 * cos, HEIGHT / 2.0 - radius.1 * sin)
    });
    let mut length = 0.0;
    let along = |(a, b): (Point, Point)| {
        length += (a.0 - b.0).hypot(a.1 - b.1);
        (length, a)
    };
    let outline = outline.tuple_windows().map(along).collect_vec();
    let place = |node| {
        outline
            [outline.partition_point(|&(so_far, _)| so_far < length * node as f64 / count as f64)]
        .1
    };
    ((0..count).map(place).collect(), size, HEIGHT / 2.0)
}

pub fn path(points: impl IntoIterator<Item = Point>) -> String {
    format!(
        "M{}",
        points
            .into_iter()
            .map(|(x, y)| format!("{x:.1} {y:.1}"))
            .join("L")
    )
}
