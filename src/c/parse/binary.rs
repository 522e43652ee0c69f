//! C's binary operators: how they are written, and what they do to each type.

use crate::c::bytecode::{Operator, Test};
use crate::c::types::{Kind, Type};

#[derive(Clone, Copy, PartialEq)]
pub enum BinaryOp {
    Mul,
    Div,
    Rem,
    Add,
    Sub,
    Shl,
    Shr,
    Lt,
    Gt,
    Le,
    Ge,
    Eq,
    Ne,
    And,
    Xor,
    Or,
}

/// Each operator with its precedence. `||` and `&&` have 1 and 2.
const OPERATORS: [(&str, BinaryOp, u8); 16] = [
    ("*", BinaryOp::Mul, 10),
    ("/", BinaryOp::Div, 10),
    ("%", BinaryOp::Rem, 10),
    ("+", BinaryOp::Add, 9),
    ("-", BinaryOp::Sub, 9),
    ("<<", BinaryOp::Shl, 8),
    (">>", BinaryOp::Shr, 8),
    ("<", BinaryOp::Lt, 7),
    (">", BinaryOp::Gt, 7),
    ("<=", BinaryOp::Le, 7),
    (">=", BinaryOp::Ge, 7),
    ("==", BinaryOp::Eq, 6),
    ("!=", BinaryOp::Ne, 6),
    ("&", BinaryOp::And, 5),
    ("^", BinaryOp::Xor, 4),
    ("|", BinaryOp::Or, 3),
];

pub enum Meaning {
    Compute(Operator),
    /// True when the test gives this answer.
    Test(Test, bool),
}

impl BinaryOp {
    pub fn parse(text: &str) -> Option<(BinaryOp, u8)> {
        OPERATORS
            .iter()
            .find(|entry| entry.0 == text)
            .map(|entry| (entry.1, entry.2))
    }

    pub fn symbol(self) -> &'static str {
        OPERATORS[self as usize].0
    }

    pub fn compares(self) -> bool {
        matches!(
            self,
            Self::Lt | Self::Gt | Self::Le | Self::Ge | Self::Eq | Self::Ne
        )
    }

    pub fn needs_integers(self) -> bool {
        matches!(
            self,
            Self::Rem | Self::Shl | Self::Shr | Self::And | Self::Xor | Self::Or
        )
    }

    /// What this does to operands that have both been converted to `ty`.
    pub fn meaning(self, ty: Type) -> Meaning {
        use Operator::*;
        if self.compares() {
            return self.comparison(ty);
        }
        let [int, unsigned, long, unsigned_long] = match self {
            Self::Add => [AddInt, AddUnsigned, Add, Add],
            Self::Sub => [SubInt, SubUnsigned, Sub, Sub],
            Self::Mul => [MulInt, MulUnsigned, Mul, Mul],
            Self::Div => [DivInt, DivUnsigned, Div, DivUnsigned],
            Self::Rem => [RemInt, RemUnsigned, Rem, RemUnsigned],
            Self::Shl => [ShlInt, ShlUnsigned, Shl, Shl],
            Self::Shr => [ShrInt, ShrInt, Shr, ShrUnsigned],
            Self::And => [And; 4],
            Self::Xor => [Xor; 4],
            _ => [Or; 4],
        };
        let [float, double] = match self {
            Self::Add => [AddFloat, AddDouble],
            Self::Sub => [SubFloat, SubDouble],
            Self::Mul => [MulFloat, MulDouble],
            _ => [DivFloat, DivDouble],
        };
        Meaning::Compute(match ty.kind {
            Kind::Float => float,
            Kind::Double | Kind::LongDouble => double,
            Kind::Integer(integer) => match (integer.size(), integer.signed) {
                (8, true) => long,
                (8, false) => unsigned_long,
                (_, true) => int,
                (_, false) => unsigned,
            },
            _ => unsigned_long,
        })
    }

    fn comparison(self, ty: Type) -> Meaning {
        use Test::*;
        let [equal, less, greater] = match ty.kind {
            Kind::Integer(integer) if integer.signed => [Equal, Less, Greater],
            Kind::Integer(_) => [Equal, Below, Above],
            Kind::Pointer(_) => [SameAddress, LowerAddress, HigherAddress],
            _ => [EqualDouble, LessDouble, GreaterDouble],
        };
        match self {
            Self::Lt => Meaning::Test(less, true),
            Self::Gt => Meaning::Test(greater, true),
            Self::Le if ty.is_floating() => Meaning::Test(AtMostDouble, true),
            Self::Ge if ty.is_floating() => Meaning::Test(AtLeastDouble, true),
            Self::Le => Meaning::Test(greater, false),
            Self::Ge => Meaning::Test(less, false),
            _ => Meaning::Test(equal, self == Self::Eq),
        }
    }
}
