//! A core's own loads and stores: memcpy, and the program's `volatile` and mapped accesses.

use std::panic::Location;

use super::hazards::{BY_PROGRAM, Write};
use super::{CellCore, Ea, cost};
use crate::machine::core::Watch;
use crate::machine::{Access, Address, Role};
use crate::trace::Time;
use crate::trace::cell::{Cargo, CellEvent, Method, Op};

impl CellCore {
    /// Takes no turn: for bytes that nobody else is writing.
    pub fn peek(&self, from: Ea, into: &mut [u8]) {
        self.shared().read(self.chip.shared_address(from), into);
    }

    /// Takes no turn: for bytes of this core's own that nobody else is looking at.
    pub fn stage(&self, to: Ea, bytes: &[u8]) {
        self.shared().write(self.chip.shared_address(to), bytes);
    }

    /// One end is in this core's own memory, and for an SPE both are.
    #[track_caller]
    pub fn memcpy(&self, to: Ea, from: Ea, len: usize, cargo: Cargo) -> impl Future<Output = ()> {
        let caller = Location::caller();
        async move {
            let time = match (self.owns(to), self.owns(from)) {
                (true, true) => cost::own_copy(len),
                (true, false) => cost::ppe_transfer(Op::Get, Method::Memcpy, len),
                (false, _) => cost::ppe_transfer(Op::Put, Method::Memcpy, len),
            };
            self.count_copy(len);
            let turn = self.turn(time).await;
            self.chip.copy(&turn, to, from, len);
            self.chip.touch_copy(&turn, to, from, len, cargo);
            let event = CellEvent::Memcpy {
                from: from.owner(),
                to: to.owner(),
                bytes: len as u32,
                cargo,
            };
            self.emit_access(caller, event.into(), time);
            self.note_transfer(from, to, len, cargo);
        }
    }

    /// Where one of the program's accesses leads, and how long it takes.
    fn reach(&self, op: Op, address: u32, len: usize) -> (Ea, Time) {
        let ea = self.ea_of(Address(address.into()));
        self.count_copy(len);
        match self.owns(ea) {
            true => (ea, cost::CYCLE),
            false => (ea, cost::ppe_transfer(op, Method::Memcpy, len)),
        }
    }

    fn access_event(&self, op: Op, ea: Ea, bytes: &[u8]) -> CellEvent {
        let (owner, address) = (ea.owner(), ea.local());
        if bytes.len() <= 8 {
            return CellEvent::Word {
                op,
                owner,
                address,
                value: Watch::value_of(bytes) as u32,
            };
        }
        let (from, to) = op.ends(self.rank, owner);
        CellEvent::Memcpy {
            from,
            to,
            bytes: bytes.len() as u32,
            cargo: Cargo::Data,
        }
    }

    /// A scalar is taken to be a flag, and reading it to be a poll.
    pub async fn load(&self, address: u32, into: &mut [u8]) {
        let (ea, time) = self.reach(Op::Get, address, into.len());
        let (address, len) = (self.chip.shared_address(ea), into.len());
        let turn = self.turn(time).await;
        turn.memory().read(address, into);
        self.touch_by_poll(true, || self.chip.touch(ea, len, Access::Read, Role::Plain));
        let event = self.access_event(Op::Get, ea, into).into();
        if len <= 8 {
            let (region, seen) = (ea.owner().index(), Watch::value_of(into));
            let watch = Watch {
                region,
                address,
                len,
                mask: u64::MAX,
                seen,
                cached: false,
            };
            self.emit_poll(Location::caller(), event, time, Some(watch));
            self.count_poll();
        } else {
            self.emit_access(Location::caller(), event, time);
        }
        self.observe(ea.owner(), &BY_PROGRAM);
        drop(turn);
        self.tame_polling().await;
    }

    pub async fn store(&self, address: u32, bytes: &[u8]) {
        let (ea, time) = self.reach(Op::Put, address, bytes.len());
        let turn = self.turn(time).await;
        self.chip.write(&turn, ea, bytes);
        turn.touch(|| self.chip.touch(ea, bytes.len(), Access::Write, Role::Plain));
        self.emit_access(
            Location::caller(),
            self.access_event(Op::Put, ea, bytes).into(),
            time,
        );
        self.publish(ea.owner(), Write::Small);
    }

    /// A call that tests for something has found nothing.
    pub fn tested_in_vain(&self) {
        self.count_poll();
    }
}
