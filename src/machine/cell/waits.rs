//! Puts into words what a blocked core waits for of the hardware.

use super::CellCore;
use crate::trace::Poll;
use crate::trace::cell::{CellEvent, Look, Mailbox, memory_of, processor, tag_list};

impl CellCore {
    /// Continues "waits". Absent for a poll that holds nothing up, and for those of the library.
    pub fn describe_wait(&self, event: CellEvent) -> Option<String> {
        Some(match event {
            CellEvent::Word {
                owner,
                address,
                value,
                ..
            } => {
                format!(
                    "for the word at {address:#x} in {} to change from {value}",
                    memory_of(owner)
                )
            }
            CellEvent::Look(_, Poll::Awaited) => return None,
            CellEvent::Look(Look::Tags { mask, idle, .. }, _) => {
                format!("for the DMA commands of {}", tag_list(mask & !idle))
            }
            CellEvent::Look(Look::Commands { .. }, _) => "for room in the DMA queue".to_owned(),
            CellEvent::Look(Look::Stalls { .. }, _) => "for a DMA list to stall".to_owned(),
            CellEvent::Look(Look::Mail { spe, mailbox, .. }, _) => {
                let reads = (mailbox == Mailbox::Inbound) != self.is_ppe();
                let other = if self.is_ppe() {
                    processor(spe)
                } else {
                    "the PPE".to_owned()
                };
                let act = if reads { "write to" } else { "read from" };
                format!(
                    "for {other} to {act} {}'s {}",
                    processor(spe),
                    mailbox.name()
                )
            }
            _ => return None,
        })
    }
}
