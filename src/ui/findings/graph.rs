//! The wait-for graph of a deadlock.

use std::collections::BTreeMap;

use itertools::Itertools;
use yew::prelude::*;

use super::layout::{Arrow, Layout, WIDTH};
use crate::trace::{Difference, Naming, NearMiss, Rank, Wait, WaitGraph};
use crate::ui::drawing::{centred_box, tooltip};

/// Later ones are drawn over earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Edge {
    Any,
    Plain,
    Cycle,
    Miss,
}

impl Edge {
    /// Its class, and its words in the legend.
    fn look(self) -> (&'static str, &'static str) {
        match self {
            Edge::Any => ("any", "waits for any of"),
            Edge::Plain => ("plain", "waits for"),
            Edge::Cycle => ("cycle", "waits for, in the cycle"),
            Edge::Miss => ("miss", "nearly matched"),
        }
    }
}

pub fn view(graph: &WaitGraph, naming: Naming) -> Html {
    let layout = Layout::of(graph);
    let edges = edges(graph, &layout);
    let misses = graph
        .waits
        .iter()
        .filter_map(|wait| Some((wait.core, wait.near_miss?)));
    let misses = misses.filter(|_| layout.is_roomy()).collect_vec();
    let missed = (!misses.is_empty()).then_some(Edge::Miss);
    let legend = edges.values().copied().chain(missed).sorted().dedup();
    // A near miss runs against the wait for it: across from it in a pair, and outside it in a ring.
    let (bend, miss_bend) = match layout.shown.len() {
        2 => (22.0, 66.0),
        _ if layout.is_roomy() => (12.0, -56.0),
        _ => (5.0, 0.0),
    };
    let edge = |(&(from, to), &edge): (&(usize, usize), &Edge)| {
        arrow(edge, layout.arrow(from, to, bend), None)
    };
    let miss = |&(receiver, miss): &(Rank, NearMiss)| {
        let ends = [miss.from, receiver].map(|core| layout.index_of(core));
        let label = match miss.differs_in {
            Difference::Tag => format!("has tag {}", miss.tag),
            other => format!("other {other}"),
        };
        arrow(
            Edge::Miss,
            layout.arrow(ends[0], ends[1], miss_bend),
            Some(label),
        )
    };
    let node = |(index, &core): (usize, &Rank)| node(graph, &layout, naming, index, core);
    html! {
        <figure class="wait-graph">
            <svg viewBox={format!("0 0 {WIDTH} {}", layout.height)} role="img"
                aria-label={summary(graph, naming)}>
                { for edges.iter().sorted_by_key(|(_, edge)| **edge).map(edge) }
                { for misses.iter().map(miss) }
                { for layout.shown.iter().enumerate().map(node) }
                if layout.hidden > 0 {
                    <g class="wait-node" transform={layout.centre(layout.shown.len()).translation()}>
                        { centred_box(layout.node_size, 8) }
                        <text>{ format!("+{}", layout.hidden) }</text>
                    </g>
                }
            </svg>
            <figcaption>
                for (class, words) in legend.map(Edge::look) {
                    <span class={classes!("wait-edge", class)}>{ words }</span>
                }
            </figcaption>
        </figure>
    }
}

/// By the places of their two nodes.
fn edges(graph: &WaitGraph, layout: &Layout) -> BTreeMap<(usize, usize), Edge> {
    let mut edges = BTreeMap::new();
    for Wait {
        core, on, on_any, ..
    } in &graph.waits
    {
        let needed = on
            .iter()
            .map(|&other| match graph.is_in_cycle(*core, other) {
                true => (other, Edge::Cycle),
                false => (other, Edge::Plain),
            });
        let possible = on_any.iter().map(|&other| (other, Edge::Any));
        for (other, edge) in needed.chain(possible) {
            let ends = (layout.index_of(*core), layout.index_of(other));
            if ends.0.min(ends.1) < layout.shown.len() {
                let strongest = edges.entry(ends).or_insert(edge);
                *strongest = edge.max(*strongest);
            }
        }
    }
    edges
}

fn arrow(edge: Edge, Arrow { path, head, middle }: Arrow, label: Option<String>) -> Html {
    html! {
        <g class={classes!("wait-edge", edge.look().0)}>
            <path d={path} />
            <polygon points="0,0 -8,-4 -8,4" transform={head} />
            if let Some(label) = label { <text transform={middle.translation()}>{ label }</text> }
        </g>
    }
}

fn node(graph: &WaitGraph, layout: &Layout, naming: Naming, index: usize, core: Rank) -> Html {
    let has_ended = graph.ended.contains(&core);
    let state = match graph.waits.iter().find(|wait| wait.core == core) {
        Some(wait) if !has_ended => format!("line {}", wait.site.line),
        _ => "ended".to_owned(),
    };
    let class = classes!(
        "wait-node",
        has_ended.then_some("ended"),
        graph.cycle.contains(&core).then_some("cycle")
    );
    html! {
        <g {class} transform={layout.centre(index).translation()}>
            { tooltip(format!("{}, {state}", naming.title_of(core))) }
            { centred_box(layout.node_size, 8) }
            if layout.is_roomy() {
                <text y="-7">{ format!("{} {core}", naming.noun()) }</text>
                <text y="8" class="state">{ state }</text>
            } else {
                <text>{ core.to_string() }</text>
            }
        </g>
    }
}

fn summary(graph: &WaitGraph, naming: Naming) -> String {
    match graph.cycle[..] {
        [] => "Wait-for graph, with no cycle".to_owned(),
        ref cycle => format!(
            "Wait-for graph, with a cycle through {}",
            cycle.iter().map(|&core| naming.name_of(core)).join(", ")
        ),
    }
}
