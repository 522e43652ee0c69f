//! `stdlib.h`, without its random numbers, and with `assert` and `getopt`.

use super::errno::{EINVAL, ENOMEM, ERANGE};
use super::number::{scan_float, scan_integer};
use super::{Call, functions, sort};
use crate::c::bytecode::{Operator, Scalar};
use crate::c::vm::{Host, Pointer, Trap};

functions! {
    malloc calloc realloc free aligned_alloc memalign posix_memalign alloca
    atoi atol atoll atof strtol strtoll strtoul strtoull strtod strtof strtold strtoimax strtoumax
    exit _Exit _exit abort atexit __assert_fail getenv getopt getopt_long qsort bsearch div ldiv lldiv
}

pub async fn run<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Trap> {
    use Function::*;
    let process = call.process;
    Ok(match function {
        malloc => call.allocate(call.word(0), 1)?.0,
        calloc => {
            let size = call.word(0).saturating_mul(call.word(1));
            let block = call.allocate(size, 1)?;
            process
                .fill(call.host, block, 0, if block.is_null() { 0 } else { size })
                .await?;
            block.0
        }
        realloc => reallocate(call, call.pointer(0), call.word(1)).await?.0,
        alloca => process.allocate_in_frame(call.word(0))?.0,
        free => process.free(call.pointer(0)).map(|()| 0)?,
        aligned_alloc | memalign => match u32::try_from(call.word(0))
            .ok()
            .and_then(u32::checked_next_power_of_two)
        {
            Some(align) => call.allocate(call.word(1), align)?.0,
            None => 0,
        },
        posix_memalign => match u32::try_from(call.word(1))
            .ok()
            .filter(|align| align.is_power_of_two() && *align >= 8)
        {
            Some(align) => match call.allocate(call.word(2), align)? {
                Pointer::NULL => ENOMEM as u64,
                block => call
                    .store(call.pointer(0), &block.0.to_le_bytes())
                    .await
                    .map(|()| 0)?,
            },
            None => EINVAL as u64,
        },
        atoi => Scalar::I32.decode(parse_integer(call, Pointer::NULL, 10, true).await?),
        atol | atoll => parse_integer(call, Pointer::NULL, 10, true).await?,
        strtol | strtoll | strtoimax => {
            parse_integer(call, call.pointer(1), call.word(2), true).await?
        }
        strtoul | strtoull | strtoumax => {
            parse_integer(call, call.pointer(1), call.word(2), false).await?
        }
        atof => parse_float(call, Pointer::NULL).await?.to_bits(),
        strtod | strtold => parse_float(call, call.pointer(1)).await?.to_bits(),
        strtof => f64::from(parse_float(call, call.pointer(1)).await? as f32).to_bits(),
        exit | _Exit | _exit => {
            if function != exit {
                call.change(|state| (state.at_exit, state.skips_flush) = (Vec::new(), true));
            }
            return Err(process.exit(call.word(0) as i32));
        }
        abort => return Err(Trap::Failed("the program called abort()".to_owned())),
        atexit => call.change(|state| {
            const MOST_HANDLERS: usize = 1024;
            let is_full = state.at_exit.len() == MOST_HANDLERS;
            state.at_exit.extend((!is_full).then(|| call.pointer(0)));
            is_full.into()
        }),
        __assert_fail => {
            return Err(Trap::Failed(format!(
                "the assertion `{}` is false",
                String::from_utf8_lossy(&call.string(0).await?)
            )));
        }
        getenv => 0,
        getopt | getopt_long => {
            Box::pin(super::getopt::next_option(call, function == getopt_long)).await? as u64
        }
        qsort => sort::sort(call).await.map(|()| 0)?,
        bsearch => sort::search(call).await?.0,
        div | ldiv | lldiv => divide(call, if function == div { 4 } else { 8 }).await?.0,
    })
}

pub async fn reallocate<H: Host>(
    call: &Call<'_, H>,
    old: Pointer,
    size: u64,
) -> Result<Pointer, Trap> {
    if old.is_null() {
        return call.allocate(size, 1);
    }
    let old_size = call.process.memory.borrow().block_size(old, "realloc")?;
    if size == 0 {
        return call.process.free(old).map(|()| Pointer::NULL);
    }
    if let Some(resized) = call.process.memory.borrow_mut().resize_in_place(old, size) {
        return Ok(resized);
    }
    let new = call.allocate(size, 1)?;
    if !new.is_null() {
        call.process
            .copy(call.host, new, old, size.min(old_size.into()))
            .await?;
        call.process.free(old)?;
    }
    Ok(new)
}

/// The start of the first argument, as far as it could belong to a number.
async fn numeral<H: Host>(call: &Call<'_, H>) -> Result<Vec<u8>, Trap> {
    let mut has_begun = false;
    let ends = |byte: u8| {
        let is_blank = super::is_space(byte);
        has_begun |= !is_blank;
        if is_blank {
            has_begun
        } else {
            !byte.is_ascii_alphanumeric() && !b"+-.".contains(&byte)
        }
    };
    call.process
        .load_until(call.host, call.pointer(0), u64::MAX, ends)
        .await
}

async fn parse_integer<H: Host>(
    call: &Call<'_, H>,
    end: Pointer,
    radix: u64,
    signed: bool,
) -> Result<u64, Trap> {
    if radix == 1 || radix > 36 {
        call.set_errno(EINVAL);
        return Ok(0);
    }
    let integer = scan_integer(&numeral(call).await?, radix as u32);
    call.store_optional(end, call.pointer(0).offset(integer.length as i64).0)
        .await?;
    Ok(integer.value(signed).unwrap_or_else(|nearest| {
        call.set_errno(ERANGE);
        nearest
    }))
}

async fn parse_float<H: Host>(call: &Call<'_, H>, end: Pointer) -> Result<f64, Trap> {
    let text = numeral(call).await?;
    let (value, length) = scan_float(&text);
    if value.is_infinite() && text[..length].iter().any(u8::is_ascii_digit) {
        call.set_errno(ERANGE);
    }
    call.store_optional(end, call.pointer(0).offset(length as i64).0)
        .await
        .map(|()| value)
}

/// A struct of quotient and remainder, each of `size` bytes.
async fn divide<H: Host>(call: &Call<'_, H>, size: usize) -> Result<Pointer, Trap> {
    let mut bytes = Vec::new();
    for operator in [Operator::Div, Operator::Rem] {
        let value = operator
            .apply(call.word(0), call.word(1))
            .ok_or_else(|| Trap::Failed("division by zero".to_owned()))?;
        bytes.extend(&value.to_le_bytes()[..size]);
    }
    call.result_buffer("div", &bytes).await
}
