//! Cartesian topologies.

use super::call::Call;
use super::communicators::{Choice, divide};
use super::function::functions;
use super::{PROC_NULL, UNDEFINED};
use crate::stack::mpi::collective::Kind;
use crate::stack::mpi::topology::{Axis, Grid, balanced_factors};
use crate::stack::mpi::{Class, Communicator, Result};

functions! {
    MPI_Dims_create: Local(dims_create);
    MPI_Cart_create: Step(divide, Kind::CartCreate, whole_grid);
    MPI_Cart_sub: Step(divide, Kind::CartSub, slice);
    MPI_Cart_coords: Local(coordinates);
    MPI_Cart_rank: Local(rank);
    MPI_Cart_shift: Local(shift);
    MPI_Cart_get: Local(get);
    MPI_Cartdim_get: Local(|call| call.give_number(1, grid(call)?.0.0.len()));
    MPI_Topo_test: Local(|call| call.give(1, if call.comm(0)?.grid.is_some() { CART } else { UNDEFINED }));
}

const CART: i32 = 1;

/// The first argument's grid, and this rank.
fn grid(call: &Call) -> Result<(Grid, usize)> {
    let comm = call.comm(0)?;
    let missing = || {
        call.refuse(
            Class::Topology,
            0,
            "has no grid. Use the communicator that `MPI_Cart_create` gives.",
        )
    };
    Ok((comm.grid.clone().ok_or_else(missing)?, comm.rank))
}

fn dimensions(call: &Call) -> Result<Vec<usize>> {
    let dims = call.array::<i32>(2, call.natural(Class::Dims, 1, call.int(1).into())?)?;
    dims.into_iter()
        .map(|len| call.natural(Class::Dims, 2, len.into()))
        .collect()
}

fn dims_create(call: &Call) -> Result {
    let (nodes, mut dims) = (
        call.natural(Class::Dims, 0, call.int(0).into())?,
        dimensions(call)?,
    );
    let fixed = dims
        .iter()
        .fold(1, |product: usize, &len| product.saturating_mul(len.max(1)));
    let open: Vec<_> = dims.iter_mut().filter(|len| **len == 0).collect();
    let Some(factors) = (nodes > 0 && nodes.is_multiple_of(fixed))
        .then(|| balanced_factors((nodes / fixed) as u32, open.len()))
        .flatten()
    else {
        return Err(call.refuse(
            Class::Dims,
            2,
            &format!(
                "cannot be filled in for {nodes} ranks. Set each entry that is free to 0 first."
            ),
        ));
    };
    open.into_iter()
        .zip(factors)
        .for_each(|(len, factor)| *len = factor as usize);
    call.give_numbers(2, &dims)
}

fn whole_grid(call: &Call, comm: &Communicator) -> Result<Choice> {
    let dims = dimensions(call)?;
    let periods = call.array::<i32>(3, dims.len())?;
    let grid = Grid(
        dims.into_iter()
            .zip(periods)
            .map(|(len, periodic)| Axis {
                len,
                periodic: periodic != 0,
            })
            .collect(),
    );
    if !(1..=comm.size()).contains(&grid.size()) {
        return Err(call.refuse(
            Class::Dims,
            2,
            &format!(
                "makes a grid of {} ranks, but the communicator has {}.",
                grid.size(),
                comm.size()
            ),
        ));
    }
    Ok(Choice {
        colour: (comm.rank < grid.size()).then_some(0),
        key: 0,
        grid: Some(grid),
    })
}

fn slice(call: &Call, _: &Communicator) -> Result<Choice> {
    let (grid, rank) = grid(call)?;
    let keep: Vec<_> = call
        .array::<i32>(1, grid.0.len())?
        .into_iter()
        .map(|keep| keep != 0)
        .collect();
    let (grid, colour) = grid.slice(rank, &keep);
    Ok(Choice {
        colour: Some(colour),
        key: 0,
        grid: Some(grid),
    })
}

fn check_room(call: &Call, at: usize, grid: &Grid) -> Result {
    match (call.count(at)?, grid.0.len()) {
        (room, axes) if room < axes => Err(call.refuse(
            Class::Arg,
            at,
            &format!("is {room}, but the grid has {axes} dimensions."),
        )),
        _ => Ok(()),
    }
}

fn coordinates(call: &Call) -> Result {
    let (grid, _) = grid(call)?;
    check_room(call, 2, &grid)?;
    call.give_numbers(
        3,
        &grid.coordinates(call.rank_among(Class::Rank, 1, call.int(1), grid.size())?),
    )
}

fn rank(call: &Call) -> Result {
    let (grid, _) = grid(call)?;
    let places = call
        .array::<i32>(1, grid.0.len())?
        .into_iter()
        .zip(&grid.0)
        .map(|(coordinate, axis)| {
            let outside = || {
                call.refuse(
                    Class::Arg,
                    1,
                    &format!(
                        "has {coordinate} in a dimension of {} that is not periodic.",
                        axis.len
                    ),
                )
            };
            axis.place(coordinate.into()).ok_or_else(outside)
        });
    call.give_number(2, grid.rank(&places.collect::<Result<Vec<_>>>()?))
}

fn shift(call: &Call) -> Result {
    let ((grid, rank), axis, steps) = (grid(call)?, call.int(1) as usize, i64::from(call.int(2)));
    if axis >= grid.0.len() {
        return Err(call.refuse(
            Class::Dims,
            1,
            &format!(
                "is {}, but the grid has {} dimensions, counted from 0.",
                call.int(1),
                grid.0.len()
            ),
        ));
    }
    let neighbour = |steps| {
        grid.neighbour(rank, axis, steps)
            .map_or(PROC_NULL, |rank| rank as i32)
    };
    call.give(3, neighbour(-steps))?;
    call.give(4, neighbour(steps))
}

fn get(call: &Call) -> Result {
    let (grid, rank) = grid(call)?;
    check_room(call, 1, &grid)?;
    let (dims, periods): (Vec<_>, Vec<_>) = grid
        .0
        .iter()
        .map(|axis| (axis.len, usize::from(axis.periodic)))
        .unzip();
    call.give_numbers(2, &dims)?;
    call.give_numbers(3, &periods)?;
    call.give_numbers(4, &grid.coordinates(rank))
}
