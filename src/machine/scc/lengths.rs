//! No length travels with a message, so the chip cannot notice when sender and receiver disagree.
//! This side record can, and costs no modelled time.

use super::SccCore;
use crate::trace::{Bytes, FindingKind, Piece, Rank, Site, Witness};

/// The message's length, and the file and line of its send.
type Entry = [u32; 3];

pub fn bytes(cores: usize) -> usize {
    cores * cores * size_of::<Entry>()
}

impl SccCore {
    fn length_entry(&self, sender: Rank, receiver: Rank) -> usize {
        self.chip.lengths + (sender.index() * self.cores() + receiver.index()) * size_of::<Entry>()
    }

    pub(super) fn declare_length(&self, first: Piece, site: Site) {
        let entry: Entry = [first.total, site.file.into(), site.line];
        self.shared().write(
            self.length_entry(self.rank, first.peer),
            bytemuck::bytes_of(&entry),
        );
    }

    pub(super) fn check_length(&self, first: Piece, site: Site) {
        let mut entry = Entry::default();
        self.shared().read(
            self.length_entry(first.peer, self.rank),
            bytemuck::bytes_of_mut(&mut entry),
        );
        let [sent, file, line] = entry;
        // Nothing is declared where the program's own put and flag stand in for a send.
        if sent == first.total || sent == 0 {
            return;
        }
        let (kind, effect) = match sent > first.total {
            true => (
                FindingKind::Truncation,
                "the rest is lost or lands in a later receive",
            ),
            false => (
                FindingKind::Mismatch,
                "the receiver takes stale bytes or waits for more",
            ),
        };
        let message = format!(
            "Core {} receives {}, but core {} sends {} at line {line}. No length travels with a \
             message, so {effect}. Give both calls the same size.",
            self.rank,
            Bytes(first.total),
            first.peer,
            Bytes(sent),
        );
        let doing = format!("sends {}", Bytes(sent));
        let sender = Witness {
            core: first.peer,
            site: Site {
                file: file as u16,
                line,
            },
            doing,
        };
        self.report_at(site, kind, message, vec![sender]);
    }
}
