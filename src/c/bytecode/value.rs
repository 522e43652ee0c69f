//! Values and the arithmetic on them, shared by constant folding and the interpreter.
//!
//! A register holds an integer sign- or zero-extended to 64 bits, and any floating value as the
//! bits of a `double`.

/// How a value lies in memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    Word,
    F32,
}

impl Scalar {
    pub fn integer(size: u32, signed: bool) -> Scalar {
        match (size, signed) {
            (1, true) => Scalar::I8,
            (1, false) => Scalar::U8,
            (2, true) => Scalar::I16,
            (2, false) => Scalar::U16,
            (4, true) => Scalar::I32,
            (4, false) => Scalar::U32,
            _ => Scalar::Word,
        }
    }

    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Scalar::I8 | Scalar::U8 => 1,
            Scalar::I16 | Scalar::U16 => 2,
            Scalar::I32 | Scalar::U32 | Scalar::F32 => 4,
            Scalar::Word => 8,
        }
    }

    /// From the low bytes of `raw` to a register's value.
    #[inline(always)]
    pub fn decode(self, raw: u64) -> u64 {
        match self {
            Scalar::I8 => raw as i8 as u64,
            Scalar::U8 => raw as u8 as u64,
            Scalar::I16 => raw as i16 as u64,
            Scalar::U16 => raw as u16 as u64,
            Scalar::I32 => raw as i32 as u64,
            Scalar::U32 => raw as u32 as u64,
            Scalar::Word => raw,
            Scalar::F32 => f64::from(f32::from_bits(raw as u32)).to_bits(),
        }
    }

    /// From a register's value to bytes, of which the first [`Self::size`] count.
    #[inline(always)]
    pub fn encode(self, value: u64) -> [u8; 8] {
        match self {
            Scalar::F32 => u64::from((f64::from_bits(value) as f32).to_bits()).to_le_bytes(),
            _ => value.to_le_bytes(),
        }
    }
}

/// Where a bit-field lies in the unit of `bytes` bytes that is loaded and stored for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bits {
    pub bytes: u8,
    pub shift: u8,
    pub width: u8,
    pub signed: bool,
}

impl Bits {
    #[inline]
    pub fn extract(self, unit: u64) -> u64 {
        let top = unit << (64 - self.shift - self.width);
        if self.signed {
            (top as i64 >> (64 - self.width)) as u64
        } else {
            top >> (64 - self.width)
        }
    }

    #[inline]
    pub fn insert(self, unit: u64, value: u64) -> u64 {
        let mask = u64::MAX >> (64 - self.width) << self.shift;
        unit & !mask | value << self.shift & mask
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conversion {
    Wrap(Scalar),
    SignedToDouble,
    UnsignedToDouble,
    SignedToFloat,
    UnsignedToFloat,
    DoubleToFloat,
    DoubleToInt,
    DoubleToLong,
    DoubleToUnsignedLong,
}

impl Conversion {
    /// A floating value out of range gives what x86-64 gives: the most negative integer.
    #[inline(always)]
    pub fn apply(self, value: u64) -> u64 {
        const TWO_TO_63: f64 = (1u64 << 63) as f64;
        let to_long = |x: f64| {
            if x < TWO_TO_63 {
                x as i64 as u64
            } else {
                1 << 63
            }
        };
        let double = f64::from_bits(value);
        match self {
            Conversion::Wrap(scalar) => scalar.decode(value),
            Conversion::SignedToDouble => (value as i64 as f64).to_bits(),
            Conversion::UnsignedToDouble => (value as f64).to_bits(),
            Conversion::SignedToFloat => f64::from(value as i64 as f32).to_bits(),
            Conversion::UnsignedToFloat => f64::from(value as f32).to_bits(),
            Conversion::DoubleToFloat => f64::from(double as f32).to_bits(),
            Conversion::DoubleToInt => {
                (if double < 2147483648.0 {
                    double as i32
                } else {
                    i32::MIN
                }) as u64
            }
            Conversion::DoubleToUnsignedLong if double >= TWO_TO_63 => {
                to_long(double - TWO_TO_63) ^ 1 << 63
            }
            Conversion::DoubleToLong | Conversion::DoubleToUnsignedLong => to_long(double),
        }
    }
}

impl super::Operator {
    /// `None` where the processor would fault: dividing by zero, or the most negative number by -1.
    #[inline(always)]
    pub fn apply(self, a: u64, b: u64) -> Option<u64> {
        let int = |value: u64| value as i32 as u64;
        let unsigned = |value: u64| value as u32 as u64;
        let float = |value: f64| f64::from(value as f32).to_bits();
        let (x, y) = (f64::from_bits(a), f64::from_bits(b));
        Some(match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::Div => (a as i64).checked_div(b as i64)? as u64,
            Self::Rem => (a as i64).checked_rem(b as i64)? as u64,
            Self::Shl => a << (b & 63),
            Self::Shr => (a as i64 >> (b & 63)) as u64,
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::AddInt => int(a.wrapping_add(b)),
            Self::SubInt => int(a.wrapping_sub(b)),
            Self::MulInt => int(a.wrapping_mul(b)),
            Self::DivInt => (a as i32).checked_div(b as i32)? as u64,
            Self::RemInt => (a as i32).checked_rem(b as i32)? as u64,
            Self::ShlInt => int(a << (b & 31)),
            Self::ShrInt => (a as i64 >> (b & 31)) as u64,
            Self::AddUnsigned => unsigned(a.wrapping_add(b)),
            Self::SubUnsigned => unsigned(a.wrapping_sub(b)),
            Self::MulUnsigned => unsigned(a.wrapping_mul(b)),
            Self::DivUnsigned => a.checked_div(b)?,
            Self::RemUnsigned => a.checked_rem(b)?,
            Self::ShlUnsigned => unsigned(a << (b & 31)),
            Self::ShrUnsigned => a >> (b & 63),
            Self::AddDouble => (x + y).to_bits(),
            Self::SubDouble => (x - y).to_bits(),
            Self::MulDouble => (x * y).to_bits(),
            Self::DivDouble => (x / y).to_bits(),
            Self::AddFloat => float(x + y),
            Self::SubFloat => float(x - y),
            Self::MulFloat => float(x * y),
            Self::DivFloat => float(x / y),
        })
    }

    pub fn commutes(self) -> bool {
        use super::Operator::*;
        matches!(
            self,
            Add | Mul
                | And
                | Or
                | Xor
                | AddInt
                | MulInt
                | AddUnsigned
                | MulUnsigned
                | AddDouble
                | MulDouble
                | AddFloat
                | MulFloat
        )
    }
}

impl super::Test {
    #[inline(always)]
    pub fn holds(self, a: u64, b: u64) -> bool {
        let (x, y) = (f64::from_bits(a), f64::from_bits(b));
        match self {
            Self::Equal => a == b,
            Self::Less => (a as i64) < b as i64,
            Self::Greater => a as i64 > b as i64,
            Self::Below => a < b,
            Self::Above => a > b,
            Self::SameAddress => a as u32 == b as u32,
            Self::LowerAddress => (a as u32) < b as u32,
            Self::HigherAddress => a as u32 > b as u32,
            Self::EqualDouble => x == y,
            Self::LessDouble => x < y,
            Self::GreaterDouble => x > y,
            Self::AtMostDouble => x <= y,
            Self::AtLeastDouble => x >= y,
        }
    }
}
