//! Where the wait-for graph's nodes and arrows go.

use std::f32::consts::{PI, TAU};

use itertools::Itertools;

use crate::trace::{Rank, WaitGraph};
use crate::ui::drawing::Point;

pub const WIDTH: i32 = 340;
/// Up to this many nodes have room for a name and a line.
const ROOMY: usize = 6;
/// One node stands for all the cores beyond these.
const MOST_NODES: usize = 12;

pub struct Layout {
    /// Clockwise from the left, with the cycle first.
    pub shown: Vec<Rank>,
    pub hidden: usize,
    pub height: i32,
    pub node_size: Point,
}

/// A curve, and the place and angle of its head.
pub struct Arrow {
    pub path: String,
    pub head: String,
    pub middle: Point,
}

impl Layout {
    pub fn of(graph: &WaitGraph) -> Self {
        let blocked = || {
            graph
                .waits
                .iter()
                .filter(|wait| !graph.ended.contains(&wait.core))
        };
        let needed = blocked().flat_map(|wait| {
            let sender = wait.near_miss.map(|miss| miss.from);
            [wait.core]
                .into_iter()
                .chain(wait.on.iter().copied())
                .chain(sender)
        });
        let possible = blocked().flat_map(|wait| wait.on_any.iter().copied());
        let all = graph.cycle.iter().copied().chain(needed).chain(possible);
        let mut shown = all.unique().collect_vec();
        let hidden = match shown.len() {
            ..=MOST_NODES => 0,
            _ => shown.split_off(MOST_NODES - 1).len(),
        };
        let (height, x, y) = match shown.len() {
            ..=2 => (104, 76, 36),
            3..=4 => (150, 76, 36),
            5..=ROOMY => (190, 72, 34),
            _ => (170, 30, 24),
        };
        Self {
            shown,
            hidden,
            height,
            node_size: Point { x, y },
        }
    }

    pub fn is_roomy(&self) -> bool {
        self.shown.len() <= ROOMY
    }

    pub fn index_of(&self, core: Rank) -> usize {
        let index = self.shown.iter().position(|&shown| shown == core);
        index.unwrap_or(self.shown.len())
    }

    pub fn centre(&self, index: usize) -> Point {
        let count = self.shown.len() + usize::from(self.hidden > 0);
        let middle = Point {
            x: WIDTH / 2,
            y: self.height / 2,
        };
        let reach = match count {
            1 => return middle.moved(0, 12),
            2 => 100,
            3..=ROOMY => middle.x - self.node_size.x / 2 - 8,
            // A rounder ring spaces many nodes more evenly.
            _ => 112,
        };
        let angle = PI + TAU * index as f32 / count as f32;
        let rise = middle.y - self.node_size.y / 2 - 4;
        middle.moved(
            (reach as f32 * angle.cos()) as i32,
            (rise as f32 * angle.sin()) as i32,
        )
    }

    /// It bends to its left by `bend`, so that an arrow and its reverse do not cover each other.
    pub fn arrow(&self, from: usize, to: usize, bend: f32) -> Arrow {
        let (start, end) = (self.centre(from), self.centre(to));
        if from == to {
            let top = start.moved(0, -self.node_size.y / 2 - 2);
            return curve(top.moved(-16, 0), top.moved(0, -40), top.moved(16, 0));
        }
        let (x, y) = ((end.x - start.x) as f32, (end.y - start.y) as f32);
        let scale = bend / x.hypot(y);
        let control = start.moved((x / 2.0 + y * scale) as i32, (y / 2.0 - x * scale) as i32);
        curve(self.rim(start, control), control, self.rim(end, control))
    }

    /// Just outside the node at `centre`, on the way to `aim`.
    fn rim(&self, centre: Point, aim: Point) -> Point {
        let (x, y) = ((aim.x - centre.x) as f32, (aim.y - centre.y) as f32);
        let [across, down] =
            [self.node_size.x, self.node_size.y].map(|side| side as f32 / 2.0 + 3.0);
        let scale = (across / x.abs()).min(down / y.abs()).min(1.0);
        centre.moved((x * scale) as i32, (y * scale) as i32)
    }
}

fn curve(start: Point, control: Point, end: Point) -> Arrow {
    let angle = ((end.y - control.y) as f32).atan2((end.x - control.x) as f32);
    // The line stops inside its head, which keeps the tip sharp.
    let stop = end.moved((-5.0 * angle.cos()) as i32, (-5.0 * angle.sin()) as i32);
    Arrow {
        path: format!(
            "M{} {}Q{} {} {} {}",
            start.x, start.y, control.x, control.y, stop.x, stop.y
        ),
        head: format!("{} rotate({:.0})", end.translation(), angle.to_degrees()),
        middle: Point {
            x: (start.x + 2 * control.x + end.x) / 4,
            y: (start.y + 2 * control.y + end.y) / 4,
        },
    }
}
