//! The formats of the `scanf` family.

use super::number::{scan_float, scan_integer};
use super::printf::{decimal, eat, integer_size};
use super::{Call, EOF, is_space};
use crate::c::vm::{Host, Pointer, Trap};

fn skip_blanks(input: &mut &[u8]) {
    *input = &input[input.iter().take_while(|&&byte| is_space(byte)).count()..];
}

/// Gives how many values it has stored, or `EOF` if the input ended before the first.
pub async fn scan<H: Host>(
    call: &Call<'_, H>,
    text: &[u8],
    mut format: &[u8],
    targets: &[u64],
) -> Result<u64, Trap> {
    let (mut input, mut targets, mut stored) = (text, targets.iter(), 0);
    let stopped = |input: &[u8], stored: u64| {
        if input.is_empty() && stored == 0 {
            EOF
        } else {
            stored
        }
    };
    while let Some(&byte) = format.split_off_first() {
        if is_space(byte) {
            skip_blanks(&mut input);
            continue;
        }
        if byte != b'%' || eat(&mut format, b'%') {
            if byte == b'%' {
                skip_blanks(&mut input);
            }
            if !eat(&mut input, byte) {
                return Ok(stopped(input, stored));
            }
            continue;
        }
        let (discards, width, size) = (
            eat(&mut format, b'*'),
            decimal(&mut format),
            integer_size(&mut format) as usize,
        );
        let letter = format.split_off_first().copied().unwrap_or(0);
        if !b"c[n".contains(&letter) {
            skip_blanks(&mut input);
        }
        let field = &input[..input.len().min(if width > 0 {
            width
        } else if letter == b'c' {
            1
        } else {
            usize::MAX
        })];
        let (length, bytes) = match letter {
            b'n' => (
                0,
                ((text.len() - input.len()) as u64).to_le_bytes()[..size].to_vec(),
            ),
            _ => match convert(letter, size, field, &mut format) {
                (0, _) => return Ok(stopped(input, stored)),
                converted => converted,
            },
        };
        input = &input[length..];
        if !discards {
            let target = targets.next().ok_or_else(|| {
                Trap::Memory("this format needs more pointers than the call gives it".to_owned())
            })?;
            call.store(Pointer(*target), &bytes).await?;
            stored += u64::from(letter != b'n');
        }
    }
    Ok(stored)
}

/// How much of `field` matches, and the bytes to store for it.
fn convert(letter: u8, size: usize, field: &[u8], format: &mut &[u8]) -> (usize, Vec<u8>) {
    let string = |accepts: &dyn Fn(u8) -> bool| {
        let length = field.iter().take_while(|&&byte| accepts(byte)).count();
        (length, [&field[..length], b"\0"].concat())
    };
    let integer = |radix: u32, size: usize| {
        let integer = scan_integer(field, radix);
        let value = integer
            .value(matches!(letter, b'd' | b'i'))
            .unwrap_or_else(|nearest| nearest);
        (integer.length, value.to_le_bytes()[..size].to_vec())
    };
    match letter.to_ascii_lowercase() {
        b'd' | b'u' => integer(10, size),
        b'i' => integer(0, size),
        b'o' => integer(8, size),
        b'x' => integer(16, size),
        b'p' => integer(16, 8),
        b'f' | b'e' | b'g' | b'a' => {
            let (value, length) = scan_float(field);
            (
                length,
                if size == 8 {
                    value.to_le_bytes().to_vec()
                } else {
                    (value as f32).to_le_bytes().to_vec()
                },
            )
        }
        b'c' => (field.len(), field.to_vec()),
        b's' => string(&|byte| !is_space(byte)),
        b'[' => {
            let negated = eat(format, b'^');
            let length = format
                .iter()
                .skip(1)
                .position(|&byte| byte == b']')
                .map_or(format.len(), |at| at + 1);
            let set = format.split_off(..length).unwrap_or_default();
            eat(format, b']');
            string(&|byte| in_set(set, byte) != negated)
        }
        _ => (0, Vec::new()),
    }
}

fn in_set(mut set: &[u8], byte: u8) -> bool {
    loop {
        let (first, last);
        (first, last, set) = match *set {
            [first, b'-', last, ref rest @ ..] => (first, last, rest),
            [only, ref rest @ ..] => (only, only, rest),
            [] => return false,
        };
        if (first..=last).contains(&byte) {
            return true;
        }
    }
}
