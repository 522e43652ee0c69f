//! The types and operations of a reduction, which every library shares.

use bytemuck::{Pod, bytes_of, pod_read_unaligned};

use crate::machine::Address;

/// Two loads, the operation and a store (assumed).
pub const CYCLES_TO_COMBINE: u64 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Char,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    Unsigned,
    Long,
    UnsignedLong,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(i32)]
pub enum Operation {
    Sum,
    Product,
    Min,
    Max,
    LogicalAnd,
    LogicalOr,
    LogicalXor,
    BitAnd,
    BitOr,
    BitXor,
}

#[derive(Clone, Copy, Debug)]
pub struct Reduction {
    pub input: Address,
    pub output: Address,
    pub count: usize,
    pub scalar: Scalar,
    pub operation: Operation,
}

impl Reduction {
    /// Equal for two reductions of the same type and operation. It lies between 1 and 160.
    pub fn signature(&self) -> u8 {
        1 + 16 * self.scalar as u8 + self.operation as u8
    }
}

impl Scalar {
    pub fn size(self) -> usize {
        match self {
            Scalar::Char | Scalar::UnsignedChar => 1,
            Scalar::Short | Scalar::UnsignedShort => 2,
            Scalar::Int | Scalar::Unsigned | Scalar::Float => 4,
            Scalar::Long | Scalar::UnsignedLong | Scalar::Double => 8,
        }
    }

    /// Folds `other` into `result`, element by element.
    pub fn combine(self, operation: Operation, result: &mut [u8], other: &[u8]) {
        use Operation::*;
        macro_rules! integers {
            ($type:ty) => {
                fold::<$type>(result, other, |a, b| match operation {
                    Sum => a.wrapping_add(b),
                    Product => a.wrapping_mul(b),
                    Min => a.min(b),
                    Max => a.max(b),
                    LogicalAnd => (a != 0 && b != 0).into(),
                    LogicalOr => (a != 0 || b != 0).into(),
                    LogicalXor => ((a != 0) != (b != 0)).into(),
                    BitAnd => a & b,
                    BitOr => a | b,
                    BitXor => a ^ b,
                })
            };
        }
        macro_rules! floats {
            ($type:ty) => {
                fold::<$type>(result, other, |a, b| match operation {
                    Sum => a + b,
                    Product => a * b,
                    Min if b < a => b,
                    Max if b > a => b,
                    _ => a,
                })
            };
        }
        match self {
            Scalar::Char => integers!(i8),
            Scalar::UnsignedChar => integers!(u8),
            Scalar::Short => integers!(i16),
            Scalar::UnsignedShort => integers!(u16),
            Scalar::Int => integers!(i32),
            Scalar::Unsigned => integers!(u32),
            Scalar::Long => integers!(i64),
            Scalar::UnsignedLong => integers!(u64),
            Scalar::Float => floats!(f32),
            Scalar::Double => floats!(f64),
        }
    }

    /// Floating types have no logical or bitwise operations.
    pub fn allows(self, operation: Operation) -> bool {
        use Operation::*;
        !matches!(self, Scalar::Float | Scalar::Double)
            || matches!(operation, Sum | Product | Min | Max)
    }
}

impl Reduction {
    pub fn bytes(&self) -> usize {
        self.count.saturating_mul(self.scalar.size())
    }

    /// Folds `other` into `result`, and gives the cycles that this takes.
    pub fn combine(&self, result: &mut [u8], other: &[u8]) -> u64 {
        self.scalar.combine(self.operation, result, other);
        CYCLES_TO_COMBINE * (result.len() / self.scalar.size()) as u64
    }
}

fn fold<T: Pod>(result: &mut [u8], other: &[u8], operation: impl Fn(T, T) -> T) {
    let size = size_of::<T>();
    for (result, other) in result.chunks_exact_mut(size).zip(other.chunks_exact(size)) {
        let folded = operation(pod_read_unaligned(result), pod_read_unaligned(other));
        result.copy_from_slice(bytes_of(&folded));
    }
}
