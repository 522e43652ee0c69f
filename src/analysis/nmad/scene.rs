//! NewMadeleine's state on every core: a fold of its events.
//!
//! The maps are persistent, so a keyframe costs only what has changed since the one before.

use std::rc::Rc;

use rpds::{RedBlackTreeMap as Map, RedBlackTreeSet as Set};

use super::numbered::{Messages, Wraps};
use super::{Cargo, Focus, Message, MessageId, Receive, Record, Way, Wrap, WrapId};
use crate::trace::{NmadEvent, Rank, RecordKind, Track};

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// By rank.
    pub nodes: Vec<Node>,
    messages: Messages,
    wraps: Wraps,
    /// Posted and not yet received, by receiver and track. A gate's packets keep their order.
    crossing: Set<(Rank, Track, WrapId)>,
    /// What the latest telling event was about.
    pub(super) focus: Focus,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// Those that are not complete, by request.
    pub receives: Map<u32, Receive>,
    pub unexpected: Set<MessageId>,
    /// How many messages it has submitted, and how many of them wait for a packet.
    pub submitted: usize,
    pub waiting: usize,
    /// The receive that was completed or cancelled last.
    pub finished: Option<Receive>,
    pub(super) focus: Option<Focus>,
}

impl Scene {
    pub(in crate::analysis) fn start(cores: usize) -> Self {
        Scene {
            nodes: vec![Node::default(); cores],
            messages: Messages::new(cores),
            wraps: Wraps::new(cores),
            crossing: Set::new(),
            focus: Focus::between(Rank(0), Rank(u8::from(cores > 1))),
        }
    }

    pub fn node(&self, core: Rank) -> &Node {
        &self.nodes[core.index()]
    }

    pub fn message(&self, id: MessageId) -> Option<&Message> {
        self.messages.get(id)
    }

    pub fn wrap(&self, id: WrapId) -> Option<&Wrap> {
        self.wraps.get(id)
    }

    /// A core's messages in pages of `size`: the page with `request`, or else the last.
    pub fn page_of_sends(&self, from: Rank, request: Option<u32>, size: usize) -> Vec<&Message> {
        self.messages.page(from, request, size)
    }

    /// The wraps on their way along one track, oldest first.
    pub fn crossing(
        &self,
        from: Rank,
        to: Rank,
        track: Track,
    ) -> impl DoubleEndedIterator<Item = &Wrap> {
        let key = |number| (to, track, WrapId { core: from, number });
        self.crossing
            .range(key(0)..=key(u32::MAX))
            .filter_map(|(_, _, id)| self.wraps.get(*id))
    }

    /// `position` is the one that the event leads to.
    pub(in crate::analysis) fn apply(&mut self, position: usize, core: Rank, event: &NmadEvent) {
        let (own, sent) = (
            |number| WrapId { core, number },
            |request| MessageId {
                from: core,
                request,
            },
        );
        let node = &mut self.nodes[core.index()];
        match *event {
            NmadEvent::SendSubmitted {
                request,
                to,
                bytes,
                tag,
                priority,
                buffer,
            } => {
                let (id, ordinal, way) = (sent(request), node.submitted, Way::Waiting);
                let message = Message {
                    id,
                    ordinal,
                    to,
                    bytes,
                    tag,
                    priority,
                    buffer,
                    way,
                    sent: false,
                    wrap: None,
                    arrived_in: None,
                };
                node.submitted += 1;
                node.waiting += 1;
                self.messages.add(message);
            }
            NmadEvent::ReceivePosted {
                request,
                from,
                bytes,
                tag,
            } => {
                node.receives.insert_mut(
                    request,
                    Receive {
                        request,
                        from,
                        tag,
                        room: bytes,
                        matched: None,
                    },
                );
            }
            NmadEvent::RequestDone { request, .. } => {
                node.finished = node.receives.get(&request).copied();
                if node.finished.is_some() {
                    node.receives.remove_mut(&request);
                }
                self.change_message(sent(request), |message| message.sent = true);
            }
            NmadEvent::WrapAllocated {
                wrap,
                gate,
                flags,
                max_len,
            } => {
                self.wraps
                    .add(Wrap::allocated(own(wrap), gate, flags, max_len));
            }
            NmadEvent::WrapChanged { wrap, flags, .. } => {
                self.change_wrap(own(wrap), |wrap| wrap.flags = flags)
            }
            NmadEvent::WrapHeld {
                wrap,
                holder,
                taken,
                ..
            } => self.change_wrap(own(wrap), |wrap| {
                let count = &mut wrap.holders[holder as usize];
                *count = count.saturating_add_signed(if taken { 1 } else { -1 });
            }),
            NmadEvent::RecordPacked {
                wrap,
                record: kind,
                request,
                header,
                copied,
                referenced,
                entries,
            } => {
                let [header, copied, referenced, entries] =
                    [header, copied, referenced, entries].map(u32::from);
                let message = self.subject_of(core, request);
                self.pack(
                    own(wrap),
                    position,
                    Record {
                        kind,
                        message,
                        header,
                        copied,
                        referenced,
                        entries,
                        first_entry: 1,
                    },
                );
            }
            NmadEvent::WrapFilled {
                wrap,
                request,
                offset,
                bytes,
            } => self.fill(own(wrap), request, offset, bytes),
            NmadEvent::WrapSplit { wrap, kept, .. } => {
                self.change_wrap(own(wrap), |wrap| wrap.length = kept)
            }
            NmadEvent::PacketPosted {
                wrap, to, track, ..
            } => self.post(own(wrap), to, track, position),
            NmadEvent::PacketReceived {
                wrap,
                from,
                track,
                bytes,
            } => self.receive(own(wrap), from, track, bytes, position),
            NmadEvent::RecordUnpacked { wrap, .. } => self.unpack(own(wrap)),
            NmadEvent::MessageUnexpected { from, send, .. } => {
                node.unexpected.insert_mut(MessageId {
                    from,
                    request: send,
                })
            }
            NmadEvent::MessageMatched {
                request,
                from,
                send,
                ..
            } => {
                let id = MessageId {
                    from,
                    request: send,
                };
                node.unexpected.remove_mut(&id);
                if let Some(receive) = node.receives.get_mut(&request) {
                    receive.matched = Some(id);
                }
            }
            NmadEvent::RtrPending { .. } => {}
        }
        self.follow(core, event);
    }

    /// The message that a send is, or that a receive has matched.
    pub(super) fn subject_of(&self, core: Rank, request: u32) -> Option<MessageId> {
        let (id, node) = (
            MessageId {
                from: core,
                request,
            },
            self.node(core),
        );
        if self.messages.get(id).is_some() {
            return Some(id);
        }
        let finished = node
            .finished
            .as_ref()
            .filter(|receive| receive.request == request);
        node.receives.get(&request).or(finished)?.matched
    }

    fn pack(&mut self, id: WrapId, position: usize, mut record: Record) {
        self.change_wrap(id, |wrap| {
            record.first_entry = wrap
                .records()
                .last()
                .map_or(1, |last| last.first_entry + last.entries);
            if let Cargo::Records(records) = &mut wrap.cargo {
                Rc::make_mut(records).push(record);
            }
            wrap.length += record.header + record.copied + record.referenced;
            wrap.handled += 1;
            wrap.bytes_at = position;
        });
        let way = match record.kind {
            RecordKind::Rtr | RecordKind::Ack => return,
            RecordKind::Rdv => Way::Announced,
            _ if record.referenced > 0 => Way::PointedAt,
            _ => Way::Copied,
        };
        if let Some(message) = record
            .message
            .and_then(|message| self.messages.get_mut(message))
        {
            self.nodes[id.core.index()].waiting -= usize::from(message.way == Way::Waiting);
            (message.way, message.wrap) = (way, Some(id));
        }
    }

    fn fill(&mut self, id: WrapId, request: u32, offset: u32, bytes: u32) {
        let Some(message) = self.subject_of(id.core, request) else {
            return;
        };
        let outgoing = message
            == MessageId {
                from: id.core,
                request,
            };
        self.change_wrap(id, |wrap| {
            (wrap.cargo, wrap.length) = (
                Cargo::Raw {
                    message,
                    offset,
                    outgoing,
                    track: None,
                },
                bytes,
            )
        });
    }

    fn post(&mut self, id: WrapId, to: Rank, on: Track, position: usize) {
        self.crossing.insert_mut((to, on, id));
        let Some(wrap) = self.wraps.get_mut(id) else {
            return;
        };
        wrap.bytes_at = position;
        if let Cargo::Raw { message, track, .. } = &mut wrap.cargo {
            *track = Some(on);
            let message = *message;
            self.change_message(message, |message| {
                (message.way, message.wrap) = (Way::Bulk, Some(id))
            });
        }
    }

    fn receive(&mut self, id: WrapId, from: Rank, on: Track, bytes: u32, position: usize) {
        let Some(sent) = self.crossing(from, id.core, on).next().cloned() else {
            return;
        };
        self.crossing.remove_mut(&(id.core, on, sent.id));
        let Some(wrap) = self.wraps.get_mut(id) else {
            return;
        };
        (wrap.gate, wrap.length, wrap.bytes_at) = (Some(from), bytes, position);
        match &mut wrap.cargo {
            Cargo::Raw { message, track, .. } => {
                *track = Some(on);
                let message = *message;
                self.change_message(message, |message| message.arrived_in = Some(id));
            }
            cargo => *cargo = sent.cargo,
        }
    }

    fn unpack(&mut self, id: WrapId) {
        self.change_wrap(id, |wrap| wrap.handled += 1);
        let Some(&Record {
            kind,
            message: Some(message),
            ..
        }) = self.wrap(id).and_then(Wrap::current_record)
        else {
            return;
        };
        self.change_message(message, |message| match kind {
            RecordKind::Rtr if message.way == Way::Announced => message.way = Way::AskedFor,
            RecordKind::Rtr | RecordKind::Ack => {}
            _ => message.arrived_in = Some(id),
        });
    }

    fn change_message(&mut self, id: MessageId, change: impl FnOnce(&mut Message)) {
        if let Some(message) = self.messages.get_mut(id) {
            change(message);
        }
    }

    fn change_wrap(&mut self, id: WrapId, change: impl FnOnce(&mut Wrap)) {
        if let Some(wrap) = self.wraps.get_mut(id) {
            change(wrap);
        }
    }
}
