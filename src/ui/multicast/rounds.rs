//! The tree, laid out by the round in which each node is sent to.

use itertools::Itertools;
use yew::prelude::*;

use super::View;
use super::nodes::translation;
use crate::analysis::multicast::{Arrangement, Hop, Layout, Standing};

/// Up to this many hops and rounds, each has room for its list and its captions.
const ROOMY_HOPS: usize = 8;
const ROOMY_ROUNDS: usize = 4;

impl View<'_> {
    pub(super) fn rounds(&self) -> Html {
        let (cast, layout) = (self.cast, Layout::of(self.cast));
        let is_roomy =
            cast.hops.len() <= ROOMY_HOPS && cast.hops.iter().all(|hop| hop.round <= ROOMY_ROUNDS);
        let names = &self.moment.recording().names;
        let has_label = |hop: &&Hop| match hop.standing(self.position) {
            Standing::Unsent => false,
            // In a grid the edges are too short to carry a label.
            Standing::OnItsWay => {
                is_roomy || self.is_current(hop) && layout.arrangement != Arrangement::Grid
            }
            _ => is_roomy && !hop.route.stops(names).is_empty(),
        };
        let centre = |node| layout.centres[&node];
        html! {
            <svg class={classes!("tree", (!is_roomy).then_some("dense"))} viewBox={format!("0 0 {} {}", Layout::WIDTH, Layout::HEIGHT)}
                role="group" onkeydown={crate::ui::focus::rove} aria-label="The multicast’s tree, by rounds">
                <g>{ self.round_names(&layout) }</g>
                <g>for hop in self.hops() { { self.edge(hop, path(&layout, hop)) } }</g>
                { self.node(None, centre(cast.root), layout.radius) }
                <g>for hop in self.hops() { { self.node(Some(hop), centre(hop.to), layout.radius) } }</g>
                if is_roomy { <g>{ self.captions(&layout) }</g> }
                <g>for hop in self.hops().filter(has_label) { { self.label(hop, &path(&layout, hop), 58) } }</g>
            </svg>
        }
    }

    fn round_names(&self, layout: &Layout) -> Html {
        let is_terse = self.cast.hops.iter().any(|hop| hop.round > 7);
        let name = |hop: &Hop| {
            let (x, y) = layout.centres[&hop.to];
            let (place, text) = match layout.arrangement {
                Arrangement::Columns if is_terse && hop.round > 1 => {
                    ((x, 9.0), hop.round.to_string())
                }
                Arrangement::Columns => (
                    (x - if is_terse { 16.0 } else { 0.0 }, 9.0),
                    format!("Round {}", hop.round),
                ),
                Arrangement::Rows => ((15.0, y), format!("R{}", hop.round)),
                Arrangement::Grid => return Html::default(),
            };
            let current = self
                .current
                .is_some_and(|current| current.round == hop.round)
                .then_some("current");
            html! { <text class={classes!("round", current)} transform={translation(place)}>{ text }</text> }
        };
        self.hops().unique_by(|hop| hop.round).map(name).collect()
    }

    /// Under each node: its priority, and whether its receive is late.
    fn captions(&self, layout: &Layout) -> Html {
        let stops = self.cast.route.stops(&self.moment.recording().names);
        let is_ranked = stops.iter().any(|&(_, priority)| priority != 0);
        let under = |node| {
            let (x, y) = layout.centres[&node];
            translation((x, y + layout.radius + 9.0))
        };
        let caption = |hop: &Hop| {
            let priority = stops
                .iter()
                .find(|stop| is_ranked && stop.0 == hop.to)
                .map(|stop| format!("prio {}", stop.1));
            let late = (hop.standing(self.position) == Standing::Unasked)
                .then(|| "no receive yet".to_owned());
            let class = classes!("note", late.is_some().then_some("late"));
            html! { <text {class} transform={under(hop.to)}>{ priority.into_iter().chain(late).join(" · ") }</text> }
        };
        html! {
            <>
                <text class="note" transform={under(self.cast.root)}>{ "root" }</text>
                { for self.hops().map(caption) }
            </>
        }
    }
}

/// It turns towards its receiver's line early, and so passes no other node of a later round.
fn path(layout: &Layout, hop: &Hop) -> String {
    let ((x0, y0), (x1, y1)) = (layout.centres[&hop.from], layout.centres[&hop.to]);
    let [(ax, ay), (bx, by)] = match layout.arrangement {
        Arrangement::Columns => [(x0 + (x1 - x0) * 0.4, y0), (x0 + (x1 - x0) * 0.25, y1)],
        Arrangement::Rows => [(x0, y0 + (y1 - y0) * 0.7), (x1, y0 + (y1 - y0) * 0.1)],
        Arrangement::Grid => [(x0, y0), (x1, y1)],
    };
    format!("M{x0:.1} {y0:.1}C{ax:.1} {ay:.1} {bx:.1} {by:.1} {x1:.1} {y1:.1}")
}
