//! The steps at which Play stops.

use strum::VariantArray;

use crate::trace::cell::CellEvent;
use crate::trace::{
    Actor, Direction, EventKind, NicEvent, NmadEvent, OneSidedEvent, Phase, Recording, Site,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breakpoint {
    /// A core makes a call there, prints, or touches shared memory by itself.
    Line(Site),
    Kind(Happening),
}

/// A kind of event, as a learner would name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, strum::Display)]
pub enum Happening {
    #[strum(to_string = "Library call")]
    Call,
    Print,
    Finding,
    #[strum(to_string = "Message received")]
    Receipt,
    #[strum(to_string = "Unexpected message")]
    Unexpected,
    #[strum(to_string = "Flag write")]
    FlagWrite,
    #[strum(to_string = "MPB write")]
    MpbWrite,
    #[strum(to_string = "MPB read")]
    MpbRead,
    Lock,
    #[strum(to_string = "DMA queued")]
    DmaIssued,
    #[strum(to_string = "DMA complete")]
    DmaDone,
    Mailbox,
    #[strum(to_string = "Packet posted")]
    PacketPosted,
    #[strum(to_string = "Frame arrives")]
    FrameArrived,
    #[strum(to_string = "One-sided access")]
    OneSided,
}

impl Happening {
    pub fn of(kind: &EventKind) -> Option<Self> {
        Some(match kind {
            EventKind::Call { .. } => Self::Call,
            EventKind::Print => Self::Print,
            EventKind::Finding(_) => Self::Finding,
            EventKind::Message {
                direction: Direction::Receive,
                phase: Phase::Finished,
                ..
            }
            | EventKind::Cell(CellEvent::Matched { .. })
            | EventKind::Nmad(NmadEvent::MessageMatched { .. }) => Self::Receipt,
            EventKind::Nmad(NmadEvent::MessageUnexpected { .. }) => Self::Unexpected,
            EventKind::FlagWrite { .. } => Self::FlagWrite,
            EventKind::MpbPut(_) | EventKind::MpbStore(_) => Self::MpbWrite,
            EventKind::MpbGet(_) | EventKind::MpbLoad { .. } => Self::MpbRead,
            EventKind::Lock { .. } => Self::Lock,
            EventKind::Cell(CellEvent::DmaIssued(_)) => Self::DmaIssued,
            EventKind::Cell(CellEvent::DmaDone(_)) => Self::DmaDone,
            EventKind::Cell(CellEvent::Mail { .. }) => Self::Mailbox,
            EventKind::Nmad(NmadEvent::PacketPosted { .. }) => Self::PacketPosted,
            EventKind::Nic(NicEvent::FrameArrived { .. }) => Self::FrameArrived,
            EventKind::OneSided(OneSidedEvent::Applied { .. }) => Self::OneSided,
            _ => return None,
        })
    }
}

/// For each breakpoint, the positions at which it stops the run, in ascending order.
pub fn breaks(recording: &Recording, breakpoints: &[Breakpoint]) -> Vec<Vec<usize>> {
    let mut positions = vec![Vec::new(); breakpoints.len()];
    // All that happens inside a call carries the call's line, and is no new visit to it.
    let mut calls = vec![None; recording.chip.cores()];
    for (position, event) in (1..).zip(&recording.events) {
        let call = &mut calls[event.core.index()];
        let visits = match event.kind {
            _ if event.actor != Actor::Program => false,
            EventKind::Call { .. } => {
                *call = Some(event.site);
                true
            }
            EventKind::Return { .. } => {
                *call = None;
                false
            }
            EventKind::Finding(_) => false,
            _ => *call != Some(event.site),
        };
        let happening = Happening::of(&event.kind);
        for (breakpoint, positions) in breakpoints.iter().zip(&mut positions) {
            let stops = match *breakpoint {
                Breakpoint::Line(site) => visits && site == event.site,
                Breakpoint::Kind(kind) => happening == Some(kind),
            };
            positions.extend(stops.then_some(position));
        }
    }
    positions
}
