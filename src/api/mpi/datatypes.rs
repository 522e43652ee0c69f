//! Derived datatypes.

use std::ops::Range;
use std::rc::Rc;

use super::buffers::Span;
use super::call::Call;
use super::function::functions;
use crate::c::Pointer;
use crate::stack::mpi::datatype::Datatype;
use crate::stack::mpi::{Class, Result};
use Lengths::{Each, Same};
use Unit::{Bytes, Extents};

functions! {
    MPI_Type_contiguous: Local(contiguous);
    MPI_Type_vector: Local(vector, Extents);
    MPI_Type_create_hvector: Local(vector, Bytes);
    MPI_Type_indexed: Local(indexed, Each, Extents);
    MPI_Type_create_hindexed: Local(indexed, Each, Bytes);
    MPI_Type_create_indexed_block: Local(indexed, Same, Extents);
    MPI_Type_create_hindexed_block: Local(indexed, Same, Bytes);
    MPI_Type_create_struct: Local(structure);
    MPI_Type_create_subarray: Local(subarray);
    MPI_Type_create_resized: Local(|call| give_type(call, named(call, 0)?.resized(call.aint(1).into(), call.aint(2).into())?));
    MPI_Type_dup: Local(|call| give_type(call, named(call, 0)?.duplicate()));
    MPI_Type_commit: Local(commit);
    MPI_Type_free: Local(|call| call.free::<Datatype>(0).map(drop));
    MPI_Type_size: Local(|call| call.give_number(1, named(call, 0)?.size));
    MPI_Type_get_extent: Local(|call| give_bounds(call, &named(call, 0)?.bounds));
    MPI_Type_get_true_extent: Local(|call| give_bounds(call, &named(call, 0)?.true_bounds));
    MPI_Type_extent: Local(|call| call.give(1, named(call, 0)?.extent()));
    MPI_Type_lb: Local(|call| call.give(1, named(call, 0)?.bounds.start));
    MPI_Type_ub: Local(|call| call.give(1, named(call, 0)?.bounds.end));
    MPI_Get_address: AnyTime(|call| call.give(1, i64::from(Pointer::from(call.args.pointer(0)).address())));
}

const ORDER_C: i32 = 1;
const ORDER_FORTRAN: i32 = 2;

/// What strides and displacements are counted in.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Bytes,
    Extents,
}

/// Whether each block has a length of its own.
enum Lengths {
    Each,
    Same,
}

/// It need not be committed.
fn named(call: &Call, at: usize) -> Result<Rc<Datatype>> {
    call.object(at)
}

fn give_type(call: &Call, datatype: Datatype) -> Result {
    call.core
        .count_work((datatype.steps + datatype.blocks.len()) as u64);
    call.create(call.last(), Some(datatype))
}

fn give_bounds(call: &Call, bounds: &Range<i64>) -> Result {
    call.give(1, bounds.start)?;
    call.give(2, bounds.end - bounds.start)
}

fn commit(call: &Call) -> Result {
    call.look_up::<Datatype>(0, call.read(0)?)?
        .committed
        .set(true);
    Ok(())
}

fn contiguous(call: &Call) -> Result {
    let new = Span::new(call.count(0)?, &*named(call, 1)?)
        .layout()?
        .duplicate();
    new.committed.set(false);
    give_type(call, new)
}

fn vector(call: &Call, unit: Unit) -> Result {
    let (count, len, old) = (call.count(0)?, call.count(1)?, named(call, 3)?);
    let stride = match unit {
        Bytes => call.aint(2).into(),
        Extents => i128::from(call.int(2)) * i128::from(old.extent()),
    };
    let mut new = Datatype::default();
    new.by_address = unit == Bytes;
    (0..count).try_for_each(|block| new.add(block as i128 * stride, len, &old))?;
    give_type(call, new)
}

fn indexed(call: &Call, lengths: Lengths, unit: Unit) -> Result {
    let (count, old) = (call.count(0)?, named(call, 3)?);
    let offsets: Vec<i128> = match unit {
        Bytes => call
            .array::<i64>(2, count)?
            .into_iter()
            .map(Into::into)
            .collect(),
        Extents => call
            .array::<i32>(2, count)?
            .into_iter()
            .map(|place| i128::from(place) * i128::from(old.extent()))
            .collect(),
    };
    let lengths = match lengths {
        Each => call.counts(1, count)?,
        Same => vec![call.count(1)?; count],
    };
    let mut new = Datatype::default();
    new.by_address = unit == Bytes;
    offsets
        .into_iter()
        .zip(lengths)
        .try_for_each(|(offset, len)| new.add(offset, len, &old))?;
    give_type(call, new)
}

fn structure(call: &Call) -> Result {
    let count = call.count(0)?;
    let (lengths, offsets, types) = (
        call.counts(1, count)?,
        call.array::<i64>(2, count)?,
        call.array(3, count)?,
    );
    let mut new = Datatype::default();
    new.by_address = true;
    for field in 0..count {
        new.add(
            offsets[field].into(),
            lengths[field],
            &*call.look_up(3, types[field])?,
        )?;
    }
    give_type(call, new.padded())
}

fn subarray(call: &Call) -> Result {
    let axes = call.count(0)?;
    let (sizes, subsizes, starts) = (
        call.counts(1, axes)?,
        call.counts(2, axes)?,
        call.counts(3, axes)?,
    );
    let mut innermost_first: Vec<_> = (0..axes).collect();
    match call.int(4) {
        ORDER_C => innermost_first.reverse(),
        ORDER_FORTRAN => {}
        _ => {
            return Err(call.refuse(
                Class::Arg,
                4,
                "must be `MPI_ORDER_C` or `MPI_ORDER_FORTRAN`.",
            ));
        }
    }
    let mut new = named(call, 5)?.duplicate();
    for axis in innermost_first {
        let (size, start, count) = (sizes[axis], starts[axis], subsizes[axis]);
        if start + count > size {
            return Err(Class::Arg.because(format!("dimension {axis} has {size} entries, but the subarray takes {count} from entry {start} on.")));
        }
        new = new.part_of_row(size, start, count)?;
    }
    give_type(call, new)
}
