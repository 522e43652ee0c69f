//! `getopt` as POSIX has it: options end at the first argument that is not one.

use super::Call;
use crate::c::vm::{Host, Pointer, Stream, Trap};

pub async fn next_option<H: Host>(call: &Call<'_, H>) -> Result<i64, Trap> {
    let (count, options) = (call.word(0) as i32, call.string(2).await?);
    let argument = async |index: i32| {
        call.load_word(call.pointer(1).offset(8 * i64::from(index)), 8)
            .await
            .map(Pointer)
    };
    let move_to = |index: i32, offset: usize| {
        call.set_global("optind", &index.to_le_bytes());
        call.change(|state| state.option_offset = offset);
    };
    let index = call.int_global("optind").unwrap_or(1).max(1);
    call.set_global("optarg", &[0; 8]);
    if index >= count {
        return Ok(-1);
    }
    let word = argument(index).await?;
    let text = call.string_at(word, u64::MAX).await?;
    if text == b"--" {
        move_to(index + 1, 0);
    }
    if text.len() < 2 || text[0] != b'-' || text == b"--" {
        return Ok(-1);
    }
    let offset = call
        .process
        .library
        .borrow()
        .option_offset
        .clamp(1, text.len() - 1);
    let (letter, is_last) = (text[offset], offset + 1 == text.len());
    if is_last {
        move_to(index + 1, 0)
    } else {
        move_to(index, offset + 1)
    }
    let position = options
        .iter()
        .position(|&known| known == letter && letter != b':');
    let complaint = match position.map(|position| &options[position + 1..]) {
        None => "invalid option",
        Some([b':', ..]) if !is_last => {
            call.set_global("optarg", &word.offset(offset as i64 + 1).0.to_le_bytes());
            move_to(index + 1, 0);
            return Ok(letter.into());
        }
        Some([b':', b':', ..]) => return Ok(letter.into()),
        Some([b':', ..]) if index + 1 < count => {
            call.set_global("optarg", &argument(index + 1).await?.0.to_le_bytes());
            move_to(index + 2, 0);
            return Ok(letter.into());
        }
        Some([b':', ..]) => "option requires an argument",
        Some(_) => return Ok(letter.into()),
    };
    call.set_global("optopt", &i32::from(letter).to_le_bytes());
    let is_silent = options.starts_with(b":");
    if !is_silent && call.int_global("opterr") != Some(0) {
        let mut message = call.string_at(argument(0).await?, 256).await?;
        message.extend(format!(": {complaint} -- '{}'\n", char::from(letter)).bytes());
        call.host.print(Stream::Err, &message).await;
    }
    Ok(if is_silent && position.is_some() {
        b':'
    } else {
        b'?'
    }
    .into())
}
