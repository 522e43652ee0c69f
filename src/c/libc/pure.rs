//! Functions of their arguments alone: `math.h`, `ctype.h` and a few on integers.
//! The interpreter runs them itself.

use std::num::FpCategory;

use super::is_space;
use crate::c::bytecode::Pure;

pub fn find(name: &str) -> Option<Pure> {
    // A `long double` is a `double`, so `sqrtl` is `sqrt`.
    math(name)
        .or_else(|| {
            math(
                name.strip_suffix('l')
                    .filter(|name| !name.ends_with('f') || *name == "erf")?,
            )
        })
        .or_else(|| character(name))
        .or_else(|| integer(name))
}

fn double(bits: u64) -> f64 {
    f64::from_bits(bits)
}

/// Each function's name, for `double` and with an `f` for `float`.
macro_rules! by_name {
    ($name:expr; of one: $($unary:ident)*; of two: $($binary:ident)*) => {
        match ($name, $name.strip_suffix('f')) {
            $((stringify!($unary), _) => Some((|x, _| libm::$unary(double(x)).to_bits()) as Pure),)*
            $((stringify!($binary), _) => Some((|x, y| libm::$binary(double(x), double(y)).to_bits()) as Pure),)*
            $((_, Some(stringify!($unary))) => Some((|x, _| as_float(libm::$unary(double(x)))) as Pure),)*
            $((_, Some(stringify!($binary))) => Some((|x, y| as_float(libm::$binary(double(x), double(y)))) as Pure),)*
            _ => None,
        }
    };
}

fn as_float(value: f64) -> u64 {
    f64::from(value as f32).to_bits()
}

fn math(name: &str) -> Option<Pure> {
    Some(match name {
        "lround" | "llround" | "lroundf" | "llroundf" => {
            |x, _| libm::round(double(x)) as i64 as u64
        }
        "lrint" | "llrint" | "lrintf" | "llrintf" => |x, _| libm::rint(double(x)) as i64 as u64,
        "ldexpf" | "scalbnf" => |x, n| as_float(libm::scalbn(double(x), n as i32)),
        "nextafterf" => {
            |x, y| as_float(libm::nextafterf(double(x) as f32, double(y) as f32).into())
        }
        "ilogb" => |x, _| libm::ilogb(double(x)) as u64,
        "nan" | "nanf" => |_, _| f64::NAN.abs().to_bits(),
        "nearbyint" | "nearbyintf" => |x, _| libm::rint(double(x)).to_bits(),
        "ldexp" | "scalbn" => |x, n| libm::scalbn(double(x), n as i32).to_bits(),
        "nextafter" => |x, y| libm::nextafter(double(x), double(y)).to_bits(),
        "difftime" => |a, b| (a as i64 as f64 - b as i64 as f64).to_bits(),
        "isnan" => |x, _| double(x).is_nan().into(),
        "isinf" => |x, _| {
            if double(x).is_infinite() {
                double(x).signum() as i64 as u64
            } else {
                0
            }
        },
        "isfinite" => |x, _| double(x).is_finite().into(),
        "isunordered" => |x, y| (double(x).is_nan() || double(y).is_nan()).into(),
        // The classes of `math.h`.
        "__fpclassify" => |x, is_float| match if is_float == 0 {
            double(x).classify()
        } else {
            (double(x) as f32).classify()
        } {
            FpCategory::Nan => 0,
            FpCategory::Infinite => 1,
            FpCategory::Zero => 2,
            FpCategory::Subnormal => 3,
            FpCategory::Normal => 4,
        },
        "signbit" => |x, _| x >> 63,
        _ => by_name!(name;
            of one: sqrt cbrt fabs floor ceil round trunc rint exp exp2 expm1 log log2 log10 log1p
                sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma;
            of two: pow fmod atan2 hypot fmin fmax fdim copysign remainder)?,
    })
}

fn character(name: &str) -> Option<Pure> {
    fn is(code: u64, class: impl Fn(&u8) -> bool) -> u64 {
        u8::try_from(code).is_ok_and(|byte| class(&byte)).into()
    }
    Some(match name {
        "isalnum" => |c, _| is(c, u8::is_ascii_alphanumeric),
        "isalpha" => |c, _| is(c, u8::is_ascii_alphabetic),
        "isascii" => |c, _| is(c, u8::is_ascii),
        "isblank" => |c, _| is(c, |byte| b" \t".contains(byte)),
        "iscntrl" => |c, _| is(c, u8::is_ascii_control),
        "isdigit" => |c, _| is(c, u8::is_ascii_digit),
        "isgraph" => |c, _| is(c, u8::is_ascii_graphic),
        "islower" => |c, _| is(c, u8::is_ascii_lowercase),
        "isprint" => |c, _| is(c, |byte| (b' '..=b'~').contains(byte)),
        "ispunct" => |c, _| is(c, u8::is_ascii_punctuation),
        "isspace" => |c, _| is(c, |&byte| is_space(byte)),
        "isupper" => |c, _| is(c, u8::is_ascii_uppercase),
        "isxdigit" => |c, _| is(c, u8::is_ascii_hexdigit),
        "tolower" => |c, _| u8::try_from(c).map_or(c, |byte| byte.to_ascii_lowercase().into()),
        "toupper" => |c, _| u8::try_from(c).map_or(c, |byte| byte.to_ascii_uppercase().into()),
        _ => return None,
    })
}

fn integer(name: &str) -> Option<Pure> {
    Some(match name {
        "abs" => |x, _| (x as i32).wrapping_abs() as u64,
        "labs" | "llabs" | "imaxabs" => |x, _| (x as i64).wrapping_abs() as u64,
        "ffs" => |x, _| (((x as u32).trailing_zeros() + 1) % 33).into(),
        "__builtin_popcount" | "__builtin_popcountl" => |x, _| x.count_ones().into(),
        "__builtin_clz" => |x, _| (x as u32).leading_zeros().into(),
        "__builtin_clzl" => |x, _| x.leading_zeros().into(),
        "__builtin_ctz" | "__builtin_ctzl" => |x, _| x.trailing_zeros().into(),
        _ => return None,
    })
}
