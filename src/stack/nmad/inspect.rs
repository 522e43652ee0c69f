//! The library's state in words, for the inspector.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::packet::Wrap;
use super::{Nmad, Request, Tag};
use crate::stack::Panel;
use crate::trace::{Bytes, Holder, Naming, NmadEvent, Rank};

const ROWS_OF_A_LIST: usize = 16;
const WRAPS_SHOWN: usize = 4;

/// The real bytes of a packet on the small track: v\[0\] while it is sent, all once it has arrived.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PacketBytes {
    pub wrap: u32,
    pub bytes: Vec<u8>,
}

impl Nmad {
    pub(super) fn submitted(
        &self,
        request: &Request,
        to: Rank,
        tag: Tag,
        priority: i32,
    ) -> NmadEvent {
        let start = request
            .data
            .blocks()
            .find_map(|block| block.address())
            .unwrap_or_default();
        NmadEvent::SendSubmitted {
            request: request.id,
            to,
            bytes: request.data.len() as u32,
            tag: tag.value.into(),
            priority: priority.clamp(i16::MIN.into(), i16::MAX.into()) as i16,
            buffer: self.core.name_at(start, "").unwrap_or_default(),
        }
    }

    pub(super) fn remember_packet(&self, wrap: &Wrap, packet: &[u8]) {
        if self.core.is_probed() {
            self.last_packet.replace(Some(PacketBytes {
                wrap: wrap.id.get(),
                bytes: packet.to_vec(),
            }));
        }
    }

    pub fn packets(&self) -> Vec<PacketBytes> {
        let live = self.pool.live();
        let built = live.iter().map(|wrap| PacketBytes {
            wrap: wrap.id.get(),
            bytes: wrap.buffer.borrow().clone(),
        });
        built
            .filter(|packet| !packet.bytes.is_empty())
            .chain(self.last_packet.borrow().clone())
            .collect()
    }

    pub fn panels(&self) -> Vec<Panel> {
        let (matching, live) = (self.matching.borrow(), self.pool.live());
        let held = self.held.borrow();
        let mut posted: Vec<_> = matching.posted().chain(&held.requests).collect();
        posted.sort_by_key(|request| request.id);
        let posted = posted.iter().map(|request| {
            (
                format!("line {}", request.site.line),
                self.describe(request),
            )
        });
        let unexpected = matching.unexpected.values().map(|arrival| {
            let (envelope, how) = (
                arrival.envelope,
                if arrival.is_eager() { "eager" } else { "rdv" },
            );
            (
                format!("{}, tag {}", self.name(envelope.from), envelope.tag.value),
                format!("{} · {how}", Bytes(envelope.size as u32)),
            )
        });
        let backlogs = self
            .gates
            .iter()
            .map(|gate| (gate.peer, gate.backlog.borrow().waiting()));
        let backlogs = backlogs
            .filter(|&(_, count)| count > 0)
            .map(|(peer, count)| (format!("to {}", self.name(peer)), count.to_string()));
        let lists = [
            list("Chunks waiting", backlogs),
            list("Posted receives", posted),
            list("Unexpected messages", unexpected),
        ];
        let wraps = live
            .iter()
            .rev()
            .take(WRAPS_SHOWN)
            .map(|wrap| wrap_panel(wrap, self.core.naming));
        wraps
            .chain(lists.into_iter().filter(|panel| !panel.rows.is_empty()))
            .collect()
    }
}

fn list(title: &str, mut rows: impl Iterator<Item = (String, String)>) -> Panel {
    let mut shown: Vec<_> = rows.by_ref().take(ROWS_OF_A_LIST).collect();
    shown.extend(
        Some(rows.count())
            .filter(|&more| more > 0)
            .map(|more| ("…".to_owned(), format!("{more} more"))),
    );
    Panel {
        title: title.to_owned(),
        rows: shown,
    }
}

fn wrap_panel(wrap: &Wrap, naming: Naming) -> Panel {
    let held = Holder::VARIANTS
        .iter()
        .map(|&holder| (holder, wrap.references(holder)))
        .filter(|&(_, count)| count > 0);
    let holders: Vec<_> = held
        .map(|(holder, count)| {
            if count == 1 {
                holder.to_string()
            } else {
                format!("{count} × {holder}")
            }
        })
        .collect();
    let iovec = wrap.iovec.borrow();
    let mut rows = vec![
        (
            "gate",
            wrap.gate
                .get()
                .map_or_else(|| "any".to_owned(), |gate| naming.name_of(gate)),
        ),
        ("track", wrap.track.get().0.to_string()),
        ("length", Bytes(wrap.length.get() as u32).to_string()),
        ("v_nb", format!("{} of {}", iovec.used(), iovec.size)),
        ("flags", wrap.flags().to_string()),
        ("refcount", holders.join(", ")),
    ];
    if wrap.priority.get() > i32::MIN {
        rows.push(("prio", wrap.priority.get().to_string()));
    }
    Panel {
        title: format!("Packet wrap {}", wrap.id.get()),
        rows: rows
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value))
            .collect(),
    }
}
