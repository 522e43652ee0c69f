//! The operations of a reduction.

use std::rc::Rc;

use async_trait::async_trait;
use bytemuck::pod_read_unaligned;

use super::basic::{Basic, Element, Family};
use crate::stack::nmad::{Data, Nmad};
use crate::stack::reduction::{CYCLES_TO_COMBINE, Operation};
use Builtin::{Keep, Locate, Plain, Replace};
use Operation::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    Plain(Operation),
    /// `MPI_MINLOC` or `MPI_MAXLOC`
    Locate(Operation),
    Replace,
    Keep,
}

/// In the order of their handles in `mpi.h`.
pub const BUILTINS: &[(&str, Builtin)] = &[
    ("MPI_SUM", Plain(Sum)),
    ("MPI_PROD", Plain(Product)),
    ("MPI_MIN", Plain(Min)),
    ("MPI_MAX", Plain(Max)),
    ("MPI_LAND", Plain(LogicalAnd)),
    ("MPI_LOR", Plain(LogicalOr)),
    ("MPI_LXOR", Plain(LogicalXor)),
    ("MPI_BAND", Plain(BitAnd)),
    ("MPI_BOR", Plain(BitOr)),
    ("MPI_BXOR", Plain(BitXor)),
    ("MPI_MINLOC", Locate(Min)),
    ("MPI_MAXLOC", Locate(Max)),
    ("MPI_REPLACE", Replace),
    ("MPI_NO_OP", Keep),
];

/// A function of the program's.
#[async_trait(?Send)]
pub trait UserFunction {
    async fn apply(&self, nmad: &Nmad, left: &Data, right: &Data);
}

/// An operation, and the type that it is to work on.
#[derive(Clone)]
pub enum Op {
    Builtin(Builtin, &'static Basic),
    User {
        function: Rc<dyn UserFunction>,
        commutes: bool,
    },
}

impl Builtin {
    pub fn applies_to(self, family: Family) -> bool {
        use Family::*;
        match self {
            Plain(Sum | Product) => matches!(family, Integer | Floating | Complex),
            Plain(Min | Max) => matches!(family, Integer | Floating),
            Plain(LogicalAnd | LogicalOr | LogicalXor) => matches!(family, Integer | Logical),
            Plain(BitAnd | BitOr | BitXor) => matches!(family, Integer | Byte),
            Locate(_) => family == Located,
            Replace | Keep => true,
        }
    }

    /// Folds `other` into `result`.
    pub fn fold(self, basic: &Basic, result: &mut [u8], other: &[u8]) {
        let size = basic.size();
        let pairs = result.chunks_exact_mut(size).zip(other.chunks_exact(size));
        match (self, basic.family) {
            (Plain(Product), Family::Complex) => {
                pairs.for_each(|(result, other)| multiply_complex(basic.element, result, other));
            }
            (Plain(operation), _) => basic.element.scalar().combine(operation, result, other),
            (Locate(operation), _) => {
                pairs.for_each(|(result, other)| locate(basic.element, operation, result, other));
            }
            (Replace, _) => result.copy_from_slice(other),
            (Keep, _) => {}
        }
    }
}

impl Op {
    pub fn commutes(&self) -> bool {
        !matches!(
            self,
            Op::User {
                commutes: false,
                ..
            }
        )
    }

    /// `right` becomes `left` op `right`.
    pub async fn apply(&self, nmad: &Nmad, left: &Data, right: &Data) {
        let core = &nmad.core;
        match self {
            Op::User { function, .. } => function.apply(nmad, left, right).await,
            Op::Builtin(builtin, basic) => {
                let mut result = left.to_vec(core).await;
                builtin.fold(basic, &mut result, &right.to_vec(core).await);
                core.spend_instructions(CYCLES_TO_COMBINE * (result.len() / basic.size()) as u64);
                right.write(core, 0, &result).await;
            }
        }
    }

    /// The same on every rank that names the same operation.
    pub(super) fn number(&self) -> u8 {
        match *self {
            Op::Builtin(Plain(operation), _) => 1 + operation as u8,
            Op::Builtin(Locate(operation), _) => 32 + operation as u8,
            _ => u8::MAX,
        }
    }
}

/// Keeps the better value; of equal ones, the lower index.
fn locate(element: Element, operation: Operation, result: &mut [u8], other: &[u8]) {
    let (scalar, index) = (element.scalar(), element.size()..);
    let beats = |challenger: &[u8], holder: &[u8]| {
        let (mut best, size) = ([0; 8], scalar.size());
        best[..size].copy_from_slice(&holder[..size]);
        scalar.combine(operation, &mut best[..size], challenger);
        best[..size] != holder[..size]
    };
    let index_of = |pair: &[u8]| pod_read_unaligned::<i32>(&pair[index.clone()]);
    if beats(other, result) || (!beats(result, other) && index_of(other) < index_of(result)) {
        result.copy_from_slice(other);
    }
}

fn multiply_complex(element: Element, result: &mut [u8], other: &[u8]) {
    let parts = |number: &[u8]| match element {
        Element::Float => pod_read_unaligned::<[f32; 2]>(number).map(f64::from),
        _ => pod_read_unaligned(number),
    };
    let ([a, b], [c, d]) = (parts(result), parts(other));
    let product = [a * c - b * d, a * d + b * c];
    match element {
        Element::Float => {
            result.copy_from_slice(bytemuck::bytes_of(&product.map(|part| part as f32)))
        }
        _ => result.copy_from_slice(bytemuck::bytes_of(&product)),
    }
}
