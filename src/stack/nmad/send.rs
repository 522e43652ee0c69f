//! The way out: a message waits as a chunk until its
//! gate's small track is idle, and leaves in a packet.

use std::rc::Rc;

use super::gate::Gate;
use super::order::{NOTHING_SENT, following};
use super::packet::{Chunk, Eagerness, Wrap};
use super::request::Purpose;
use super::strategy::Tactic;
use super::wire::{COPY_LIMIT, Extent, Label};
use super::{Data, Nmad, Request, Tag};
use crate::machine::Origin;
use crate::trace::{Holder, NmadEvent, Rank, Track, WrapFlags as F};

/// Starting a request, in instructions (assumed).
pub(super) const REQUEST_COST: u64 = 40;
/// What a request costs the lab itself, towards the limit on work.
pub(super) const REQUEST_WORK: u64 = 1000;

/// A message to send.
#[derive(Clone)]
pub struct Outgoing {
    pub to: Rank,
    pub tag: Tag,
    pub data: Data,
    /// A larger one is more urgent.
    pub priority: i32,
    /// Whether it completes only once a receive has matched it.
    pub synchronous: bool,
    /// How many bytes at its start must arrive unasked, to be peeked at.
    pub header: usize,
    /// Goes beside the packets, into the receiver's `Origin`.
    pub note: u32,
}

impl Outgoing {
    pub fn new(to: Rank, tag: Tag, data: Data) -> Self {
        Self {
            to,
            tag,
            data,
            priority: 0,
            synchronous: false,
            header: 0,
            note: 0,
        }
    }
}

impl Nmad {
    /// Completion means that the buffer is free again,
    /// not that the message has been received.
    pub async fn isend(&self, message: Outgoing) -> Rc<Request> {
        let request = self.submit(message);
        self.push().await;
        request
    }

    /// Like `isend`, but nothing is posted until the next push.
    pub fn submit(&self, message: Outgoing) -> Rc<Request> {
        let Outgoing {
            to,
            tag,
            data,
            priority,
            header,
            ..
        } = message;
        let (len, limit) = (data.len(), self.settings.eager_limit as usize);
        // An empty message has no rendezvous to wait for.
        let synchronous = message.synchronous || (len == 0 && limit == 0);
        let request = self.new_request(
            Purpose::Send {
                to,
                tag,
                synchronous,
            },
            data,
        );
        request.note.set(message.note);
        self.core.order(|order| order.sends(request.id));
        let label = Label {
            tag,
            seq: self.next_sequence_number(to, tag),
        };
        self.core.spend_instructions(REQUEST_COST);
        self.core.count_work(REQUEST_WORK);

        let submit_chunk = |offset, end| {
            let extent = Extent {
                offset,
                len: end - offset,
                is_last: end == len,
                wants_ack: synchronous && offset == 0,
            };
            let too_long = offset >= header && extent.len > limit;
            let eagerness = if too_long {
                Eagerness::Never
            } else {
                Eagerness::BySize
            };
            let (request, data) = (request.clone(), request.data.slice(offset, extent.len));
            request.outstanding.update(|count| count + 1);
            let chunk = Chunk {
                request,
                label,
                extent,
                data,
                priority,
                eagerness,
            };
            self.gate(to).backlog.borrow_mut().submit(chunk);
        };
        if (1..len).contains(&header) && (len > COPY_LIMIT || len - header > limit) {
            submit_chunk(0, header);
            submit_chunk(header, len);
        } else {
            submit_chunk(0, len);
        }
        if synchronous {
            request.outstanding.update(|count| count + 1);
            self.awaiting_ack
                .borrow_mut()
                .insert((to, label), request.clone());
        }
        self.stir(to);
        self.emit(self.submitted(&request, to, tag, priority));
        request
    }

    pub(super) fn next_sequence_number(&self, to: Rank, tag: Tag) -> u32 {
        let mut sent = self.sent.borrow_mut();
        let last = sent.entry((to, tag)).or_insert(NOTHING_SENT);
        *last = following(*last);
        *last
    }

    /// Builds a packet, and posts it on the idle track.
    pub(super) async fn send_records(&self, gate: &Gate) {
        let strategy = self.settings.strategy.strategy();
        let wrap = self.alloc_global_header(gate.peer);
        let has_room = || wrap.records.get() == 0 || strategy.aggregates();

        // The peer is waiting for these, so they go first.
        while has_room() {
            let next = gate
                .controls
                .borrow_mut()
                .pop_front_if(|(_, control, _)| control.bytes() <= wrap.remaining());
            let Some((label, control, request)) = next else {
                break;
            };
            self.add_control(&wrap, label, control, request);
        }
        while has_room() {
            let tactic = gate
                .backlog
                .borrow()
                .next()
                .map(|chunk| strategy.tactic(chunk, &wrap));
            let Some(tactic) = tactic.filter(|&tactic| tactic != Tactic::Later) else {
                break;
            };
            let Some(chunk) = gate.backlog.borrow_mut().take_next() else {
                break;
            };
            if chunk.extent.offset == 0 && chunk.eagerness != Eagerness::Invited {
                self.core.leave_note(
                    gate.peer,
                    Origin {
                        site: chunk.request.site,
                        request: chunk.request.id,
                        note: chunk.request.note.get(),
                    },
                );
            }
            match tactic {
                Tactic::Eager {
                    may_be_short,
                    must_copy,
                } => self.add_chunk(&wrap, chunk, may_be_short, must_copy).await,
                _ => self.announce(gate.peer, &wrap, chunk),
            }
        }

        self.mark(&wrap, F::SEND);
        self.finalize(&wrap);
        self.begin_posting(gate, &wrap).await;
        let packet = self.gather(&wrap).await;
        self.driver_for(gate.peer)
            .send_packet(&self.core, gate.peer, packet)
            .await;
        self.posted(&wrap);
    }

    /// The wrap takes its track, until the driver is done.
    pub(super) async fn begin_posting(&self, gate: &Gate, wrap: &Rc<Wrap>) {
        self.count_packet_out().await;
        let (track, bytes) = (wrap.track.get(), wrap.length.get() as u32);
        gate.sending[track.index()].replace(Some(wrap.clone()));
        self.mark(wrap, F::POSTING);
        let (wrap, to, records) = (wrap.id.get(), gate.peer, wrap.records.get());
        self.emit(NmadEvent::PacketPosted {
            wrap,
            to,
            track,
            bytes,
            records,
        });
    }

    #[track_caller]
    pub(super) fn posted(&self, wrap: &Wrap) {
        self.change(wrap, F::POSTING, F::POSTED);
        self.hold(wrap, Holder::Pioman);
    }

    /// The driver is done with the wrap on this track.
    pub(super) fn on_sent(&self, to: Rank, track: Track) {
        let Some(wrap) = self.gate(to).sending[track.index()].take() else {
            return;
        };
        self.begin_completion(&wrap);
        // Only now may the program reuse its buffers.
        for chunk in &*wrap.chunks.borrow() {
            self.count_off(&chunk.request, 1);
        }
        self.end_completion(&wrap);
        if self.gate(to).has_work() {
            self.stir(to);
        }
    }

    /// A synchronous send has found its receive.
    pub(super) fn on_ack(&self, from: Rank, label: Label) {
        self.core
            .order(|order| order.is_acknowledged(label.tag.session, from));
        let request = self.awaiting_ack.borrow_mut().remove(&(from, label));
        request.inspect(|request| self.count_off(request, 1));
    }
}
