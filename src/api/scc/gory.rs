//! `RCCE.h` with `GORY`, and iRCCE's copies: the program's own use of the MPBs.

use super::rcce::not_allocated_by;
use super::{Answer, Failure, SUCCESS, SccLibrary, access_for};
use crate::api::arguments::Arguments;
use crate::machine::scc::{FlagSlot, LINE_BYTES, MPB_BYTES, Place};
use crate::machine::{Access, Address};
use crate::stack::ircce::FlagFields;
use crate::stack::rcce::{Channel, Error, Message};
use crate::trace::{Direction, Flag};

impl SccLibrary {
    /// The offset of `len` bytes in this core's own MPB, which is how programs name a place in any.
    fn own_offset(&self, pointer: Address, len: usize) -> Option<usize> {
        match Place::of(pointer)? {
            Place::Mpb { owner, offset } if owner == self.core().rank => {
                Some(offset).filter(|offset| offset.saturating_add(len) <= MPB_BYTES)
            }
            _ => None,
        }
    }

    pub(super) fn invalidate(&self) -> Answer {
        self.rcce().invalidate();
        SUCCESS
    }

    /// As in the original, a size that is not whole lines gives NULL.
    pub(super) fn malloc(&self, size: usize) -> Answer {
        let mut layout = self.rcce().layout.borrow_mut();
        let offset = size
            .is_multiple_of(LINE_BYTES)
            .then(|| layout.space.allocate(size))
            .flatten();
        Ok(offset
            .map_or(Address::NULL, |offset| self.ircce.mpb_pointer(offset))
            .0)
    }

    pub(super) fn malloc_request(&self, args: Arguments) -> Answer {
        let size = args
            .size(0)
            .min(self.rcce().layout.borrow().payload().len());
        let granted = size - size % LINE_BYTES;
        args.give(1, granted as u64)?;
        self.malloc(granted)
    }

    pub(super) fn free(&self, block: Address) -> Answer {
        let mut layout = self.rcce().layout.borrow_mut();
        let freed = self
            .own_offset(block, 0)
            .is_some_and(|offset| layout.free_block(offset));
        if freed || block == Address::NULL {
            SUCCESS
        } else {
            Err(not_allocated_by("RCCE_malloc"))
        }
    }

    /// From the arguments (target, source, bytes, ue): the pointer at index `remote`, moved to the
    /// same offset of that core's MPB, and the length.
    fn remote_end(
        &self,
        args: Arguments,
        remote: usize,
        whole_lines: bool,
    ) -> Result<(Address, usize), Error> {
        let owner = self.rank(args.int(3))?;
        let len = usize::try_from(args.int(2)).or(Err(Error::MessageLength))?;
        let outside = if remote == 0 {
            Error::Target
        } else {
            Error::Source
        };
        let offset = self.own_offset(args.pointer(remote), len).ok_or(outside)?;
        let local = self.own_offset(args.pointer(1 - remote), 0);
        if whole_lines && !len.is_multiple_of(LINE_BYTES) {
            Err(Error::MessageLength)
        } else if whole_lines && !(offset | local.unwrap_or(0)).is_multiple_of(LINE_BYTES) {
            Err(Error::Alignment)
        } else if whole_lines
            && owner == self.core().rank
            && local.is_some_and(|local| local.abs_diff(offset) < len)
        {
            Err(Error::DataOverlap)
        } else {
            Ok((self.ircce.mpb_of(owner).plus(offset), len))
        }
    }

    pub(super) async fn put(&self, args: Arguments<'_>, whole_lines: bool) -> Answer {
        let (target, len) = self.remote_end(args, 0, whole_lines)?;
        self.rcce()
            .copy_fresh(target, args.buffer(1, len, Access::Read)?, len)
            .await;
        SUCCESS
    }

    pub(super) async fn get(&self, args: Arguments<'_>, whole_lines: bool) -> Answer {
        let (source, len) = self.remote_end(args, 1, whole_lines)?;
        self.rcce()
            .copy_fresh(args.buffer(0, len, Access::Write)?, source, len)
            .await;
        SUCCESS
    }

    pub(super) async fn memcpy(&self, args: Arguments<'_>) -> Answer {
        let len = args.size(2);
        let (target, source) = (
            args.buffer(0, len, Access::Write)?,
            args.buffer(1, len, Access::Read)?,
        );
        self.rcce().copy(target, source, len).await;
        Ok(target.0)
    }

    fn flag(&self, args: Arguments, index: usize) -> Result<FlagSlot, Failure> {
        let offset = self.own_offset(args.read::<FlagFields>(index)?.flag_addr, 1);
        Ok(self
            .rcce()
            .layout
            .borrow()
            .flag_at(offset.ok_or(Error::FlagUndefined)?)?)
    }

    pub(super) async fn flag_alloc(&self, args: Arguments<'_>) -> Answer {
        let handle = args.buffer(0, size_of::<FlagFields>(), Access::Write)?;
        let number = self.rcce().layout.borrow().flags_allocated();
        let name = args
            .process
            .name_of(handle.into())
            .unwrap_or_else(|| format!("flag {number}"));
        let flag = self
            .rcce()
            .flag_alloc(Flag::User(self.core().name(&name)))
            .await?;
        args.give(0, self.ircce.flag_fields(flag.offset))?;
        SUCCESS
    }

    pub(super) async fn flag_free(&self, args: Arguments<'_>) -> Answer {
        self.rcce().flag_free(self.flag(args, 0)?).await?;
        SUCCESS
    }

    pub(super) async fn flag_write(&self, args: Arguments<'_>) -> Answer {
        self.rcce()
            .flag_write(
                self.flag(args, 0)?,
                self.rank(args.int(2))?,
                status(args.int(1))?,
            )
            .await;
        SUCCESS
    }

    pub(super) async fn flag_read(&self, args: Arguments<'_>) -> Answer {
        let value = self
            .rcce()
            .flag_read(self.flag(args, 0)?, self.rank(args.int(2))?)
            .await;
        args.give(1, i32::from(value))?;
        SUCCESS
    }

    pub(super) async fn wait_until(&self, args: Arguments<'_>) -> Answer {
        self.rcce()
            .wait_until(self.flag(args, 0)?, status(args.int(1))?)
            .await;
        SUCCESS
    }

    pub(super) async fn acquire_lock(&self, args: Arguments<'_>) -> Answer {
        self.rcce().acquire_lock(self.rank(args.int(0))?).await;
        SUCCESS
    }

    pub(super) async fn release_lock(&self, args: Arguments<'_>) -> Answer {
        self.rcce().release_lock(self.rank(args.int(0))?).await;
        SUCCESS
    }

    /// From the arguments (buffer, combuf, chunk, ready, sent, bytes, peer).
    pub(super) fn gory_message(
        &self,
        direction: Direction,
        args: Arguments,
    ) -> Result<Message, Failure> {
        let (chunk, size, peer) = (args.size(2), args.size(5), self.rank(args.int(6))?);
        let offset = self
            .own_offset(args.pointer(1), chunk)
            .ok_or(Error::Target)?;
        if chunk == 0 || !chunk.is_multiple_of(LINE_BYTES) {
            return Err(Error::MessageLength.into());
        } else if !offset.is_multiple_of(LINE_BYTES) {
            return Err(Error::Alignment.into());
        }
        let channel = Channel {
            offset,
            chunk,
            ready: self.flag(args, 3)?,
            sent: self.flag(args, 4)?,
        };
        let buffer = args.buffer(0, size, access_for(direction))?;
        Ok(Message {
            direction,
            peer,
            buffer,
            size,
            channel,
            site: self.core().site(),
        })
    }
}

fn status(value: i32) -> Result<u8, Error> {
    u8::try_from(value)
        .ok()
        .filter(|&value| value <= 1)
        .ok_or(Error::FlagStatusUndefined)
}
