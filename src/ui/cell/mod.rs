//! The Cell on the stage: its ring, the PPE's two cost charts, and a card for each core in play.

mod card;
mod costs;
mod geometry;
mod memory_map;
mod ring;
mod tables;

use yew::prelude::*;

use super::Moment;
use super::stage::StageProps;
use crate::analysis::cell::Scene;
use crate::trace::cell::{CellEvent, Op};
use crate::trace::{EventKind, Rank};
use costs::Costs;

/// All that the Cell's views draw from.
struct View<'a> {
    moment: &'a Moment,
    scene: &'a Scene,
    pinned: Option<Rank>,
    on_pin: &'a Callback<Rank>,
}

pub fn stage(props: &StageProps, scene: &Scene) -> Html {
    let view = View {
        moment: &props.moment,
        scene,
        pinned: props.pinned,
        on_pin: &props.on_pin,
    };
    let [first, second] = view.in_play();
    let chart = |op: Op| {
        let choice = scene.choice.filter(|choice| choice.op == op);
        let current = matches!(view.step(), Some(CellEvent::Choice { op: made, bytes, .. })
            if choice.is_some_and(|choice| (choice.op, choice.bytes) == (made, bytes)));
        html! { <Costs {op} threshold={scene.setup.threshold(op)} {choice} {current} /> }
    };
    html! {
        <>
            <div class="cell-chip">
                { view.ring() }
                <div class="costs">{ chart(Op::Get) }{ chart(Op::Put) }</div>
            </div>
            <div class="cards">{ view.card(first, second) }{ view.card(second, first) }</div>
        </>
    }
}

impl View<'_> {
    /// The pair that the step is about, but for a pinned core.
    fn in_play(&self) -> [Rank; 2] {
        let [actor, partner] = self.scene.pair;
        let mut pair = [
            actor,
            self.pinned
                .filter(|&pinned| pinned != actor)
                .unwrap_or(partner),
        ];
        pair.sort();
        pair
    }

    fn step(&self) -> Option<CellEvent> {
        match self.moment.scene.event?.kind {
            EventKind::Cell(event) => Some(event),
            _ => None,
        }
    }
}
