//! The cluster on the stage: its nodes, its network, and the frames on their way.

mod geometry;
mod traffic;

use yew::prelude::*;

use super::drawing::{Point, centred_box, on_press};
use super::stage::StageProps;
use super::text::counted;
use crate::analysis::cluster::Scene;
use crate::trace::{Actor, Network, Rank};
use geometry::{HEIGHT, Plan, WIDTH};

/// A node this wide has room to say what it is doing.
const WORDY: f64 = 60.0;

struct View<'a> {
    props: &'a StageProps,
    scene: &'a Scene,
    plan: Plan,
}

pub fn stage(props: &StageProps, scene: &Scene) -> Html {
    let view = View {
        props,
        scene,
        plan: Plan::new(scene.network, scene.nodes.len()),
    };
    html! {
        <>
            <svg class="mesh network" viewBox={format!("0 0 {WIDTH} {HEIGHT}")} role="group" aria-label="The cluster’s network">
                { view.cables() }
                { view.switches() }
                { view.loads() }
                { view.frame_route() }
                for node in Rank::all(scene.nodes.len()) { { view.node(node) } }
                { view.frame() }
            </svg>
            { view.caption() }
        </>
    }
}

impl View<'_> {
    fn switches(&self) -> Html {
        let ((left, right), y) = (self.plan.span(), self.plan.spine);
        let bar = |name: &'static str, height: f64| {
            html! {
                <g class="switch">
                    <rect x={(left - 12.0).to_string()} y={(y - height / 2.0).to_string()} width={(right - left + 24.0).to_string()} height={height.to_string()} rx="6" />
                    <text x={((left + right) / 2.0).to_string()} y={(y - if self.scene.nodes.len() > 8 { 0.0 } else { height / 2.0 + 12.0 }).to_string()}>{ name }</text>
                </g>
            }
        };
        match self.scene.network {
            Network::Crossbar => bar("crossbar switch", 30.0),
            Network::Backbone => bar("one shared link", 16.0),
            _ => html! {
                <g class="switch">
                    for (x, y) in self.plan.tree_switches() { <circle cx={x.to_string()} cy={y.to_string()} r="7" /> }
                </g>
            },
        }
    }

    fn node(&self, rank: Rank) -> Html {
        let (moment, node) = (&self.props.moment, &self.scene.nodes[rank.index()]);
        let core = moment.scene.core(rank);
        let acts = moment
            .scene
            .event
            .is_some_and(|event| event.core == rank && event.actor != Actor::Hardware);
        let state = match node.waiting {
            _ if core.exited => "finished",
            true => "waiting",
            false => "running",
        };
        let ((x, y), (width, height)) = (self.plan.node(rank), self.plan.size);
        let outline = |grown: f64| {
            let size = Point {
                x: (width + grown) as i32,
                y: (height + grown) as i32,
            };
            centred_box(size, size.x.min(size.y) / 5)
        };
        let about = format!(
            "Node {rank}: {state}. It has sent {} and received {}.",
            counted(node.sent as usize, "byte"),
            counted(node.received as usize, "byte")
        );
        // Voice control needs a name that holds the visible words.
        let name = match width < WORDY {
            true => format!("Node {rank}"),
            false => format!("Node {rank} {state}"),
        };
        let pin = self.props.on_pin.reform(move |()| rank);
        let onkeydown = on_press(pin.clone());
        html! {
            <g class={classes!("core", state, acts.then_some("acting"), (width < 24.0).then_some("small"))}
                transform={format!("translate({x:.1} {y:.1})")} role="button" tabindex="0" aria-label={name}
                aria-pressed={(self.props.pinned == Some(rank)).to_string()} onclick={pin.reform(drop)} {onkeydown}>
                <title>{ about }</title>
                { outline(0.0) }
                <g class="halo">{ outline(5.0) }</g>
                if width < WORDY {
                    <text>{ rank.to_string() }</text>
                } else {
                    <text y="-8">{ format!("node {rank} ") }</text>
                    <text class="doing" y="9">{ state }</text>
                }
            </g>
        }
    }

    fn caption(&self) -> Html {
        let Scene {
            network,
            rails,
            nodes,
            in_flight,
        } = self.scene;
        let traffic = match in_flight.values().sum::<u32>() {
            0 if nodes.iter().all(|node| node.sent == 0) => "nothing sent so far".to_owned(),
            frames => format!("{} in flight", counted(frames as usize, "frame")),
        };
        let network: &str = network.into();
        html! {
            <p class="network-caption">
                <span>{ format!("{} · {network} · {} · {traffic}", counted(nodes.len(), "node"), counted(usize::from(*rails), "rail")) }</span>
                <span class="legend busy">{ "in use" }</span>
                <span class="legend contended">{ "contended" }</span>
            </p>
        }
    }
}
