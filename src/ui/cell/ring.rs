//! The chip from above: its cores and memory on the ring, and the transfers under way.

use itertools::Itertools;
use yew::prelude::*;

use super::View;
use super::geometry::{self, BOX, centre, port, route};
use crate::analysis::cell::{Movement, Stop};
use crate::machine::cell::{CORES, LOCAL_STORE_BYTES};
use crate::trace::Rank;
use crate::trace::cell::{PPE, processor};
use crate::ui::drawing::{cargo, cargo_width, centred_box, on_press, tooltip};
use crate::ui::stage::tone;

const GAUGE_WIDTH: f64 = 48.0;

impl View<'_> {
    pub(super) fn ring(&self) -> Html {
        let stops = Rank::all(CORES).map(Stop::Core).chain([Stop::Memory]);
        html! {
            <svg class="mesh ring" viewBox={format!("0 0 {} {}", geometry::WIDTH, geometry::HEIGHT)}
                role="group" aria-label="The Cell’s ring, with its PPE, SPEs and main memory">
                <path class="bus" d={geometry::bus(stops)}>
                    { tooltip("The Element Interconnect Bus: 25.6 GB/s into and out of each stop".to_owned()) }
                </path>
                <text class="bus-name" transform={geometry::MIDDLE.translation()}>{ "Element Interconnect Bus" }</text>
                <g class="memory" transform={centre(Stop::Memory).translation()}>
                    { tooltip("Main memory: the PPE’s variables, and every rank’s buffer space".to_owned()) }
                    { centred_box(BOX, 8) }
                    <text y="-7">{ "main" }</text>
                    <text y="7">{ "memory" }</text>
                </g>
                for rank in Rank::all(CORES) { { self.processor(rank) } }
                { self.pending() }
                { self.transfer() }
            </svg>
        }
    }

    fn processor(&self, rank: Rank) -> Html {
        let (name, transform) = (processor(rank), centre(Stop::Core(rank)).translation());
        if rank.index() >= self.scene.setup.cores {
            return html! {
                <g class="idle" {transform} aria-hidden="true">
                    { tooltip(format!("{name} is idle in this run")) }
                    { centred_box(BOX, 8) }
                    <text>{ name }</text>
                </g>
            };
        }
        let state = match (
            self.moment.scene.core(rank).exited,
            self.scene.core(rank).waiting,
        ) {
            (true, _) => "finished",
            (_, true) => "waiting",
            _ => "running",
        };
        let title = self.moment.recording().chip.title_of(rank);
        let pin = self.on_pin.reform(move |()| rank);
        let (name_y, rank_y) = if rank == PPE {
            ("-7", "8")
        } else {
            ("-12", "2")
        };
        html! {
            <g class={classes!("core", state, self.moment.is_actor(rank).then_some("acting"))} {transform}
                role="button" tabindex="0"
                aria-pressed={(self.pinned == Some(rank)).to_string()}
                onclick={pin.reform(|_| ())} onkeydown={on_press(pin)}>
                { tooltip(format!("{title} is {state}. Click to keep it in view.")) }
                <g class="halo">{ centred_box(BOX.moved(5, 5), 10) }</g>
                { centred_box(BOX, 8) }
                <text y={name_y}>{ name }</text>
                <text class="rank" y={rank_y}>{ format!("rank {rank}") }</text>
                if rank != PPE { { self.gauge(rank) } }
            </g>
        }
    }

    /// How full its local store is.
    fn gauge(&self, rank: Rank) -> Html {
        let used = self.used_bytes(rank) as f64 / LOCAL_STORE_BYTES as f64;
        let bar = |share: f64| {
            format!(
                "M{} 14h{:.1}",
                -GAUGE_WIDTH / 2.0,
                GAUGE_WIDTH * share.min(1.0)
            )
        };
        html! { <><path class="gauge" d={bar(1.0)} /><path class="gauge used" d={bar(used)} /></> }
    }

    /// The ways that queued commands will take.
    fn pending(&self) -> Html {
        let movements = self
            .scene
            .commands
            .iter()
            .filter_map(|&dma| Movement::of_command(dma));
        let ways = movements
            .filter(|movement| movement.from != movement.to)
            .map(|movement| {
                (
                    route(movement.from, movement.to, port(movement.to)),
                    tone(movement.activity),
                )
            });
        html! { <g>for (d, tone) in ways.sorted().dedup() { <path class={classes!("pending", tone)} {d} /> }</g> }
    }

    fn transfer(&self) -> Html {
        let scene = &self.moment.scene;
        let Some(Movement {
            from,
            to,
            label,
            activity,
        }) = scene.event.and_then(|event| Movement::of(&event))
        else {
            return Html::default();
        };
        let flight = route(from, to, geometry::berth(to, cargo_width(&label)));
        // A new key makes new elements, whose animations start afresh.
        html! {
            <g class={classes!("transfer", tone(activity))}>
                <g key={scene.position}>
                    if from != to {
                        <path class="route" d={route(from, to, port(to))} pathLength="1" />
                        <circle class="arrival" r="3.5" transform={port(to).translation()} />
                    }
                    { cargo(&label, &flight) }
                </g>
            </g>
        }
    }
}
