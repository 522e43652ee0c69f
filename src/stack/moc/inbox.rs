//! The envelopes that wait in this core's own memory.

use bytemuck::{Zeroable, bytes_of};

use super::{Envelope, Moc, Pattern, SLOTS};
use crate::machine::cell::{Ea, Table};
use crate::trace::Rank;
use crate::trace::cell::{CellEvent, Look};

/// A message that has not been received yet.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    pub source: Rank,
    pub envelope: Envelope,
    /// Absent once it has been set aside.
    slot: Option<u8>,
}

#[derive(Default)]
pub(super) struct Inbox {
    /// Each sender's, oldest first: those set aside,
    /// then those that the last scan saw in its queue.
    pub waiting: Vec<Found>,
    /// Where a search for any source starts, so that
    /// no sender is passed over for ever.
    favourite: u8,
    /// What the present call probes for in vain.
    pub probed: Option<Pattern>,
}

impl Moc {
    /// Envelopes may land at any time, so all matching
    /// is done on one snapshot of the queues.
    pub(super) async fn scan(&self) {
        let seen = |slots: &[Envelope]| {
            let count = slots.iter().filter(|slot| slot.is_valid()).count();
            Some(Look::Envelopes { count: count as u8 })
        };
        let slots = self.core.look_at(Table::Queues, seen).await;

        let waiting = &mut self.inbox.borrow_mut().waiting;
        waiting.retain(|found| found.slot.is_none());
        for (index, envelope) in slots.into_iter().enumerate() {
            if envelope.is_valid() {
                let (source, slot) = (Rank((index / SLOTS) as u8), Some((index % SLOTS) as u8));
                waiting.push(Found {
                    source,
                    envelope,
                    slot,
                });
            }
        }
    }

    /// IMOC_get_entry: a sender's oldest match.
    pub(super) fn entry(&self, pattern: &Pattern) -> Option<Found> {
        let inbox = self.inbox.borrow();
        self.core.count_work(inbox.waiting.len() as u64);
        let matches = |found: &&Found| pattern.matches(found.source, &found.envelope);
        let turn = |found: &&Found| found.source.0.wrapping_sub(inbox.favourite);
        inbox
            .waiting
            .iter()
            .filter(matches)
            .min_by_key(turn)
            .copied()
    }

    /// Gives the envelope's slot back to its sender.
    pub(super) async fn take(&self, found: Found) {
        let Found {
            source, envelope, ..
        } = found;
        let slot = self.inbox.borrow_mut().remove(&found);
        self.shown
            .update(|shown| shown.filter(|&shown| shown != (source, envelope.mid)));
        if let Some(slot) = slot {
            self.clear(source, slot).await;
        }
        let letter = envelope.letter();
        self.core.emit(CellEvent::Matched {
            from: source,
            slot,
            letter,
        });
    }

    /// An envelope in the last slot can hold up the very
    /// message that this core waits for. So before it
    /// waits, it moves such a queue to a list of its own.
    pub(super) async fn make_room(&self) {
        let waiting = self.inbox.borrow().waiting.clone();
        for last in waiting
            .iter()
            .filter(|found| found.slot == Some(SLOTS as u8 - 1))
        {
            let from = last.source;
            let slots = self.inbox.borrow_mut().set_aside(from);
            for slot in (0..SLOTS as u8).filter(|slot| slots >> slot & 1 == 1) {
                self.clear(from, slot).await;
            }
            self.core.emit(CellEvent::SetAside { from, slots });
        }
    }

    async fn clear(&self, source: Rank, slot: u8) {
        let at = self.slot_address(source, slot);
        self.core.write_table(at, Envelope::zeroed()).await;
    }

    fn slot_address(&self, source: Rank, slot: u8) -> Ea {
        let queue = self.layout.queue(self.core.rank, source);
        queue.plus(usize::from(slot) * size_of::<Envelope>())
    }

    /// Where the program can read the envelope.
    pub fn address_of(&self, found: &Found) -> Ea {
        let copy = self.layout.shown_envelope(self.core.rank);
        self.core.stage(copy, bytes_of(&found.envelope));
        found
            .slot
            .map_or(copy, |slot| self.slot_address(found.source, slot))
    }
}

impl Inbox {
    /// Gives the slot that it is in by now.
    fn remove(&mut self, found: &Found) -> Option<u8> {
        self.favourite = found.source.0 + 1;
        let same = |other: &Found| {
            other.source == found.source && bytes_of(&other.envelope) == bytes_of(&found.envelope)
        };
        let index = self.waiting.iter().position(same)?;
        self.waiting.remove(index).slot
    }

    fn set_aside(&mut self, source: Rank) -> u8 {
        let queued = self
            .waiting
            .iter_mut()
            .filter(|found| found.source == source);
        queued
            .filter_map(|found| found.slot.take())
            .fold(0, |slots, slot| slots | 1 << slot)
    }
}
