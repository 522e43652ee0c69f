//! Where wraps come from and go back to, and who
//! holds them in between.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Iovec, MAX_UNEXPECTED, PREALLOC_IOV_LEN, Wrap};
use crate::stack::nmad::Nmad;
use crate::stack::nmad::wire::GLOBAL_HEADER;
use crate::trace::{Holder, NmadEvent, Rank, WrapFlags as F};

/// How many free wraps a pool keeps.
const INITIAL_PKT_NUM: usize = 16;
/// Room for one short record. An all-to-all has thousands of wraps at once.
const USUAL_BYTES: usize = 64;
/// Kept back for the global header and for padding.
const RESERVED_BYTES: usize = 6;

/// Wraps with a buffer and those without are pooled apart.
#[derive(Default)]
pub struct Pool {
    with_buffer: RefCell<Vec<Rc<Wrap>>>,
    without: RefCell<Vec<Rc<Wrap>>>,
    made: Cell<u32>,
    /// In no order.
    live: RefCell<Vec<Rc<Wrap>>>,
}

impl Pool {
    /// The wraps in use, oldest first.
    pub fn live(&self) -> Vec<Rc<Wrap>> {
        let mut live = self.live.borrow().clone();
        live.sort_by_key(|wrap| wrap.id.get());
        live
    }

    fn note_birth(&self, wrap: &Rc<Wrap>) {
        let mut live = self.live.borrow_mut();
        wrap.place.set(live.len());
        live.push(wrap.clone());
    }

    fn note_death(&self, wrap: &Wrap) -> Rc<Wrap> {
        let (mut live, place) = (self.live.borrow_mut(), wrap.place.get());
        live.last().inspect(|last| last.place.set(place));
        live.swap_remove(place)
    }

    fn free_list(&self, flags: F) -> &RefCell<Vec<Rc<Wrap>>> {
        if flags.contains(F::NOHEADER) {
            &self.without
        } else {
            &self.with_buffer
        }
    }
}

impl Nmad {
    /// For receiving on the small track.
    #[track_caller]
    pub(in crate::stack::nmad) fn alloc_buffer(&self) -> Rc<Wrap> {
        self.alloc(F::BUFFER, None, MAX_UNEXPECTED)
    }

    /// For bulk data, in either direction.
    #[track_caller]
    pub(in crate::stack::nmad) fn alloc_noheader(&self, gate: Rank) -> Rc<Wrap> {
        self.alloc(F::NOHEADER, Some(gate), 0)
    }

    /// For sending on the small track. If the driver
    /// lends buffers, the packet is built in one.
    #[track_caller]
    pub(in crate::stack::nmad) fn alloc_global_header(&self, gate: Rank) -> Rc<Wrap> {
        let wrap = match self.capabilities.lent_buffer {
            Some(size) => self.alloc(F::BUF_SEND, Some(gate), size),
            None => self.alloc(
                F::GLOBAL_HEADER,
                Some(gate),
                MAX_UNEXPECTED - RESERVED_BYTES,
            ),
        };
        wrap.buffer.borrow_mut().reserve(USUAL_BYTES);
        wrap.chunks.borrow_mut().reserve_exact(1);
        wrap.buffer.borrow_mut().resize(GLOBAL_HEADER, 0);
        wrap.length.set(GLOBAL_HEADER);
        wrap
    }

    #[track_caller]
    fn alloc(&self, flags: F, gate: Option<Rank>, max_len: usize) -> Rc<Wrap> {
        let wrap = self
            .pool
            .free_list(flags)
            .borrow_mut()
            .pop()
            .unwrap_or_default();
        let id = self.pool.made.get().wrapping_add(1);
        self.pool.made.set(id);
        wrap.id.set(id);
        wrap.flags.set(flags);
        wrap.gate.set(gate);
        wrap.max_len.set(max_len);
        wrap.priority.set(i32::MIN);
        wrap.holders[Holder::Core as usize].set(1);
        self.pool.note_birth(&wrap);
        self.emit(NmadEvent::WrapAllocated {
            wrap: id,
            gate,
            flags,
            max_len: max_len as u32,
        });
        wrap
    }

    #[track_caller]
    pub(in crate::stack::nmad) fn hold(&self, wrap: &Wrap, holder: Holder) {
        wrap.holders[holder as usize].update(|count| count + 1);
        self.emit(NmadEvent::WrapHeld {
            wrap: wrap.id.get(),
            holder,
            taken: true,
            left: references(wrap),
        });
    }

    /// Only a holder that took a reference may drop
    /// one. The last frees the wrap.
    #[inline]
    #[track_caller]
    pub(in crate::stack::nmad) fn release(&self, wrap: &Wrap, holder: Holder) {
        debug_assert!(
            wrap.references(holder) > 0,
            "{holder} releases a wrap that it does not hold"
        );
        wrap.holders[holder as usize].update(|count| count - 1);
        let left = references(wrap);
        self.emit(NmadEvent::WrapHeld {
            wrap: wrap.id.get(),
            holder,
            taken: false,
            left,
        });
        if left == 0 {
            self.free(wrap);
        }
    }

    #[inline(never)]
    fn free(&self, wrap: &Wrap) {
        if let Some(destructor) = wrap.destructor.take() {
            destructor(self, wrap);
        }
        wrap.buffer.borrow_mut().clear();
        wrap.chunks.borrow_mut().clear();
        let mut iovec = wrap.iovec.borrow_mut();
        iovec.entries.clear();
        if iovec.size > PREALLOC_IOV_LEN {
            *iovec = Iovec::default();
        }
        wrap.dynamic.take();
        wrap.pending_rtr.take();
        wrap.track.take();
        wrap.records.take();
        wrap.length.take();
        wrap.registered.take();

        let freed = self.pool.note_death(wrap);
        let mut free_list = self.pool.free_list(wrap.flags()).borrow_mut();
        if free_list.len() < INITIAL_PKT_NUM {
            free_list.push(freed);
        }
    }
}

fn references(wrap: &Wrap) -> u32 {
    wrap.holders.iter().map(Cell::get).sum()
}
