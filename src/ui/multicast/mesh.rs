//! The same tree over the SCC's mesh. The latest message shows the links that it really takes.

use yew::prelude::*;

use super::View;
use super::nodes::Point;
use crate::analysis::multicast::Hop;
use crate::machine::scc::Tile;
use crate::trace::Rank;
use crate::ui::drawing::{self, path_through};
use crate::ui::scc::geometry::{self, core_centre, router};
use crate::ui::scc::mesh::Floor;

const RADIUS: f64 = 11.5;

impl View<'_> {
    pub(super) fn mesh(&self, placement: &[u8]) -> Html {
        let core = |node: Rank| placement[node.index()];
        let centre = |node| -> Point {
            let drawing::Point { x, y } = core_centre(core(node));
            (x.into(), y.into())
        };
        let route = |hop: &Hop| {
            let (from, to) = (core(hop.from), core(hop.to));
            let routers = Tile::of_core(from).route_to(Tile::of_core(to)).map(router);
            path_through(
                [core_centre(from)]
                    .into_iter()
                    .chain(routers)
                    .chain([core_centre(to)]),
            )
        };
        let way = |hop: &Hop| {
            if self.is_current(hop) {
                route(hop)
            } else {
                arc(centre(hop.from), centre(hop.to))
            }
        };
        let taken: Vec<u8> = self
            .hops()
            .map(|hop| hop.to)
            .chain([self.cast.root])
            .map(core)
            .collect();
        html! {
            <svg class="mesh tree dense" viewBox={format!("0 8 {} {}", geometry::WIDTH, geometry::HEIGHT - 8)}
                role="group" onkeydown={crate::ui::focus::rove} aria-label="The multicast’s tree over the SCC’s mesh">
                <Floor {taken} numbered={false} />
                <g>for hop in self.hops().filter(|hop| hop.sent <= self.position) { { self.edge(hop, way(hop)) } }</g>
                { self.node(None, centre(self.cast.root), RADIUS) }
                <g>for hop in self.hops() { { self.node(Some(hop), centre(hop.to), RADIUS) } }</g>
                <g>for hop in self.current.filter(|hop| hop.arrived > self.position) { { self.label(hop, &route(hop), 50) } }</g>
            </svg>
        }
    }
}

/// It bows to one side, so that edges along a row do not hide each other or the cores between.
fn arc((x0, y0): Point, (x1, y1): Point) -> String {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let length = dx.hypot(dy);
    let bow = (14.0 + length * 0.12).min(46.0) / length * if dx < 0.0 { -1.0 } else { 1.0 };
    let (x, y) = ((x0 + x1) / 2.0 + dy * bow, (y0 + y1) / 2.0 - dx * bow);
    format!("M{x0} {y0}Q{x:.1} {y:.1} {x1} {y1}")
}
