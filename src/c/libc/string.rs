//! `string.h` and `strings.h`. Each function reads no further than C allows it to.

use super::errno::error_message;
use super::{Call, functions};
use crate::c::vm::{Access, Host, Pointer, Trap};

functions! {
    memcpy memmove memset memcmp memchr bzero bcopy strlen strnlen strcpy stpcpy strncpy strcat strncat
    strcmp strcoll strncmp strcasecmp strncasecmp strchr strrchr strstr strspn strcspn strpbrk
    strtok strtok_r strsep strcasestr strdup strndup strerror
}

pub async fn run<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Trap> {
    use Function::*;
    let (process, host) = (call.process, call.host);
    let (first, second) = (call.pointer(0), call.pointer(1));
    let found = |index: Option<usize>| index.map_or(0, |index| first.offset(index as i64).0);
    let byte = call.word(1) as u8;
    Ok(match function {
        memcpy | memmove => process
            .copy(host, first, second, call.word(2))
            .await
            .map(|()| first.0)?,
        bcopy => process
            .copy(host, second, first, call.word(2))
            .await
            .map(|()| 0)?,
        memset => process
            .fill(host, first, byte, call.word(2))
            .await
            .map(|()| first.0)?,
        bzero => process
            .fill(host, first, 0, call.word(1))
            .await
            .map(|()| 0)?,
        memcmp => difference(
            &call.load(first, call.word(2)).await?,
            &call.load(second, call.word(2)).await?,
        ),
        memchr => {
            let length = process
                .load_until(host, first, call.word(2), |next| next == byte)
                .await?
                .len();
            found(Some(length).filter(|&length| (length as u64) < call.word(2)))
        }
        strlen => call.string(0).await?.len() as u64,
        strnlen => call.string_at(first, call.word(1)).await?.len() as u64,
        strcpy | stpcpy => {
            let text = call.string(1).await?;
            call.store_string(first, &text).await?;
            found(Some(if function == stpcpy { text.len() } else { 0 }))
        }
        strncpy => {
            let mut text = call.string_at(second, call.word(2)).await?;
            process.check(first, call.word(2), Access::Write)?;
            text.resize(call.word(2) as usize, 0);
            call.store(first, &text).await.map(|()| first.0)?
        }
        strcat | strncat => {
            let end = first.offset(call.string(0).await?.len() as i64);
            let text = call
                .string_at(
                    second,
                    if function == strncat {
                        call.word(2)
                    } else {
                        u64::MAX
                    },
                )
                .await?;
            call.store_string(end, &text).await.map(|()| first.0)?
        }
        strcmp | strcoll | strncmp | strcasecmp | strncasecmp => {
            let most = if matches!(function, strncmp | strncasecmp) {
                call.word(2)
            } else {
                u64::MAX
            };
            let (mut a, mut b) = (
                call.string_at(first, most).await?,
                call.string_at(second, most).await?,
            );
            for text in [&mut a, &mut b] {
                if matches!(function, strcasecmp | strncasecmp) {
                    text.make_ascii_lowercase();
                }
                text.push(0);
            }
            difference(&a, &b)
        }
        strchr => span(call, first, &[byte], false)
            .await
            .map(|(length, stop)| found(Some(length).filter(|_| stop == byte)))?,
        strrchr => found(
            [&call.string(0).await?[..], b"\0"]
                .concat()
                .iter()
                .rposition(|&next| next == byte),
        ),
        strstr => found(::memchr::memmem::find(
            &call.string(0).await?,
            &call.string(1).await?,
        )),
        strcasestr => found(::memchr::memmem::find(
            &call.string(0).await?.to_ascii_lowercase(),
            &call.string(1).await?.to_ascii_lowercase(),
        )),
        strspn | strcspn => {
            span(call, first, &call.string(1).await?, function == strspn)
                .await?
                .0 as u64
        }
        strpbrk => span(call, first, &call.string(1).await?, false)
            .await
            .map(|(length, stop)| found(Some(length).filter(|_| stop != 0)))?,
        strtok => {
            let start = if first.is_null() {
                Pointer(process.library.borrow().next_token)
            } else {
                first
            };
            let (token, next) = next_token(call, start).await?;
            call.change(|state| state.next_token = next.0);
            token.0
        }
        strtok_r => {
            let start = if first.is_null() {
                Pointer(call.load_word(call.pointer(2), 8).await?)
            } else {
                first
            };
            let (token, next) = next_token(call, start).await?;
            call.store(call.pointer(2), &next.0.to_le_bytes())
                .await
                .map(|()| token.0)?
        }
        strsep => match Pointer(call.load_word(first, 8).await?) {
            Pointer::NULL => 0,
            start => {
                let next = cut(call, start, &call.string(1).await?).await?;
                call.store(first, &next.0.to_le_bytes())
                    .await
                    .map(|()| start.0)?
            }
        },
        strdup | strndup => {
            let text = call
                .string_at(
                    first,
                    if function == strndup {
                        call.word(1)
                    } else {
                        u64::MAX
                    },
                )
                .await?;
            match call.allocate(text.len() as u64 + 1, 1)? {
                Pointer::NULL => 0,
                copy => call.store_string(copy, &text).await.map(|()| copy.0)?,
            }
        }
        strerror => {
            call.result_buffer(
                "strerror",
                (error_message(call.word(0) as i32) + "\0").as_bytes(),
            )
            .await?
            .0
        }
    })
}

fn difference(a: &[u8], b: &[u8]) -> u64 {
    a.iter()
        .zip(b)
        .find(|(a, b)| a != b)
        .map_or(0, |(&a, &b)| i64::from(a) - i64::from(b)) as u64
}

/// How many bytes at `start` are `inside` the set, or outside it, and the byte that stops them.
async fn span<H: Host>(
    call: &Call<'_, H>,
    start: Pointer,
    set: &[u8],
    inside: bool,
) -> Result<(usize, u8), Trap> {
    let (mut stop, mut is_member) = (0, [false; 256]);
    for &byte in set {
        is_member[usize::from(byte)] = true;
    }
    let ends = |byte: u8| {
        stop = byte;
        byte == 0 || is_member[usize::from(byte)] != inside
    };
    let length = call
        .process
        .load_until(call.host, start, u64::MAX, ends)
        .await?
        .len();
    Ok((length, stop))
}

/// Ends the string at its first delimiter, and gives what follows, or `NULL` if there is none.
async fn cut<H: Host>(
    call: &Call<'_, H>,
    start: Pointer,
    delimiters: &[u8],
) -> Result<Pointer, Trap> {
    match span(call, start, delimiters, false).await? {
        (_, 0) => Ok(Pointer::NULL),
        (length, _) => call
            .store(start.offset(length as i64), b"\0")
            .await
            .map(|()| start.offset(length as i64 + 1)),
    }
}

/// The next token, and where to go on after it.
async fn next_token<H: Host>(
    call: &Call<'_, H>,
    start: Pointer,
) -> Result<(Pointer, Pointer), Trap> {
    let delimiters = call.string(1).await?;
    let (skipped, stop) = if start.is_null() {
        (0, 0)
    } else {
        span(call, start, &delimiters, true).await?
    };
    let token = start.offset(skipped as i64);
    Ok(if stop == 0 {
        (Pointer::NULL, Pointer::NULL)
    } else {
        (token, cut(call, token, &delimiters).await?)
    })
}
