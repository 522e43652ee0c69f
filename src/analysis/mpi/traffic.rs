//! Pairs each send with its receive, and each call with its return, in one pass over a run.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::functions::Role;
use crate::analysis::lane::NEVER;
use crate::analysis::{Activity, Lane, Segment};
use crate::trace::pace::pause_at;
use crate::trace::{
    Actor, Event, EventKind, Name, NmadEvent, Rank, RecordKind, Recording, ShownTag, Time,
};

/// Its stages are indexes of events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Message {
    pub from: Rank,
    /// The sender's.
    request: u32,
    pub to: Rank,
    pub bytes: u32,
    /// Absent if the library sent it for a collective or a window.
    pub tag: Option<ShownTag>,
    /// The call in which it was sent.
    pub function: Option<Name>,
    /// Whether it was announced first, and its data kept back for the receive.
    pub rendezvous: bool,
    pub sent: usize,
    /// The posting of its first packet.
    pub packet: Option<usize>,
    pub received: Option<usize>,
}

/// What one rank did between a call and its return.
#[derive(Clone, Debug, Default)]
pub(super) struct Call {
    pub function: Name,
    pub called: usize,
    pub sends: u32,
    pub receipts: u32,
    /// This and the next are indexes of messages.
    pub first_sent: Option<usize>,
    /// The one that `wanted` got.
    pub received: Option<usize>,
    pub wanted: Option<Wanted>,
}

/// The first receive of a call. `from` and `tag` are absent for wildcards.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wanted {
    request: u32,
    pub from: Option<Rank>,
    pub tag: Option<ShownTag>,
}

#[derive(Debug, Default)]
pub struct Traffic {
    /// In the order of their sending.
    pub messages: Vec<Message>,
    /// For each rank, a segment for each call. Its event is the call's.
    pub lanes: Vec<Lane>,
    pub(super) calls: Vec<Vec<Call>>,
    /// For each message, the time by which it and all before it have been received.
    pub(super) cleared: Vec<Time>,
    /// For each sender and receiver: the event of each send, and the bytes up to and with it.
    pub(super) pairs: BTreeMap<(Rank, Rank), Vec<(usize, u64)>>,
    /// Events, in order, and the message that each is about.
    subjects: Vec<(usize, usize)>,
}

impl Traffic {
    pub(in crate::analysis) async fn new(recording: &Recording) -> Self {
        let ranks = recording.chip.cores();
        let lane = |core| Lane {
            core,
            signal: None,
            segments: Vec::new(),
        };
        let mut pairing = Pairing {
            recording,
            traffic: Traffic {
                lanes: Rank::all(ranks).map(lane).collect(),
                calls: vec![Vec::new(); ranks],
                ..Traffic::default()
            },
            in_call: vec![false; ranks],
            requests: vec![Vec::new(); ranks],
            own_sends: FxHashMap::default(),
            packed: vec![Vec::new(); ranks],
        };
        let events = recording.events.of_kind(is_traffic);
        events.pass(|index, event| pairing.add(index, &event)).await;
        let mut traffic = pairing.traffic;
        let mut latest = Time::ZERO;
        for (index, message) in traffic.messages.iter().enumerate() {
            pause_at(index).await;
            latest = latest.max(message.end(recording));
            traffic.cleared.push(latest);
        }
        traffic
    }

    /// The message that the step before `position` is about.
    pub fn subject(&self, recording: &Recording, position: usize) -> Option<&Message> {
        let index = position.checked_sub(1)?;
        let event = &recording.events.at(index);
        let message = match event.kind {
            EventKind::Return { function, .. } => {
                let call = self.call_at(event.core, index)?;
                match Role::of(recording.names.text(function)) {
                    Role::Send | Role::StartSend => call.first_sent?,
                    Role::Receive | Role::Swap => call.received?,
                    _ => return None,
                }
            }
            _ => {
                let found = self
                    .subjects
                    .binary_search_by_key(&index, |subject| subject.0);
                self.subjects[found.ok()?].1
            }
        };
        Some(&self.messages[message])
    }

    /// The rank's latest call that began by event `index`.
    pub(super) fn call_at(&self, rank: Rank, index: usize) -> Option<&Call> {
        let calls = &self.calls[rank.index()];
        calls[..calls.partition_point(|call| call.called <= index)].last()
    }
}

impl Message {
    pub(super) fn end(&self, recording: &Recording) -> Time {
        self.received
            .map_or(NEVER, |index| recording.events.at(index).time)
    }

    /// The position, up to `limit`, at which its packets are best seen.
    pub fn opens_at(&self, limit: usize) -> usize {
        self.packet
            .filter(|&index| index < limit)
            .unwrap_or(self.sent)
            + 1
    }
}

fn is_traffic(kind: &EventKind) -> bool {
    match kind {
        EventKind::Call { .. } | EventKind::Return { .. } | EventKind::Exit { .. } => true,
        EventKind::Nmad(event) => matches!(
            event,
            NmadEvent::SendSubmitted { .. }
                | NmadEvent::ReceivePosted { .. }
                | NmadEvent::RecordPacked { .. }
                | NmadEvent::PacketPosted { .. }
                | NmadEvent::MessageUnexpected { .. }
                | NmadEvent::MessageMatched { .. }
                | NmadEvent::RequestDone { .. }
        ),
        _ => false,
    }
}

struct Pairing<'a> {
    recording: &'a Recording,
    traffic: Traffic,
    in_call: Vec<bool>,
    /// By rank and request: the message of a send, or of a matched receive.
    requests: Vec<Vec<Option<u32>>>,
    /// How many messages of the program's own a call of each function can send.
    own_sends: FxHashMap<Name, u32>,
    /// The messages in the packet that each rank is building.
    packed: Vec<Vec<usize>>,
}

impl Pairing<'_> {
    fn add(&mut self, index: usize, event: &Event) {
        let rank = event.core.index();
        let segments = &mut self.traffic.lanes[rank].segments;
        match event.kind {
            EventKind::Call { function } => {
                segments.push(Segment::new(
                    event.time,
                    NEVER,
                    Activity::Control,
                    index as u32,
                ));
                self.traffic.calls[rank].push(Call {
                    function,
                    called: index,
                    ..Call::default()
                });
                self.in_call[rank] = true;
            }
            EventKind::Return { .. } | EventKind::Exit { .. } => {
                if let Some(last) = segments.last_mut() {
                    last.end = last.end.min(event.time);
                }
                self.in_call[rank] = false;
            }
            EventKind::Nmad(kind) => {
                let subject = self.follow(index, event, kind);
                self.traffic
                    .subjects
                    .extend(subject.map(|message| (index, message)));
            }
            _ => {}
        }
    }

    /// Gives the message, if the event is one that this layer retells.
    fn follow(&mut self, index: usize, event: &Event, kind: NmadEvent) -> Option<usize> {
        let (rank, traffic, requests) = (event.core, &mut self.traffic, &mut self.requests[..]);
        let call = traffic.calls[rank.index()].last_mut();
        let call = call.filter(|_| self.in_call[rank.index()]);
        match kind {
            NmadEvent::SendSubmitted {
                request,
                to,
                bytes,
                tag,
                ..
            } => {
                let message = traffic.messages.len();
                let (mut function, mut is_own) = (None, false);
                if let Some(call) = call.filter(|_| event.actor == Actor::Program) {
                    function = Some(call.function);
                    let role = || Role::of(self.recording.names.text(call.function));
                    let own_sends = self.own_sends.entry(call.function);
                    is_own = call.sends < *own_sends.or_insert_with(|| role().sends());
                    call.sends += 1;
                    call.first_sent.get_or_insert(message);
                }
                traffic.messages.push(Message {
                    from: rank,
                    request,
                    to,
                    bytes,
                    tag: is_own.then_some(tag),
                    function,
                    rendezvous: false,
                    sent: index,
                    packet: None,
                    received: None,
                });
                let pair = traffic.pairs.entry((rank, to)).or_default();
                pair.push((
                    index,
                    pair.last().map_or(0, |last| last.1) + u64::from(bytes),
                ));
                note(requests, rank, request, message);
                return Some(message);
            }
            NmadEvent::ReceivePosted {
                request, from, tag, ..
            } => {
                call?.wanted.get_or_insert(Wanted { request, from, tag });
            }
            NmadEvent::RecordPacked {
                request, record, ..
            } => {
                let message = message_of(requests, rank, request)?;
                traffic.messages[message].rendezvous |= record == RecordKind::Rdv;
                self.packed[rank.index()].push(message);
            }
            NmadEvent::PacketPosted { .. } => {
                for message in self.packed[rank.index()].drain(..) {
                    traffic.messages[message].packet.get_or_insert(index);
                }
            }
            NmadEvent::MessageUnexpected { from, send, .. } => {
                return message_of(requests, from, send);
            }
            NmadEvent::MessageMatched {
                request,
                from,
                send,
                ..
            } => {
                let message = message_of(requests, from, send)?;
                note(requests, rank, request, message);
            }
            NmadEvent::RequestDone { request, .. } => {
                let message = message_of(requests, rank, request)?;
                if traffic.messages[message].request != request
                    || traffic.messages[message].from != rank
                {
                    traffic.messages[message].received = Some(index);
                    if let Some(call) = call {
                        call.receipts += 1;
                        if call.wanted.is_some_and(|wanted| wanted.request == request) {
                            call.received = Some(message);
                        }
                    }
                }
                return Some(message);
            }
            _ => {}
        }
        None
    }
}

fn note(requests: &mut [Vec<Option<u32>>], rank: Rank, request: u32, message: usize) {
    let (own, request) = (&mut requests[rank.index()], request as usize);
    own.resize(own.len().max(request + 1), None);
    own[request] = Some(message as u32);
}

fn message_of(requests: &[Vec<Option<u32>>], rank: Rank, request: u32) -> Option<usize> {
    Some((*requests[rank.index()].get(request as usize)?)? as usize)
}
