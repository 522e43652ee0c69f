//! The driver for a cluster's network card.
//!
//! A packet is one frame. Bulk data is many, which take
//! turns so that two rails, or two gates, both move.

use std::cell::RefCell;
use std::rc::Rc;

use async_trait::async_trait;
use fnv::FnvHashMap;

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

pub struct ClusterDriver {
    nic: Rc<Nic>,
    outbox: RefCell<Vec<Outbound>>,
    /// Each posted bulk buffer, and how full it is.
    posted: RefCell<FnvHashMap<(Rank, u8), (Data, usize)>>,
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
            out.data
                .slice(out.framed, BULK_FRAME)
                .append_to(&self.nic, &mut out.frame)
                .await;
            out.framed += out.frame.len();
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

    async fn start(&self, to: Rank, track: Track, frame: Vec<u8>, data: Data) {
        let cost = self.nic.overhead();
        self.send_frame(Outbound {
            to,
            track,
            frame,
            data,
            framed: 0,
            cost,
        })
        .await;
    }

    async fn take_frame(&self, frame: Frame<Vec<u8>>) -> Option<Completion> {
        let Frame {
            peer: from,
            track,
            bytes,
            is_last,
        } = frame;
        if is_last {
            self.nic.spend(self.nic.overhead());
        }
        if track == Track::SMALL {
            return Some(Completion::Packet { from, bytes });
        }
        let (buffer, filled) = self.posted.borrow_mut().remove(&(from, track.0))?;
        buffer.write(&self.nic, filled, &bytes).await;
        if !is_last {
            self.posted
                .borrow_mut()
                .insert((from, track.0), (buffer, filled + bytes.len()));
        }
        is_last.then_some(Completion::Bulk { from, track })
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
        self.start(to, Track::SMALL, packet, Data::default()).await;
    }

    async fn receive_bulk(&self, _: &Core, from: Rank, track: Track, into: Data) -> Option<u64> {
        self.posted.borrow_mut().insert((from, track.0), (into, 0));
        None
    }

    async fn send_bulk(&self, _: &Core, to: Rank, track: Track, data: Data, _: Option<u64>) {
        self.start(to, track, Vec::new(), data).await;
    }

    async fn poll(&self, _: &Core, done: &mut Vec<Completion>) {
        for out in self.outbox.take() {
            Box::pin(self.send_frame(out)).await;
        }
        for notice in self.nic.poll().await {
            match notice {
                Notice::Delivered { to, track } => done.push(Completion::Sent { to, track }),
                Notice::Arrived(frame) => done.extend(self.take_frame(frame).await),
            }
        }
    }
}
