//! Opening, closing and moving about in the files of the folder, by stream or by descriptor.

use std::rc::Rc;

use super::errno::{EBADF, EEXIST, EINVAL, EMFILE, ENAMETOOLONG, ENOENT, ESPIPE};
use super::stdio::formatted;
use super::stream::{Buffering, Device, Mode, Stream};
use super::{Call, EOF, functions};
use crate::c::limits;
use crate::c::vm::{self, Host, Trap};
use crate::machine::folder::{Folder, MAX_NAME, plain_name};

functions! {
    fopen freopen tmpfile fclose fflush setbuf setvbuf setlinebuf fseek fseeko ftell ftello rewind
    fgetpos fsetpos feof ferror clearerr fileno remove rename
    open creat close read write dprintf lseek unlink access mkdir isatty fsync
}

const SEEK_SET: u64 = 0;
const SEEK_CUR: u64 = 1;
const SEEK_END: u64 = 2;

/// A call fails with an `errno`, or stops the run.
enum Failure {
    Code(i32),
    Trap(Trap),
}

impl<T: Into<Trap>> From<T> for Failure {
    fn from(trap: T) -> Failure {
        Failure::Trap(trap.into())
    }
}

pub async fn run<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Trap> {
    use Function::*;
    match attempt(call, function).await {
        Ok(result) => Ok(result),
        Err(Failure::Trap(trap)) => Err(trap),
        Err(Failure::Code(code)) => {
            call.set_errno(code);
            Ok(if matches!(function, fopen | freopen | tmpfile) {
                0
            } else {
                EOF
            })
        }
    }
}

async fn attempt<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Failure> {
    use Function::*;
    let stream = || call.stream(call.word(0));
    let handle_of_descriptor = call.word(0).wrapping_add(1);
    let described = || {
        call.open_stream(handle_of_descriptor)
            .ok_or(Failure::Code(EBADF))
    };
    match function {
        fopen | freopen => {
            let (name, mode) = (name(call, 0).await?, mode_of_text(&call.string(1).await?)?);
            let handle = (function == freopen).then(|| call.word(2));
            if let Some(handle) = handle {
                close_stream(call, handle).await?;
            }
            return open_stream(call, &name, mode, handle).await;
        }
        tmpfile => return open_stream(call, "", mode_of_text(b"w+")?, None).await,
        open | creat => {
            let mode = if function == open {
                mode_of_flags(call.word(1))
            } else {
                mode_of_text(b"w")?
            };
            return Ok(open_stream(call, &name(call, 0).await?, mode, None).await? - 1);
        }
        fclose => close_stream(call, call.word(0)).await?,
        close => {
            described()?;
            close_stream(call, handle_of_descriptor).await?
        }
        fflush if call.word(0) == 0 => flush_all(call).await?,
        fflush => stream()?.flush(call).await?,
        fsync => drop(described()?),
        setbuf if call.word(1) == 0 => stream()?.buffering.set(Buffering::None),
        setbuf => stream()?.buffering.set(Buffering::Full),
        setlinebuf => stream()?.buffering.set(Buffering::ByLine),
        setvbuf => stream()?.buffering.set(match call.word(2) {
            0 => Buffering::Full,
            1 => Buffering::ByLine,
            2 => Buffering::None,
            _ => return Err(Failure::Code(EINVAL)),
        }),
        fseek | fseeko => drop(seek(call, &*stream()?, call.word(1), call.word(2)).await?),
        lseek => return seek(call, &*described()?, call.word(1), call.word(2)).await,
        fsetpos => drop(
            seek(
                call,
                &*stream()?,
                call.load_word(call.pointer(1), 8).await?,
                SEEK_SET,
            )
            .await?,
        ),
        rewind => {
            stream()?.has_failed.set(false);
            seek(call, &*stream()?, 0, SEEK_SET).await?;
        }
        ftell | ftello => return Ok(stream()?.position()),
        fgetpos => {
            call.store(call.pointer(1), &stream()?.position().to_le_bytes())
                .await?
        }
        feof => return Ok(stream()?.at_end.get().into()),
        ferror => return Ok(stream()?.has_failed.get().into()),
        clearerr => {
            stream()?.at_end.set(false);
            stream()?.has_failed.set(false);
        }
        fileno => return Ok(stream().map(|_| call.word(0) - 1)?),
        read => {
            let stream = described()?;
            let bytes = stream.take(call, call.size(2), |_| true).await?;
            // A descriptor keeps nothing: its next read sees what other ranks write meanwhile.
            stream.move_to(stream.position());
            stream.at_end.set(false);
            call.store(call.pointer(1), &bytes).await?;
            return Ok(if stream.has_failed.take() {
                EOF
            } else {
                bytes.len() as u64
            });
        }
        write | dprintf => {
            let stream = described()?;
            let bytes = match function {
                write => call.load(call.pointer(1), call.word(2)).await?,
                _ => formatted(call, 1, false).await?,
            };
            stream.write(call, &bytes).await?;
            stream.flush(call).await?;
            return Ok(if stream.has_failed.take() {
                EOF
            } else {
                bytes.len() as u64
            });
        }
        remove | unlink | rename | access => {
            let old = name(call, 0).await?;
            let new = if function == rename {
                name(call, 1).await?
            } else {
                String::new()
            };
            let act = |folder: &Folder| {
                folder.find(&old).map(|file| match function {
                    rename => folder.rename(file, &new),
                    access => {}
                    _ => folder.remove(file),
                })
            };
            call.change(|_| ());
            call.host
                .with_folder(act)
                .await
                .ok_or(Failure::Code(ENOENT))?
        }
        // A slash is part of a name, so every directory exists already.
        mkdir => drop(name(call, 0).await?),
        isatty => {}
    }
    Ok(0)
}

async fn name<H: Host>(call: &Call<'_, H>, index: usize) -> Result<String, Failure> {
    let name = plain_name(&String::from_utf8_lossy(&call.string(index).await?));
    match name.len() {
        0 => Err(Failure::Code(ENOENT)),
        1..=MAX_NAME => Ok(name),
        _ => Err(Failure::Code(ENAMETOOLONG)),
    }
}

fn mode_of_text(text: &[u8]) -> Result<Mode, Failure> {
    let Some(&letter @ (b'r' | b'w' | b'a')) = text.first() else {
        return Err(Failure::Code(EINVAL));
    };
    let updates = text.contains(&b'+');
    Ok(Mode {
        reads: letter == b'r' || updates,
        writes: letter != b'r' || updates,
        appends: letter == b'a',
        creates: letter != b'r',
        truncates: letter == b'w',
        must_be_new: letter != b'r' && text.contains(&b'x'),
    })
}

/// The flags are those of `fcntl.h`.
fn mode_of_flags(flags: u64) -> Mode {
    Mode {
        reads: flags & 3 != 1,
        writes: flags & 3 != 0,
        creates: flags & 0o100 != 0,
        must_be_new: flags & 0o300 == 0o300,
        truncates: flags & 0o1000 != 0,
        appends: flags & 0o2000 != 0,
    }
}

/// Gives its handle, which is a new one unless `handle` is given.
async fn open_stream<H: Host>(
    call: &Call<'_, H>,
    name: &str,
    mode: Mode,
    handle: Option<u64>,
) -> Result<u64, Failure> {
    if call.change(|state| state.streams.open.len()) >= limits::OPEN_FILES {
        return Err(Failure::Code(EMFILE));
    }
    let (device, offset) = match name {
        "dev/null" => (Device::Null, 0),
        "dev/stdout" => (Device::Console(vm::Stream::Out), 0),
        "dev/stderr" => (Device::Console(vm::Stream::Err), 0),
        _ => {
            call.host
                .with_folder(|folder| open_file(folder, name, mode))
                .await?
        }
    };
    Ok(call.change(|state| {
        let streams = &mut state.streams;
        streams.last_handle += u64::from(handle.is_none());
        let handle = handle.unwrap_or(streams.last_handle);
        streams
            .open
            .insert(handle, Rc::new(Stream::new(device, mode, offset)));
        handle
    }))
}

fn open_file(folder: &Folder, name: &str, mode: Mode) -> Result<(Device, u64), Failure> {
    let file = match folder.find(name) {
        Some(_) if mode.must_be_new => return Err(Failure::Code(EEXIST)),
        Some(file) => file,
        None if mode.creates => folder.create(name)?,
        None => {
            folder.note_missing(name);
            return Err(Failure::Code(ENOENT));
        }
    };
    folder.open(file);
    if mode.truncates {
        folder.truncate(file);
    }
    let at_end = mode.appends && !mode.reads;
    Ok((
        Device::File(file),
        if at_end { folder.length(file) } else { 0 },
    ))
}

async fn close_stream<H: Host>(call: &Call<'_, H>, handle: u64) -> Result<(), Trap> {
    let stream = call.stream(handle)?;
    call.change(|state| state.streams.open.remove(&handle));
    stream.flush(call).await?;
    if let Device::File(file) = stream.device {
        call.host.with_folder(|folder| folder.close(file)).await;
    }
    Ok(())
}

pub async fn flush_all<H: Host>(call: &Call<'_, H>) -> Result<(), Trap> {
    let streams = call.process.library.borrow().streams.open.clone();
    for stream in streams.values() {
        stream.flush(call).await?;
    }
    Ok(())
}

/// Gives the new position.
async fn seek<H: Host>(
    call: &Call<'_, H>,
    stream: &Stream,
    distance: u64,
    from: u64,
) -> Result<u64, Failure> {
    stream.flush(call).await?;
    let origin = match from {
        _ if matches!(stream.device, Device::Console(_)) => return Err(Failure::Code(ESPIPE)),
        SEEK_SET => 0,
        SEEK_CUR => stream.position(),
        SEEK_END => stream.length(call).await,
        _ => return Err(Failure::Code(EINVAL)),
    };
    let position = (origin as i64)
        .checked_add(distance as i64)
        .filter(|&position| position >= 0);
    let position = position.ok_or(Failure::Code(EINVAL))? as u64;
    stream.move_to(position);
    stream.at_end.set(false);
    Ok(position)
}
