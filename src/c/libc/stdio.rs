//! The functions of `stdio.h` that write, to a stream or to a string.

use super::errno::error_message;
use super::stream::{STDERR, STDOUT};
use super::{Call, EOF, functions, printf};
use crate::c::limits;
use crate::c::vm::{Access, Host, Trap};

functions! {
    printf fprintf sprintf snprintf asprintf vprintf vfprintf vsprintf vsnprintf vasprintf
    puts fputs putchar fputc putc fwrite perror
}

pub async fn run<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Trap> {
    use Function::*;
    let (stream, text, result) = match function {
        asprintf | vasprintf => {
            let text = formatted(call, 1, function == vasprintf).await?;
            let block = call.allocate(text.len() as u64 + 1, 1)?;
            if block.is_null() {
                return Ok(EOF);
            }
            call.store_string(block, &text).await?;
            call.store(call.pointer(0), &block.0.to_le_bytes()).await?;
            return Ok(text.len() as u64);
        }
        sprintf | vsprintf => {
            let text = formatted(call, 1, function == vsprintf).await?;
            return call
                .store_string(call.pointer(0), &text)
                .await
                .map(|()| text.len() as u64);
        }
        snprintf | vsnprintf => {
            let text = formatted(call, 2, function == vsnprintf).await?;
            if let Some(room) = call.word(1).checked_sub(1) {
                call.store_string(
                    call.pointer(0),
                    &text[..room.min(text.len() as u64) as usize],
                )
                .await?;
            }
            return Ok(text.len() as u64);
        }
        printf | vprintf => (STDOUT, formatted(call, 0, function == vprintf).await?, None),
        fprintf | vfprintf => (
            call.word(0),
            formatted(call, 1, function == vfprintf).await?,
            None,
        ),
        puts => (STDOUT, [&call.string(0).await?[..], b"\n"].concat(), None),
        fputs => (call.word(1), call.string(0).await?, Some(1)),
        putchar => (STDOUT, vec![call.word(0) as u8], Some(call.word(0) & 0xff)),
        fputc | putc => (
            call.word(1),
            vec![call.word(0) as u8],
            Some(call.word(0) & 0xff),
        ),
        fwrite => {
            let bytes = call
                .load(call.pointer(0), call.word(1).saturating_mul(call.word(2)))
                .await?;
            (
                call.word(3),
                bytes,
                Some(if call.word(1) == 0 { 0 } else { call.word(2) }),
            )
        }
        perror => {
            let mut text = if call.word(0) == 0 {
                Vec::new()
            } else {
                call.string(0).await?
            };
            let separator = if text.is_empty() { "" } else { ": " };
            text.extend(
                format!(
                    "{separator}{}\n",
                    error_message(call.int_global("errno").unwrap_or(0))
                )
                .bytes(),
            );
            (STDERR, text, None)
        }
    };
    Ok(match call.stream(stream)?.write(call, &text).await? {
        true => result.unwrap_or(text.len() as u64),
        false if function == fwrite => 0,
        false => EOF,
    })
}

/// The text for the format in argument `format`.
pub async fn formatted<H: Host>(
    call: &Call<'_, H>,
    format: usize,
    from_list: bool,
) -> Result<Vec<u8>, Trap> {
    printf::format(
        call,
        &call.string(format).await?,
        &rest(call, format + 1, from_list)?,
    )
    .await
}

/// The arguments from `first` on, or those that are left in the `va_list` there.
pub fn rest<H: Host>(call: &Call<'_, H>, first: usize, from_list: bool) -> Result<Vec<u64>, Trap> {
    if !from_list {
        return Ok(call.arguments.get(first..).unwrap_or_default().to_vec());
    }
    let room = call
        .process
        .memory
        .borrow()
        .locate(call.pointer(first), 0, Access::Read)?
        .room;
    let mut bytes = vec![0; (room as usize).min(8 * limits::REGISTERS)];
    call.process.read(call.pointer(first), &mut bytes)?;
    Ok(bytes
        .as_chunks()
        .0
        .iter()
        .map(|&word| u64::from_le_bytes(word))
        .collect())
}
