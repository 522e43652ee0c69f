//! The formats of the `printf` family, with glibc's output.

use super::Call;
use crate::c::bytecode::Scalar;
use crate::c::labour;
use crate::c::limits;
use crate::c::vm::{Host, Pointer, Trap};

/// No `double` has more digits than this that are not zero.
const EXACT_DIGITS: usize = 1100;

/// One `%` of a format.
#[derive(Default)]
struct Directive {
    left: bool,
    plus: bool,
    space: bool,
    alternate: bool,
    zero: bool,
    width: usize,
    precision: Option<usize>,
    size: u32,
    letter: u8,
}

fn too_long() -> Trap {
    Trap::Limit(format!(
        "one call prints more than the limit of {} MiB",
        limits::PRINT_BYTES >> 20
    ))
}

pub async fn format<H: Host>(
    call: &Call<'_, H>,
    format: &[u8],
    arguments: &[u64],
) -> Result<Vec<u8>, Trap> {
    let mut arguments = arguments.iter().copied();
    let mut next = || {
        arguments.next().ok_or_else(|| {
            Trap::Memory("this format asks for more values than the call gives it".to_owned())
        })
    };
    let (mut out, mut rest) = (Vec::with_capacity(format.len() + 32), format);
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        out.extend_from_slice(&rest[..percent]);
        let written = &rest[percent..];
        rest = &written[1..];
        let directive = Directive::parse(&mut rest, &mut next)?;
        match directive.letter {
            b'%' => out.push(b'%'),
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => directive.integer(next()?, &mut out),
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => {
                directive.floating(f64::from_bits(next()?), &mut out)
            }
            b'c' => directive.pad("", &[next()? as u8], false, &mut out),
            b'p' => match call.process.memory.borrow().untagged(Pointer(next()?)) {
                0 => directive.pad("", b"(nil)", false, &mut out),
                address => Directive {
                    alternate: true,
                    letter: b'x',
                    size: 8,
                    ..directive
                }
                .integer(address, &mut out),
            },
            b's' => {
                let most = directive
                    .precision
                    .map_or(u64::MAX, |precision| precision as u64);
                let text = match Pointer(next()?) {
                    Pointer::NULL => b"(null)"[..if most < 6 { 0 } else { 6 }].to_vec(),
                    pointer => call.string_at(pointer, most).await?,
                };
                directive.pad("", &text, false, &mut out);
            }
            b'n' => {
                call.store(
                    Pointer(next()?),
                    &(out.len() as u64).to_le_bytes()[..directive.size as usize],
                )
                .await?
            }
            _ => out.extend_from_slice(&written[..written.len() - rest.len()]),
        }
        if out.len() > limits::PRINT_BYTES {
            return Err(too_long());
        }
    }
    out.extend_from_slice(rest);
    call.process.count_instructions(4 * out.len() as u64);
    call.process.count_labour(labour::OF_FORMATTING);
    if out.len() > limits::PRINT_BYTES {
        Err(too_long())
    } else {
        Ok(out)
    }
}

/// Reads a length modifier, and gives the size of the integer that it stands for.
pub fn integer_size(rest: &mut &[u8]) -> u32 {
    let (size, length) = match **rest {
        [b'h', b'h', ..] => (1, 2),
        [b'h', ..] => (2, 1),
        [b'l', b'l', ..] => (8, 2),
        [b'l' | b'L' | b'z' | b'j' | b't' | b'q', ..] => (8, 1),
        _ => (4, 0),
    };
    *rest = &rest[length..];
    size
}

pub fn decimal(rest: &mut &[u8]) -> usize {
    let digits = rest
        .split_off(..rest.iter().take_while(|byte| byte.is_ascii_digit()).count())
        .unwrap_or_default();
    digits.iter().fold(0usize, |value, digit| {
        value
            .saturating_mul(10)
            .saturating_add((digit - b'0').into())
    })
}

pub fn eat(rest: &mut &[u8], byte: u8) -> bool {
    rest.first() == Some(&byte) && rest.split_off_first().is_some()
}

impl Directive {
    fn parse(
        rest: &mut &[u8],
        next: &mut impl FnMut() -> Result<u64, Trap>,
    ) -> Result<Directive, Trap> {
        let mut directive = Directive::default();
        loop {
            match rest.first() {
                Some(b'-') => directive.left = true,
                Some(b'+') => directive.plus = true,
                Some(b' ') => directive.space = true,
                Some(b'#') => directive.alternate = true,
                Some(b'0') => directive.zero = true,
                Some(b'\'') => {}
                _ => break,
            }
            rest.split_off_first();
        }
        if eat(rest, b'*') {
            let width = next()? as i32;
            directive.left |= width < 0;
            directive.width = width.unsigned_abs() as usize;
        } else {
            directive.width = decimal(rest);
        }
        if eat(rest, b'$') {
            return Err(Trap::Unsupported(
                "the lab does not support numbered arguments, such as %1$d, in a format".to_owned(),
            ));
        }
        if eat(rest, b'.') {
            directive.precision = if eat(rest, b'*') {
                usize::try_from(next()? as i32).ok()
            } else {
                Some(decimal(rest))
            };
        }
        directive.size = integer_size(rest);
        directive.letter = rest.split_off_first().copied().unwrap_or(0);
        let precision = directive.precision.filter(|_| directive.letter != b's');
        if directive.width.max(precision.unwrap_or(0)) > limits::PRINT_BYTES {
            Err(too_long())
        } else {
            Ok(directive)
        }
    }

    fn sign(&self, negative: bool) -> &'static str {
        [(negative, "-"), (self.plus, "+"), (self.space, " ")]
            .into_iter()
            .find(|sign| sign.0)
            .map_or("", |sign| sign.1)
    }

    fn pad(&self, prefix: &str, body: &[u8], may_pad_with_zeros: bool, out: &mut Vec<u8>) {
        let padding = self.width.saturating_sub(prefix.len() + body.len());
        let (before, zeros, after) = match () {
            () if self.left => (0, 0, padding),
            () if self.zero && may_pad_with_zeros => (0, padding, 0),
            () => (padding, 0, 0),
        };
        out.resize(out.len() + before, b' ');
        out.extend_from_slice(prefix.as_bytes());
        out.resize(out.len() + zeros, b'0');
        out.extend_from_slice(body);
        out.resize(out.len() + after, b' ');
    }

    fn integer(&self, value: u64, out: &mut Vec<u8>) {
        let signed = matches!(self.letter, b'd' | b'i');
        let value = Scalar::integer(self.size, signed).decode(value);
        let (prefix, mut digits) = match self.letter {
            b'o' => ("", format!("{value:o}")),
            b'x' => (
                if self.alternate && value != 0 {
                    "0x"
                } else {
                    ""
                },
                format!("{value:x}"),
            ),
            b'X' => (
                if self.alternate && value != 0 {
                    "0X"
                } else {
                    ""
                },
                format!("{value:X}"),
            ),
            b'u' => ("", value.to_string()),
            _ => (
                self.sign((value as i64) < 0),
                (value as i64).unsigned_abs().to_string(),
            ),
        };
        if value == 0 {
            digits.clear();
        }
        let least = self
            .precision
            .unwrap_or(1)
            .max(digits.len() + usize::from(self.alternate && self.letter == b'o'));
        if least > digits.len() {
            digits.insert_str(0, &"0".repeat(least - digits.len()));
        }
        self.pad(prefix, digits.as_bytes(), self.precision.is_none(), out);
    }

    fn floating(&self, value: f64, out: &mut Vec<u8>) {
        let (magnitude, precision) = (value.abs(), self.precision.unwrap_or(6));
        let mut prefix = self.sign(value.is_sign_negative()).to_owned();
        let (mut digits, exponent) = match self.letter.to_ascii_lowercase() {
            _ if !value.is_finite() => (
                if value.is_nan() { "nan" } else { "inf" }.to_owned(),
                String::new(),
            ),
            b'f' => (fixed(magnitude, precision), String::new()),
            b'e' => with_exponent(scientific(magnitude, precision)),
            b'g' => self.general(magnitude, precision.max(1)),
            _ => {
                prefix += "0x";
                hexadecimal(magnitude, self.precision)
            }
        };
        if self.alternate && value.is_finite() && !digits.contains('.') {
            digits.push('.');
        }
        digits += &exponent;
        if self.letter.is_ascii_uppercase() {
            digits.make_ascii_uppercase();
            prefix.make_ascii_uppercase();
        }
        self.pad(&prefix, digits.as_bytes(), value.is_finite(), out);
    }

    fn general(&self, magnitude: f64, significant: usize) -> (String, String) {
        let (digits, exponent) = match scientific(magnitude, significant - 1) {
            (_, exponent) if (-4..significant as i32).contains(&exponent) => (
                fixed(magnitude, (significant as i32 - 1 - exponent) as usize),
                String::new(),
            ),
            parts => with_exponent(parts),
        };
        (
            if self.alternate {
                digits
            } else {
                without_trailing_zeros(digits)
            },
            exponent,
        )
    }
}

fn without_trailing_zeros(digits: String) -> String {
    if digits.contains('.') {
        digits
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned()
    } else {
        digits
    }
}

fn fixed(magnitude: f64, precision: usize) -> String {
    format!(
        "{magnitude:.*}{}",
        precision.min(EXACT_DIGITS),
        "0".repeat(precision.saturating_sub(EXACT_DIGITS))
    )
}

fn scientific(magnitude: f64, precision: usize) -> (String, i32) {
    let text = format!("{magnitude:.*e}", precision.min(EXACT_DIGITS));
    let (digits, exponent) = text.split_once('e').expect("the format has an exponent");
    (
        digits.to_owned() + &"0".repeat(precision.saturating_sub(EXACT_DIGITS)),
        exponent.parse().expect("an exponent is a number"),
    )
}

fn with_exponent((digits, exponent): (String, i32)) -> (String, String) {
    (digits, format!("e{exponent:+03}"))
}

fn hexadecimal(magnitude: f64, precision: Option<usize>) -> (String, String) {
    const FRACTION_DIGITS: usize = 13;
    let (biased, fraction) = (
        (magnitude.to_bits() >> 52) as i32,
        magnitude.to_bits() & ((1 << 52) - 1),
    );
    let exponent = if magnitude == 0.0 {
        0
    } else {
        biased.max(1) - 1023
    };
    let kept = precision.unwrap_or(FRACTION_DIGITS).min(FRACTION_DIGITS);
    let mantissa = (u64::from(biased != 0) << 52 | fraction) as f64
        / (1u64 << (4 * (FRACTION_DIGITS - kept))) as f64;
    let mut digits = format!("{:01$x}", mantissa.round_ties_even() as u64, kept + 1);
    if kept > 0 {
        digits.insert(1, '.');
    }
    let digits = precision.map_or_else(
        || without_trailing_zeros(digits.clone()),
        |precision| digits.clone() + &"0".repeat(precision - kept),
    );
    (digits, format!("p{exponent:+}"))
}
