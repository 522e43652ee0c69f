//! `nm_launcher_interface.h`, and sessions. Gates and sessions are numbers dressed as pointers.

use std::hash::Hasher;

use super::{Answer, Failure, NmadLibrary, SUCCESS, Stage};
use crate::api::arguments::Arguments;
use crate::machine::Address;
use crate::trace::Rank;

/// No object lies at these addresses, so neither can be taken for the other or for a buffer.
const FIRST_GATE: u64 = 0x7A00_0000;
const FIRST_SESSION: u64 = 0x7B00_0000;

pub(super) fn give(args: Arguments, index: usize, number: usize) -> Answer {
    args.give(index, number as i32)?;
    SUCCESS
}

pub(super) fn gate_of(rank: Rank) -> Address {
    Address(FIRST_GATE + u64::from(rank.0))
}

impl NmadLibrary {
    pub(super) fn init(&self) -> Answer {
        self.stage.set(Stage::Running);
        SUCCESS
    }

    pub(super) async fn exit(&self) -> Answer {
        self.leave("`nm_launcher_exit` is called").await;
        self.stage.set(Stage::Finalized);
        SUCCESS
    }

    pub(super) async fn leave(&self, occasion: &str) {
        self.report_forgotten(occasion);
        self.nmad.shut_down().await;
    }

    pub(super) fn rank(&self, number: i64) -> Result<Rank, Failure> {
        let cores = self.nmad.core.cores();
        let problem = || {
            Failure::BadArgument(format!(
                "There is no rank {number}: the ranks are 0 to {}.",
                cores - 1
            ))
        };
        (0..cores as i64)
            .contains(&number)
            .then_some(Rank(number as u8))
            .ok_or_else(problem)
    }

    pub(super) fn get_gate(&self, args: Arguments) -> Answer {
        args.give(1, gate_of(self.rank(args.int(0).into())?))?;
        SUCCESS
    }

    pub(super) fn gate(&self, gate: Address) -> Result<Rank, Failure> {
        self.rank(gate.0.wrapping_sub(FIRST_GATE) as i64)
            .map_err(|_| {
                let what = if gate == Address::NULL {
                    "This call needs one gate, not `NM_ANY_GATE`"
                } else {
                    "This is not a gate"
                };
                Failure::BadArgument(format!("{what}. Get one from `nm_launcher_get_gate`."))
            })
    }

    /// Absent for `NM_ANY_GATE`.
    pub(super) fn gate_or_any(&self, gate: Address) -> Result<Option<Rank>, Failure> {
        gate.non_null().map(|gate| self.gate(gate)).transpose()
    }

    pub(super) fn open_session(&self, args: Arguments) -> Answer {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&args.string(1)?);
        let (hash, mut sessions) = (hasher.finish() as u32, self.sessions.borrow_mut());
        if sessions.contains(&Some(hash)) {
            return Err(Failure::BadArgument(
                "A session with this label is open already.".to_owned(),
            ));
        }
        let slot = sessions.len();
        args.give(0, Address(FIRST_SESSION + slot as u64))?;
        sessions.push(Some(hash));
        SUCCESS
    }

    /// The hash of the session at this index.
    pub(super) fn session(&self, args: Arguments, index: usize) -> Result<u32, Failure> {
        let slot = usize::try_from(args.unsigned(index).wrapping_sub(FIRST_SESSION)).ok();
        let hash = slot.and_then(|slot| *self.sessions.borrow().get(slot)?);
        hash.ok_or_else(|| {
            Failure::BadArgument(
                "This is not an open session. Get one from `nm_session_open`.".to_owned(),
            )
        })
    }

    pub(super) fn close_session(&self, args: Arguments) -> Answer {
        self.session(args, 0)?;
        self.sessions.borrow_mut()[(args.unsigned(0) - FIRST_SESSION) as usize] = None;
        SUCCESS
    }
}
