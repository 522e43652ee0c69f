//! Built-in operations, and the program's own.

use std::rc::Rc;

use async_trait::async_trait;

use super::buffers::{Span, data_at};
use super::call::{Call, Callback};
use super::function::functions;
use crate::machine::Address;
use crate::stack::mpi::basic::Basic;
use crate::stack::mpi::datatype::Datatype;
use crate::stack::mpi::op::Builtin::{self, Keep, Locate, Replace};
use crate::stack::mpi::op::{Op, UserFunction};
use crate::stack::mpi::{Class, Result};
use crate::stack::nmad::{Data, Nmad};

functions! {
    MPI_Op_create: Local(create);
    MPI_Op_commutative: Local(commutative);
    MPI_Op_free: Local(|call| call.free::<Operator>(0).map(drop));
}

pub enum Operator {
    Builtin(&'static str, Builtin),
    User { function: Callback, commutes: bool },
}

/// A function of the program's, with the type that it is to work on.
struct Applied {
    function: Callback,
    datatype: Rc<Datatype>,
    handle: i32,
}

impl Call<'_> {
    /// The operation at `at`, for the datatype at `type_at`.
    pub fn reduction(&self, at: usize, type_at: usize) -> Result<Op> {
        let datatype = self.datatype(type_at)?;
        match *self.object(at)? {
            Operator::User { ref function, commutes } => {
                let function = Rc::new(Applied { function: function.clone(), datatype, handle: self.int(type_at) });
                Ok(Op::User { function, commutes })
            }
            Operator::Builtin(name, Replace | Keep) => Err(self.refuse(Class::Op, at, &format!("is `{name}`, which is only for windows."))),
            Operator::Builtin(name, _) if !datatype.predefined => Err(Class::Op.because(format!(
                "`{name}` works only on predefined datatypes. For one of your own, make an operation with `MPI_Op_create`."
            ))),
            Operator::Builtin(name, builtin) => Ok(Op::Builtin(builtin, operand(name, builtin, &datatype)?)),
        }
    }
}

/// The predefined type that a datatype is made of, if the operation applies to it.
pub fn operand(name: &str, builtin: Builtin, datatype: &Datatype) -> Result<&'static Basic> {
    match datatype.basic {
        Some(basic) if builtin.applies_to(basic.family) => Ok(basic),
        Some(basic) if matches!(builtin, Locate(_)) => Err(Class::Op.because(format!(
            "`{name}` needs a value and an index, such as `MPI_DOUBLE_INT`, not `{}`.",
            basic.name
        ))),
        Some(basic) => {
            Err(Class::Op.because(format!("`{name}` is not defined for `{}`.", basic.name)))
        }
        None => Err(Class::Op.because(format!(
            "`{name}` needs a datatype that is made of one predefined type."
        ))),
    }
}

#[async_trait(?Send)]
impl UserFunction for Applied {
    /// The function expects its operands laid out as the type says, so they are unpacked on the heap.
    async fn apply(&self, nmad: &Nmad, left: &Data, right: &Data) {
        let (core, count) = (
            &nmad.core,
            left.len().checked_div(self.datatype.size).unwrap_or(0),
        );
        let Some(layout) = Span::new(count, &self.datatype)
            .layout()
            .ok()
            .filter(|_| count > 0)
        else {
            return;
        };
        let low = layout.bounds.start.min(layout.true_bounds.start);
        let len = usize::try_from(layout.bounds.end.max(layout.true_bounds.end) - low)
            .unwrap_or(usize::MAX);
        let blocks = [len, len, size_of::<i32>(), size_of::<i32>()].map(|len| core.allocate(len));
        core.stop_if_failed().await;
        let [input, inout] =
            [blocks[0], blocks[1]].map(|block| Address(block.0.wrapping_add_signed(-low)));
        core.write_value(blocks[2], count as i32);
        core.write_value(blocks[3], self.handle);
        nmad.copy(left, &data_at(input, &layout)).await;
        nmad.copy(right, &data_at(inout, &layout)).await;
        self.function
            .run(&[input.0, inout.0, blocks[2].0, blocks[3].0])
            .await;
        nmad.copy(&data_at(inout, &layout), right).await;
        blocks.into_iter().for_each(|block| core.free(block));
    }
}

fn create(call: &Call) -> Result {
    let function = call.callback(0)?;
    call.create(
        2,
        Some(Operator::User {
            function,
            commutes: call.int(1) != 0,
        }),
    )
}

fn commutative(call: &Call) -> Result {
    call.give_flag(
        1,
        !matches!(
            *call.object(0)?,
            Operator::User {
                commutes: false,
                ..
            }
        ),
    )
}
