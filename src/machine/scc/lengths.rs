//! No length travels with a message, so the chip cannot notice when sender and receiver disagree.
//! This side record can, and costs no modelled time.

use super::SccCore;
use crate::trace::{Bytes, FindingKind, Piece, Rank, Site, Witness};

/// The message's length, the file and line of its send, and its collective's signature.
type Entry = [u32; 4];

pub fn bytes(cores: usize) -> usize {
    cores * cores * size_of::<Entry>()
}

impl SccCore {
    fn length_entry(&self, sender: Rank, receiver: Rank) -> usize {
        self.chip.lengths + (sender.index() * self.cores() + receiver.index()) * size_of::<Entry>()
    }

    /// Runs a collective. Its partners must have the same `signature`, which is not 0.
    pub async fn in_collective<T>(&self, signature: u8, call: impl Future<Output = T>) -> T {
        self.collective.set(signature);
        let result = call.await;
        self.collective.set(0);
        result
    }

    pub(super) fn declare_length(&self, first: Piece, site: Site) {
        let entry: Entry = [
            first.total,
            site.file.into(),
            site.line,
            self.collective.get().into(),
        ];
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
        let [sent, file, line, collective] = entry;
        let sender = |doing| Witness {
            core: first.peer,
            site: Site {
                file: file as u16,
                line,
            },
            doing,
        };
        let own = u32::from(self.collective.get());
        if own != collective && own != 0 && collective != 0 {
            let message = format!(
                "Core {} and core {}, at line {line}, differ in their collective, its type or its \
                 operation. All cores must make the same collective calls in the same order.",
                self.rank, first.peer
            );
            let sender = sender("makes the other call".to_owned());
            self.report_at(site, FindingKind::Mismatch, message, vec![sender]);
        }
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
        let sender = sender(format!("sends {}", Bytes(sent)));
        self.report_at(site, kind, message, vec![sender]);
    }
}
