//! A node's network card.
//!
//! A frame is written into its receiver's ring at once, where nobody can see it. The network makes
//! it arrive later, by a notice to each end. Frames between two nodes on one rail keep their order.

use std::cell::Cell;
use std::ops::Deref;
use std::panic::Location;
use std::rc::Rc;

use super::ring::{Header, NONE, Ring};
use super::{Cluster, MAX_RAILS};
use crate::machine::core::Watch;
use crate::machine::{Action, Core, DeviceTurn, Devices};
use crate::trace::{EventKind, NicEvent, Rank, Site, Time, Track};

/// One look at the queue of notices (assumed).
const POLL_TIME: Time = Time::from_nanos(20);

/// Part of a packet, or all of it.
pub struct Frame<Bytes> {
    pub peer: Rank,
    pub track: Track,
    pub bytes: Bytes,
    pub is_last: bool,
}

pub enum Notice {
    Arrived(Frame<Vec<u8>>),
    /// The last frame of a packet has reached `to`.
    Delivered {
        to: Rank,
        track: Track,
    },
}

/// A notice is a frame's position, which is even, or this bit with a node and a track.
const DELIVERED: u32 = 1;

pub struct Nic {
    core: Rc<Core>,
    pub cluster: Cluster,
    notices_read: Cell<u32>,
}

impl Deref for Nic {
    type Target = Core;

    #[inline]
    fn deref(&self) -> &Core {
        &self.core
    }
}

impl Nic {
    pub fn new(core: Rc<Core>, cluster: &Cluster) -> Self {
        Self {
            core,
            cluster: cluster.clone(),
            notices_read: Cell::default(),
        }
    }

    /// What handling one packet costs the node, at either end.
    pub fn overhead(&self) -> Time {
        Time::from_nanos(self.cluster.settings.overhead.into())
    }

    /// Says whether the receiver's ring had room.
    #[track_caller]
    pub fn inject(&self, frame: Frame<&[u8]>, cost: Time) -> impl Future<Output = bool> {
        let caller = Location::caller();
        async move {
            let Frame {
                peer: to,
                track,
                bytes,
                is_last,
            } = frame;
            let turn = self.turn(cost).await;
            let (memory, cluster, now) = (turn.memory(), &self.cluster, self.clock());
            let ring = cluster.ring(memory, to);
            let Some(position) = ring.reserve(bytes.len()) else {
                let watch = Watch::word(memory, to.index(), ring.freed_address());
                self.emit_poll(
                    caller,
                    EventKind::Nic(NicEvent::RingFull { to }),
                    cost,
                    Some(watch),
                );
                return false;
            };
            let way = (self.rank, to, track.rail());
            let flight = cluster.book(memory, way, bytes.len(), now);
            let Site { file, line } = self.site();
            let header = Header {
                len: bytes.len() as u32,
                taken: 0,
                next: NONE,
                line,
                left_at: now.0,
                due: flight.arrival.0,
                file,
                from: self.rank.0,
                track: track.0,
                is_last: is_last.into(),
            };
            ring.fill(position, &header, bytes);

            let channel = cluster.channel(way);
            let (first, last) = cluster.ends_of(channel);
            match memory.load(last) ^ NONE {
                NONE => {
                    memory.store(first, position);
                    turn.schedule(channel, flight.arrival);
                }
                previous => ring.link(previous, position),
            }
            memory.store(last, position ^ NONE);
            self.count_copy(bytes.len());
            let event = NicEvent::FrameInjected {
                to,
                track,
                bytes: header.len,
                delay_ns: flight.delay.short_nanos(),
            };
            self.emit_access(caller, EventKind::Nic(event), cost);
            true
        }
    }

    /// Hands `take` every notice that has come since the last poll.
    #[track_caller]
    pub fn poll(&self, mut take: impl FnMut(Notice)) -> impl Future<Output = ()> {
        let caller = Location::caller();
        async move {
            let turn = self.turn(POLL_TIME).await;
            let ring = self.cluster.ring(turn.memory(), self.rank);
            let watch = Watch::word(turn.memory(), self.rank.index(), ring.notices_address());
            if self.notices_read.get() == watch.seen as u32 {
                let event = EventKind::Nic(NicEvent::RingEmpty);
                self.emit_poll(caller, event, POLL_TIME, Some(watch));
                return;
            }
            while self.notices_read.get() != watch.seen as u32 {
                take(Notice::at(ring, self.notices_read.get()));
                self.notices_read.update(|read| read.wrapping_add(1));
            }
            turn.wrote_to(self.rank.index());
            self.note_progress();
        }
    }
}

impl Notice {
    fn at(ring: Ring, number: u32) -> Self {
        let notice = ring.notice(number);
        if notice & DELIVERED != 0 {
            return Notice::Delivered {
                to: Rank((notice >> 8) as u8),
                track: Track((notice >> 16) as u8),
            };
        }
        let (header, bytes) = ring.take(notice);
        Notice::Arrived(Frame {
            peer: Rank(header.from),
            track: Track(header.track),
            bytes,
            is_last: header.is_last != 0,
        })
    }
}

impl Cluster {
    fn channel(&self, (from, to, rail): (Rank, Rank, u8)) -> Action {
        Action(((from.index() * self.nodes + to.index()) * MAX_RAILS + usize::from(rail)) as u32)
    }

    /// The addresses of a channel's first frame, and of its last with `NONE` toggled: zero is empty.
    fn ends_of(&self, Action(channel): Action) -> (usize, usize) {
        let first = self.channels + 8 * channel as usize;
        (first, first + 4)
    }
}

impl Devices for Cluster {
    /// The oldest frame of a channel arrives.
    fn complete(&self, channel: Action, turn: &DeviceTurn) {
        let memory = turn.memory();
        let to = Rank((channel.0 as usize / MAX_RAILS % self.nodes) as u8);
        let (ring, (first, last)) = (self.ring(memory, to), self.ends_of(channel));
        let position = memory.load(first);
        let header = ring.header(position);
        if header.next == NONE {
            memory.store(last, 0);
        } else {
            memory.store(first, header.next);
            turn.schedule(channel, Time(ring.header(header.next).due));
        }

        let (from, track) = (Rank(header.from), Track(header.track));
        ring.notify(position);
        turn.wrote_to(to.index());
        if header.is_last != 0 {
            self.ring(memory, from)
                .notify(DELIVERED | u32::from(to.0) << 8 | u32::from(track.0) << 16);
            turn.wrote_to(from.index());
        }
        let event = EventKind::Nic(NicEvent::FrameArrived {
            to,
            track,
            bytes: header.len,
        });
        turn.emit(
            from,
            Site {
                file: header.file,
                line: header.line,
            },
            event,
            turn.time - Time(header.left_at),
        );
    }
}
