//! `imoc.h`: the library's own steps, for programs that want to take them one by one.

use super::moc::StatusFields;
use super::{Answer, CellLibrary, Function, SUCCESS};
use crate::api::arguments::Arguments;
use crate::machine::Access;
use crate::machine::cell::Ea;
use crate::stack::moc::{Error, Label, Pattern, free_entry};
use crate::trace::FindingKind;
use crate::trace::cell::Cargo;

impl CellLibrary {
    fn mid(&self, args: Arguments, index: usize) -> Result<u8, Error> {
        let mid = args.unsigned(index) as u8;
        (mid < self.core().chip.setup.message_ids)
            .then_some(mid)
            .ok_or(Error::Argument)
    }

    /// A function that returns a pointer or an address has no way to say what was wrong.
    fn refuse(&self, function: Function, error: Error) -> Answer {
        let message = format!("`{}` does nothing: {error}.", function.name());
        self.core()
            .report(FindingKind::BadArgument, message, Vec::new());
        Ok(0)
    }

    pub(super) fn address(&self, function: Function, found: Result<Ea, Error>) -> Answer {
        found.map_or_else(|error| self.refuse(function, error), |ea| Ok(ea.0))
    }

    pub(super) async fn get_entry(&self, args: Arguments<'_>) -> Answer {
        let pattern = match self.pattern(args, 0) {
            Ok(pattern) => Pattern {
                special: args.int(3) != 0,
                ..pattern
            },
            Err(error) => return self.refuse(Function::IMOC_get_entry, error),
        };
        let core = self.core();
        let Some(found) = self.moc.probe(pattern, false).await else {
            core.tested_in_vain();
            return Ok(0);
        };
        args.offer(4, StatusFields::of(&found))?;
        let offset = self.moc.address_of(&found).0 - Ea::home(core.rank).0;
        Ok(self.homes[core.rank.index()].plus(offset as usize).0)
    }

    pub(super) fn get_free_entry(&self, args: Arguments) -> Answer {
        let comm = self.moc.communicator(args.int(2))?;
        let label = Label {
            tag: args.unsigned(1) as u8,
            comm,
            special: args.int(3) != 0,
        };
        let slot = free_entry(&args.read(0)?, label).ok_or(Error::QueueFull)?;
        args.give(4, slot as i32)?;
        SUCCESS
    }

    pub(super) async fn get_free_mid(&self, args: Arguments<'_>) -> Answer {
        let free = self.moc.free_id().await.ok_or(Error::MessageExhausted);
        let mid = self.or_serve_receives(free).await?;
        args.give(0, i32::from(mid))?;
        self.moc.reserve(mid).await;
        SUCCESS
    }

    pub(super) async fn wait_for_completion(&self, args: Arguments<'_>) -> Answer {
        self.moc.wait_for_completion(self.mid(args, 0)?).await;
        SUCCESS
    }

    pub(super) async fn test_for_completion(&self, args: Arguments<'_>) -> Answer {
        let mid = self.mid(args, 0)?;
        let is_complete = async || self.moc.is_complete(mid).await;
        let complete = self.moc.test_for(mid.into(), is_complete).await;
        if !complete {
            self.core().tested_in_vain();
        }
        args.give(1, u8::from(complete))?;
        SUCCESS
    }

    pub(super) async fn bmalloc(&self, args: Arguments<'_>) -> Answer {
        match self.mid(args, 1) {
            Ok(mid) => Ok(self
                .moc
                .bmalloc(args.unsigned(0) as u32, mid)
                .await
                .unwrap_or_default()
                .0),
            Err(error) => self.refuse(Function::IMOC_bmalloc, error),
        }
    }

    pub(super) fn queue_ea(&self, args: Arguments) -> Result<Ea, Error> {
        Ok(self
            .moc
            .layout
            .queue(self.rank(args.int(0))?, self.rank(args.int(1))?))
    }

    pub(super) fn status_ea(&self, args: Arguments) -> Result<Ea, Error> {
        Ok(self
            .moc
            .layout
            .status(self.rank(args.int(0))?, self.mid(args, 1)?))
    }

    pub(super) async fn transfer(&self, function: Function, args: Arguments<'_>) -> Answer {
        let (remote, size) = (Ea(args.unsigned(1)), args.unsigned(2) as u32);
        let gets = function == Function::IMOC_get;
        let access = if gets { Access::Write } else { Access::Read };
        let local = self.core().ea_of(args.buffer(0, size as usize, access)?);
        let (to, from) = if gets {
            (local, remote)
        } else {
            (remote, local)
        };
        let copy = self.moc.copy(to, from, size, Cargo::Data);
        self.core()
            .unless_vain((to, from, size as usize), copy)
            .await;
        SUCCESS
    }

    pub(super) fn free_main(&self, block: Ea) -> Answer {
        Ok(self
            .moc
            .free_main(block)
            .then_some(0)
            .ok_or(Error::Argument)?)
    }
}
