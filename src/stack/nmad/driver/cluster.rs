//! The driver for a cluster's network card.
//!
//! A packet is one frame. Bulk data is many, which take
//! turns so that two rails, or two gates, both move.

use std::cell::RefCell;
use std::rc::Rc;

use async_trait::async_trait;
use rustc_hash::FxHashMap;

use super::{Capabilities, Completion, Driver};
use crate::machine::Core;
use crate::machine::cluster::{Frame, Nic, Notice};
use crate::stack::nmad::Data;
use crate::trace::{Rank, Time, Track};

const BULK_FRAME: usize = 32 << 10;
/// Both are assumed: 5 GB/s, and pinning a page.
const COPY_PER_BYTE: Time = Time(200);
const REGISTER_PER_PAGE: Time = Time::from_nanos(100);

/// A packet or bulk data that is not all in the network yet.
struct Outbound {
    to: Rank,
    track: Track,
    /// The next frame, kept while its ring is full.
    frame: Vec<u8>,
    /// Bulk data, and how much has been put in frames.
    data: Data,
    framed: usize,
    /// A packet's overhead is paid once.
    cost: Time,
}

/// A buffer, an offset in it, and what belongs there.
type Landing = (Data, usize, Vec<u8>);

pub struct ClusterDriver {
    nic: Rc<Nic>,
    outbox: RefCell<Vec<Outbound>>,
    /// Each posted bulk buffer, and how full it is.
    posted: RefCell<FxHashMap<(Rank, u8), (Data, usize)>>,
}

impl ClusterDriver {
    pub fn new(nic: Rc<Nic>) -> Self {
        Self {
            nic,
            outbox: RefCell::default(),
            posted: RefCell::default(),
        }
    }

    /// Sends one frame, if its receiver has room, and
    /// keeps whatever is left for a later poll.
    async fn send_frame(&self, mut out: Outbound) {
        if out.frame.is_empty() {
            Box::pin(self.cut_frame(&mut out)).await;
        }
        let is_last = out.framed == out.data.len();
        let frame = Frame {
            peer: out.to,
            track: out.track,
            bytes: &out.frame[..],
            is_last,
        };
        if self.nic.inject(frame, std::mem::take(&mut out.cost)).await {
            if is_last {
                return;
            }
            out.frame.clear();
        }
        self.outbox.borrow_mut().push(out);
    }

    async fn cut_frame(&self, out: &mut Outbound) {
        let next = out.data.slice(out.framed, BULK_FRAME);
        next.append_to(&self.nic, &mut out.frame).await;
        out.framed += out.frame.len();
    }

    fn outbound(&self, to: Rank, track: Track, frame: Vec<u8>, data: Data) -> Outbound {
        Outbound {
            to,
            track,
            frame,
            data,
            framed: 0,
            cost: self.nic.overhead(),
        }
    }

    async fn send_waiting(&self) {
        for out in self.outbox.take() {
            self.send_frame(out).await;
        }
    }

    /// Bulk data is set aside, for its buffer may be far away.
    fn sort(&self, notice: Notice, done: &mut Vec<Completion>, bulk: &mut Vec<Landing>) {
        let Frame {
            peer: from,
            track,
            bytes,
            is_last,
        } = match notice {
            Notice::Delivered { to, track } => return done.push(Completion::Sent { to, track }),
            Notice::Arrived(frame) => frame,
        };
        if is_last {
            self.nic.spend(self.nic.overhead());
        }
        if track == Track::SMALL {
            return done.push(Completion::Packet { from, bytes });
        }
        let mut posted = self.posted.borrow_mut();
        if let Some((buffer, filled)) = posted.remove(&(from, track.0)) {
            if is_last {
                done.push(Completion::Bulk { from, track });
            } else {
                posted.insert((from, track.0), (buffer.clone(), filled + bytes.len()));
            }
            bulk.push((buffer, filled, bytes));
        }
    }

    async fn land(&self, bulk: Vec<Landing>) {
        for (buffer, offset, bytes) in bulk {
            buffer.write(&self.nic, offset, &bytes).await;
        }
    }
}

#[async_trait(?Send)]
impl Driver for ClusterDriver {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            rails: self.nic.cluster.settings.rails,
            gathers: true,
            lent_buffer: None,
            register_per_page: Some(REGISTER_PER_PAGE),
            copy_per_byte: COPY_PER_BYTE,
        }
    }

    async fn send_packet(&self, _: &Core, to: Rank, packet: Vec<u8>) {
        self.send_frame(self.outbound(to, Track::SMALL, packet, Data::default()))
            .await;
    }

    async fn receive_bulk(&self, _: &Core, from: Rank, track: Track, into: Data) -> Option<u64> {
        self.posted.borrow_mut().insert((from, track.0), (into, 0));
        None
    }

    async fn send_bulk(&self, _: &Core, to: Rank, track: Track, data: Data, _: Option<u64>) {
        self.send_frame(self.outbound(to, track, Vec::new(), data))
            .await;
    }

    async fn poll(&self, _: &Core, done: &mut Vec<Completion>) {
        if !self.outbox.borrow().is_empty() {
            Box::pin(self.send_waiting()).await;
        }
        let mut bulk = Vec::new();
        self.nic
            .poll(|notice| self.sort(notice, done, &mut bulk))
            .await;
        if !bulk.is_empty() {
            Box::pin(self.land(bulk)).await;
        }
    }
}
