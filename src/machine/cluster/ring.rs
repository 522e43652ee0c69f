//! A node's receive ring and its queue of notices. Positions count bytes for ever, and wrap round.

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};

use crate::machine::SharedMemory;

const CAPACITY: u32 = 256 << 10;
/// Past this an empty ring goes back to its start, which is still in the host's cache.
const WARM_BYTES: u32 = 4 << 10;
/// Frames start at multiples of this, so a header never wraps.
const ALIGNMENT: u32 = 64;
/// More than the frames that fit the ring, and one send on every track.
const NOTICES: u32 = 8192;

const RESERVED: usize = 0;
const FREED: usize = 4;
const NOTICES_WRITTEN: usize = 8;
const NOTICE_QUEUE: usize = 64;
const FRAMES: usize = NOTICE_QUEUE + 4 * NOTICES as usize;
pub const BYTES: usize = FRAMES + CAPACITY as usize;

/// What the network card keeps before each frame. It takes no time on the links.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    pub len: u32,
    pub taken: u32,
    /// The next frame in flight from the same sender on the same rail, or `NONE`.
    pub next: u32,
    pub line: u32,
    pub left_at: u64,
    pub due: u64,
    pub file: u16,
    pub from: u8,
    pub track: u8,
    pub is_last: u32,
}

/// No frame starts at an odd position.
pub const NONE: u32 = 1;

#[derive(Clone, Copy)]
pub struct Ring<'a> {
    pub memory: &'a SharedMemory,
    pub start: usize,
}

fn footprint(len: u32) -> u32 {
    (size_of::<Header>() as u32 + len).next_multiple_of(ALIGNMENT)
}

impl Ring<'_> {
    pub fn freed_address(self) -> usize {
        self.start + FREED
    }

    pub fn notices_address(self) -> usize {
        self.start + NOTICES_WRITTEN
    }

    fn address(self, position: u32) -> usize {
        self.start + FRAMES + (position % CAPACITY) as usize
    }

    pub fn header(self, frame: u32) -> Header {
        let mut header = Header::zeroed();
        self.memory
            .read(self.address(frame), bytes_of_mut(&mut header));
        header
    }

    pub fn link(self, frame: u32, next: u32) {
        self.memory.store(
            self.address(frame) + std::mem::offset_of!(Header, next),
            next,
        );
    }

    /// Where a frame's payload starts, and how much of it lies before the ring's end.
    fn payload(self, frame: u32, len: usize) -> (usize, usize) {
        let address = self.address(frame) + size_of::<Header>();
        (address, len.min(self.start + BYTES - address))
    }

    /// Gives the frame's position, unless the ring has no room.
    pub fn reserve(self, len: usize) -> Option<u32> {
        let mut frame = self.memory.load(self.start + RESERVED);
        if frame % CAPACITY > WARM_BYTES && frame == self.memory.load(self.freed_address()) {
            frame = frame.wrapping_add(CAPACITY - frame % CAPACITY);
            self.memory.store(self.freed_address(), frame);
        }
        let end = frame.wrapping_add(footprint(len as u32));
        (end.wrapping_sub(self.memory.load(self.freed_address())) <= CAPACITY).then(|| {
            self.memory.store(self.start + RESERVED, end);
            frame
        })
    }

    pub fn fill(self, frame: u32, header: &Header, bytes: &[u8]) {
        self.memory.write(self.address(frame), bytes_of(header));
        let (address, before_end) = self.payload(frame, bytes.len());
        self.memory.write(address, &bytes[..before_end]);
        if before_end < bytes.len() {
            self.memory.write(self.address(0), &bytes[before_end..]);
        }
    }

    /// Copies a frame out. Its space is free once every older frame has been taken too.
    pub fn take(self, frame: u32) -> (Header, Vec<u8>) {
        let header = self.header(frame);
        let mut bytes = vec![0; header.len as usize];
        let (address, before_end) = self.payload(frame, bytes.len());
        self.memory.read(address, &mut bytes[..before_end]);
        if before_end < bytes.len() {
            self.memory.read(self.address(0), &mut bytes[before_end..]);
        }
        let taken = |frame| self.address(frame) + std::mem::offset_of!(Header, taken);
        self.memory.store(taken(frame), 1);
        let (mut freed, reserved) = (
            self.memory.load(self.freed_address()),
            self.memory.load(self.start + RESERVED),
        );
        while freed != reserved && self.memory.load(taken(freed)) == 1 {
            freed = freed.wrapping_add(footprint(self.memory.load(self.address(freed))));
        }
        self.memory.store(self.freed_address(), freed);
        (header, bytes)
    }

    fn notice_address(self, number: u32) -> usize {
        self.start + NOTICE_QUEUE + 4 * (number % NOTICES) as usize
    }

    pub fn notify(self, notice: u32) {
        let number = self.memory.load(self.notices_address());
        self.memory.store(self.notice_address(number), notice);
        self.memory
            .store(self.notices_address(), number.wrapping_add(1));
    }

    pub fn notice(self, number: u32) -> u32 {
        self.memory.load(self.notice_address(number))
    }
}
