//! Communicators.

use std::rc::Rc;

use super::call::Call;
use super::function::functions;
use super::groups::{CONGRUENT, IDENT, compare_groups};
use super::{ANY_SOURCE, PROC_NULL, UNDEFINED};
use crate::machine::Access;
use crate::stack::mpi::collective::{Collective, Kind};
use crate::stack::mpi::communicator::place_in;
use crate::stack::mpi::topology::Grid;
use crate::stack::mpi::{Class, Communicator, Group, Result};

functions! {
    MPI_Comm_rank: Local(|call| call.give_number(1, call.comm(0)?.rank));
    MPI_Comm_size: Local(|call| call.give_number(1, call.comm(0)?.size()));
    MPI_Comm_dup: Step(divide, Kind::CommDup, duplicate);
    MPI_Comm_split: Step(divide, Kind::CommSplit, by_colour);
    MPI_Comm_split_type: Step(divide, Kind::CommSplitType, by_node);
    MPI_Comm_create: Step(divide, Kind::CommCreate, by_group);
    MPI_Comm_create_group: Step(create_group);
    MPI_Comm_free: Local(|call| call.free::<Communicator>(0).map(drop));
    MPI_Comm_compare: Local(compare);
    MPI_Comm_test_inter: Local(|call| call.comm(0).and(call.give_flag(1, false)));
    MPI_Comm_set_name: Local(set_name);
    MPI_Comm_get_name: Local(|call| call.give_text_and_length(1, &call.comm(0)?.name.borrow()));
    MPI_Comm_get_attr: Local(get_attr);
}

const MAX_OBJECT_NAME: usize = 128;
const COMM_TYPE_SHARED: i32 = 1;

/// Where this rank is to go.
pub struct Choice {
    pub colour: Option<usize>,
    pub key: i32,
    pub grid: Option<Grid>,
}

pub async fn divide(
    call: &Call<'_>,
    kind: Kind,
    choose: fn(&Call, &Communicator) -> Result<Choice>,
) -> Result {
    let comm = call.comm(0)?;
    let Choice { colour, key, grid } = choose(call, &comm)?;
    call.memory(call.last(), size_of::<i32>(), Access::Write)?;
    let collective = Collective::new(call.mpi, comm, kind, true);
    let mut new = call
        .mpi
        .run(&collective, collective.split(colour, key))
        .await;
    if let Some(new) = &mut new {
        if grid.as_ref().is_some_and(|grid| grid.size() != new.size()) {
            return Err(Class::Dims.because("the ranks do not all describe the same grid."));
        }
        new.grid = grid;
    }
    call.create(call.last(), new)
}

fn duplicate(_: &Call, comm: &Communicator) -> Result<Choice> {
    Ok(Choice {
        colour: Some(0),
        key: 0,
        grid: comm.grid.clone(),
    })
}

fn by_colour(call: &Call, _: &Communicator) -> Result<Choice> {
    let colour =
        (call.int(1) != UNDEFINED).then(|| call.natural(Class::Arg, 1, call.int(1).into()));
    Ok(Choice {
        colour: colour.transpose()?,
        key: call.int(2),
        grid: None,
    })
}

/// No two ranks can address each other's memory, so each is a node of its own.
fn by_node(call: &Call, comm: &Communicator) -> Result<Choice> {
    call.check_info(3)?;
    let colour = match call.int(1) {
        COMM_TYPE_SHARED => Some(comm.rank),
        UNDEFINED => None,
        _ => {
            return Err(call.refuse(
                Class::Arg,
                1,
                "must be `MPI_COMM_TYPE_SHARED` or `MPI_UNDEFINED`.",
            ));
        }
    };
    Ok(Choice {
        colour,
        key: call.int(2),
        grid: None,
    })
}

impl Call<'_> {
    pub fn subgroup(&self, at: usize, comm: &Communicator) -> Result<Rc<Group>> {
        let group: Rc<Group> = self.object(at)?;
        if !group.iter().all(|core| comm.group.contains(core)) {
            return Err(self.refuse(
                Class::Group,
                at,
                "has a member that is not in the communicator.",
            ));
        }
        Ok(group)
    }

    /// Fills the arguments (value, flag). The program gets a pointer to the value.
    pub fn give_attribute(&self, at: usize, value: i64) -> Result {
        let mut kept = self.library.attributes.borrow_mut();
        let address = *kept
            .entry(value)
            .or_insert_with(|| self.core.allocate(size_of::<i64>()));
        self.core.write_value(address, value);
        self.give(at, address)?;
        self.give_flag(at + 1, true)
    }
}

fn by_group(call: &Call, comm: &Communicator) -> Result<Choice> {
    let group = call.subgroup(1, comm)?;
    let place = place_in(&group, call.core.rank);
    Ok(Choice {
        colour: place.map(|_| group[0].index()),
        key: place.unwrap_or(0) as i32,
        grid: None,
    })
}

/// Only the members call it, so they meet in the new communicator.
async fn create_group(call: &Call<'_>) -> Result {
    let comm = call.comm(0)?;
    let (group, tag) = (call.subgroup(1, &comm)?, call.tag(2)?);
    if !group.contains(&call.core.rank) {
        return call.create::<Communicator>(3, None);
    }
    call.create(3, Some(comm.child(group.to_vec(), Some(tag as i32))))?;
    let collective = Collective::new(
        call.mpi,
        call.look_up(3, call.read(3)?)?,
        Kind::CommCreateGroup,
        true,
    );
    call.mpi.run(&collective, collective.barrier()).await;
    Ok(())
}

fn compare(call: &Call) -> Result {
    let (first, second) = (call.comm(0)?, call.comm(1)?);
    let likeness = compare_groups(&first.group, &second.group);
    call.give(
        2,
        if likeness == IDENT && !Rc::ptr_eq(&first, &second) {
            CONGRUENT
        } else {
            likeness
        },
    )
}

fn set_name(call: &Call) -> Result {
    let (comm, text) = (call.comm(0)?, call.text(1, MAX_OBJECT_NAME - 1)?);
    let mut name = String::from_utf8_lossy(&text).into_owned();
    // A character that was cut in two has become a longer one.
    name.truncate(name.floor_char_boundary(MAX_OBJECT_NAME - 1));
    comm.name.replace(name);
    Ok(())
}

fn get_attr(call: &Call) -> Result {
    call.comm(0)?;
    // `MPI_TAG_UB` to `MPI_LASTUSEDCODE`.
    let values = [
        i32::MAX,
        PROC_NULL,
        ANY_SOURCE,
        1,
        call.core.cores() as i32,
        0,
        Class::RmaRange as i32,
    ];
    match values.get((call.int(1) as usize).wrapping_sub(1)) {
        Some(&value) => call.give_attribute(2, value.into()),
        None => Err(call.refuse(
            Class::Keyval,
            1,
            "is not a predefined attribute of communicators.",
        )),
    }
}
