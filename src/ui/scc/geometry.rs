//! Where things lie in the drawing of the mesh.
//!
//! Each router sits below its tile's two cores, so that links never pass behind a core.

use itertools::Itertools;

use crate::machine::scc::{COLUMNS, ROWS, Tile};
use crate::ui::drawing::Point;

pub const WIDTH: i32 = 2 * FIRST_ROUTER.x + (COLUMNS as i32 - 1) * PITCH.x;
pub const HEIGHT: i32 = FIRST_ROUTER.y + (ROWS as i32 - 1) * PITCH.y + 12;
pub const CORE: Point = Point { x: 28, y: 22 };
pub const TILE: Point = Point { x: 74, y: 42 };
pub const MEMORY: Point = Point { x: 40, y: 20 };

/// The top left one. There is room above it for a label, and beside it for a memory controller.
const FIRST_ROUTER: Point = Point { x: 96, y: 54 };
const PITCH: Point = Point { x: 94, y: 52 };

pub fn tiles() -> impl Iterator<Item = Tile> {
    (0..ROWS)
        .cartesian_product(0..COLUMNS)
        .map(|(y, x)| Tile { x, y })
}

pub fn router(tile: Tile) -> Point {
    FIRST_ROUTER.moved(
        i32::from(tile.x) * PITCH.x,
        i32::from(ROWS - 1 - tile.y) * PITCH.y,
    )
}

pub fn tile_centre(tile: Tile) -> Point {
    router(tile).moved(0, -14)
}

/// -1 for a tile's left core, 1 for its right one.
pub fn side(core: u8) -> i32 {
    i32::from(core % 2) * 2 - 1
}

pub fn core_centre(core: u8) -> Point {
    router(Tile::of_core(core)).moved(side(core) * 19, -20)
}

/// The memory controller that joins the mesh at `tile`.
pub fn memory_centre(tile: Tile) -> Point {
    router(tile).moved(if tile.x == 0 { -70 } else { 70 }, 0)
}
