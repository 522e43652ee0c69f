//! The program's own accesses to memory that other cores can reach, kept for the search for races.

use super::{Located, Memory, Pointer};
use crate::c::vm::Access;
use crate::machine::{self, Imprint, Imprints};

const MOST_IMPRINTS: usize = 256;
/// How many arrays a loop may walk through at once, and still leave one imprint on each.
const STREAMS: usize = 16;
const SCALAR_BYTES: u64 = 8;

#[derive(Default)]
pub struct Journal {
    pub watches_all: bool,
    imprints: Imprints,
}

impl Memory {
    pub fn watch_all(&mut self) {
        self.journal.watches_all = true;
        for slot in 0..self.objects.len() {
            if self.objects[slot].is_alive {
                self.update_fast_path(slot);
            }
        }
    }

    /// They watch the whole object at `at`, until its life ends.
    pub fn add_watchers(&mut self, at: Pointer, change: i32) {
        if let Some(Located { slot, .. }) = self.try_locate(at, 1, Access::Read) {
            let watchers = &mut self.objects[slot].watchers;
            *watchers = watchers.saturating_add_signed(change);
            self.update_fast_path(slot);
        }
    }

    #[inline(always)]
    fn is_watched(&self, at: Located) -> bool {
        (self.journal.watches_all || self.objects[at.slot].watchers > 0) && !at.is_device()
    }

    /// For the instruction before `position`, while the interpreter has not noted its line.
    #[inline(always)]
    pub(super) fn leave_imprint_of(
        &mut self,
        position: usize,
        at: Located,
        len: u64,
        access: Access,
        volatile: bool,
    ) {
        if self.is_watched(at) {
            let site = self.program.sites[position - 1];
            if site.line != 0 {
                self.site = site;
            }
            self.leave_imprint(at, len, access, volatile);
        }
    }

    pub fn leave_imprint(&mut self, at: Located, len: u64, access: Access, volatile: bool) {
        if !self.is_watched(at) {
            return;
        }
        let access = match access {
            Access::Read => machine::Access::Read,
            Access::Write => machine::Access::Write,
        };
        let new = Imprint {
            bytes: at.address..at.address + len as u32,
            access,
            is_volatile: volatile && len <= SCALAR_BYTES,
            site: self.site,
        };
        let Imprints { list, is_cut } = &mut self.journal.imprints;
        if list
            .iter_mut()
            .rev()
            .take(STREAMS)
            .any(|old| old.absorbs(&new))
        {
            return;
        }
        match list.len() {
            MOST_IMPRINTS => *is_cut = true,
            _ => list.push(new),
        }
    }

    #[inline]
    pub fn has_imprints(&self) -> bool {
        !self.journal.imprints.list.is_empty()
    }

    pub fn take_imprints(&mut self) -> Imprints {
        std::mem::take(&mut self.journal.imprints)
    }
}
