//! A C process, as its core sees it.

use std::rc::Rc;

use crate::c::{self, Pointer, Process, Registers, Trap};
use crate::machine::{Access, Address, Guest, Imprints, Loan, Misuse};
use crate::trace::Site;

pub struct CGuest(pub Rc<Process>);

impl From<Address> for Pointer {
    fn from(address: Address) -> Self {
        Pointer(address.0)
    }
}

impl From<Access> for c::Access {
    fn from(access: Access) -> Self {
        match access {
            Access::Read => c::Access::Read,
            Access::Write => c::Access::Write,
        }
    }
}

pub fn sentence(trap: Trap) -> String {
    let (Trap::Memory(text) | Trap::Failed(text) | Trap::Unsupported(text) | Trap::Limit(text)) =
        trap;
    text
}

impl Guest for CGuest {
    fn site(&self) -> Site {
        self.0.site()
    }

    fn take_instructions(&self) -> u64 {
        self.0.take_instructions()
    }

    fn state_mark(&self) -> Option<u64> {
        self.0.state_mark(Registers::All)
    }

    fn variables_mark(&self) -> Option<u64> {
        self.0.state_mark(Registers::Variables)
    }

    fn read(&self, from: Address, into: &mut [u8]) -> Result<(), String> {
        self.0.read(from.into(), into).map_err(sentence)
    }

    fn write(&self, to: Address, bytes: &[u8]) -> Result<(), String> {
        self.0.write(to.into(), bytes).map_err(sentence)
    }

    fn check(&self, at: Address, len: usize, access: Access) -> Result<(), String> {
        self.0
            .check(at.into(), len as u64, access.into())
            .map_err(sentence)
    }

    fn allocate(&self, len: usize) -> Option<Address> {
        self.0.allocate(len as u64).map(|block| Address(block.0))
    }

    fn free(&self, block: Address) -> Result<(), String> {
        self.0.free(block.into()).map_err(sentence)
    }

    fn name_of(&self, at: Address) -> Option<String> {
        self.0.name_of(at.into())
    }

    fn lend(&self, at: Address, len: usize, use_of: Access, borrower: &'static str) -> Loan {
        let process = self.0.clone();
        let loan = process.lend(at.into(), len as u64, use_of == Access::Read, borrower);
        Loan::ended_by(move || process.release(loan))
    }

    fn take_imprints(&self) -> Imprints {
        self.0.take_imprints()
    }

    fn take_misuses(&self) -> Vec<Misuse> {
        let misuse = |c::Violation {
                          site,
                          access,
                          object,
                          borrower,
                          lent_at,
                      }| {
            let access = if access == c::Access::Read {
                Access::Read
            } else {
                Access::Write
            };
            Misuse {
                site,
                access,
                object,
                borrower,
                lent_at,
            }
        };
        self.0.take_violations().into_iter().map(misuse).collect()
    }
}
