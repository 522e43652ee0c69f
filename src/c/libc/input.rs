//! The functions of `stdio.h` that read.

use super::stdio::rest;
use super::stream::{STDIN, Stream};
use super::{Call, EOF, functions, scanf, stdlib};
use crate::c::vm::{Host, Pointer, Trap};

functions! {
    __stdin scanf vscanf fscanf vfscanf sscanf vsscanf getchar fgetc getc ungetc fgets gets
    getline getdelim fread
}

pub async fn run<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Trap> {
    let stream = |index| call.stream(call.word(index));
    let scan = async |stream: &Stream, format: usize| {
        let from_list = matches!(
            function,
            Function::vscanf | Function::vfscanf | Function::vsscanf
        );
        let targets = rest(call, format + 1, from_list)?;
        scanf::scan(call, stream, &call.string(format).await?, &targets).await
    };
    let next_byte = async |stream: &Stream| {
        let bytes = stream.take(call, 1, |_| true).await?;
        Ok(bytes.first().map_or(EOF, |&byte| byte.into()))
    };
    match function {
        Function::__stdin => Ok(STDIN),
        Function::scanf | Function::vscanf => scan(&*call.stream(STDIN)?, 0).await,
        Function::fscanf | Function::vfscanf => scan(&*stream(0)?, 1).await,
        Function::sscanf | Function::vsscanf => {
            scan(&Stream::of_text(call.string(0).await?), 1).await
        }
        Function::getchar => next_byte(&*call.stream(STDIN)?).await,
        Function::fgetc | Function::getc => next_byte(&*stream(0)?).await,
        Function::ungetc if call.word(0) as i32 == -1 => Ok(EOF),
        Function::ungetc => {
            stream(1)?.push_back(call.word(0) as u8);
            Ok(call.word(0) & 0xff)
        }
        Function::fgets => {
            let Ok(room) = usize::try_from(i64::from(call.word(1) as i32) - 1) else {
                return Ok(0);
            };
            let line = stream(2)?.take_line(call, room, b'\n').await?;
            give_line(call, &line, line.is_empty() && room > 0).await
        }
        Function::gets => {
            let line = call
                .stream(STDIN)?
                .take_line(call, usize::MAX, b'\n')
                .await?;
            give_line(
                call,
                line.strip_suffix(b"\n").unwrap_or(&line),
                line.is_empty(),
            )
            .await
        }
        Function::getline => grow_line(call, &*stream(2)?, b'\n').await,
        Function::getdelim => grow_line(call, &*stream(3)?, call.word(2) as u8).await,
        Function::fread => {
            let wanted = call.size(1).saturating_mul(call.size(2));
            let bytes = stream(3)?.take(call, wanted, |_| true).await?;
            call.store(call.pointer(0), &bytes).await?;
            Ok(bytes.len().checked_div(call.size(1)).unwrap_or(0) as u64)
        }
    }
}

async fn give_line<H: Host>(
    call: &Call<'_, H>,
    line: &[u8],
    is_missing: bool,
) -> Result<u64, Trap> {
    if is_missing {
        return Ok(0);
    }
    call.store_string(call.pointer(0), line).await?;
    Ok(call.word(0))
}

/// Reads a line into a block from malloc, which grows as glibc's does.
async fn grow_line<H: Host>(call: &Call<'_, H>, stream: &Stream, end: u8) -> Result<u64, Trap> {
    const FIRST_SIZE: u64 = 120;
    let line = stream.take_line(call, usize::MAX, end).await?;
    let mut block = Pointer(call.load_word(call.pointer(0), 8).await?);
    let size = if block.is_null() {
        0
    } else {
        call.load_word(call.pointer(1), 8).await?
    };
    if size <= line.len() as u64 {
        let size = (line.len() as u64 + 1).max(if size == 0 { FIRST_SIZE } else { 2 * size });
        block = stdlib::reallocate(call, block, size).await?;
        if block.is_null() {
            return Ok(EOF);
        }
        call.store(call.pointer(0), &block.0.to_le_bytes()).await?;
        call.store(call.pointer(1), &size.to_le_bytes()).await?;
    }
    if line.is_empty() {
        return Ok(EOF);
    }
    call.store_string(block, &line).await?;
    Ok(line.len() as u64)
}
