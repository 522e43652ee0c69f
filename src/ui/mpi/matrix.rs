//! Who has sent to whom so far: a row a sender, a column a receiver, darker for more bytes.

use itertools::Itertools;
use thousands::Separable;
use yew::prelude::*;

use super::frame::px;
use crate::analysis::mpi::Flow;
use crate::trace::Rank;
use crate::ui::Moment;
use crate::ui::text::counted;

const SIDE: f64 = 112.0;
const SHADES: u64 = 4;
/// With more ranks than this, a cell has no room for a number, or for the pointer.
const NUMBERED: usize = 8;
const POINTABLE: usize = 16;

pub fn matrix(moment: &Moment) -> Html {
    let (traffic, position) = (&moment.run.story.traffic, moment.scene.position);
    let (flows, ranks) = (traffic.flows(position), moment.scene.cores.len());
    let cell = SIDE / ranks as f64;
    let middle = |rank: Rank| px((f64::from(rank.0) + 0.5) * cell);
    let square = |from: Rank, to: Rank| {
        let (x, y) = (f64::from(to.0) * cell, f64::from(from.0) * cell);
        format!("M{x:.2} {y:.2}h{cell:.2}v{cell:.2}H{x:.2}z")
    };
    let most = flows
        .iter()
        .map(|flow| flow.bytes)
        .max()
        .unwrap_or(0)
        .max(1);
    let shaded = |shade: u64| {
        let alike = flows
            .iter()
            .filter(|flow| (flow.bytes * SHADES).div_ceil(most).max(1) == shade);
        let d = alike.map(|flow| square(flow.from, flow.to)).join("");
        html! { <path class="flow" {d} opacity={px(shade as f64 / SHADES as f64)} /> }
    };
    let pointable = |flow: &Flow| {
        let amount = format!(
            "{}, {} B",
            counted(flow.messages, "message"),
            flow.bytes.separate_with_commas()
        );
        html! {
            <g class="pair">
                <title>{ format!("Rank {} to rank {}: {amount}", flow.from, flow.to) }</title>
                <path d={square(flow.from, flow.to)} />
                if ranks <= NUMBERED && flow.messages.to_string().len() as f64 * 6.0 <= cell {
                    <text x={middle(flow.to)} y={middle(flow.from)}>{ flow.messages }</text>
                }
            </g>
        }
    };
    let heading = |rank: Rank| {
        html! { <><text x={middle(rank)} y="-7">{ rank.0 }</text><text x="-8" y={middle(rank)}>{ rank.0 }</text></> }
    };
    let named_every = if ranks <= NUMBERED {
        1
    } else {
        ranks.div_ceil(4)
    };
    let total = flows.iter().map(|flow| flow.messages).sum();
    html! {
        <figure class={classes!("matrix", (ranks > NUMBERED).then_some("crowded"))}>
            <figcaption><strong>{ counted(total, "message") }</strong>{ "from row to column" }</figcaption>
            <svg role="img" aria-label="Who has sent to whom" viewBox={format!("-15 -14 {0} {0}", SIDE + 16.0)}>
                <rect width={px(SIDE)} height={px(SIDE)} />
                { for Rank::all(ranks).step_by(named_every).map(heading) }
                { for (1..=SHADES).map(shaded) }
                if ranks <= POINTABLE { { for flows.iter().map(pointable) } }
                if let Some(message) = traffic.subject(moment.recording(), position) {
                    <path class="chosen" d={square(message.from, message.to)} />
                }
            </svg>
        </figure>
    }
}
