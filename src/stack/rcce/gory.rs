//! The "gory" interface: flags, copies and locks for
//! programs that write their own protocol.

use super::{Error, Rcce};
use crate::machine::Address;
use crate::machine::scc::{FlagSlot, LINE_BYTES, Place};
use crate::trace::{Flag, Rank};

impl Rcce {
    /// Every core must allocate the same flags in
    /// the same order. A new flag is 0.
    pub async fn flag_alloc(&self, role: Flag) -> Result<FlagSlot, Error> {
        let new_line = self.layout.borrow_mut().make_room_for_flag()?;
        let may_be_dirty = self.layout.borrow().may_be_dirty;
        if let Some(line) = new_line.filter(|_| may_be_dirty) {
            // Nobody may raise a flag in the line
            // before its owner has wiped old payload.
            self.core.wipe(line, LINE_BYTES).await;
            self.barrier(&self.communicator(0)?).await;
        }
        self.layout.borrow_mut().take_flag(role)
    }

    pub async fn flag_free(&self, flag: FlagSlot) -> Result<(), Error> {
        self.layout.borrow_mut().give_back_flag(flag)?;
        self.core.wipe(flag.offset, 1).await;
        Ok(())
    }

    /// A flag has the same place in every MPB:
    /// `owner` says which copy to write.
    pub async fn flag_write(&self, flag: FlagSlot, owner: Rank, value: u8) {
        self.core.write_flag(flag, owner, value).await;
    }

    pub async fn flag_read(&self, flag: FlagSlot, owner: Rank) -> u8 {
        self.core.read_flag(flag, owner).await
    }

    /// Polls this core's own copy of the flag.
    pub async fn wait_until(&self, flag: FlagSlot, value: u8) {
        self.core.wait_until(flag, value).await;
    }

    /// Put and get: invalidate, and then copy.
    pub async fn copy_fresh(&self, target: Address, source: Address, len: usize) {
        self.core.drop_cached_lines();
        self.copy(target, source, len).await;
    }

    /// Nothing tells the MPB's owner that its bytes
    /// were written or read: that takes a flag.
    pub async fn copy(&self, target: Address, source: Address, len: usize) {
        let core = &self.core;
        match (Place::of(target), Place::of(source)) {
            _ if len == 0 => {}
            (Some(Place::Mpb { owner, offset }), _) => {
                let bytes = core.copy_of(source, len).await;
                core.copy_in(owner, offset, &bytes).await;
            }
            (_, Some(Place::Mpb { owner, offset })) => {
                core.copy_out(owner, offset, len, target).await;
            }
            _ => {
                let bytes = core.copy_of(source, len).await;
                core.write_buffer(target, &bytes).await;
            }
        }
    }

    /// Of all the cores that read a free register,
    /// exactly one wins it.
    pub async fn acquire_lock(&self, owner: Rank) {
        let core = &self.core;
        core.repeat_until(async || core.test_and_set(owner).await)
            .await;
    }

    pub async fn release_lock(&self, owner: Rank) {
        self.core.free_register(owner).await;
    }

    /// Drops every MPB line from this core's cache,
    /// so that the next read crosses the mesh.
    pub fn invalidate(&self) {
        self.core.invalidate();
    }
}
