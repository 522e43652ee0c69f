//! The current step on its way through the mesh.

use yew::prelude::*;

use super::View;
use super::geometry::{self, router};
use crate::analysis::scc::{Movement, Place};
use crate::machine::scc::{COLUMNS, Tile};
use crate::ui::drawing::{Point, cargo, cargo_width, path_through};
use crate::ui::stage::tone;
use crate::ui::text::counted;

/// One end of a route.
struct End {
    tile: Tile,
    centre: Point,
    /// Where the route touches it.
    port: Point,
    /// The side of its router on which it lies: -1 or 1.
    side: i32,
}

impl View<'_> {
    pub(super) fn transfer(&self) -> Html {
        let (scene, names) = (&self.moment.scene, &self.moment.recording().names);
        let Some(movement) = scene.event.and_then(|event| Movement::of(&event, names)) else {
            return Html::default();
        };
        let (from, to) = (self.end(movement.from), self.end(movement.to));
        let routers = || from.tile.route_to(to.tile).map(router);
        let through = |first: Point, last: &[Point]| {
            path_through(
                [first]
                    .into_iter()
                    .chain(routers())
                    .chain(last.iter().copied()),
            )
        };

        // The label comes to rest above its destination, clear of the link between the cores.
        let width = cargo_width(&movement.label);
        let beside = to.centre.moved(to.side * (width / 2 - 15).max(0), -23);
        let rest = Point {
            x: beside.x.min(geometry::WIDTH - width / 2).max(width / 2),
            ..beside
        };
        let stays = movement.from == movement.to;
        let flight = match stays {
            true => path_through([from.centre, rest]),
            false => through(from.centre, &[to.centre, rest]),
        };
        let (distance, way) = match from.tile.hops_to(to.tile) {
            0 if stays => ("0 hops".to_owned(), "local"),
            0 => ("0 hops".to_owned(), "same tile"),
            hops => (counted(hops.into(), "hop"), "X, then Y"),
        };
        let caption = router(Tile {
            x: COLUMNS - 1,
            y: 3,
        })
        .moved(68, -6);
        // A new key makes new elements, whose animations start afresh.
        html! {
            <g class={classes!("transfer", tone(movement.activity))}>
                <g key={scene.position}>
                    if !stays {
                        <path class="route" d={through(from.port, &[to.port])} pathLength="1" />
                        <circle class="arrival" r="3.5" transform={to.port.translation()} />
                    }
                    { cargo(&movement.label, &flight) }
                    <g class="distance" transform={caption.translation()}>
                        <text class="hops">{ distance }</text>
                        <text y="14">{ way }</text>
                    </g>
                </g>
            </g>
        }
    }

    fn end(&self, place: Place) -> End {
        match place {
            Place::Core(rank) => {
                let core = self.placement[rank.index()];
                let centre = geometry::core_centre(core);
                End {
                    tile: Tile::of_core(core),
                    centre,
                    port: centre.moved(0, geometry::CORE.y / 2 + 1),
                    side: geometry::side(core),
                }
            }
            Place::MemoryOf(rank) => {
                let tile = Tile::of_core(self.placement[rank.index()]).memory_controller();
                let (centre, side) = (
                    geometry::memory_centre(tile),
                    if tile.x == 0 { -1 } else { 1 },
                );
                End {
                    tile,
                    centre,
                    port: centre.moved(-side * geometry::MEMORY.x / 2, 0),
                    side,
                }
            }
        }
    }
}
