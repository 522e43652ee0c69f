//! The formats of the `scanf` family.

use super::number::{scan_float, scan_integer};
use super::printf::{decimal, eat, integer_size};
use super::stream::Stream;
use super::{Call, EOF, is_space};
use crate::c::vm::{Host, Pointer, Trap};

/// Looking further ahead would make a long run such as `1-2-3-...` take quadratic time.
const LONGEST_NUMERAL: usize = 512;

/// Gives how many values it has stored, or `EOF` if the input ended before the first.
pub async fn scan<H: Host>(
    call: &Call<'_, H>,
    input: &Stream,
    mut format: &[u8],
    targets: &[u64],
) -> Result<u64, Trap> {
    let (mut targets, mut stored, mut read) = (targets.iter(), 0, 0);
    let skip_blanks = async || {
        input
            .take(call, usize::MAX, is_space)
            .await
            .map(|blanks| blanks.len())
    };
    let stopped = async |stored: u64| {
        let has_ended = input.look(call, 1, |_| true).await?.is_empty();
        Ok(if has_ended && stored == 0 {
            EOF
        } else {
            stored
        })
    };
    while let Some(&byte) = format.split_off_first() {
        if is_space(byte) {
            read += skip_blanks().await?;
            continue;
        }
        if byte != b'%' || eat(&mut format, b'%') {
            if byte == b'%' {
                read += skip_blanks().await?;
            }
            if input.take(call, 1, |next| next == byte).await?.is_empty() {
                return stopped(stored).await;
            }
            read += 1;
            continue;
        }
        let (discards, width, size) = (
            eat(&mut format, b'*'),
            decimal(&mut format),
            integer_size(&mut format) as usize,
        );
        let letter = format.split_off_first().copied().unwrap_or(0);
        if !b"c[n".contains(&letter) {
            read += skip_blanks().await?;
        }
        let width = match (width, letter) {
            (0, b'c') => 1,
            (0, _) => usize::MAX,
            _ => width,
        };
        let string = |text: Vec<u8>| (text.len(), [&text[..], b"\0"].concat());
        let (length, bytes) = match letter {
            b'n' => (0, (read as u64).to_le_bytes()[..size].to_vec()),
            b'c' => {
                let text = input.take(call, width, |_| true).await?;
                (text.len(), text)
            }
            b's' => string(input.take(call, width, |byte| !is_space(byte)).await?),
            b'[' => {
                let (negated, set) = (eat(&mut format, b'^'), take_set(&mut format));
                string(
                    input
                        .take(call, width, |byte| in_set(set, byte) != negated)
                        .await?,
                )
            }
            _ => {
                let in_numeral = |byte: u8| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte);
                let field = input
                    .look(call, width.min(LONGEST_NUMERAL), in_numeral)
                    .await?;
                let (length, bytes) = number(letter, size, &field);
                // A sign has been read by the time that no digit is found after it.
                let sign = usize::from(matches!(field.first(), Some(b'+' | b'-')));
                input.skip(length.max(sign), width);
                if length < sign {
                    return Ok(stored);
                }
                (length, bytes)
            }
        };
        if length == 0 && letter != b'n' {
            return stopped(stored).await;
        }
        read += length;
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

/// How much of `field` is a number, and the bytes to store for it.
fn number(letter: u8, size: usize, field: &[u8]) -> (usize, Vec<u8>) {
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
        b'f' | b'e' | b'g' | b'a' => match (scan_float(field), size) {
            ((value, length), 8) => (length, value.to_le_bytes().to_vec()),
            ((value, length), _) => (length, (value as f32).to_le_bytes().to_vec()),
        },
        _ => (0, Vec::new()),
    }
}

/// The members of a `%[...]`, of which the first may be `]`.
fn take_set<'a>(format: &mut &'a [u8]) -> &'a [u8] {
    let end = format.iter().skip(1).position(|&byte| byte == b']');
    let set = format.split_off(..end.map_or(format.len(), |at| at + 1));
    eat(format, b']');
    set.unwrap_or_default()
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
