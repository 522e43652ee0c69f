//! Leaving: a buffered message lies in its sender's space, so the sender must outlast it.

use super::Moc;
use super::ids::{HOLDS_BUFFER, Status};
use crate::machine::cell::Table;
use crate::trace::cell::{Look, full_name};
use crate::trace::{FindingKind, Rank};

impl Moc {
    /// `MOC_Finalize`: waits for the buffered sends, and reports those that nobody will receive.
    pub async fn depart(&self) {
        let core = &self.core;
        core.write_table(self.layout.departure(core.rank), 1u32)
            .await;
        let statuses = core.look_at::<Status>(Table::Statuses, |_| None).await;
        for (mid, status) in (0..=u8::MAX).zip(statuses) {
            let used = self.ids.borrow()[usize::from(mid)];
            let Some(message) = used.message.filter(|_| status.flags & HOLDS_BUFFER != 0) else {
                continue;
            };
            if !self.will_be_received(mid, message.to).await {
                let text = format!(
                    "This buffered message with tag {} is never received: {} has called `MOC_Finalize`. \
                     Is a receive missing, or does it name another tag or source?",
                    message.label.tag,
                    full_name(message.to)
                );
                core.report_at(used.site, FindingKind::Leak, text, Vec::new());
            }
        }
    }

    async fn will_be_received(&self, mid: u8, by: Rank) -> bool {
        let (mark, look) = (self.layout.departure(by), Look::Departure { of: by });
        let settled = async || {
            let gone = self.core.poll_bits(mark, 1, 1, look).await;
            let received = self.is_complete(mid).await;
            (gone || received).then_some(received)
        };
        self.core.repeat_until_some(settled).await
    }
}
