//! A multicast on the stage: its tree, by rounds or over the SCC's mesh, and the latest message.

mod mesh;
mod nodes;
mod rounds;
mod wire;

use yew::prelude::*;

use super::Moment;
use super::stage::StageProps;
use super::text::counted;
use crate::analysis::multicast::{Cast, Hop, Standing};
use crate::trace::{Bytes, Chip, EventKind, Rank};

/// With more cores than this, an SCC opens on its mesh.
const FEW_CORES: usize = 16;

/// All that these views draw from.
struct View<'a> {
    props: &'a StageProps,
    moment: &'a Moment,
    position: usize,
    cast: &'a Cast,
    /// The latest hop to which anything happened.
    latest: Option<&'a Hop>,
    /// The same, if that was this step.
    current: Option<&'a Hop>,
}

#[component]
pub fn MulticastStage(props: &StageProps) -> Html {
    let chosen = use_state(|| None);
    let (moment, position) = (&props.moment, props.moment.scene.position);
    let Some(focus) = moment.run.story.multicasts.focus(position) else {
        return waiting(moment);
    };
    let is_now = matches!(
        moment.scene.event.map(|event| event.kind),
        Some(EventKind::Multicast(_))
    );
    let view = View {
        props,
        moment,
        position,
        cast: focus.cast,
        latest: focus.hop,
        current: focus.hop.filter(|_| is_now),
    };
    let placement = match &moment.recording().chip {
        Chip::Scc { placement } => Some(placement),
        _ => None,
    };
    let mesh = placement.filter(|placement| chosen.unwrap_or(placement.len() > FEW_CORES));
    let choice = |label: &str, on_mesh: bool| {
        let chosen = chosen.clone();
        html! {
            <button aria-pressed={(mesh.is_some() == on_mesh).to_string()} onclick={move |_| chosen.set(Some(on_mesh))}>{ label }</button>
        }
    };
    html! {
        <div class="multicast">
            <header>
                { view.heading() }
                if placement.is_some() {
                    <div class="views">{ choice("Rounds", false) }{ choice("Mesh", true) }</div>
                }
            </header>
            { mesh.map_or_else(|| view.rounds(), |placement| view.mesh(placement)) }
            { view.wire() }
        </div>
    }
}

fn waiting(moment: &Moment) -> Html {
    html! {
        <div class="multicast waiting">
            <ul>for node in Rank::all(moment.scene.cores.len()) {
                <li class={classes!((moment.scene.actor() == Some(node)).then_some("acting"))}>{ node.to_string() }</li>
            }</ul>
            <p>{ "No multicast has begun. Its tree will grow here, round by round." }</p>
        </div>
    }
}

impl View<'_> {
    fn heading(&self) -> Html {
        let Cast {
            tree,
            bytes,
            tag,
            route,
            hops,
            ..
        } = self.cast;
        let standings = || hops.iter().map(|hop| hop.standing(self.position));
        let reached = standings()
            .filter(|&standing| standing > Standing::OnItsWay)
            .count();
        let late = standings()
            .filter(|&standing| standing == Standing::Unasked)
            .count();
        let recipients = route.stops(&self.moment.recording().names).len();
        html! {
            <>
                <h3>{ format!("{tree} tree") }</h3>
                <span>{ format!("{}, tag {tag} · {reached} of {} reached", Bytes(*bytes), counted(recipients, "recipient")) }</span>
                if late > 0 { <span class="late">{ format!("{late} with no receive yet") }</span> }
            </>
        }
    }

    /// The hops to draw. Those to come are faint, and hidden while a prediction is open.
    fn hops(&self) -> impl Iterator<Item = &Hop> {
        self.cast
            .hops
            .iter()
            .filter(|hop| hop.sent <= self.position || !self.moment.is_veiled())
    }

    fn is_current(&self, hop: &Hop) -> bool {
        self.current.is_some_and(|current| current.to == hop.to)
    }

    fn name(&self, node: Rank) -> String {
        self.moment.recording().chip.name_of(node)
    }
}
