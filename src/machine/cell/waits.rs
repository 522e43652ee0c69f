//! Puts into words what a blocked core waits for of the hardware.

use super::CellCore;
use crate::machine::{Cause, Reason, Whom};
use crate::trace::Poll;
use crate::trace::cell::{CellEvent, Look, Mailbox, PPE, memory_of, processor, tag_list};

impl CellCore {
    /// Absent for a poll that holds nothing up, and for those of the library.
    pub fn describe_wait(&self, event: CellEvent) -> Option<Reason> {
        let of_engine = |text: &str| Reason::new(Cause::Request, Whom::Nobody, text);
        Some(match event {
            CellEvent::Word {
                owner,
                address,
                value,
                ..
            } => {
                let text = format!(
                    "for the word at {address:#x} in {} to change from {value}",
                    memory_of(owner)
                );
                Reason::new(Cause::Flag, Whom::Anybody, text)
            }
            CellEvent::Look(_, Poll::Awaited) => return None,
            CellEvent::Look(Look::Tags { mask, idle, .. }, _) => of_engine(&format!(
                "for the DMA commands of {}",
                tag_list(mask & !idle)
            )),
            CellEvent::Look(Look::Commands { .. }, _) => of_engine("for room in the DMA queue"),
            CellEvent::Look(Look::Stalls { .. }, _) => of_engine("for a DMA list to stall"),
            CellEvent::Look(Look::Mail { spe, mailbox, .. }, _) => {
                let reads = (mailbox == Mailbox::Inbound) != self.is_ppe();
                let (other, name) = if self.is_ppe() {
                    (spe, processor(spe))
                } else {
                    (PPE, "the PPE".to_owned())
                };
                let act = if reads { "write to" } else { "read from" };
                let text = format!(
                    "for {name} to {act} {}'s {}",
                    processor(spe),
                    mailbox.name()
                );
                Reason::new(Cause::Mailbox, other, text)
            }
            _ => return None,
        })
    }
}
