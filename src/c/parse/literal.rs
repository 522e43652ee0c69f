//! The values of numbers, characters and strings.

use crate::c::diagnostic::{Result, fail};
use crate::c::libc::scan_float;
use crate::c::preprocess::Token;
use crate::c::types::{Rank, Type};

pub fn number(token: &Token) -> Result<(u64, Type)> {
    let text = token.text.to_ascii_lowercase();
    let is_floating = text.contains(if text.starts_with("0x") {
        ['.', 'p']
    } else {
        ['.', 'e']
    });
    if is_floating {
        let (value, length) = scan_float(text.as_bytes());
        return Ok(match &text[length..] {
            "" => (value.to_bits(), Type::DOUBLE),
            "l" => (value.to_bits(), Type::LONG_DOUBLE),
            "f" => (
                f64::from(text[..length].parse().unwrap_or(value as f32)).to_bits(),
                Type::FLOAT,
            ),
            _ => fail!(token.span, "`{}` is not a valid number", token.text),
        });
    }
    let digits = text.trim_end_matches(['u', 'l']);
    let (least_rank, unsigned) = match &text[digits.len()..] {
        suffix @ ("" | "u") => (Rank::Int, suffix == "u"),
        suffix @ ("l" | "ul" | "lu") => (Rank::Long, suffix != "l"),
        suffix @ ("ll" | "ull" | "llu") => (Rank::LongLong, suffix != "ll"),
        _ => fail!(token.span, "`{}` is not a valid number", token.text),
    };
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    };
    let value = match u64::from_str_radix(digits, radix) {
        Ok(value) => value,
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
            fail!(
                token.span,
                "`{}` is too large for any integer type",
                token.text
            )
        }
        Err(_) if radix == 8 && digits.bytes().all(|digit| digit.is_ascii_digit()) => {
            fail!(
                token.span,
                "`{}` starts with 0, so it is octal and cannot hold an 8 or a 9",
                token.text
            )
        }
        Err(_) => fail!(token.span, "`{}` is not a valid number", token.text),
    };
    let fits_in_int = |limit: u32| least_rank == Rank::Int && value <= u64::from(limit);
    let ty = if !unsigned && fits_in_int(i32::MAX as u32) {
        Type::INT
    } else if (unsigned || radix != 10) && fits_in_int(u32::MAX) {
        Type::UNSIGNED
    } else {
        Type::integer(
            least_rank.max(Rank::Long),
            !unsigned && value <= i64::MAX as u64,
        )
    };
    Ok((value, ty))
}

pub fn character(token: &Token) -> Result<(u64, Type)> {
    let ty = character_type(token);
    let units = code_units(token, ty)?;
    let value = match units[..] {
        [] => fail!(token.span, "there is no character between these quotes"),
        [unit] if ty == Type::CHAR => i32::from(unit as i8),
        [.., last] if ty != Type::CHAR => return Ok((u64::from(last), ty)),
        _ => units
            .iter()
            .fold(0, |value, &unit| value << 8 | i32::from(unit as u8)),
    };
    Ok((value as u64, Type::INT))
}

/// Adjacent string literals as one: its bytes with the terminator, and the type of a character.
pub fn string(tokens: &[Token]) -> Result<(Vec<u8>, Type)> {
    let ty = tokens
        .iter()
        .map(character_type)
        .find(|&ty| ty != Type::CHAR)
        .unwrap_or(Type::CHAR);
    let width = ty.scalar().size();
    let mut bytes = Vec::new();
    for token in tokens {
        for unit in code_units(token, ty)? {
            bytes.extend_from_slice(&unit.to_le_bytes()[..width]);
        }
    }
    bytes.resize(bytes.len() + width, 0);
    Ok((bytes, ty))
}

fn character_type(token: &Token) -> Type {
    match token.text.as_bytes() {
        [b'L', ..] => Type::INT,
        [b'U', ..] => Type::UNSIGNED,
        [b'u', b'"' | b'\'', ..] => Type::integer(Rank::Short, false),
        _ => Type::CHAR,
    }
}

fn code_units(token: &Token, ty: Type) -> Result<Vec<u32>> {
    let quoted = token.text.trim_start_matches(['L', 'u', 'U', '8']);
    let mut characters = quoted[1..quoted.len() - 1].chars().peekable();
    let mut units = Vec::new();
    while let Some(mut character) = characters.next() {
        if character == '\\'
            && let Some(escape) = characters.next()
        {
            let mut digits = |radix: u32, most: usize, first: u32| {
                let digits = std::iter::from_fn(|| {
                    characters.next_if(|c| c.is_digit(radix))?.to_digit(radix)
                });
                digits.take(most).fold(first, |value, digit| {
                    value.wrapping_mul(radix).wrapping_add(digit)
                })
            };
            character = match escape {
                '0'..='7' => {
                    units.push(digits(8, 2, u32::from(escape) - u32::from('0')));
                    continue;
                }
                'x' => {
                    units.push(digits(16, usize::MAX, 0));
                    continue;
                }
                'u' | 'U' => match char::from_u32(digits(16, if escape == 'u' { 4 } else { 8 }, 0))
                {
                    Some(character) => character,
                    None => fail!(token.span, "this `\\{escape}` names no character"),
                },
                'a' => '\x07',
                'b' => '\x08',
                'e' => '\x1b',
                'f' => '\x0c',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'v' => '\x0b',
                other => other,
            };
        }
        match ty.scalar().size() {
            1 => units.extend(character.encode_utf8(&mut [0; 4]).bytes().map(u32::from)),
            2 => units.extend(
                character
                    .encode_utf16(&mut [0; 2])
                    .iter()
                    .map(|&unit| u32::from(unit)),
            ),
            _ => units.push(character.into()),
        }
    }
    Ok(units)
}
