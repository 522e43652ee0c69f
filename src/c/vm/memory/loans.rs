//! Ranges that a library holds while an operation is under way.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Located, Memory, Pointer};
use crate::c::vm::Access;
use crate::trace::Site;

/// Ordered by object and then by address, so that the loans near an access are found together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LoanId {
    slot: usize,
    address: u32,
    serial: u64,
}

/// An access to a lent range, or the end of its life.
#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    pub site: Site,
    pub access: Access,
    /// Such as "`buf`" or "a block from malloc".
    pub object: String,
    pub borrower: &'static str,
    pub lent_at: Site,
}

/// An object's share of the loans.
#[derive(Clone, Copy, Default)]
pub struct Lending {
    pub count: u32,
    pub unreadable: u32,
    longest: u32,
}

struct Loan {
    len: u32,
    readable: bool,
    borrower: &'static str,
    lent_at: Site,
    reported_at: Vec<Site>,
}

impl Loan {
    /// For a loan that starts before the access ends.
    fn forbids(&self, id: &LoanId, at: Located, access: Access) -> bool {
        id.address + self.len > at.address && !(access == Access::Read && self.readable)
    }
}

#[derive(Default)]
pub struct Loans {
    open: BTreeMap<LoanId, Loan>,
    made: u64,
    violations: Vec<Violation>,
}

fn starting_in(slot: usize, first: u32, last: u32) -> RangeInclusive<LoanId> {
    LoanId {
        slot,
        address: first,
        serial: 0,
    }..=LoanId {
        slot,
        address: last,
        serial: u64::MAX,
    }
}

impl Memory {
    /// A range that is empty or not valid makes a loan that covers nothing.
    pub fn lend(
        &mut self,
        at: Pointer,
        len: u64,
        readable: bool,
        borrower: &'static str,
    ) -> LoanId {
        self.loans.made += 1;
        let located = self.try_locate(at, len, Access::Read).filter(|_| len > 0);
        let id = LoanId {
            slot: located.map_or(0, |located| located.slot),
            address: at.address(),
            serial: self.loans.made,
        };
        if located.is_some() {
            self.loans.open.insert(
                id,
                Loan {
                    len: len as u32,
                    readable,
                    borrower,
                    lent_at: self.site,
                    reported_at: Vec::new(),
                },
            );
            let lending = &mut self.objects[id.slot].lending;
            lending.count += 1;
            lending.unreadable += u32::from(!readable);
            lending.longest = lending.longest.max(len as u32);
            self.update_fast_path(id.slot);
        }
        id
    }

    #[inline]
    pub fn has_loans(&self) -> bool {
        !self.loans.open.is_empty()
    }

    pub fn release(&mut self, id: LoanId) {
        if let Some(loan) = self.loans.open.remove(&id) {
            let lending = &mut self.objects[id.slot].lending;
            lending.count -= 1;
            lending.unreadable -= u32::from(!loan.readable);
            if lending.count == 0 {
                lending.longest = 0;
            }
            self.update_fast_path(id.slot);
        }
    }

    /// Where to look for loans that forbid this access, unless its object has none that could.
    #[inline]
    fn loans_near(&self, at: Located, len: u64, access: Access) -> Option<RangeInclusive<LoanId>> {
        let lending = self.objects[at.slot].lending;
        let forbidding = match access {
            Access::Read => lending.unreadable,
            Access::Write => lending.count,
        };
        let first = at.address.saturating_sub(lending.longest);
        (len > 0 && forbidding > 0)
            .then(|| starting_in(at.slot, first, at.address + (len - 1) as u32))
    }

    #[inline]
    pub(super) fn is_lent(&self, at: Located, len: usize, access: Access) -> bool {
        self.loans_near(at, len as u64, access)
            .is_some_and(|nearby| {
                (self.loans.open.range(nearby)).any(|(id, loan)| loan.forbids(id, at, access))
            })
    }

    /// Queues a violation for each loan that forbids this access.
    #[inline]
    pub fn observe(&mut self, at: Located, len: u64, access: Access) {
        if let Some(nearby) = self.loans_near(at, len, access) {
            self.observe_among(nearby, at, access);
        }
    }

    fn observe_among(&mut self, nearby: RangeInclusive<LoanId>, at: Located, access: Access) {
        let mut violated = Vec::new();
        for (id, loan) in self.loans.open.range_mut(nearby) {
            if loan.forbids(id, at, access) && !loan.reported_at.contains(&self.site) {
                loan.reported_at.push(self.site);
                violated.push((loan.borrower, loan.lent_at));
            }
        }
        for (borrower, lent_at) in violated {
            let violation = Violation {
                site: self.site,
                access,
                object: self.describe(at.slot),
                borrower,
                lent_at,
            };
            self.loans.violations.push(violation);
        }
    }

    /// The end of an object's life counts as a write to all of it.
    #[inline]
    pub(super) fn end_loans(&mut self, slot: usize) {
        if self.objects[slot].lending.count > 0 {
            self.break_loans(slot);
        }
    }

    #[cold]
    fn break_loans(&mut self, slot: usize) {
        if let Some(whole) = self.try_locate(self.objects[slot].start, 0, Access::Read) {
            self.observe(whole, whole.room.into(), Access::Write);
        }
        let broken: Vec<_> = self
            .loans
            .open
            .range(starting_in(slot, 0, u32::MAX))
            .map(|(id, _)| *id)
            .collect();
        for id in broken {
            self.release(id);
        }
    }

    pub fn take_violations(&mut self) -> Vec<Violation> {
        std::mem::take(&mut self.loans.violations)
    }
}
