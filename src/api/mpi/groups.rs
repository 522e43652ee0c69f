//! Groups.

use std::rc::Rc;

use itertools::Itertools;

use super::call::Call;
use super::function::functions;
use super::handles::Object;
use super::{PROC_NULL, UNDEFINED};
use crate::stack::mpi::communicator::place_in;
use crate::stack::mpi::{Class, Group, Result};
use crate::trace::Rank;

functions! {
    MPI_Comm_group: Local(|call| call.give_group(call.comm(0)?.group.clone()));
    MPI_Group_size: Local(|call| call.give_number(1, call.object::<Group>(0)?.len()));
    MPI_Group_rank: Local(|call| call.give(1, rank_in(&call.object::<Group>(0)?, call.core.rank)));
    MPI_Group_incl: Local(select, listed, true);
    MPI_Group_excl: Local(select, listed, false);
    MPI_Group_range_incl: Local(select, ranges, true);
    MPI_Group_range_excl: Local(select, ranges, false);
    MPI_Group_union: Local(combine, |first, second| [first.clone(), filtered(second, first, false)].concat());
    MPI_Group_intersection: Local(combine, |first, second| filtered(first, second, true));
    MPI_Group_difference: Local(combine, |first, second| filtered(first, second, false));
    MPI_Group_translate_ranks: Local(translate);
    MPI_Group_compare: Local(|call| call.give(2, compare_groups(&call.object::<Group>(0)?, &call.object::<Group>(1)?)));
    MPI_Group_free: Local(free);
}

const EMPTY: i32 = Group::SORT.null() + 1;
pub const IDENT: i32 = 0;
pub const CONGRUENT: i32 = 1;
const SIMILAR: i32 = 2;
const UNEQUAL: i32 = 3;

impl Call<'_> {
    /// Through the last argument.
    pub fn give_group(&self, group: Group) -> Result {
        if group.is_empty() {
            self.give(self.last(), EMPTY)
        } else {
            self.create(self.last(), Some(group))
        }
    }
}

pub fn compare_groups(first: &[Rank], second: &[Rank]) -> i32 {
    match first.len() == second.len() && first.iter().all(|core| second.contains(core)) {
        true if first == second => IDENT,
        true => SIMILAR,
        false => UNEQUAL,
    }
}

fn rank_in(group: &[Rank], core: Rank) -> i32 {
    place_in(group, core).map_or(UNDEFINED, |rank| rank as i32)
}

/// The members of `group` that are in `other`, or that are not.
fn filtered(group: &[Rank], other: &[Rank], inside: bool) -> Group {
    group
        .iter()
        .copied()
        .filter(|core| other.contains(core) == inside)
        .collect()
}

fn listed(call: &Call, size: usize) -> Result<Vec<usize>> {
    call.array(2, call.count(1)?)?
        .into_iter()
        .map(|rank| call.rank_among(Class::Rank, 2, rank, size))
        .collect()
}

fn ranges(call: &Call, size: usize) -> Result<Vec<usize>> {
    let mut ranks = Vec::new();
    for [first, last, stride] in call.array::<[i32; 3]>(2, call.count(1)?)? {
        let steps = (i64::from(last) - i64::from(first))
            .checked_div(stride.into())
            .filter(|_| first == last || (last > first) == (stride > 0));
        let steps = steps.ok_or_else(|| {
            call.refuse(
                Class::Arg,
                2,
                &format!("has a stride of {stride}, which does not lead from {first} to {last}."),
            )
        })?;
        for step in 0..=steps {
            ranks.push(call.rank_among(
                Class::Rank,
                2,
                (i64::from(first) + step * i64::from(stride)) as i32,
                size,
            )?);
        }
    }
    Ok(ranks)
}

fn select(
    call: &Call,
    read_ranks: fn(&Call, usize) -> Result<Vec<usize>>,
    includes: bool,
) -> Result {
    let group: Rc<Group> = call.object(0)?;
    let ranks = read_ranks(call, group.len())?;
    if let Some((rank, _)) = ranks
        .iter()
        .sorted()
        .tuple_windows()
        .find(|(rank, next)| rank == next)
    {
        return Err(call.refuse(Class::Rank, 2, &format!("names rank {rank} twice.")));
    }
    let named: Group = ranks.iter().map(|&rank| group[rank]).collect();
    call.give_group(if includes {
        named
    } else {
        filtered(&group, &named, false)
    })
}

fn combine(call: &Call, operation: fn(&Group, &Group) -> Group) -> Result {
    call.give_group(operation(&*call.object(0)?, &*call.object(1)?))
}

fn translate(call: &Call) -> Result {
    let (from, to) = (call.object::<Group>(0)?, call.object::<Group>(3)?);
    let translated = call
        .array(2, call.count(1)?)?
        .into_iter()
        .map(|rank| match rank {
            PROC_NULL => Ok(PROC_NULL),
            _ => Ok(rank_in(
                &to,
                from[call.rank_among(Class::Rank, 2, rank, from.len())?],
            )),
        });
    call.give_bytes(
        4,
        bytemuck::cast_slice(&translated.collect::<Result<Vec<_>>>()?),
    )
}

fn free(call: &Call) -> Result {
    match call.read(0)? {
        EMPTY => call.create::<Group>(0, None),
        _ => call.free::<Group>(0).map(drop),
    }
}
