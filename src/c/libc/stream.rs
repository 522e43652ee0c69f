//! What lies behind a `FILE *`. Files are buffered as glibc buffers them, so other ranks see what
//! is written only after a flush.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::Call;
use super::errno::EBADF;
use crate::c::limits;
use crate::c::vm::{self, Host, Trap};
use crate::machine::folder::{FileId, FolderError};

/// The values of the three standard streams in the header. A file descriptor is one less.
pub const STDIN: u64 = 1;
pub const STDOUT: u64 = 2;
pub const STDERR: u64 = 3;

const BUFFER: usize = 4096;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Device {
    /// Gives nothing, and takes anything.
    #[default]
    Null,
    Input,
    Console(vm::Stream),
    File(FileId),
}

#[derive(Clone, Copy, Default)]
pub struct Mode {
    pub reads: bool,
    pub writes: bool,
    pub appends: bool,
    pub creates: bool,
    pub truncates: bool,
    pub must_be_new: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Buffering {
    #[default]
    Full,
    ByLine,
    None,
}

#[derive(Default)]
pub struct Stream {
    pub device: Device,
    mode: Mode,
    pub buffering: Cell<Buffering>,
    pub at_end: Cell<bool>,
    pub has_failed: Cell<bool>,
    /// Where the device is next read or written.
    offset: Cell<u64>,
    /// Read from the device or pushed back, and not yet by the program.
    ahead: RefCell<VecDeque<u8>>,
    unwritten: RefCell<Vec<u8>>,
}

/// The open streams. No handle is used twice, so one that was closed is always told.
pub struct Streams {
    pub open: BTreeMap<u64, Rc<Stream>>,
    pub last_handle: u64,
}

impl Default for Streams {
    fn default() -> Self {
        let standard = [
            (STDIN, Device::Input),
            (STDOUT, Device::Console(vm::Stream::Out)),
            (STDERR, Device::Console(vm::Stream::Err)),
        ];
        let open = standard.map(|(handle, device)| {
            let (reads, writes) = (handle == STDIN, handle != STDIN);
            (
                handle,
                Rc::new(Stream::new(
                    device,
                    Mode {
                        reads,
                        writes,
                        ..Mode::default()
                    },
                    0,
                )),
            )
        });
        Streams {
            open: open.into(),
            last_handle: STDERR,
        }
    }
}

impl From<FolderError> for Trap {
    fn from(error: FolderError) -> Trap {
        Trap::Limit(error.to_string())
    }
}

impl<H: Host> Call<'_, H> {
    pub(super) fn open_stream(&self, handle: u64) -> Option<Rc<Stream>> {
        let stream = self
            .process
            .library
            .borrow()
            .streams
            .open
            .get(&handle)
            .cloned()?;
        // Printing leaves the program as it was, so a loop that polls and prints can be parked.
        if !matches!(stream.device, Device::Console(_)) {
            self.change(|_| ());
        }
        Some(stream)
    }

    pub(super) fn stream(&self, handle: u64) -> Result<Rc<Stream>, Trap> {
        self.open_stream(handle).ok_or_else(|| {
            let last = self.process.library.borrow().streams.last_handle;
            let problem = match handle {
                0 => "NULL; did `fopen` fail?",
                _ if handle <= last => "one that has been closed",
                _ => "something else",
            };
            Trap::Memory(format!(
                "this call needs an open `FILE *`, and is given {problem}"
            ))
        })
    }
}

impl Stream {
    pub fn new(device: Device, mode: Mode, offset: u64) -> Stream {
        Stream {
            device,
            mode,
            offset: Cell::new(offset),
            ..Stream::default()
        }
    }

    pub fn of_text(text: Vec<u8>) -> Stream {
        let mode = Mode {
            reads: true,
            ..Mode::default()
        };
        Stream {
            ahead: RefCell::new(text.into()),
            ..Stream::new(Device::Null, mode, 0)
        }
    }

    pub fn position(&self) -> u64 {
        (self.offset.get() + self.unwritten.borrow().len() as u64)
            .saturating_sub(self.ahead.borrow().len() as u64)
    }

    pub async fn length<H: Host>(&self, call: &Call<'_, H>) -> u64 {
        match self.device {
            Device::File(file) => call.host.with_folder(|folder| folder.length(file)).await,
            Device::Input => call.host.system().input.len() as u64,
            Device::Null | Device::Console(_) => 0,
        }
    }

    /// Nothing may be left unwritten.
    pub fn move_to(&self, position: u64) {
        self.ahead.borrow_mut().clear();
        self.offset.set(position);
    }

    fn refuse<H: Host>(&self, call: &Call<'_, H>) -> bool {
        self.has_failed.set(true);
        call.set_errno(EBADF);
        false
    }

    /// Says whether the stream takes writes.
    pub async fn write<H: Host>(&self, call: &Call<'_, H>, bytes: &[u8]) -> Result<bool, Trap> {
        match self.device {
            _ if !self.mode.writes => return Ok(self.refuse(call)),
            Device::Console(console) => {
                for piece in bytes.chunks(limits::PRINT_BYTES) {
                    call.host.print(console, piece).await;
                }
            }
            Device::File(_) => {
                if !self.ahead.borrow().is_empty() {
                    self.move_to(self.position());
                }
                self.unwritten.borrow_mut().extend(bytes);
                let is_due = match self.buffering.get() {
                    Buffering::Full => false,
                    Buffering::ByLine => bytes.contains(&b'\n'),
                    Buffering::None => true,
                };
                if is_due || self.unwritten.borrow().len() >= BUFFER {
                    self.flush(call).await?;
                }
            }
            Device::Null | Device::Input => {}
        }
        Ok(true)
    }

    pub async fn flush<H: Host>(&self, call: &Call<'_, H>) -> Result<(), Trap> {
        let bytes = self.unwritten.take();
        if let (Device::File(file), false) = (self.device, bytes.is_empty()) {
            let written = call.host.with_folder(|folder| {
                let start = if self.mode.appends {
                    folder.length(file)
                } else {
                    self.offset.get()
                };
                self.offset.set(start.saturating_add(bytes.len() as u64));
                folder.write(file, start, &bytes)
            });
            written.await?;
        }
        Ok(())
    }

    /// Reads ahead some more, and says whether there was any.
    async fn refill<H: Host>(&self, call: &Call<'_, H>) -> Result<bool, Trap> {
        if !self.mode.reads {
            return Ok(self.refuse(call));
        }
        self.flush(call).await?;
        let offset = self.offset.get();
        let bytes = match self.device {
            _ if self.at_end.get() => Vec::new(),
            Device::File(file) => {
                call.host
                    .with_folder(|folder| folder.read(file, offset, BUFFER))
                    .await
            }
            Device::Input => {
                let input = &call.host.system().input;
                let rest = &input[offset.min(input.len() as u64) as usize..];
                rest[..rest.len().min(BUFFER)].to_vec()
            }
            Device::Null | Device::Console(_) => Vec::new(),
        };
        self.offset.set(offset + bytes.len() as u64);
        self.ahead.borrow_mut().extend(&bytes);
        Ok(!bytes.is_empty())
    }

    /// The next bytes that `accepts` takes, up to `most`. They stay in the stream.
    pub async fn look<H: Host>(
        &self,
        call: &Call<'_, H>,
        most: usize,
        accepts: impl Fn(u8) -> bool,
    ) -> Result<Vec<u8>, Trap> {
        let mut seen = Vec::new();
        loop {
            let available = {
                let ahead = self.ahead.borrow();
                let fresh = ahead.iter().take(most).skip(seen.len()).copied();
                seen.extend(fresh.take_while(|&byte| accepts(byte)));
                ahead.len()
            };
            if seen.len() == most || seen.len() < available || !self.refill(call).await? {
                call.process.count_instructions(1 + seen.len() as u64 / 2);
                return Ok(seen);
            }
        }
    }

    /// Reads past `count` bytes that were looked at. A reader that `wanted` more than there is has
    /// met the end of the file.
    pub fn skip(&self, count: usize, wanted: usize) {
        let mut ahead = self.ahead.borrow_mut();
        let count = count.min(ahead.len());
        ahead.drain(..count);
        if ahead.is_empty() && count < wanted && self.mode.reads {
            self.at_end.set(true);
        }
    }

    pub async fn take<H: Host>(
        &self,
        call: &Call<'_, H>,
        most: usize,
        accepts: impl Fn(u8) -> bool,
    ) -> Result<Vec<u8>, Trap> {
        let bytes = self.look(call, most, accepts).await?;
        self.skip(bytes.len(), most);
        Ok(bytes)
    }

    /// Up to `most` bytes, as far as the next `end` and with it.
    pub async fn take_line<H: Host>(
        &self,
        call: &Call<'_, H>,
        most: usize,
        end: u8,
    ) -> Result<Vec<u8>, Trap> {
        let mut line = self.take(call, most, |byte| byte != end).await?;
        if line.len() < most {
            line.extend(self.ahead.borrow_mut().pop_front());
        }
        Ok(line)
    }

    pub fn push_back(&self, byte: u8) {
        self.ahead.borrow_mut().push_front(byte);
        self.at_end.set(false);
    }
}
