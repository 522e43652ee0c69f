//! Polling by DMA: a loop that fetches a few bytes, looks at them, and does nothing else.
//!
//! After its first laps such a fetch is a vain poll like any other. It takes its time but no command,
//! so the loop makes no further events, and can be parked or found to be endless.

use std::ops::Range;

use super::hazards::BY_PROGRAM;
use super::owner::span;
use super::{CellCore, Ea, LINE_BYTES, cost};
use crate::machine::core::Watch;
use crate::machine::imprints::overlap;
use crate::machine::{Access, Cause, Reason, Role, Stuck, Whom};
use crate::trace::cell::{Method, Op, memory_of};
use crate::trace::{Bytes, Site, Time};

/// How many fetches one lap may have.
const MOST_FETCHES: usize = 9;
const WORD_BYTES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
struct Fetch {
    site: Site,
    source: Ea,
    target: Ea,
    len: usize,
}

struct Repeated {
    fetch: Fetch,
    /// What the source held in the lap before.
    seen: Vec<u8>,
    /// Whether the program has looked at the target since.
    was_read: bool,
}

#[derive(Default)]
pub(super) struct Fetches {
    lap: Vec<Repeated>,
    /// The core's progress after the latest of them.
    progress: u64,
    latest_vain: Option<Fetch>,
}

impl CellCore {
    pub(super) fn note_read(&self, bytes: &Range<usize>) {
        for old in &mut self.fetches.borrow_mut().lap {
            old.was_read |= overlap(bytes, &span(old.fetch.target, old.fetch.len));
        }
    }

    /// Runs `transfer`, which starts the program's copy from `source` to `target`, unless that is a
    /// vain poll.
    pub async fn unless_vain<T>(
        &self,
        (target, source, len): (Ea, Ea, usize),
        transfer: impl Future<Output = T>,
    ) -> Option<T> {
        if !(1..=LINE_BYTES).contains(&len) || !self.owns(target) || self.owns(source) {
            return Some(transfer.await);
        }
        let site = self.site();
        let fetch = Fetch {
            site,
            source,
            target,
            len,
        };
        if self.is_repeat(fetch) && self.finds_no_change(fetch).await {
            return None;
        }
        let result = transfer.await;
        // The bytes move after the command is given, and may have changed meanwhile.
        let _aside = self.lock_aside();
        self.observe(source.owner(), &BY_PROGRAM);
        self.fetches.borrow_mut().progress = self.progress();
        Some(result)
    }

    fn is_repeat(&self, fetch: Fetch) -> bool {
        let mut fetches = self.fetches.borrow_mut();
        if fetches.progress != self.progress() {
            *fetches = Fetches::default();
        }
        if let Some(old) = fetches.lap.iter_mut().find(|old| old.fetch == fetch) {
            return std::mem::take(&mut old.was_read) && self.unwaited.borrow().is_empty();
        }
        if fetches.lap.len() == MOST_FETCHES {
            fetches.lap.clear();
        }
        fetches.lap.push(Repeated {
            fetch,
            seen: Vec::new(),
            was_read: false,
        });
        false
    }

    async fn finds_no_change(&self, fetch: Fetch) -> bool {
        let Fetch { source, len, .. } = fetch;
        let turn = self.turn(Time::ZERO).await;
        let mut bytes = vec![0; len];
        self.peek(source, &mut bytes);
        self.touch_by_poll(true, || {
            self.chip.touch(source, len, Access::Read, Role::Plain)
        });
        let fetches = &mut *self.fetches.borrow_mut();
        let Some(old) = fetches.lap.iter_mut().find(|old| old.fetch == fetch) else {
            return false;
        };
        if old.seen != bytes {
            old.seen = bytes;
            return false;
        }
        fetches.latest_vain = Some(fetch);
        self.stage(fetch.target, &bytes);
        let (owner, address) = (source.owner(), self.chip.shared_address(source));
        for offset in (0..len).step_by(WORD_BYTES) {
            let len = WORD_BYTES.min(len - offset);
            self.watch(Watch::bytes(
                turn.memory(),
                owner.index(),
                address + offset,
                len,
            ));
        }
        self.count_poll();
        self.observe(owner, &BY_PROGRAM);
        self.spend(self.time_of(fetch));
        true
    }

    fn time_of(&self, Fetch { source, len, .. }: Fetch) -> Time {
        if self.is_ppe() {
            let by = |method| cost::ppe_transfer(Op::Get, method, len);
            return by(Method::Memcpy).min(by(Method::Dma));
        }
        let (start_up, flow) = cost::dma(self.queue(), source.owner(), len);
        cost::issue(self.queue()) + start_up + flow
    }

    /// After a deadlock: where this core is stuck, if that is in a loop of fetches.
    pub fn stuck_fetching(&self) -> Option<Stuck> {
        let fetch = self.fetches.borrow().latest_vain;
        let Fetch {
            site, source, len, ..
        } = fetch.filter(|fetch| self.watches_at(fetch.site))?;
        let text = format!(
            "for the {} that it fetches from {:#x} in {} to change",
            Bytes(len as u32),
            source.local(),
            memory_of(source.owner())
        );
        let doing = format!("waits in a loop {text}");
        let mut stuck = self.blocked(vec![Reason::new(Cause::Flag, Whom::Anybody, text)])?;
        (stuck.witness.site, stuck.witness.doing) = (site, doing);
        Some(stuck)
    }
}
