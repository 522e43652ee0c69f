//! Numbers at the start of a text, as `strtol` and `strtod` read them.

use super::is_space;

pub struct Integer {
    negative: bool,
    /// `None` if it does not fit in 64 bits.
    magnitude: Option<u64>,
    /// 0 if there is no number.
    pub length: usize,
}

impl Integer {
    /// The error holds the nearest value in range.
    pub fn value(&self, signed: bool) -> Result<u64, u64> {
        let limit = if signed {
            i64::MAX as u64 + u64::from(self.negative)
        } else {
            u64::MAX
        };
        let magnitude = self
            .magnitude
            .filter(|&magnitude| magnitude <= limit)
            .ok_or(limit)?;
        Ok(if self.negative {
            magnitude.wrapping_neg()
        } else {
            magnitude
        })
    }
}

/// Whether there is a minus, and the length of the blanks and the sign.
fn sign(text: &[u8]) -> (bool, usize) {
    let blanks = text.iter().take_while(|&&byte| is_space(byte)).count();
    (
        text.get(blanks) == Some(&b'-'),
        blanks + usize::from(matches!(text.get(blanks), Some(b'+' | b'-'))),
    )
}

fn digits(text: &[u8], radix: u32) -> impl Iterator<Item = u64> {
    text.iter()
        .map_while(move |&byte| char::from(byte).to_digit(radix).map(u64::from))
}

/// `radix` is from 2 to 36, or 0 to go by the prefix.
pub fn scan_integer(text: &[u8], radix: u32) -> Integer {
    let (negative, start) = sign(text);
    let (radix, start) = match (radix, &text[start..]) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => (16, start + 2),
        (0, [b'0', ..]) => (8, start),
        (0, _) => (10, start),
        _ => (radix, start),
    };
    let count = digits(&text[start..], radix).count();
    let magnitude = digits(&text[start..], radix).try_fold(0u64, |value, digit| {
        value.checked_mul(radix.into())?.checked_add(digit)
    });
    Integer {
        negative,
        magnitude,
        length: if count == 0 { 0 } else { start + count },
    }
}

/// The value and its length, which is 0 if there is no number.
pub fn scan_float(text: &[u8]) -> (f64, usize) {
    let (negative, start) = sign(text);
    let rest = &text[start..];
    let starts_with = |word: &str| {
        rest.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    let words = [
        ("infinity", f64::INFINITY),
        ("inf", f64::INFINITY),
        ("nan", f64::NAN.abs()),
    ];
    let found = (words
        .into_iter()
        .find(|word| starts_with(word.0))
        .map(|(word, value)| (value, word.len())))
    .or_else(|| {
        starts_with("0x")
            .then(|| hexadecimal(&rest[2..]).map(|(value, length)| (value, length + 2)))?
    })
    .or_else(|| {
        let (mantissa, exponent) = extent(rest, 10, b'e')?;
        Some((
            str::from_utf8(&rest[..mantissa + exponent])
                .ok()?
                .parse()
                .ok()?,
            mantissa + exponent,
        ))
    });
    found.map_or((0.0, 0), |(value, length)| {
        (if negative { -value } else { value }, start + length)
    })
}

/// The lengths of the mantissa and of the exponent with its `marker`.
fn extent(text: &[u8], radix: u32, marker: u8) -> Option<(usize, usize)> {
    let whole = digits(text, radix).count();
    let has_point = text.get(whole) == Some(&b'.');
    let fraction = if has_point {
        digits(&text[whole + 1..], radix).count()
    } else {
        0
    };
    let mantissa = whole + usize::from(has_point) + fraction;
    let exponent = match &text[mantissa..] {
        [letter, rest @ ..]
            if letter.to_ascii_lowercase() == marker
                && !rest.first().is_some_and(|&byte| is_space(byte)) =>
        {
            Some(scan_integer(rest, 10).length)
                .filter(|&length| length > 0)
                .map_or(0, |length| length + 1)
        }
        _ => 0,
    };
    (whole + fraction > 0).then_some((mantissa, exponent))
}

fn hexadecimal(text: &[u8]) -> Option<(f64, usize)> {
    let (length, exponent_length) = extent(text, 16, b'p')?;
    let written = scan_integer(
        text[length..length + exponent_length]
            .get(1..)
            .unwrap_or_default(),
        10,
    )
    .value(true);
    let mut exponent = (written.unwrap_or_else(|nearest| nearest) as i64).clamp(-100_000, 100_000);
    let (mut mantissa, mut after_point) = (0u64, false);
    for &byte in &text[..length] {
        let Some(digit) = char::from(byte).to_digit(16) else {
            after_point = true;
            continue;
        };
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | u64::from(digit);
        } else {
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
        exponent -= if after_point { 4 } else { 0 };
    }
    Some((
        libm::scalbn(mantissa as f64, exponent.clamp(-100_000, 100_000) as i32),
        length + exponent_length,
    ))
}
