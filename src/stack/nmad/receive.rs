//! The way in: a packet is cut into its records, and
//! each message meets a receive, now or later.

use std::fmt::Display;
use std::rc::Rc;

use super::matching::Destination;
use super::packet::Wrap;
use super::request::{Purpose, State};
use super::send::{REQUEST_COST, REQUEST_WORK};
use super::unexpected::Arrival;
use super::wire::{Control, Decoded, Extent, Label, Record, decode};
use super::{Data, Envelope, Nmad, Pattern, Request};
use crate::trace::{Bytes, Ending, FindingKind, NmadEvent, Rank, Track, Witness, WrapFlags as F};

/// Decoding and matching one record, in instructions (assumed).
const RECORD_COST: u64 = 50;

impl Nmad {
    pub async fn irecv(&self, pattern: Pattern, data: Data) -> Rc<Request> {
        self.post_receive(pattern, data, false).await
    }

    /// A message that is too long is cut short. Its
    /// envelope still has the whole size.
    pub async fn irecv_truncating(&self, pattern: Pattern, data: Data) -> Rc<Request> {
        self.post_receive(pattern, data, true).await
    }

    async fn post_receive(&self, pattern: Pattern, data: Data, truncates: bool) -> Rc<Request> {
        let request = self.new_request(Purpose::Receive(pattern), data);
        request.truncates.set(truncates);
        self.core.spend_instructions(REQUEST_COST);
        self.core.count_work(REQUEST_WORK);
        let (tag, bytes) = (
            pattern.whole_tag().map(Into::into),
            request.data.len() as u32,
        );
        let is_held = self.hold_receive(pattern, &request);
        let mut waiting = None;
        if !is_held {
            let mut matching = self.matching.borrow_mut();
            waiting = matching.take_message_for(&pattern);
            if waiting.is_none() {
                matching.post(pattern, request.clone());
            }
        }
        self.emit(NmadEvent::ReceivePosted {
            request: request.id,
            from: pattern.from,
            bytes,
            tag,
        });

        if let Some(arrival) = waiting {
            Box::pin(self.take_unexpected(&request, arrival)).await;
            if !self.stirred.get().is_empty() {
                Box::pin(self.push()).await;
            }
        } else if is_held {
            Box::pin(self.match_held()).await;
        }
        request
    }

    /// Says whether it worked: a receive that has
    /// matched a message cannot be cancelled.
    pub fn cancel(&self, request: &Request) -> bool {
        let Purpose::Receive(pattern) = request.purpose else {
            return false;
        };
        let withdrawn = self.cancel_held(pattern, request)
            || self.matching.borrow_mut().withdraw(pattern, request);
        if withdrawn {
            self.conclude(request, State::Cancelled);
        }
        withdrawn
    }

    pub(super) async fn on_packet(&self, from: Rank, packet: &[u8]) {
        let wrap = self.take_listener();
        wrap.gate.set(Some(from));
        wrap.length.set(packet.len());
        self.change(&wrap, F::POLL_ANY | F::BLOCKING_CALL, F::empty());
        self.begin_completion(&wrap);
        self.remember_packet(&wrap, packet);
        let (id, bytes) = (wrap.id.get(), packet.len() as u32);
        self.emit(NmadEvent::PacketReceived {
            wrap: id,
            from,
            track: Track::SMALL,
            bytes,
        });

        for decoded in decode(packet) {
            match decoded {
                Ok(decoded) => {
                    let tag = decoded.label.tag;
                    self.on_record(from, &wrap, packet, decoded).await;
                    self.offer_early(from, tag).await;
                }
                Err(damage) => Box::pin(self.refuse_damaged(from, damage)).await,
            }
        }
        self.end_completion(&wrap);
    }

    pub(super) async fn refuse_damaged(&self, from: Rank, damage: impl Display) {
        let problem = format!("A packet from {} is damaged: {damage}.", self.name(from));
        self.core.halt(Ending::CannotRun(problem)).await
    }

    async fn on_record(&self, from: Rank, wrap: &Rc<Wrap>, packet: &[u8], decoded: Decoded) {
        let Decoded {
            kind,
            label,
            record,
            ..
        } = decoded;
        self.core.spend_instructions(RECORD_COST);
        let (bytes, tag) = (record.data_len() as u32, label.tag.value.into());
        self.emit(NmadEvent::RecordUnpacked {
            wrap: wrap.id.get(),
            from,
            record: kind,
            bytes,
            tag,
        });

        let (extent, payload) = match record {
            Record::Control(Control::Ack) => return self.on_ack(from, label),
            Record::Control(Control::Rtr {
                track,
                offset,
                len,
                key,
            }) => {
                return self.on_rtr(from, label, track, offset..offset + len, key);
            }
            Record::Control(Control::Rdv(extent)) => (extent, None),
            Record::Eager { extent, payload } => (extent, Some(payload)),
        };
        let request = match self.destination(from, label, extent) {
            Destination::Receive(request) => request,
            Destination::Unexpected(number) => {
                return Box::pin(self.keep(number, extent, payload, wrap, packet)).await;
            }
        };
        self.admit(&request, label, extent).await;
        let Some(payload) = payload else {
            return self.on_rdv(from, &request, label, extent);
        };
        let mut offset = extent.offset;
        for block in payload {
            request
                .data
                .write(&self.core, offset, &packet[block.clone()])
                .await;
            offset += block.len();
        }
        self.spend_on_copy(extent.len);
        self.count_off(&request, extent.len + 1);
    }

    /// A message's first chunk looks for its receive.
    /// Later chunks follow wherever that one went.
    fn destination(&self, from: Rank, label: Label, extent: Extent) -> Destination {
        let known = self.matching.borrow_mut().unfinished.remove(&(from, label));
        let destination = known.unwrap_or_else(|| {
            let origin = self.core.take_note(from);
            self.note_arrival(from, label.tag);
            let envelope = Envelope {
                from,
                tag: label.tag,
                size: extent.len,
                origin,
            };
            let is_next = self.matching.borrow_mut().turns.take(from, label);
            let receive =
                is_next.then(|| self.matching.borrow_mut().take_receive_for(from, label.tag));
            match receive.flatten() {
                Some(request) => {
                    self.pair(&request, envelope, false);
                    Destination::Receive(request)
                }
                None => {
                    Destination::Unexpected(self.shelve(Arrival::new(envelope, label), is_next))
                }
            }
        });
        if !extent.is_last {
            self.matching
                .borrow_mut()
                .unfinished
                .insert((from, label), destination.clone());
        }
        destination
    }

    #[track_caller]
    pub(super) fn pair(&self, request: &Request, envelope: Envelope, waited: bool) {
        request.matched.set(Some(envelope));
        // The last chunk will count this off.
        request.outstanding.set(1);
        self.hear(&envelope);
        let (from, send) = (envelope.from, envelope.origin.request);
        self.emit(NmadEvent::MessageMatched {
            request: request.id,
            from,
            send,
            waited,
        });
    }

    /// What the sender did before this message comes before what follows here.
    pub(super) fn hear(
        &self,
        &Envelope {
            from, tag, origin, ..
        }: &Envelope,
    ) {
        self.core
            .order(|order| order.hears(tag.session, from, origin.request));
    }

    /// The receive now expects this chunk's bytes, and one
    /// more count for the chunk itself, which may be empty.
    pub(super) async fn admit(&self, request: &Request, label: Label, extent: Extent) {
        let Some(envelope) = request.matched.get() else {
            return;
        };
        let size = extent.offset + extent.len;
        request.matched.set(Some(Envelope { size, ..envelope }));
        if size > request.data.len() && !request.truncates.get() {
            let envelope = Envelope { size, ..envelope };
            Box::pin(self.refuse_too_long(request, &request.data, envelope)).await;
        }
        request
            .outstanding
            .update(|count| count + extent.len + usize::from(!extent.is_last));
        if extent.wants_ack {
            self.core
                .order(|order| order.acknowledges(label.tag.session, envelope.from));
            self.answer(envelope.from, label, Control::Ack, request);
        }
    }

    pub(super) fn answer(&self, to: Rank, label: Label, control: Control, request: &Request) {
        self.gate(to)
            .controls
            .borrow_mut()
            .push_back((label, control, request.id));
        self.stir(to);
    }

    /// A shorter message is fine, but a longer one is fatal.
    pub async fn refuse_too_long(
        &self,
        request: &Request,
        buffer: &Data,
        Envelope {
            from, size, origin, ..
        }: Envelope,
    ) {
        let (size, room) = (Bytes(size as u32), Bytes(buffer.len() as u32));
        let message = format!(
            "{} receives into {room}, but the message from {} (line {}) has {size}. \
             Make the buffer larger, or probe for the size first.",
            self.core.title(),
            self.name(from),
            origin.site.line
        );
        let sender = Witness {
            core: from,
            site: origin.site,
            doing: format!("sends {size}"),
        };
        self.core
            .report_at(request.site, FindingKind::Truncation, message, vec![sender]);
        self.core.halt(Ending::Halted).await
    }
}
