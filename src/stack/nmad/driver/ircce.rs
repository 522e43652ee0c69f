//! The driver over iRCCE, on the SCC.
//!
//! iRCCE carries no length and no track, so a one-line
//! frame goes before each body. A core has only one send
//! queue, which a peer that does not receive would block.
//! So a receive for a frame is always posted, for every
//! source, and bulk data is only sent when asked for.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use async_trait::async_trait;

use super::{Capabilities, Completion, Driver};
use crate::machine::scc::{CYCLE, LINE_BYTES};
use crate::machine::{Address, Core};
use crate::stack::ircce::{Ircce, Request};
use crate::stack::nmad::Data;
use crate::stack::rcce::Layout;
use crate::trace::{Direction, Rank, Track};

/// The body's length and its track, at the start of a line.
type Frame = [u32; 2];

/// A frame or body in iRCCE's hands.
struct Transfer {
    request: Rc<Request>,
    /// The driver's own memory, unless the program's serves.
    staging: Option<Address>,
    /// The frame of a body. Absent for a frame.
    body: Option<Frame>,
}

pub struct IrcceDriver {
    ircce: Rc<Ircce>,
    sends: RefCell<VecDeque<Transfer>>,
    /// For each source: what is posted, and its bulk buffer.
    receives: Vec<(RefCell<Option<Transfer>>, RefCell<Data>)>,
}

impl IrcceDriver {
    pub fn new(ircce: Rc<Ircce>) -> Self {
        let receives = (0..ircce.rcce.core.cores())
            .map(|_| Default::default())
            .collect();
        Self {
            ircce,
            sends: RefCell::default(),
            receives,
        }
    }

    /// Staging is whole lines, which saves a handshake.
    fn post(
        &self,
        direction: Direction,
        peer: Rank,
        len: usize,
        direct: Option<Address>,
        body: Option<Frame>,
    ) -> Transfer {
        let staged_len = len.next_multiple_of(LINE_BYTES);
        let is_bulk = body.is_some_and(|[_, track]| track != 0);
        let buffer = direct.unwrap_or_else(|| self.ircce.rcce.core.allocate_hidden(staged_len));
        let request = self.ircce.post(
            direction,
            buffer,
            if is_bulk { len } else { staged_len },
            peer,
        );
        Transfer {
            request,
            staging: direct.is_none().then_some(buffer),
            body,
        }
    }

    async fn send(&self, core: &Core, to: Rank, track: Track, data: Data) {
        let frame = [data.len() as u32, track.0.into()];
        let first = self.post(Direction::Send, to, LINE_BYTES, None, None);
        first.staging.inspect(|&line| core.write_value(line, frame));
        let body = self.post(Direction::Send, to, data.len(), data.address(), Some(frame));
        if let Some(staging) = body.staging {
            data.copy_to(core, &Data::contiguous(staging, data.len()))
                .await;
        }
        self.sends.borrow_mut().extend([first, body]);
        self.ircce.push(Direction::Send).await;
    }

    fn finished_send(&self, core: &Core) -> Option<Transfer> {
        let finished = self
            .sends
            .borrow_mut()
            .pop_front_if(|send| send.request.finished.get())?;
        finished.staging.inspect(|&staging| core.free(staging));
        Some(finished)
    }

    /// A frame is followed by its body, and that by a frame.
    async fn finish_receive(
        &self,
        core: &Core,
        from: Rank,
        transfer: Transfer,
    ) -> Option<Completion> {
        let (posted, bulk) = &self.receives[from.index()];
        let staged =
            |len: u32| Data::contiguous(transfer.staging.unwrap_or_default(), len as usize);
        let completion = match transfer.body {
            None => {
                let frame @ [len, track] =
                    core.read_value::<Frame>(transfer.request.message.buffer);
                let direct = bulk.borrow().address().filter(|_| track != 0);
                posted.replace(Some(self.post(
                    Direction::Receive,
                    from,
                    len as usize,
                    direct,
                    Some(frame),
                )));
                None
            }
            Some([len, 0]) => Some(Completion::Packet {
                from,
                bytes: staged(len).to_vec(core).await,
            }),
            Some([len, track]) => {
                let buffer = bulk.take();
                if transfer.staging.is_some() {
                    staged(len).copy_to(core, &buffer).await;
                }
                Some(Completion::Bulk {
                    from,
                    track: Track(track as u8),
                })
            }
        };
        transfer.staging.inspect(|&staging| core.free(staging));
        completion
    }
}

#[async_trait(?Send)]
impl Driver for IrcceDriver {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            rails: 1,
            gathers: false,
            lent_buffer: None,
            register_per_page: None,
            copy_per_byte: CYCLE,
        }
    }

    async fn send_packet(&self, core: &Core, to: Rank, packet: Vec<u8>) {
        self.send(core, to, Track::SMALL, Data::holding(packet))
            .await;
    }

    async fn receive_bulk(&self, _: &Core, from: Rank, _: Track, into: Data) -> Option<u64> {
        self.receives[from.index()].1.replace(into);
        None
    }

    async fn send_bulk(&self, core: &Core, to: Rank, track: Track, data: Data, _: Option<u64>) {
        self.send(core, to, track, data).await;
    }

    async fn poll(&self, core: &Core, done: &mut Vec<Completion>) {
        self.ircce.push(Direction::Send).await;
        while let Some(Transfer { request, body, .. }) = self.finished_send(core) {
            let sent = |[_, track]: Frame| Completion::Sent {
                to: request.message.peer,
                track: Track(track as u8),
            };
            done.extend(body.map(sent));
        }

        for (from, (posted, _)) in Rank::all(core.cores()).zip(&self.receives) {
            if from != core.rank && posted.borrow().is_none() {
                posted.replace(Some(self.post(
                    Direction::Receive,
                    from,
                    LINE_BYTES,
                    None,
                    None,
                )));
            }
        }
        // One look at the flag lines finds who has sent.
        for from in self
            .ircce
            .rcce
            .core
            .raised_among(Layout::sent(Rank(0)))
            .await
        {
            self.ircce.push_from(from).await;
            let finished = self.receives[from.index()]
                .0
                .borrow_mut()
                .take_if(|posted| posted.request.finished.get());
            if let Some(transfer) = finished {
                done.extend(self.finish_receive(core, from, transfer).await);
            }
        }
    }
}
