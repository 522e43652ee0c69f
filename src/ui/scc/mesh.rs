//! The chip from above: tiles, routers, links and the cores that run the program.

use itertools::Itertools;
use yew::prelude::*;

use super::View;
use super::geometry::{self, core_centre, memory_centre, router, tiles};
use crate::machine::scc::{COLUMNS, CORES, ROWS, Tile};
use crate::trace::Rank;
use crate::ui::drawing::{centred_box, on_press, path_through, tooltip};

impl View<'_> {
    pub(super) fn mesh(&self) -> Html {
        let taken = self.placement.to_vec();
        html! {
            <svg class="mesh" viewBox={format!("0 0 {} {}", geometry::WIDTH, geometry::HEIGHT)}
                role="group" aria-label="The SCC’s mesh of 24 tiles">
                <Floor {taken} numbered={!self.is_displaced()} />
                for rank in Rank::all(self.placement.len()) { { self.core(rank) } }
                { self.transfer() }
            </svg>
        }
    }

    fn core(&self, rank: Rank) -> Html {
        let scene = &self.moment.scene;
        let state = if scene.core(rank).exited {
            "finished"
        } else if self.scene.is_waiting(scene, rank) {
            "waiting"
        } else {
            "running"
        };
        html! {
            <Core {rank} core={self.placement[rank.index()]} {state} acting={self.moment.is_actor(rank)}
                seat={self.seat(rank)} pinned={self.pinned == Some(rank)} on_pin={self.on_pin} />
        }
    }
}

#[derive(PartialEq, Properties)]
struct CoreProps {
    rank: Rank,
    core: u8,
    seat: String,
    state: &'static str,
    acting: bool,
    pinned: bool,
    on_pin: Callback<Rank>,
}

#[component]
fn Core(props: &CoreProps) -> Html {
    let &CoreProps {
        rank,
        state,
        acting,
        pinned,
        ..
    } = props;
    let onkeydown = on_press(props.on_pin.reform(move |()| rank));
    html! {
        <g class={classes!("core", state, acting.then_some("acting"))}
            transform={core_centre(props.core).translation()} role="button" tabindex="0"
            aria-label={format!("Core {rank}")} aria-pressed={pinned.to_string()}
            onclick={props.on_pin.reform(move |_| rank)} {onkeydown}>
            { tooltip(format!("Core {rank} ({}) is {state}. Click to keep it in view.", props.seat)) }
            <g class="halo">{ centred_box(geometry::CORE.moved(6, 6), 8) }</g>
            { centred_box(geometry::CORE, 5) }
            <text>{ rank.to_string() }</text>
        </g>
    }
}

#[derive(PartialEq, Properties)]
pub struct FloorProps {
    /// The cores that run the program.
    pub taken: Vec<u8>,
    /// Idle cores go without numbers when those would clash with the ranks'.
    pub numbered: bool,
}

/// What stays the same throughout a run.
#[component]
pub fn Floor(props: &FloorProps) -> Html {
    let link = |from: Tile, to: Tile| path_through([router(from), router(to)]);
    let rows = (0..ROWS).map(|y| link(Tile { x: 0, y }, Tile { x: COLUMNS - 1, y }));
    let columns = (0..COLUMNS).map(|x| link(Tile { x, y: 0 }, Tile { x, y: ROWS - 1 }));
    let controllers = || tiles().filter(|&tile| tile.memory_controller() == tile);
    let to_memory = controllers().map(|tile| path_through([router(tile), memory_centre(tile)]));
    html! {
        <>
            for tile in tiles() {
                <g class="tile" transform={geometry::tile_centre(tile).translation()}>
                    { tooltip(format!("Tile ({}, {}): two cores, their MPBs and a router", tile.x, tile.y)) }
                    { centred_box(geometry::TILE, 8) }
                </g>
            }
            <path class="links" d={rows.chain(columns).chain(to_memory).join("")} />
            for tile in tiles() {
                <circle class="router" r="3" transform={router(tile).translation()} />
            }
            for tile in controllers() {
                <g class="memory" transform={memory_centre(tile).translation()}>
                    { tooltip("A memory controller: this quarter’s way to off-chip memory".to_owned()) }
                    { centred_box(geometry::MEMORY, 5) }
                    <text>{ "DRAM" }</text>
                </g>
            }
            for core in (0..CORES).filter(|core| !props.taken.contains(core)) {
                <g class="idle" transform={core_centre(core).translation()} aria-hidden="true">
                    { tooltip(format!("Chip core {core} is idle in this run")) }
                    { centred_box(geometry::CORE, 5) }
                    if props.numbered { <text>{ core }</text> }
                </g>
            }
        </>
    }
}
