//! The 6×4 mesh of two-core tiles.

pub const COLUMNS: u8 = 6;
pub const ROWS: u8 = 4;
pub const CORES: u8 = 2 * COLUMNS * ROWS;

/// Two cores and their router. (0, 0) is at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub x: u8,
    pub y: u8,
}

impl Tile {
    /// A core's id is 12y + 2x + z (`SCC_API.h` of RCCE 1.1).
    pub fn of_core(core: u8) -> Self {
        Tile {
            x: core / 2 % COLUMNS,
            y: core / 2 / COLUMNS,
        }
    }

    pub fn hops_to(self, other: Tile) -> u8 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// Every tile on the way, both ends included: along X first, then along Y.
    pub fn route_to(self, other: Tile) -> impl Iterator<Item = Tile> {
        let towards = |from: u8, to: u8| if from < to { from + 1 } else { from - 1 };
        std::iter::successors(Some(self), move |&Tile { x, y }| {
            if x != other.x {
                Some(Tile {
                    x: towards(x, other.x),
                    y,
                })
            } else if y != other.y {
                Some(Tile {
                    x,
                    y: towards(y, other.y),
                })
            } else {
                None
            }
        })
    }

    /// Where this quadrant's memory controller joins the mesh (recalled, not read).
    pub fn memory_controller(self) -> Tile {
        Tile {
            x: if self.x < COLUMNS / 2 { 0 } else { COLUMNS - 1 },
            y: if self.y < ROWS / 2 { 0 } else { ROWS / 2 },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_runs_along_x_and_then_along_y() {
        let route = |from, to| -> Vec<_> {
            let tiles = Tile::of_core(from).route_to(Tile::of_core(to));
            tiles.map(|tile| (tile.x, tile.y)).collect()
        };
        assert_eq!(
            route(0, 30),
            [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2)]
        );
        assert_eq!(
            route(30, 0),
            [(3, 2), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]
        );
        assert_eq!(route(0, 1), [(0, 0)]);
        assert_eq!(Tile::of_core(0).hops_to(Tile::of_core(47)), 8);
    }
}
