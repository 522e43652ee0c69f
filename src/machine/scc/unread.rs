//! All of a core's sends go through the same bytes of its MPB. Nothing on the chip keeps a later
//! put off a piece that a pending send has left there.

use std::ops::Range;

use super::{FlagSlot, Portion, SccCore};
use crate::trace::{FindingKind, Rank, Witness};

impl SccCore {
    /// Notes which piece stays in this core's MPB until which flag is raised, if any does.
    pub fn leave_piece(&self, piece: Option<(Portion, FlagSlot)>) {
        self.left_piece.set(piece);
    }

    /// Comes with a write to `bytes` of `owner`'s MPB, in its turn.
    pub(super) fn check_for_unread_piece(&self, owner: Rank, bytes: Range<usize>) {
        let Some((left, ready)) = self.left_piece.get().filter(|_| owner == self.rank) else {
            return;
        };
        let overlaps = bytes.start < left.offset + left.len && left.offset < bytes.end;
        let flag = self.chip.mpb(owner) + ready.offset;
        if !overlaps || self.shared().load_bytes(flag, 1) != 0 {
            return;
        }
        let peer = left.piece.peer;
        let message = format!(
            "Core {owner} overwrites its message buffer, where the pending send from line {} has \
             left a piece that core {peer} has not read yet. Core {peer} will get the wrong bytes. \
             Wait for that send to finish first.",
            left.site.line
        );
        let sender = Witness {
            core: owner,
            site: left.site,
            doing: format!("starts a send to core {peer}"),
        };
        self.report(FindingKind::Race, message, vec![sender]);
    }
}
