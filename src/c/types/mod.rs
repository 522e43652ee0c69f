//! C's types, laid out as gcc does on x86-64.

mod name;
mod table;

pub use table::{Field, Layout, Record, Signature, Types};

use super::bytecode::Scalar;

/// Integer types, narrowest first. `Byte` is a `char` that says whether it is signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Bool,
    Char,
    Byte,
    Short,
    Int,
    Long,
    LongLong,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Integer {
    pub rank: Rank,
    pub signed: bool,
}

impl Integer {
    pub fn size(self) -> u32 {
        match self.rank {
            Rank::Bool | Rank::Char | Rank::Byte => 1,
            Rank::Short => 2,
            Rank::Int => 4,
            Rank::Long | Rank::LongLong => 8,
        }
    }
}

/// An entry of [`Types`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypeId(u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Unknown,
    Fixed(u32),
    /// Known at run time: this hidden local holds the size of the whole array in bytes.
    Variable(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Void,
    Integer(Integer),
    Float,
    Double,
    LongDouble,
    Pointer(TypeId),
    Array(TypeId, Length),
    Function(u32),
    Record(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type {
    pub kind: Kind,
    pub is_const: bool,
    pub is_volatile: bool,
    /// An alignment that a typedef asked for, as a power of two.
    pub align_shift: Option<u8>,
    /// How many types this one is built from, one inside the other.
    pub depth: u8,
    /// The typedef or enum name that it was written with; 0 for none.
    alias: u32,
}

impl Type {
    pub const VOID: Type = Type::of(Kind::Void);
    pub const CHAR: Type = Type::integer(Rank::Char, true);
    pub const INT: Type = Type::integer(Rank::Int, true);
    pub const UNSIGNED: Type = Type::integer(Rank::Int, false);
    pub const LONG: Type = Type::integer(Rank::Long, true);
    pub const SIZE: Type = Type::integer(Rank::Long, false);
    pub const FLOAT: Type = Type::of(Kind::Float);
    pub const DOUBLE: Type = Type::of(Kind::Double);
    pub const LONG_DOUBLE: Type = Type::of(Kind::LongDouble);

    pub const fn of(kind: Kind) -> Type {
        Type {
            kind,
            is_const: false,
            is_volatile: false,
            align_shift: None,
            depth: 0,
            alias: 0,
        }
    }

    pub const fn integer(rank: Rank, signed: bool) -> Type {
        Type::of(Kind::Integer(Integer { rank, signed }))
    }

    pub fn unqualified(self) -> Type {
        Type {
            is_const: false,
            is_volatile: false,
            ..self
        }
    }

    pub fn qualified(self, is_const: bool, is_volatile: bool) -> Type {
        Type {
            is_const: self.is_const || is_const,
            is_volatile: self.is_volatile || is_volatile,
            ..self
        }
    }

    pub fn aligned(self, align: u32) -> Type {
        Type {
            align_shift: Some(align.ilog2() as u8),
            ..self
        }
    }

    pub fn is_void(self) -> bool {
        self.kind == Kind::Void
    }

    pub fn is_integer(self) -> bool {
        matches!(self.kind, Kind::Integer(_))
    }

    pub fn is_bool(self) -> bool {
        matches!(
            self.kind,
            Kind::Integer(Integer {
                rank: Rank::Bool,
                ..
            })
        )
    }

    pub fn is_signed(self) -> bool {
        matches!(self.kind, Kind::Integer(Integer { signed: true, .. }))
    }

    pub fn is_floating(self) -> bool {
        matches!(self.kind, Kind::Float | Kind::Double | Kind::LongDouble)
    }

    pub fn is_arithmetic(self) -> bool {
        self.is_integer() || self.is_floating()
    }

    pub fn is_pointer(self) -> bool {
        matches!(self.kind, Kind::Pointer(_))
    }

    pub fn is_scalar(self) -> bool {
        self.is_arithmetic() || self.is_pointer()
    }

    pub fn is_array(self) -> bool {
        matches!(self.kind, Kind::Array(..))
    }

    pub fn is_record(self) -> bool {
        matches!(self.kind, Kind::Record(_))
    }

    pub fn is_function(self) -> bool {
        matches!(self.kind, Kind::Function(_))
    }

    /// The hidden local that holds the size of a variable-length array.
    pub fn size_variable(self) -> Option<u32> {
        match self.kind {
            Kind::Array(_, Length::Variable(local)) => Some(local),
            _ => None,
        }
    }

    /// How a value of this scalar type lies in memory.
    pub fn scalar(self) -> Scalar {
        match self.kind {
            Kind::Integer(integer) => Scalar::integer(integer.size(), integer.signed),
            Kind::Float => Scalar::F32,
            _ => Scalar::Word,
        }
    }

    /// The type after the integer promotions.
    pub fn promoted(self) -> Type {
        match self.kind {
            Kind::Integer(integer) if integer.rank < Rank::Int => Type::INT,
            _ => self.unqualified(),
        }
    }

    /// The type in which two arithmetic operands meet.
    pub fn common(self, other: Type) -> Type {
        let kinds = [self.promoted().kind, other.promoted().kind];
        let [Kind::Integer(a), Kind::Integer(b)] = kinds else {
            let widest = [Kind::LongDouble, Kind::Double]
                .into_iter()
                .find(|kind| kinds.contains(kind));
            return Type::of(widest.unwrap_or(Kind::Float));
        };
        let (high, low) = if a.rank >= b.rank { (a, b) } else { (b, a) };
        Type::integer(
            high.rank,
            high.signed && (low.signed || high.size() > low.size()),
        )
    }
}
