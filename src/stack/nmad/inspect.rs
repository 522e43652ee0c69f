//! The library's state in words: for the inspector, and for a deadlock's report.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::packet::Wrap;
use super::request::Purpose;
use super::{Nmad, Pattern, Request, Tag};
use crate::stack::Panel;
use crate::trace::{Bytes, Holder, NmadEvent, Rank};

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
        let live = self.pool.live.borrow();
        let built = live.values().map(|wrap| PacketBytes {
            wrap: wrap.id.get(),
            bytes: wrap.buffer.borrow().clone(),
        });
        built
            .filter(|packet| !packet.bytes.is_empty())
            .chain(self.last_packet.borrow().clone())
            .collect()
    }

    pub fn panels(&self) -> Vec<Panel> {
        let (matching, live) = (self.matching.borrow(), self.pool.live.borrow());
        let mut posted: Vec<_> = matching.posted().collect();
        posted.sort_by_key(|request| request.id);
        let posted = posted
            .iter()
            .map(|request| (format!("line {}", request.site.line), describe(request)));
        let unexpected = matching.unexpected.values().map(|arrival| {
            let (envelope, how) = (
                arrival.envelope,
                if arrival.is_eager() { "eager" } else { "rdv" },
            );
            (
                format!("core {}, tag {}", envelope.from, envelope.tag.value),
                format!("{} · {how}", Bytes(envelope.size as u32)),
            )
        });
        let backlogs = self
            .gates
            .iter()
            .map(|gate| (gate.peer, gate.backlog.borrow().waiting()));
        let backlogs = backlogs
            .filter(|&(_, count)| count > 0)
            .map(|(peer, count)| (format!("to core {peer}"), count.to_string()));
        let lists = [
            list("Chunks waiting", backlogs),
            list("Posted receives", posted),
            list("Unexpected messages", unexpected),
        ];
        let wraps = live
            .values()
            .rev()
            .take(WRAPS_SHOWN)
            .map(|wrap| wrap_panel(wrap));
        wraps
            .chain(lists.into_iter().filter(|panel| !panel.rows.is_empty()))
            .collect()
    }

    /// What the program waits for. It continues "waits in f".
    pub fn describe_wait(&self) -> String {
        if let Some(pattern) = self.probing.get() {
            return format!("for {}", wanted(&pattern));
        }
        let awaited = self.awaited.borrow();
        if self.is_leaving() {
            return "for the other cores to finish".to_owned();
        }
        // A program that polls names no request, so its oldest receive stands in.
        let matching = self.matching.borrow();
        let Some(request) = awaited
            .first()
            .or_else(|| matching.posted().min_by_key(|request| request.id))
        else {
            return "for a message, or for a send to be received".to_owned();
        };
        let why = match request.purpose {
            Purpose::Send {
                synchronous: true, ..
            } => ": a synchronous send waits for its receive",
            Purpose::Send { .. } => ": a message this large waits for its receive",
            _ => "",
        };
        format!("for {}{why}", describe(request))
    }
}

/// Continues "waits for".
pub fn describe(request: &Request) -> String {
    match request.purpose {
        Purpose::Send { to, tag, .. } => {
            format!(
                "core {to} to receive {} with tag {}",
                Bytes(request.data.len() as u32),
                tag.value
            )
        }
        Purpose::Receive(pattern) => wanted(&pattern),
        Purpose::Other(text) => text.to_owned(),
    }
}

fn wanted(pattern: &Pattern) -> String {
    let from = pattern
        .from
        .map_or_else(|| "any core".to_owned(), |from| format!("core {from}"));
    let tag = match pattern.mask {
        0 => "any tag".to_owned(),
        u64::MAX => format!("tag {}", pattern.tag.value),
        mask => format!("tag {:#x} under the mask {mask:#x}", pattern.tag.value),
    };
    format!("a message from {from} with {tag}")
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

fn wrap_panel(wrap: &Wrap) -> Panel {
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
                .map_or_else(|| "any".to_owned(), |gate| format!("core {gate}")),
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
