//! An MPI run as its programmer sees it: calls, and the messages between them.
//!
//! MPI has no events of its own. Each of its messages is one of NewMadeleine's, so this layer
//! retells a few of those events. Ranks are always those of `MPI_COMM_WORLD`.

mod arrows;
mod functions;
mod narration;
mod traffic;

pub use arrows::{Arrows, Flow};
pub use traffic::{Message, Traffic};

pub(super) use narration::narrate;

use crate::trace::{EventKind, NmadEvent};

pub const PREFIX: &str = "MPI_";

/// A message sets out, arrives early, or is over at one of its ends.
pub(super) fn retells(kind: &EventKind) -> bool {
    matches!(
        kind,
        EventKind::Nmad(
            NmadEvent::SendSubmitted { .. }
                | NmadEvent::MessageUnexpected { .. }
                | NmadEvent::RequestDone { .. }
        )
    )
}
