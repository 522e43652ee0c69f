//! How much one press of Step covers.

use serde::{Deserialize, Serialize};

use crate::trace::{EventKind, Phase, Poll};

/// Each depth stops wherever the one before it does, and in more places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Depth {
    /// What the program itself can see.
    Call,
    /// Whatever moves a message on.
    #[default]
    Protocol,
    /// Every event.
    Memory,
}

impl Depth {
    pub const ALL: [Depth; 3] = [Depth::Call, Depth::Protocol, Depth::Memory];

    /// The shallowest depth that stops at an event.
    pub fn of(kind: &EventKind) -> Depth {
        match kind {
            EventKind::Exit { status: 0 }
            | EventKind::Message {
                phase: Phase::Started | Phase::Finished,
                ..
            }
            | EventKind::FlagRead {
                poll: Poll::NotYet, ..
            } => Depth::Memory,
            EventKind::Call { .. }
            | EventKind::Return { .. }
            | EventKind::Print
            | EventKind::Finding(_)
            | EventKind::Exit { .. } => Depth::Call,
            _ => Depth::Protocol,
        }
    }
}
