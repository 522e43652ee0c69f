//! What a core needs from the program that runs on it. `api` implements this for C.

use bytemuck::{Pod, Zeroable};

use super::Imprints;
use crate::trace::Site;

/// A pointer of the program's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Address(pub u64);

impl Address {
    pub const NULL: Address = Address(0);

    pub fn plus(self, bytes: usize) -> Address {
        Address(self.0.wrapping_add(bytes as u64))
    }

    /// What the program gets by casting it to an integer.
    pub fn flat(self) -> u32 {
        self.0 as u32
    }

    pub fn non_null(self) -> Option<Address> {
        (self != Self::NULL).then_some(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

impl Access {
    pub(super) fn verb(self) -> &'static str {
        match self {
            Access::Read => "reads",
            Access::Write => "writes",
        }
    }
}

/// Memory that the library is using. Dropping the loan gives it back to the program.
pub struct Loan(Option<Box<dyn FnOnce()>>);

impl Loan {
    pub fn ended_by(release: impl FnOnce() + 'static) -> Self {
        Loan(Some(Box::new(release)))
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(release) = self.0.take() {
            release();
        }
    }
}

/// The program touched memory that was on loan.
pub struct Misuse {
    pub site: Site,
    pub access: Access,
    pub object: String,
    pub borrower: &'static str,
    pub lent_at: Site,
}

/// Errors are sentences for the learner.
pub trait Guest {
    fn site(&self) -> Site;
    /// Instructions executed since the last call.
    fn take_instructions(&self) -> u64;
    /// Equal twice only if the program's registers and memory are.
    fn state_mark(&self) -> Option<u64>;
    /// The same, but blind to what an expression has left in scratch registers.
    fn variables_mark(&self) -> Option<u64>;

    fn read(&self, from: Address, into: &mut [u8]) -> Result<(), String>;
    fn write(&self, to: Address, bytes: &[u8]) -> Result<(), String>;
    fn check(&self, at: Address, len: usize, access: Access) -> Result<(), String>;
    fn allocate(&self, len: usize) -> Option<Address>;
    fn free(&self, block: Address) -> Result<(), String>;
    /// The variable at this address.
    fn name_of(&self, at: Address) -> Option<String>;

    /// `use_of` is what the library does to the memory: it may share what it only reads.
    fn lend(&self, at: Address, len: usize, use_of: Access, borrower: &'static str) -> Loan;
    fn take_misuses(&self) -> Vec<Misuse>;
    fn take_imprints(&self) -> Imprints;
}
