//! `MPI_Pack` and `MPI_Unpack`. Packed data is the message's own bytes, with nothing added.

use super::call::Call;
use super::function::functions;
use crate::machine::Access::{self, Read, Write};
use crate::stack::mpi::datatype::Datatype;
use crate::stack::mpi::{Class, Result};
use crate::stack::nmad::Data;

functions! {
    MPI_Pack: Quiet(pack);
    MPI_Unpack: Quiet(unpack);
    MPI_Pack_size: Local(pack_size);
}

/// From the arguments (buffer, size, position): the next `len` bytes. The position moves past them.
fn advance(call: &Call, at: usize, len: usize, access: Access) -> Result<Data> {
    let (size, position) = (
        call.count(at + 1)?,
        call.natural(Class::Arg, at + 2, call.read::<i32>(at + 2)?.into())?,
    );
    if position.saturating_add(len) > size {
        return Err(call.refuse(
            Class::Truncate,
            at + 1,
            &format!("is {size}, but the call needs {len} bytes from position {position} on."),
        ));
    }
    let start = call.memory(at, position + len, access)?;
    call.give_number(at + 2, position + len)?;
    Ok(Data::contiguous(start.plus(position), len))
}

async fn pack(call: &Call<'_>) -> Result {
    call.comm(6)?;
    let values = call.buffer(0, Read)?.data;
    call.mpi
        .nmad
        .copy(&values, &advance(call, 3, values.len(), Write)?)
        .await;
    Ok(())
}

async fn unpack(call: &Call<'_>) -> Result {
    call.comm(6)?;
    let values = call.buffer(3, Write)?.data;
    call.mpi
        .nmad
        .copy(&advance(call, 0, values.len(), Read)?, &values)
        .await;
    Ok(())
}

fn pack_size(call: &Call) -> Result {
    call.comm(2)?;
    call.give_number(
        3,
        call.count(0)?
            .saturating_mul(call.object::<Datatype>(1)?.size),
    )
}
