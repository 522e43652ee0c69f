//! The predefined datatypes.

use strum::{Display, FromRepr};

use crate::stack::reduction::Scalar;

/// What a message's values are. Sender and receiver must agree on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub enum Element {
    /// Untyped: `MPI_BYTE` and `MPI_PACKED`.
    #[default]
    Byte,
    Char,
    #[strum(serialize = "unsigned char")]
    UnsignedChar,
    Short,
    #[strum(serialize = "unsigned short")]
    UnsignedShort,
    Int,
    Unsigned,
    Long,
    #[strum(serialize = "unsigned long")]
    UnsignedLong,
    Float,
    Double,
    #[strum(serialize = "long double")]
    LongDouble,
    Bool,
    /// Values of several types.
    #[strum(serialize = "struct")]
    Mixed,
}

/// The standard's groups of types, which decide the operations that apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Integer,
    Floating,
    Logical,
    Byte,
    /// Two values: the real and the imaginary part.
    Complex,
    /// A value and then an `int`, for `MPI_MINLOC` and `MPI_MAXLOC`.
    Located,
    Other,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Basic {
    pub name: &'static str,
    pub element: Element,
    pub family: Family,
}

macro_rules! basics {
    ($($name:ident: $element:ident, $family:ident;)*) => {
        &[$(Basic { name: stringify!($name), element: Element::$element, family: Family::$family }),*]
    };
}

/// In the order of their handles in `mpi.h`.
pub const BASICS: &[Basic] = basics! {
    MPI_CHAR: Char, Integer;
    MPI_SIGNED_CHAR: Char, Integer;
    MPI_UNSIGNED_CHAR: UnsignedChar, Integer;
    MPI_SHORT: Short, Integer;
    MPI_UNSIGNED_SHORT: UnsignedShort, Integer;
    MPI_INT: Int, Integer;
    MPI_UNSIGNED: Unsigned, Integer;
    MPI_LONG: Long, Integer;
    MPI_UNSIGNED_LONG: UnsignedLong, Integer;
    MPI_LONG_LONG: Long, Integer;
    MPI_UNSIGNED_LONG_LONG: UnsignedLong, Integer;
    MPI_FLOAT: Float, Floating;
    MPI_DOUBLE: Double, Floating;
    MPI_LONG_DOUBLE: LongDouble, Floating;
    MPI_C_BOOL: Bool, Logical;
    MPI_WCHAR: Int, Other;
    MPI_BYTE: Byte, Byte;
    MPI_PACKED: Byte, Other;
    MPI_C_FLOAT_COMPLEX: Float, Complex;
    MPI_C_DOUBLE_COMPLEX: Double, Complex;
    MPI_SHORT_INT: Short, Located;
    MPI_2INT: Int, Located;
    MPI_LONG_INT: Long, Located;
    MPI_FLOAT_INT: Float, Located;
    MPI_DOUBLE_INT: Double, Located;
    MPI_LONG_DOUBLE_INT: LongDouble, Located;
};

impl Element {
    /// A `long double` is a `double` and padding.
    pub fn scalar(self) -> Scalar {
        match self {
            Element::Char => Scalar::Char,
            Element::Byte | Element::UnsignedChar | Element::Bool | Element::Mixed => {
                Scalar::UnsignedChar
            }
            Element::Short => Scalar::Short,
            Element::UnsignedShort => Scalar::UnsignedShort,
            Element::Int => Scalar::Int,
            Element::Unsigned => Scalar::Unsigned,
            Element::Long => Scalar::Long,
            Element::UnsignedLong => Scalar::UnsignedLong,
            Element::Float => Scalar::Float,
            Element::Double | Element::LongDouble => Scalar::Double,
        }
    }

    pub fn size(self) -> usize {
        if self == Element::LongDouble {
            16
        } else {
            self.scalar().size()
        }
    }

    /// A message may fill only the start of a struct, so a struct accepts anything.
    pub fn accepts(self, sent: Element) -> bool {
        self == sent || sent == Element::Byte || matches!(self, Element::Byte | Element::Mixed)
    }
}

impl Basic {
    /// The second of its two values, if it has two.
    pub fn second(&self) -> Option<Element> {
        match self.family {
            Family::Complex => Some(self.element),
            Family::Located => Some(Element::Int),
            _ => None,
        }
    }

    /// Its size in a message, where nothing is padded.
    pub fn size(&self) -> usize {
        self.element.size() + self.second().map_or(0, Element::size)
    }
}
