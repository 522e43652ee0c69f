//! Cartesian topologies. Ranks fill the grid row by row.

#[derive(Clone, Copy)]
pub struct Axis {
    pub len: usize,
    pub periodic: bool,
}

#[derive(Clone)]
pub struct Grid(pub Vec<Axis>);

impl Axis {
    /// Absent beyond an edge that does not wrap round.
    pub fn place(self, coordinate: i64) -> Option<usize> {
        let wrapped = coordinate.rem_euclid(self.len as i64);
        (self.periodic || wrapped == coordinate).then_some(wrapped as usize)
    }
}

impl Grid {
    pub fn size(&self) -> usize {
        self.0
            .iter()
            .fold(1, |size, axis| size.saturating_mul(axis.len))
    }

    pub fn coordinates(&self, mut rank: usize) -> Vec<usize> {
        let mut coordinates = vec![0; self.0.len()];
        for (coordinate, axis) in coordinates.iter_mut().zip(&self.0).rev() {
            (*coordinate, rank) = (rank % axis.len, rank / axis.len);
        }
        coordinates
    }

    pub fn rank(&self, coordinates: &[usize]) -> usize {
        self.0
            .iter()
            .zip(coordinates)
            .fold(0, |rank, (axis, coordinate)| rank * axis.len + coordinate)
    }

    pub fn neighbour(&self, rank: usize, axis: usize, steps: i64) -> Option<usize> {
        let mut coordinates = self.coordinates(rank);
        coordinates[axis] = self.0[axis].place(coordinates[axis] as i64 + steps)?;
        Some(self.rank(&coordinates))
    }

    /// The grid of the axes to `keep`, and a number
    /// that is the same for all ranks in the same one.
    pub fn slice(&self, rank: usize, keep: &[bool]) -> (Grid, usize) {
        let mut corner = self.coordinates(rank);
        let kept = (0..keep.len()).filter(|&axis| keep[axis]);
        kept.clone().for_each(|axis| corner[axis] = 0);
        (
            Grid(kept.map(|axis| self.0[axis]).collect()),
            self.rank(&corner),
        )
    }
}

/// `count` factors of `nodes`, falling, and as close
/// to each other as they can be.
pub fn balanced_factors(nodes: u32, count: usize) -> Option<Vec<u32>> {
    let small = (1..=nodes.isqrt()).filter(|&divisor| nodes.is_multiple_of(divisor));
    let mut divisors: Vec<_> = small
        .flat_map(|divisor| [divisor, nodes / divisor])
        .collect();
    divisors.sort_unstable();
    divisors.dedup();
    factors_among(&divisors, nodes, count)
}

fn factors_among(divisors: &[u32], nodes: u32, count: usize) -> Option<Vec<u32>> {
    if nodes == 1 {
        return Some(vec![1; count]);
    }
    let fits =
        |first: u32| nodes.is_multiple_of(first) && first.saturating_pow(count as u32) >= nodes;
    let mut firsts = divisors
        .iter()
        .enumerate()
        .filter(|&(_, &first)| fits(first));
    firsts.find_map(|(index, &first)| {
        let mut factors = factors_among(&divisors[..=index], nodes / first, count - 1)?;
        factors.insert(0, first);
        Some(factors)
    })
}
