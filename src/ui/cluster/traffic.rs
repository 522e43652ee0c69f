//! The cables, how busy they are, and this step's frame.

use itertools::Itertools;
use yew::prelude::*;

use super::View;
use super::geometry::{Point, WIDTH, path};
use crate::analysis::cluster::Way;
use crate::machine::cluster::Link;
use crate::trace::{Bytes, EventKind, Network, NicEvent};
use crate::ui::drawing::cargo;

/// How far apart two rails are drawn.
const RAIL_GAP: f64 = 6.0;

impl View<'_> {
    pub(super) fn cables(&self) -> Html {
        let cables = self
            .plan
            .cables()
            .into_iter()
            .cartesian_product(0..self.scene.rails);
        let cables = cables.map(|(link, rail)| self.on_rail(link, rail));
        html! { <path class="links" d={cables.chain(self.plan.spurs()).map(path).join("")} /> }
    }

    pub(super) fn loads(&self) -> Html {
        let loads = self
            .scene
            .loads()
            .into_iter()
            .map(|((link, rail), ways)| (ways, path(self.on_rail(link, rail))));
        let draw = |(ways, d): (usize, String)| {
            html! {
                <path class={classes!("load", if ways > 1 { "contended" } else { "busy" })} {d}>
                    if ways > 1 { <title>{ format!("Frames between {ways} pairs of nodes need this link.") }</title> }
                </path>
            }
        };
        html! { <g>{ for loads.sorted().map(draw) }</g> }
    }

    pub(super) fn frame_route(&self) -> Option<Html> {
        let (way, ..) = self.moving()?;
        Some(html! { <path class="frame-route" d={path(self.course(way))} /> })
    }

    /// It crosses half of its route as it leaves, and the rest as it lands.
    pub(super) fn frame(&self) -> Option<Html> {
        let (way, bytes, lands) = self.moving()?;
        let mut course = self.course(way);
        // It comes to rest beside its node, whose number stays in view.
        if let [.., before, last] = &mut course[..] {
            let side = if self.scene.network == Network::Ring {
                (self.plan.spine - last.1 - 1.0).signum()
            } else {
                (before.1 - last.1).signum()
            };
            *last = (
                last.0.clamp(36.0, WIDTH - 36.0),
                last.1 + side * (self.plan.size.1 / 2.0 + 13.0),
            );
        }
        Some(html! {
            <g class="transfer tone-write">
                <g key={self.props.moment.scene.position} class={if lands { "lands" } else { "leaves" }}>
                    { cargo(&bytes.to_string(), &path(course)) }
                </g>
            </g>
        })
    }

    /// This step's frame, and whether it lands.
    fn moving(&self) -> Option<(Way, Bytes, bool)> {
        let event = self.props.moment.scene.event?;
        match event.kind {
            EventKind::Nic(NicEvent::FrameInjected {
                to, track, bytes, ..
            }) => Some((Way::new(event.core, to, track), Bytes(bytes), false)),
            EventKind::Nic(NicEvent::FrameArrived { to, track, bytes }) => {
                Some((Way::new(event.core, to, track), Bytes(bytes), true))
            }
            _ => None,
        }
    }

    fn course(&self, way: Way) -> Vec<Point> {
        let links = self
            .scene
            .route(way)
            .into_iter()
            .filter(|&link| link != Link::Backbone);
        links
            .flat_map(|link| self.on_rail(link, way.rail))
            .dedup()
            .collect()
    }

    /// Both directions of a cable are shifted to the same side.
    fn on_rail(&self, link: Link, rail: u8) -> [Point; 2] {
        let ends @ [a, b] = self.plan.ends(link);
        let (dx, dy) = if matches!(link, Link::Down { .. } | Link::Anticlockwise(_)) {
            (b.0 - a.0, b.1 - a.1)
        } else {
            (a.0 - b.0, a.1 - b.1)
        };
        let shift = RAIL_GAP * (f64::from(rail) - f64::from(self.scene.rails - 1) / 2.0)
            / dx.hypot(dy).max(1.0);
        ends.map(|(x, y)| (x + dy * shift, y - dx * shift))
    }
}
