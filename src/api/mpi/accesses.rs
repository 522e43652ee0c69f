//! Puts, gets and accumulates.

use std::rc::Rc;

use super::buffers::Span;
use super::call::Call;
use super::function::functions;
use super::ops::{Operator, operand};
use super::requests::Request;
use crate::machine::Access::{self, Read, Write};
use crate::stack::mpi::basic::Family;
use crate::stack::mpi::datatype::Datatype;
use crate::stack::mpi::op::Builtin;
use crate::stack::mpi::operation::{Operation, Work};
use crate::stack::mpi::point_to_point::Peer;
use crate::stack::mpi::window::{Action, Target};
use crate::stack::mpi::{Class, Result, amount};
use crate::stack::nmad::Data;

functions! {
    MPI_Put: Step(perform, PUT, false);
    MPI_Rput: Step(perform, PUT, true);
    MPI_Get: Step(perform, GET, false);
    MPI_Rget: Step(perform, GET, true);
    MPI_Accumulate: Step(perform, ACCUMULATE, false);
    MPI_Raccumulate: Step(perform, ACCUMULATE, true);
    MPI_Get_accumulate: Step(perform, GET_ACCUMULATE, false);
    MPI_Rget_accumulate: Step(perform, GET_ACCUMULATE, true);
    MPI_Fetch_and_op: Step(perform, FETCH_AND_OP, false);
    MPI_Compare_and_swap: Step(perform, COMPARE_AND_SWAP, false);
}

/// How a call's arguments are laid out.
struct Form {
    /// Where (rank, displacement) are.
    target_at: usize,
    /// Whether one value moves, whose type stands before the rank. Else (count, type) follow.
    is_single: bool,
    /// Gets the layout at the target.
    action: fn(&Call, &Datatype) -> Result<Action>,
}

const PUT: Form = Form {
    target_at: 3,
    is_single: false,
    action: |call, layout| Ok(Action::Put(matching(call, 0, layout, Read)?)),
};
const GET: Form = Form {
    action: |call, layout| Ok(Action::Get(matching(call, 0, layout, Write)?)),
    ..PUT
};
const ACCUMULATE: Form = Form {
    action: |call, layout| update(call, 7, layout, None, matching),
    ..PUT
};
const GET_ACCUMULATE: Form = Form {
    target_at: 6,
    is_single: false,
    action: |call, layout| {
        update(
            call,
            10,
            layout,
            Some(matching(call, 3, layout, Write)?),
            matching,
        )
    },
};
const FETCH_AND_OP: Form = Form {
    target_at: 3,
    is_single: true,
    action: |call, layout| {
        update(
            call,
            5,
            layout,
            Some(single(call, 1, layout, Write)?),
            single,
        )
    },
};
const COMPARE_AND_SWAP: Form = Form {
    target_at: 4,
    is_single: true,
    action: compare_and_swap,
};

async fn perform(
    call: &Call<'_>,
    Form {
        target_at,
        is_single,
        action,
    }: Form,
    gives_request: bool,
) -> Result {
    let window = call.window(call.last() - usize::from(gives_request))?;
    let (count, type_at) = if is_single {
        (1, target_at - 1)
    } else {
        (call.count(target_at + 2)?, target_at + 3)
    };
    let datatype = call.datatype(type_at)?;
    if is_single && !datatype.predefined {
        return Err(call.refuse(Class::Type, type_at, "must be a predefined datatype."));
    }
    let operation: Rc<Operation> = match call.destination(target_at, &window.comm)? {
        Peer::Rank(rank) if count > 0 && datatype.size > 0 => {
            let layout = Span::new(count, &datatype).layout()?;
            let target = Target {
                rank,
                displacement: call.aint(target_at + 1),
                layout: &layout,
            };
            call.mpi
                .access(&window, target, action(call, &layout)?)
                .await?
        }
        _ => Operation::new(
            Work::Window {
                comm: window.comm.clone(),
                peer: window.comm.rank,
                deed: "answer",
            },
            None,
        ),
    };
    operation
        .loans
        .replace(call.borrow_buffers("the one-sided call"));
    if gives_request {
        call.create(call.last(), Some(Request::active(call, operation)))?;
    }
    Ok(())
}

/// From the arguments (buffer, count, datatype), which must describe as much as the target's do.
fn matching(call: &Call, at: usize, layout: &Datatype, access: Access) -> Result<Data> {
    let buffer = call.buffer(at, access)?;
    if buffer.data.len() != layout.size || !buffer.element.accepts(layout.element()) {
        let target = amount(layout.size, layout.element());
        return Err(call.refuse(
            Class::Type,
            at,
            &format!(
                "holds {}, but the target's count and type make {target}.",
                buffer.amount()
            ),
        ));
    }
    Ok(buffer.data)
}

fn single(call: &Call, at: usize, datatype: &Datatype, access: Access) -> Result<Data> {
    Ok(call.locate(at, Span::new(1, datatype), access)?.data)
}

fn update(
    call: &Call,
    op_at: usize,
    layout: &Datatype,
    old: Option<Data>,
    read: fn(&Call, usize, &Datatype, Access) -> Result<Data>,
) -> Result<Action> {
    let Operator::Builtin(name, op) = *call.object(op_at)? else {
        return Err(call.refuse(Class::Op, op_at, "must be a predefined operation."));
    };
    let basic = operand(name, op, layout)?;
    let operand = match op {
        Builtin::Keep if old.is_none() => {
            return Err(call.refuse(
                Class::Op,
                op_at,
                "is `MPI_NO_OP`, which is only for calls that fetch.",
            ));
        }
        Builtin::Keep => Data::default(),
        _ => read(call, 0, layout, Read)?,
    };
    call.check_overlap("another variable");
    Ok(Action::Accumulate {
        operand,
        op,
        basic,
        old,
    })
}

fn compare_and_swap(call: &Call, datatype: &Datatype) -> Result<Action> {
    if !datatype.basic.is_some_and(|basic| {
        matches!(
            basic.family,
            Family::Integer | Family::Logical | Family::Byte
        )
    }) {
        return Err(call.refuse(Class::Type, 3, "must be an integer type."));
    }
    let (new, expected) = (
        single(call, 0, datatype, Read)?,
        single(call, 1, datatype, Read)?,
    );
    let old = single(call, 2, datatype, Write)?;
    call.check_overlap("another variable");
    Ok(Action::CompareAndSwap { new, expected, old })
}
