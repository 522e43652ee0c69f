//! A packet wrap, as its events tell of it.

use std::rc::Rc;

use itertools::Itertools;
use strum::{EnumCount, VariantArray};

use super::MessageId;
use crate::stack::nmad::wire::GLOBAL_HEADER;
use crate::trace::{Holder, Rank, RecordKind, Track, WrapFlags as F};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WrapId {
    pub core: Rank,
    pub number: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wrap {
    pub id: WrapId,
    pub gate: Option<Rank>,
    pub flags: F,
    pub max_len: u32,
    pub length: u32,
    pub cargo: Cargo,
    /// How many records have been packed, or on a receiver decoded.
    pub handled: usize,
    /// The position at which a replay finds its bytes as they are now.
    pub bytes_at: usize,
    pub(super) holders: [u32; Holder::COUNT],
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cargo {
    /// A packet for the small track. A received one shares its sender's list.
    Records(Rc<Vec<Record>>),
    /// `length` bytes of a message, with no header.
    Raw {
        message: MessageId,
        offset: u32,
        outgoing: bool,
        track: Option<Track>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub kind: RecordKind,
    /// What it carries, announces or answers.
    pub message: Option<MessageId>,
    pub header: u32,
    pub copied: u32,
    pub referenced: u32,
    /// How many iovec entries point at the referenced bytes, and the index of the first.
    pub entries: u32,
    pub first_entry: u32,
}

impl Wrap {
    pub(super) fn allocated(id: WrapId, gate: Option<Rank>, flags: F, max_len: u32) -> Self {
        let mut holders = [0; Holder::COUNT];
        holders[Holder::Core as usize] = 1;
        let has_header = flags.intersects(F::GLOBAL_HEADER | F::BUF_SEND);
        Wrap {
            id,
            gate,
            flags,
            max_len,
            length: if has_header { GLOBAL_HEADER as u32 } else { 0 },
            cargo: Cargo::Records(Rc::default()),
            handled: 0,
            bytes_at: 0,
            holders,
        }
    }

    pub fn records(&self) -> &[Record] {
        match &self.cargo {
            Cargo::Records(records) => records,
            Cargo::Raw { .. } => &[],
        }
    }

    /// The record that was packed or decoded last.
    pub fn current_record(&self) -> Option<&Record> {
        self.records().get(self.handled.checked_sub(1)?)
    }

    /// The message of its latest record, or of its raw bytes.
    pub fn message(&self) -> Option<MessageId> {
        match self.cargo {
            Cargo::Raw { message, .. } => Some(message),
            Cargo::Records(_) => self.current_record().or(self.records().first())?.message,
        }
    }

    pub fn is_outgoing(&self) -> bool {
        match self.cargo {
            Cargo::Raw { outgoing, .. } => outgoing,
            Cargo::Records(_) => !self.flags.contains(F::BUFFER),
        }
    }

    /// Who holds it, with how many references. With none it is back in its pool.
    pub fn holders(&self) -> impl Iterator<Item = (Holder, u32)> {
        let counts = Holder::VARIANTS.iter().copied().zip(self.holders);
        counts.filter(|&(_, count)| count > 0)
    }

    /// Whether it carries the protocol's own records and no data.
    pub fn is_control(&self) -> bool {
        let is_control = |record: &Record| record.kind.is_control();
        !self.records().is_empty() && self.records().iter().all(is_control)
    }

    /// As in `rdv`, `short + rdv` or `12 records`.
    pub fn summary(&self) -> String {
        match self.records() {
            [] => "bulk".to_owned(),
            few @ ([_] | [_, _]) => few.iter().map(|record| record.kind).join(" + "),
            many => format!("{} records", many.len()),
        }
    }

    /// The flags of a usual life in their order, and then any others that are set.
    pub fn life(&self) -> Vec<F> {
        let lent = self.flags.contains(F::BUF_SEND);
        let origin = if lent { F::BUF_SEND } else { F::GLOBAL_HEADER };
        let mut life = match (&self.cargo, self.is_outgoing()) {
            (Cargo::Records(_), _) if self.flags.contains(F::NOHEADER) => vec![F::NOHEADER],
            (Cargo::Records(_), true) => vec![origin, F::SEND, F::FINALIZED, F::POSTING],
            (Cargo::Records(_), false) => vec![F::BUFFER, F::RECV, F::POLL_ANY, F::POSTING],
            (Cargo::Raw { .. }, true) => vec![F::NOHEADER, F::RDV_READY, F::SEND, F::POSTING],
            (Cargo::Raw { .. }, false) => vec![F::NOHEADER, F::RECV, F::POSTING],
        };
        life.extend([F::POSTED, F::COMPLETED]);
        let usual: F = life.iter().copied().collect();
        let early = self.flags & (F::PREFETCHING | F::PREFETCHED);
        life.splice(1..1, early);
        life.extend(self.flags - usual - early);
        life
    }
}
