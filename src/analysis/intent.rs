//! What an actor is about to do, in a few words.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Depth, Layer};
use crate::trace::cell::{self, CellEvent, Op};
use crate::trace::{
    Actor, Bytes, Chip, Event, EventKind, Events, LockStep, MulticastEvent, Names, NicEvent,
    NmadEvent, OneSidedEvent, Rank, Site,
};

/// Which events count as an actor's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grain {
    pub layer: Layer,
    pub depth: Depth,
}

impl Grain {
    pub const ANY_LAYER: Grain = Grain {
        layer: Layer::Chip,
        depth: Depth::Protocol,
    };

    /// Entering or leaving a call is no move: no other actor could tell when it happened.
    pub fn shows(self, kind: &EventKind) -> bool {
        match kind {
            EventKind::Exit { .. } => true,
            EventKind::Call { .. }
            | EventKind::Return { .. }
            | EventKind::Message { .. }
            | EventKind::Cell(CellEvent::Usage { .. }) => false,
            _ => Depth::under(self.layer, kind) <= self.depth.max(Depth::Protocol),
        }
    }

    /// What only prepares a transfer is told, but the move goes on to the transfer itself.
    pub fn ends_move(self, kind: &EventKind) -> bool {
        let prepares = matches!(
            kind,
            EventKind::Nmad(
                NmadEvent::SendSubmitted { .. }
                    | NmadEvent::RecordPacked { .. }
                    | NmadEvent::PacketPosted { .. }
            ) | EventKind::Cell(
                CellEvent::IdTaken { .. } | CellEvent::SlotChosen { .. } | CellEvent::Choice { .. }
            ) | EventKind::OneSided(OneSidedEvent::Issued { .. })
                | EventKind::Multicast(MulticastEvent::Begun { .. } | MulticastEvent::Send { .. })
        );
        self.shows(kind) && !prepares
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    /// "Core 1", "DMA" or "Network".
    pub actor: String,
    /// The line that it is at, or that set the hardware going.
    pub site: Site,
    /// Continues the actor's name. Names from the program stand in backticks.
    pub action: String,
}

impl Intent {
    /// `steps` lead up to `last`, and are among the run's `events`. It does not give a finding away.
    pub fn new(
        chip: &Chip,
        names: &Names,
        events: &Events,
        grain: Grain,
        steps: impl Iterator<Item = Event>,
        last: Event,
    ) -> Self {
        let words = Words {
            chip,
            names,
            events,
            core: last.core,
            is_mpi: grain.layer == Layer::Mpi,
        };
        let is_finding = |event: &Event| matches!(event.kind, EventKind::Finding(_));
        let steps = steps.filter(|step| !is_finding(step)).collect_vec();
        let first = steps.iter().copied().find(|step| grain.shows(&step.kind));
        let told = match first {
            Some(first) if is_finding(&last) || !grain.shows(&last.kind) => vec![first],
            _ => first.into_iter().chain([last]).collect(),
        };
        let actor = match (last.actor, chip) {
            (Actor::Hardware, Chip::Cell(_)) => "DMA".to_owned(),
            (Actor::Hardware, _) => "Network".to_owned(),
            _ if words.is_mpi => format!("Rank {}", last.core),
            _ => chip.title_of(last.core),
        };
        let mut actions = told.iter().map(|event| words.action(event)).dedup();
        Self {
            actor,
            site: told[0].site,
            action: actions.join(", then "),
        }
    }
}

impl fmt::Display for Intent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.actor, self.action)
    }
}

struct Words<'a> {
    chip: &'a Chip,
    names: &'a Names,
    events: &'a Events,
    core: Rank,
    is_mpi: bool,
}

impl Words<'_> {
    fn name(&self, core: Rank) -> String {
        match self.is_mpi {
            true => format!("rank {core}"),
            false => self.chip.name_of(core),
        }
    }

    fn mpb(&self, owner: Rank) -> String {
        match owner == self.core {
            true => "its own MPB".to_owned(),
            false => format!("{}’s MPB", self.name(owner)),
        }
    }

    fn action(&self, event: &Event) -> String {
        match event.kind {
            EventKind::FlagWrite {
                flag, owner, value, ..
            } => {
                let verb = if value == 0 { "clears" } else { "raises" };
                format!("{verb} `{}` in {}", flag.label(self.names), self.mpb(owner))
            }
            EventKind::FlagRead { flag, value, .. } => {
                let state = if value == 0 { "down" } else { "up" };
                format!("sees that `{}` is {state}", flag.label(self.names))
            }
            EventKind::MpbPut(copy) => {
                format!("puts {} in {}", size(copy.bytes), self.mpb(copy.owner))
            }
            EventKind::MpbGet(copy) => {
                format!("gets {} from {}", size(copy.bytes), self.mpb(copy.owner))
            }
            EventKind::MpbStore(word) => {
                format!("stores {} in {}", word.value, self.mpb(word.owner))
            }
            EventKind::MpbLoad { word, cached: true } => {
                format!("reads {} from its cache", word.value)
            }
            EventKind::MpbLoad { word, .. } => {
                format!("reads {} from {}", word.value, self.mpb(word.owner))
            }
            EventKind::Invalidate => "drops its cached MPB lines".to_owned(),
            EventKind::OffChip { write: true, .. } => "writes to shared memory".to_owned(),
            EventKind::OffChip { .. } => "reads shared memory".to_owned(),
            EventKind::Lock { owner, step } => {
                let verb = match step {
                    LockStep::Acquired => "takes",
                    LockStep::Busy => "fails to take",
                    LockStep::Released => "releases",
                };
                format!("{verb} {}’s lock", self.name(owner))
            }
            EventKind::Cell(kind) => self.on_the_cell(kind),
            EventKind::Nic(kind) => self.on_the_network(kind),
            EventKind::Nmad(kind) => self.with_packets(kind),
            EventKind::OneSided(kind) => self.one_sided(kind),
            EventKind::Multicast(kind) => self.in_a_multicast(kind),
            EventKind::Print => "prints".to_owned(),
            EventKind::Exit { .. } => "ends its program".to_owned(),
            _ => "goes on".to_owned(),
        }
    }

    fn on_the_cell(&self, kind: CellEvent) -> String {
        let memory = cell::memory_of;
        match kind {
            CellEvent::Choice { op, spe, bytes, .. } => {
                let way = if op == Op::Get { "from" } else { "to" };
                format!("picks how to move {} {way} {}", size(bytes), memory(spe))
            }
            CellEvent::Memcpy {
                from, to, bytes, ..
            } => format!(
                "copies {} from {} to {}",
                size(bytes),
                memory(from),
                memory(to)
            ),
            CellEvent::DmaIssued(dma) => format!(
                "queues a {} of {} with tag {}",
                dma.op.name(),
                size(dma.bytes),
                dma.tag
            ),
            CellEvent::DmaDone(dma) => format!(
                "completes {}’s {} of {} with tag {}",
                cell::processor(dma.queue.spe),
                dma.op.name(),
                size(dma.bytes),
                dma.tag
            ),
            CellEvent::Word {
                op, owner, value, ..
            } => format!("{} {}", access(op, value), memory(owner)),
            CellEvent::Mail {
                op,
                spe,
                mailbox,
                value,
                ..
            } => format!(
                "{} {}’s {}",
                access(op, value),
                cell::processor(spe),
                mailbox.name()
            ),
            CellEvent::Look(cell::Look::Tags { mask, .. }, _) => {
                format!("looks whether {} is done", cell::tag_list(mask))
            }
            CellEvent::Look(..) => "looks whether it can go on".to_owned(),
            CellEvent::IdTaken { bytes, .. } => format!("begins a message of {}", size(bytes)),
            CellEvent::SlotChosen { to, .. } => {
                format!("picks a slot for its envelope to rank {to}")
            }
            CellEvent::QueueFull { to } => format!("finds its queue at rank {to} full"),
            CellEvent::Matched { from, .. } => format!("takes an envelope from rank {from}"),
            CellEvent::SetAside { from, .. } => format!("sets aside envelopes from rank {from}"),
            CellEvent::Allocated { bytes, .. } => format!("takes {} of its pool", size(bytes)),
            CellEvent::Reclaimed { .. } | CellEvent::Usage { .. } => {
                "takes back unused space".to_owned()
            }
        }
    }

    fn on_the_network(&self, kind: NicEvent) -> String {
        match kind {
            NicEvent::FrameInjected { to, .. } => {
                format!("puts a frame for {} on the wire", self.name(to))
            }
            NicEvent::FrameArrived { to, bytes, .. } => format!(
                "delivers {}’s frame of {} to {}",
                self.name(self.core),
                size(bytes),
                self.name(to)
            ),
            NicEvent::RingFull { to } => format!("finds no room at {}", self.name(to)),
            NicEvent::RingEmpty => "finds that nothing has arrived".to_owned(),
        }
    }

    fn with_packets(&self, kind: NmadEvent) -> String {
        match kind {
            NmadEvent::SendSubmitted { to, bytes, .. } => {
                format!("sends {} to {}", size(bytes), self.name(to))
            }
            NmadEvent::ReceivePosted { .. } => "posts a receive".to_owned(),
            NmadEvent::RequestDone {
                cancelled: true, ..
            } => "cancels a request".to_owned(),
            NmadEvent::RequestDone { request, .. } => self.completion(request),
            NmadEvent::PacketPosted { to, .. } => format!("posts a packet to {}", self.name(to)),
            NmadEvent::PacketReceived { from, .. } => {
                format!("takes in a packet from {}", self.name(from))
            }
            NmadEvent::RecordPacked { record, .. } => format!("packs a `{record}` record"),
            NmadEvent::RecordUnpacked { record, from, .. } => {
                format!("reads a `{record}` record from {}", self.name(from))
            }
            NmadEvent::MessageUnexpected { from, .. } => {
                format!("keeps a message from {} for later", self.name(from))
            }
            NmadEvent::MessageMatched { from, .. } => {
                format!("matches the message from {}", self.name(from))
            }
            _ => "works on a packet wrap".to_owned(),
        }
    }

    fn completion(&self, done: u32) -> String {
        let own = self.events.iter().filter(|event| event.core == self.core);
        let told = own.rev().find_map(|event| match event.kind {
            EventKind::Nmad(NmadEvent::SendSubmitted { request, to, .. }) if request == done => {
                Some(format!("completes its send to {}", self.name(to)))
            }
            EventKind::Nmad(NmadEvent::MessageMatched { request, from, .. }) if request == done => {
                Some(format!("receives the message from {}", self.name(from)))
            }
            _ => None,
        });
        told.unwrap_or_else(|| "completes a request".to_owned())
    }

    fn one_sided(&self, kind: OneSidedEvent) -> String {
        match kind {
            OneSidedEvent::Issued { operation, to, .. } => {
                format!("starts its {operation} at {}", self.name(to))
            }
            OneSidedEvent::Completed { operation, .. } => format!("completes its {operation}"),
            OneSidedEvent::Applied {
                operation, from, ..
            } => format!("carries out {}’s {operation}", self.name(from)),
            OneSidedEvent::Reached { from, .. }
            | OneSidedEvent::Refused { from, .. }
            | OneSidedEvent::Noticed { from, .. }
            | OneSidedEvent::Dequeued { from, .. } => {
                format!("handles an access by {}", self.name(from))
            }
        }
    }

    fn in_a_multicast(&self, kind: MulticastEvent) -> String {
        match kind {
            MulticastEvent::Begun { .. } => "begins a multicast".to_owned(),
            MulticastEvent::Send { to, .. } => format!("passes a multicast to {}", self.name(to)),
            MulticastEvent::Arrived { from, .. } => {
                format!("takes in a multicast from {}", self.name(from))
            }
            MulticastEvent::Delivered { root, .. } => {
                format!("receives {}’s multicast", self.name(root))
            }
            _ => "works on a multicast".to_owned(),
        }
    }
}

fn size(bytes: impl Into<u32>) -> Bytes {
    Bytes(bytes.into())
}

fn access(op: Op, value: u32) -> String {
    match op {
        Op::Get => format!("reads {value} from"),
        Op::Put => format!("writes {value} to"),
    }
}
