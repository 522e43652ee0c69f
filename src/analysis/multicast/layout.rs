//! Where a multicast's nodes lie in its picture. They keep their places while the tree grows.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Cast;
use crate::trace::Rank;

const LARGEST_RADIUS: f64 = 16.0;
const GRID_COLUMNS: usize = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// A column for each round.
    Columns,
    /// A row for each round, for a tree with many leaves.
    Rows,
    /// In the order of the sends, winding to and fro, for a tree with many rounds.
    Grid,
}

pub struct Layout {
    pub arrangement: Arrangement,
    pub centres: BTreeMap<Rank, (f64, f64)>,
    pub radius: f64,
}

impl Layout {
    pub const WIDTH: f64 = 600.0;
    pub const HEIGHT: f64 = 290.0;

    /// The first arrangement that leaves room to read the nodes' numbers.
    pub fn of(cast: &Cast) -> Self {
        let mut cells = Vec::new();
        let leaves = place(cast, cast.root, 0, 0, &mut cells);
        let rounds = cast.hops.iter().map(|hop| hop.round).max().unwrap_or(0) + 1;
        let cells = || cells.iter().copied();
        let columns = Self::spread(
            Arrangement::Columns,
            cells(),
            (rounds, leaves),
            [30.0, 42.0, 64.0, 36.0],
        );
        if columns.radius >= 10.0 {
            return columns;
        }
        let turned = cells().map(|(node, round, leaf)| (node, leaf, round));
        let rows = Self::spread(
            Arrangement::Rows,
            turned,
            (leaves, rounds),
            [46.0, 18.0, 16.0, 16.0],
        );
        if rows.radius >= 7.0 {
            return rows;
        }
        let nodes = [cast.root]
            .into_iter()
            .chain(cast.hops.iter().map(|hop| hop.to));
        let winding = nodes.enumerate().map(|(index, node)| {
            let (row, along) = (index / GRID_COLUMNS, index % GRID_COLUMNS);
            (
                node,
                if row % 2 == 0 {
                    along
                } else {
                    GRID_COLUMNS - 1 - along
                },
                row,
            )
        });
        Self::spread(
            Arrangement::Grid,
            winding,
            (GRID_COLUMNS, cast.hops.len() / GRID_COLUMNS + 1),
            [24.0, 40.0, 24.0, 28.0],
        )
    }

    /// Spreads a grid of `size` over the picture, within margins on the left, top, right and bottom.
    fn spread(
        arrangement: Arrangement,
        cells: impl Iterator<Item = (Rank, usize, usize)>,
        size: (usize, usize),
        [left, top, right, bottom]: [f64; 4],
    ) -> Self {
        let along = |index: usize, count: usize, start: f64, end: f64| match count {
            1 => (start + end) / 2.0,
            _ => start + (end - start) * index as f64 / (count - 1) as f64,
        };
        let centre = |(node, x, y)| {
            (
                node,
                (
                    along(x, size.0, left, Self::WIDTH - right),
                    along(y, size.1, top, Self::HEIGHT - bottom),
                ),
            )
        };
        let centres: BTreeMap<_, _> = cells.map(centre).collect();
        let gaps = centres
            .values()
            .array_combinations()
            .map(|[a, b]| f64::hypot(a.0 - b.0, a.1 - b.1));
        let radius = gaps.fold(LARGEST_RADIUS, |radius, gap| radius.min(gap * 0.45));
        Self {
            arrangement,
            centres,
            radius,
        }
    }
}

/// Gives each node its round and its line, and returns the next free line. A node shares its line
/// with the last one that it serves.
fn place(
    cast: &Cast,
    node: Rank,
    round: usize,
    line: usize,
    cells: &mut Vec<(Rank, usize, usize)>,
) -> usize {
    cells.push((node, round, line));
    let children = cast.hops.iter().rev().filter(|hop| hop.from == node);
    children
        .fold(line, |free, hop| {
            place(cast, hop.to, hop.round, free, cells)
        })
        .max(line + 1)
}
