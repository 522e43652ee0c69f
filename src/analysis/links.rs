//! What went from one core to another, whatever the library and the machine.

use std::collections::{HashMap, VecDeque};

use super::cell::dma_ends;
use super::mpi::Traffic;
use crate::trace::cell::{Cargo, CellEvent, Op};
use crate::trace::pace::pause_at;
use crate::trace::{Direction, Event, EventKind, Flag, Phase, Poll, Rank, Recording, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum LinkKind {
    /// A library's, from the start of its send to the end of its receive.
    Message,
    /// The program's own put, get or DMA command.
    Transfer,
    /// A flag or a mailbox's word that is no part of a message.
    Signal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub kind: LinkKind,
    pub from: Rank,
    pub to: Rank,
    pub bytes: u32,
    pub start: Time,
    pub end: Time,
}

/// What never arrived is left out.
pub async fn links(recording: &Recording) -> Vec<Link> {
    let mut pairing = Pairing::default();
    for (index, event) in recording.events.iter().enumerate() {
        pause_at(index).await;
        // NewMadeleine's drivers make the chip's events, and its messages stand for those.
        if matches!(event.kind, EventKind::Nmad(_)) {
            return packed_messages(recording).await;
        }
        pairing.add(&event);
    }
    pairing.links
}

async fn packed_messages(recording: &Recording) -> Vec<Link> {
    let (events, traffic) = (&recording.events, Traffic::new(recording).await);
    let delivered = traffic.messages.iter().filter_map(|message| {
        let arrival = &events.at(message.received?);
        Some(Link::message(
            &events.at(message.sent),
            arrival,
            message.bytes,
        ))
    });
    delivered.collect()
}

impl Link {
    fn message(send: &Event, arrival: &Event, bytes: u32) -> Self {
        Link {
            kind: LinkKind::Message,
            from: send.core,
            to: arrival.core,
            bytes,
            start: send.time,
            end: arrival.time,
        }
    }

    /// An event that reaches into another core's memory for the program itself.
    fn access(event: &Event) -> Option<Self> {
        use LinkKind::{Signal, Transfer};
        let me = event.core;
        let is_own = |flag| matches!(flag, Flag::User(_) | Flag::Gather(_) | Flag::Release(_));
        let (kind, (from, to), bytes) = match event.kind {
            EventKind::FlagWrite { flag, owner, .. } if is_own(flag) => (Signal, (me, owner), 1),
            EventKind::FlagRead {
                flag, owner, poll, ..
            } if is_own(flag) && poll != Poll::NotYet => (Signal, (owner, me), 1),
            EventKind::MpbPut(put) if put.piece.is_none() => {
                (Transfer, (me, put.owner), put.bytes.into())
            }
            EventKind::MpbGet(get) if get.piece.is_none() => {
                (Transfer, (get.owner, me), get.bytes.into())
            }
            EventKind::MpbStore(word) => (Transfer, (me, word.owner), word.bytes.into()),
            EventKind::MpbLoad { word, cached } if !cached => {
                (Transfer, (word.owner, me), word.bytes.into())
            }
            EventKind::Cell(CellEvent::Word { op, owner, .. }) => (Signal, op.ends(me, owner), 4),
            EventKind::Cell(kind) => match moved(kind)? {
                (Cargo::Data, ends, bytes) if bytes > 0 => (Transfer, ends, bytes),
                _ => return None,
            },
            _ => return None,
        };
        (from != to).then(|| Link {
            kind,
            from,
            to,
            bytes,
            start: event.began(),
            end: event.time,
        })
    }
}

/// What a copy on the Cell was for, between whose memories it went, and its size.
fn moved(event: CellEvent) -> Option<(Cargo, (Rank, Rank), u32)> {
    match event {
        CellEvent::DmaDone(dma) => Some((dma.cargo, dma_ends(dma), dma.bytes.into())),
        CellEvent::Memcpy {
            from,
            to,
            bytes,
            cargo,
        } => Some((cargo, (from, to), bytes)),
        _ => None,
    }
}

/// What a send and its receive have in common. Sends on one channel arrive in order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Channel {
    Rcce { from: Rank, to: Rank },
    Moc { from: Rank, mid: u8 },
    Mailbox { spe: Rank, which: u8 },
}

#[derive(Default)]
struct Pairing {
    links: Vec<Link>,
    under_way: HashMap<Channel, VecDeque<(Event, u32)>>,
    /// MOC's matched messages, whose payload is still being pulled.
    pulled: HashMap<Channel, usize>,
}

impl Pairing {
    fn add(&mut self, event: &Event) {
        let me = event.core;
        self.links.extend(Link::access(event));
        match event.kind {
            // RCCE does nothing at all for an empty message.
            EventKind::Message {
                direction,
                phase,
                peer,
                bytes: bytes @ 1..,
                ..
            } => match (direction, phase) {
                (Direction::Send, Phase::Started) => {
                    self.send(Channel::Rcce { from: me, to: peer }, event, bytes);
                }
                (Direction::Receive, Phase::Finished) => {
                    self.arrive(Channel::Rcce { from: peer, to: me }, event);
                }
                _ => {}
            },
            EventKind::Cell(kind) => self.add_of_cell(event, kind),
            _ => {}
        }
    }

    fn add_of_cell(&mut self, event: &Event, kind: CellEvent) {
        let moc = |from, mid| Channel::Moc { from, mid };
        match kind {
            CellEvent::SlotChosen { letter, .. } => {
                self.send(moc(event.core, letter.mid), event, letter.bytes);
            }
            CellEvent::Matched { from, letter, .. } => {
                let channel = moc(from, letter.mid);
                if self.arrive(channel, event).is_some() {
                    self.pulled.insert(channel, self.links.len() - 1);
                }
            }
            CellEvent::Mail {
                op, spe, mailbox, ..
            } => {
                let which = mailbox as u8;
                let channel = Channel::Mailbox { spe, which };
                if op == Op::Put {
                    self.send(channel, event, 4);
                } else if let Some(link) = self.arrive(channel, event) {
                    link.kind = LinkKind::Signal;
                }
            }
            _ => {
                if let Some((Cargo::Release(mid), (_, sender), _)) = moved(kind)
                    && let Some(link) = self.pulled.remove(&moc(sender, mid))
                {
                    self.links[link].end = event.time;
                }
            }
        }
    }

    fn send(&mut self, channel: Channel, event: &Event, bytes: u32) {
        let waiting = self.under_way.entry(channel).or_default();
        waiting.push_back((*event, bytes));
    }

    fn arrive(&mut self, channel: Channel, event: &Event) -> Option<&mut Link> {
        let (send, bytes) = self.under_way.get_mut(&channel)?.pop_front()?;
        self.links.push(Link::message(&send, event, bytes));
        self.links.last_mut()
    }
}

/// A run's messages taken together, or its own transfers if it has none.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Totals {
    pub count: usize,
    pub bytes: u64,
    /// The mean time from start to end.
    pub latency: Time,
    /// From the first start to the last end.
    pub span: Time,
}

impl Totals {
    /// Absent if no data went from core to core.
    pub fn of(links: &[Link]) -> Option<Self> {
        let of_kind = |kind| links.iter().filter(move |link| link.kind == kind);
        let mut kinds = [LinkKind::Message, LinkKind::Transfer].into_iter();
        let counted = of_kind(kinds.find(|&kind| of_kind(kind).next().is_some())?);
        let count = counted.clone().count();
        let lengths = counted.clone().map(|link| (link.end - link.start).0);
        Some(Totals {
            count,
            bytes: counted.clone().map(|link| u64::from(link.bytes)).sum(),
            latency: Time((lengths.map(u128::from).sum::<u128>() / count as u128) as u64),
            span: counted.clone().map(|link| link.end).max()?
                - counted.map(|link| link.start).min()?,
        })
    }

    pub fn megabytes_a_second(&self) -> f64 {
        self.bytes as f64 / self.span.seconds() / 1e6
    }
}
