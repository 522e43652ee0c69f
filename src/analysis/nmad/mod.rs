//! What NewMadeleine's events mean, on any chip.

mod bytes;
mod calls;
mod flags;
mod focus;
mod lanes;
mod message;
mod narration;
mod numbered;
mod packing;
mod scene;
mod wrap;

pub use bytes::{Field, fields};
pub use flags::{flag_meaning, holder_meaning};
pub use focus::Focus;
pub use message::{Message, MessageId, Receive, Way, delivered};
pub use scene::{Node, Scene};
pub use wrap::{Cargo, Record, Wrap, WrapId};

pub(super) use lanes::{labels, spent, track_lanes};
pub(super) use narration::narrate;

use super::Depth;
use crate::trace::events::Iter;
use crate::trace::{EventKind, NmadEvent, RecordKind};

/// A wrap's bookkeeping shows in the picture as it goes, without a step of its own.
pub(super) fn depth(event: &NmadEvent) -> Depth {
    match event {
        NmadEvent::RecordUnpacked {
            record: RecordKind::Rtr | RecordKind::Ack,
            ..
        } => Depth::Protocol,
        NmadEvent::RecordUnpacked { .. }
        | NmadEvent::WrapAllocated { .. }
        | NmadEvent::WrapChanged { .. }
        | NmadEvent::WrapHeld { .. }
        | NmadEvent::WrapFilled { .. } => Depth::Memory,
        _ => Depth::Protocol,
    }
}

/// The records of the packet that the last of `events` posts, from its last to its first.
pub(super) fn records_of(mut events: Iter) -> impl Iterator<Item = RecordKind> {
    let posted = events.next_back().and_then(|event| match event.kind {
        EventKind::Nmad(NmadEvent::PacketPosted { records, .. }) => Some((event.core, records)),
        _ => None,
    });
    let (core, count) = posted.unwrap_or_default();
    let packed = events.rev().filter_map(move |event| match event.kind {
        EventKind::Nmad(NmadEvent::RecordPacked { record, .. }) if event.core == core => {
            Some(record)
        }
        _ => None,
    });
    packed.take(count.into())
}
