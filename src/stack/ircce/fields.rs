//! Keeps the program's request structs in step with the queues. `iRCCE.h` declares their layout.

use std::mem::offset_of;
use std::rc::Rc;

use bytemuck::{Pod, Zeroable, bytes_of};

use super::{Ircce, Queue, Request};
use crate::machine::scc::{LINE_BYTES, Place, Portion};
use crate::machine::{Access, Address};
use crate::stack::rcce::{Message, Stretch, payload_start};
use crate::trace::{Direction, FindingKind, Rank};

/// What `iRCCE_SEND_REQUEST` and `iRCCE_RECV_REQUEST` begin with. A receive goes on with `started`,
/// and both end with `next`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Fields {
    privbuf: Address,
    combuf: Address,
    chunk: u64,
    ready: Address,
    sent: Address,
    size: u64,
    /// An `int` and its padding.
    peer: u64,
    wsize: u64,
    remainder: u64,
    nbytes: u64,
    bufptr: Address,
    label: u32,
    finished: u32,
}

/// `RCCE_FLAG`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FlagFields {
    /// An `int` and its padding.
    location: u64,
    pub flag_addr: Address,
    line_address: Address,
}

pub fn request_bytes(direction: Direction) -> usize {
    size_of::<Fields>() + if direction == Direction::Send { 8 } else { 16 }
}

impl Ircce {
    /// The program's pointer to a byte of this core's MPB.
    pub fn mpb_pointer(&self, offset: usize) -> Address {
        self.mpb_of(self.rcce.core.rank).plus(offset)
    }

    pub fn mpb_of(&self, owner: Rank) -> Address {
        self.mpb_window.plus(Place::in_window(owner))
    }

    pub fn flag_fields(&self, offset: usize) -> FlagFields {
        let location = offset % LINE_BYTES;
        let (flag_addr, line_address) = (
            self.mpb_pointer(offset),
            self.mpb_pointer(offset - location),
        );
        FlagFields {
            location: location as u64,
            flag_addr,
            line_address,
        }
    }

    fn flag_struct(&self, offset: usize) -> Address {
        let table = self.flag_structs.get().unwrap_or_else(|| {
            let offsets = 0..payload_start(self.rcce.core.cores());
            let flags: Vec<_> = offsets.map(|offset| self.flag_fields(offset)).collect();
            let table = self.rcce.core.allocate(size_of_val(&*flags));
            self.rcce.core.write(table, bytemuck::cast_slice(&flags));
            self.flag_structs.set(Some(table));
            table
        });
        table.plus(offset * size_of::<FlagFields>())
    }

    /// Writes all but `next` to the program's struct.
    pub(super) fn publish(&self, request: &Request) {
        let Some(handle) = request.handle else { return };
        let Request {
            message,
            label,
            position,
            ..
        } = request;
        let (channel, size) = (message.channel, message.size);
        let fields = Fields {
            privbuf: message.buffer,
            combuf: self.mpb_pointer(channel.offset),
            chunk: channel.chunk as u64,
            ready: self.flag_struct(channel.ready.offset),
            sent: self.flag_struct(channel.sent.offset),
            size: size as u64,
            peer: message.peer.0.into(),
            wsize: request.wsize() as u64,
            remainder: match label.get() {
                None | Some(Stretch::FullChunks) => 0,
                Some(Stretch::WholeLines | Stretch::Tail) => size - position.get(),
            } as u64,
            nbytes: request.piece().map_or(0, |piece| piece.len.max(LINE_BYTES)) as u64,
            bufptr: message.buffer.plus(position.get()),
            label: label.get().map_or(0, |stretch| stretch as u32),
            finished: request.finished.get().into(),
        };
        self.rcce.core.write(handle, bytes_of(&fields));
        if message.direction == Direction::Receive {
            self.rcce.core.write_value(
                handle.plus(size_of::<Fields>()),
                u32::from(request.started.get()),
            );
        }
    }

    fn link(&self, request: Option<&Rc<Request>>, next: Option<&Rc<Request>>) {
        if let Some((request, handle)) =
            request.and_then(|request| Some((request, request.handle?)))
        {
            let field =
                handle.plus(request_bytes(request.message.direction) - size_of::<Address>());
            self.rcce
                .core
                .write_value(field, next.and_then(|next| next.handle).unwrap_or_default());
        }
    }

    pub(super) fn is_finished(&self, handle: Address) -> bool {
        self.rcce
            .core
            .read_value::<u32>(handle.plus(offset_of!(Fields, finished)))
            != 0
    }

    pub(super) fn next_piece(&self, request: &Request) -> Option<Portion> {
        request.next_piece().inspect(|_| self.publish(request))
    }

    pub(super) fn queued(&self, handle: Address) -> Option<Rc<Request>> {
        self.pending.borrow().get(&handle).cloned()
    }

    pub(super) fn queue_of(&self, request: &Request) -> &Queue {
        self.queue(request.message.direction, request.message.peer)
    }

    pub(super) async fn new_request(
        &self,
        message: Message,
        handle: Option<Address>,
    ) -> Rc<Request> {
        let core = &self.rcce.core;
        if let Some(earlier) = handle.and_then(|handle| self.queued(handle)) {
            let problem = format!(
                "This request struct still holds the pending request from line {}. \
                 Wait for that one first, or give each its own struct.",
                earlier.message.site.line
            );
            core.fail(FindingKind::BufferInUse, problem);
            core.stop_if_failed().await;
        }
        let name = handle.and_then(|handle| core.name_at(handle, "request"));
        Rc::new(Request::new(message, handle, name))
    }

    pub(super) fn enqueue(&self, request: &Rc<Request>) {
        let Message {
            direction,
            buffer,
            size,
            ..
        } = request.message;
        let (use_of_buffer, borrower) = match direction {
            Direction::Send => (Access::Read, "the pending send"),
            Direction::Receive => (Access::Write, "the pending receive"),
        };
        let core = &self.rcce.core;
        if let Some(handle) = request.handle {
            self.pending.borrow_mut().insert(handle, request.clone());
            request.loans.set([
                Some(core.borrow(buffer, size, use_of_buffer, borrower)),
                Some(core.borrow(handle, request_bytes(direction), Access::Read, borrower)),
            ]);
        }
        self.publish(request);
        self.link(Some(request), None);
        let mut queue = self.queue_of(request).borrow_mut();
        self.link(queue.back(), Some(request));
        queue.push_back(request.clone());
    }

    pub(super) fn dequeue(&self, request: &Rc<Request>) {
        let mut queue = self.queue_of(request).borrow_mut();
        if let Some(index) = queue.iter().position(|queued| Rc::ptr_eq(queued, request)) {
            queue.remove(index);
            self.link(
                index.checked_sub(1).map(|before| &queue[before]),
                queue.get(index),
            );
        }
        for moved in queue.front().into_iter().chain([request]) {
            (moved.handle).inspect(|&handle| self.listed.borrow_mut().make_testable(handle));
        }
        if let Some(handle) = request.handle {
            self.pending.borrow_mut().remove(&handle);
        }
        self.publish(request);
        request.loans.take();
    }
}
