//! `spu_mfcio.h`: DMA commands, tag groups and mailboxes.

use std::cell::Cell;

use super::{Answer, CellLibrary, Failure, Function, SUCCESS};
use crate::api::arguments::Arguments;
use crate::machine::cell::{Command, Ea, Extent, TagWait, capacity};
use crate::machine::{Access, Address};
use crate::stack::moc::Error;
use crate::trace::Rank;
use crate::trace::cell::{Cargo, Mailbox, Op, Ordering, PPE, Queue};
use Function::*;

/// `mfc_tag_reserve` leaves the others to MOC.
const PROGRAM_TAGS: u32 = 28;
const TAG_INVALID: u64 = u32::MAX as u64;

/// What an SPE has written to its channels.
#[derive(Default)]
pub(super) struct Channels {
    mask: Cell<u32>,
    /// The condition that `mfc_read_tag_status` waits for.
    update: Cell<Option<TagWait>>,
    reserved: Cell<u32>,
}

/// A command's name spells out its form, as in `mfc_putlf`. Says also whether it takes a list.
fn form_of(function: Function) -> (Op, Ordering, bool) {
    let form = function.name().rsplit('_').next().unwrap_or_default();
    let op = if form.starts_with("get") {
        Op::Get
    } else {
        Op::Put
    };
    let ordering = match form.chars().last() {
        Some('f') => Ordering::Fence,
        Some('b') => Ordering::Barrier,
        _ => Ordering::Unordered,
    };
    (op, ordering, form.contains('l'))
}

/// The PPE's `SPE_TAG_` and `SPE_MBOX_` constants agree.
fn behavior(code: i32) -> Result<TagWait, Error> {
    match code {
        1 => Ok(TagWait::All),
        2 => Ok(TagWait::Any),
        3 => Ok(TagWait::Immediate),
        _ => Err(Error::Argument),
    }
}

impl CellLibrary {
    pub(super) async fn dispatch_on_spe(&self, function: Function, args: Arguments<'_>) -> Answer {
        let (core, channels, word) = (self.core(), &self.channels, args.unsigned(0) as u32);
        let (me, queue, mask) = (core.rank, core.queue(), channels.mask.get());
        let value = match function {
            mfc_write_tag_mask => channels.mask.replace(word),
            mfc_read_tag_mask => mask,
            mfc_read_tag_status_all => self.read_tags(queue, mask, TagWait::All).await,
            mfc_read_tag_status_any => self.read_tags(queue, mask, TagWait::Any).await,
            mfc_read_tag_status_immediate => self.read_tags(queue, mask, TagWait::Immediate).await,
            mfc_write_tag_update => {
                let conditions = [TagWait::Immediate, TagWait::Any, TagWait::All];
                channels
                    .update
                    .set(Some(*conditions.get(word as usize).ok_or(Error::Argument)?));
                0
            }
            mfc_stat_tag_status => match channels.update.get() {
                Some(wait) => core.poll_tags(queue, mask, wait).await.is_some().into(),
                None => 0,
            },
            mfc_read_tag_status => self.read_requested_tags().await,
            mfc_tag_reserve => return Ok(channels.reserve()),
            mfc_tag_release => return Ok(channels.release(word)),
            mfc_stat_cmd_queue => core.room_in(queue).await,
            mfc_stat_list_stall_status => (core.poll_stalls(true).await != 0).into(),
            mfc_read_list_stall_status => {
                let stalled =
                    async || Some(core.poll_stalls(false).await).filter(|&tags| tags != 0);
                core.repeat_until_some(stalled).await
            }
            mfc_write_list_stall_ack => {
                core.resume_lists(word).await;
                0
            }
            spu_read_in_mbox => {
                core.repeat_until_some(async || core.try_read_mail(me, Mailbox::Inbound).await)
                    .await
            }
            spu_write_out_mbox => {
                self.write_mail(me, Mailbox::Outbound, &[word], TagWait::All)
                    .await
            }
            spu_write_out_intr_mbox => {
                self.write_mail(me, Mailbox::Interrupting, &[word], TagWait::All)
                    .await
            }
            spu_stat_in_mbox => core.count_mail(me, Mailbox::Inbound).await,
            spu_stat_out_mbox => self.room_for_mail(me, Mailbox::Outbound).await,
            spu_stat_out_intr_mbox => self.room_for_mail(me, Mailbox::Interrupting).await,
            mfc_barrier => return self.queue_barrier(word).await,
            _ => return self.command(function, args).await,
        };
        Ok(value.into())
    }

    pub(super) async fn dispatch_on_ppe(&self, function: Function, args: Arguments<'_>) -> Answer {
        let spe = self.rank(args.int(0)).ok().filter(|&rank| rank != PPE);
        let (core, spe) = (self.core(), spe.ok_or(Error::NoSpe)?);
        let queue = Queue { spe, proxy: true };
        let value = match function {
            spe_mfcio_tag_status_read => {
                let idle = self
                    .read_tags(queue, args.unsigned(1) as u32, behavior(args.int(2))?)
                    .await;
                args.offer(3, idle)?;
                0
            }
            spe_ls_area_get => return Ok(self.homes[spe.index()].0),
            spe_in_mbox_write => {
                let (at, count) = words(args, Access::Read)?;
                let words: Vec<u32> = (0..count)
                    .map(|index| core.read_value(at.plus(4 * index)))
                    .collect();
                self.write_mail(spe, Mailbox::Inbound, &words, behavior(args.int(3))?)
                    .await
            }
            spe_out_mbox_read => {
                self.read_mail(spe, Mailbox::Outbound, args, TagWait::Immediate)
                    .await?
            }
            spe_out_intr_mbox_read => {
                self.read_mail(spe, Mailbox::Interrupting, args, behavior(args.int(3))?)
                    .await?
            }
            spe_in_mbox_status => self.room_for_mail(spe, Mailbox::Inbound).await,
            spe_out_mbox_status => core.count_mail(spe, Mailbox::Outbound).await,
            spe_out_intr_mbox_status => core.count_mail(spe, Mailbox::Interrupting).await,
            _ => return self.proxy_command(function, queue, args).await,
        };
        Ok(value.into())
    }

    /// From the arguments (ls, ea, size, tag) or (ls, ea, list, list size, tag).
    async fn command(&self, function: Function, args: Arguments<'_>) -> Answer {
        let (op, ordering, listed) = form_of(function);
        let (buffer, list) = (args.pointer(0), args.pointer(2));
        let (extent, tag) = match listed {
            true => (
                Extent::List {
                    at: list.0 as u32,
                    bytes: args.size(3),
                },
                args.unsigned(4),
            ),
            false => (Extent::Bytes(args.size(2)), args.unsigned(3)),
        };
        let (queue, local, ea) = (self.core().queue(), buffer.0 as u32, Ea(args.unsigned(1)));
        let command = Command {
            queue,
            op,
            ordering,
            tag: tag as u32,
            local,
            ea,
            extent,
            cargo: Cargo::Data,
        };
        self.issue(command, args, buffer, list).await
    }

    /// From the arguments (rank, lsa, pointer, size, tag).
    async fn proxy_command(&self, function: Function, queue: Queue, args: Arguments<'_>) -> Answer {
        let ((op, ordering, _), buffer) = (form_of(function), args.pointer(2));
        let (local, tag) = (args.unsigned(1) as u32, args.unsigned(4) as u32);
        let (ea, extent) = (self.core().ea_of(buffer), Extent::Bytes(args.size(3)));
        let command = Command {
            queue,
            op,
            ordering,
            tag,
            local,
            ea,
            extent,
            cargo: Cargo::Data,
        };
        self.issue(command, args, buffer, Address::NULL).await
    }

    /// The hardware's rules come first. It would not notice a command that overruns a variable.
    async fn issue(
        &self,
        command: Command,
        args: Arguments<'_>,
        buffer: Address,
        list: Address,
    ) -> Answer {
        let issue = self.core().issue_for_program(command, buffer, list);
        let Some(len) = self.core().unless_vain(command.transfer(), issue).await else {
            return SUCCESS;
        };
        args.process.check(
            buffer.into(),
            len as u64,
            command.use_of_own_memory().into(),
        )?;
        if let Extent::List { bytes, .. } = command.extent {
            args.process
                .check(list.into(), bytes as u64, Access::Read.into())?;
        }
        SUCCESS
    }

    async fn queue_barrier(&self, tag: u32) -> Answer {
        let (core, ordering, extent) = (self.core(), Ordering::QueueBarrier, Extent::Bytes(0));
        let (queue, op, ea) = (core.queue(), Op::Put, Ea::home(core.rank));
        let command = Command {
            queue,
            op,
            ordering,
            tag,
            local: 0,
            ea,
            extent,
            cargo: Cargo::Data,
        };
        core.issue_for_program(command, Address::NULL, Address::NULL)
            .await;
        SUCCESS
    }

    async fn read_tags(&self, queue: Queue, mask: u32, wait: TagWait) -> u32 {
        let idle = self.core().wait_for_tags(queue, mask, wait).await;
        self.core().end_loans(queue, idle);
        idle
    }

    async fn read_requested_tags(&self) -> u32 {
        let core = self.core();
        let Some(wait) = self.channels.update.take() else {
            core.explain_wait("for a status that it never asked for with `mfc_write_tag_update`");
            return core.repeat_until_some(async || None).await;
        };
        self.read_tags(core.queue(), self.channels.mask.get(), wait)
            .await
    }

    async fn room_for_mail(&self, spe: Rank, mailbox: Mailbox) -> u32 {
        capacity(mailbox) - self.core().count_mail(spe, mailbox).await
    }

    async fn write_mail(&self, spe: Rank, mailbox: Mailbox, words: &[u32], wait: TagWait) -> u32 {
        let write =
            async |index: usize| self.core().try_write_mail(spe, mailbox, words[index]).await;
        self.move_words(words.len(), wait, write).await
    }

    async fn read_mail(
        &self,
        spe: Rank,
        mailbox: Mailbox,
        args: Arguments<'_>,
        wait: TagWait,
    ) -> Result<u32, Failure> {
        let (core, (at, count)) = (self.core(), words(args, Access::Write)?);
        let read = async |index: usize| {
            let word = core.try_read_mail(spe, mailbox).await;
            word.map(|word| core.write_value(at.plus(4 * index), word))
                .is_some()
        };
        Ok(self.move_words(count, wait, read).await)
    }

    /// Waits for all the words, for the first, or for none. Gives how many moved.
    async fn move_words(
        &self,
        count: usize,
        wait: TagWait,
        attempt: impl AsyncFn(usize) -> bool,
    ) -> u32 {
        for index in 0..count {
            if wait == TagWait::All || (wait == TagWait::Any && index == 0) {
                self.core()
                    .repeat_until(async || attempt(index).await)
                    .await;
            } else if !attempt(index).await {
                self.core().tested_in_vain();
                return index as u32;
            }
        }
        count as u32
    }
}

/// From the arguments (rank, words, count).
fn words(args: Arguments, access: Access) -> Result<(Address, usize), Failure> {
    let count = usize::try_from(args.int(2)).map_err(|_| Error::Count)?;
    Ok((args.buffer(1, count.saturating_mul(4), access)?, count))
}

impl Channels {
    fn reserve(&self) -> u64 {
        let tag = self.reserved.get().trailing_ones();
        if tag >= PROGRAM_TAGS {
            return TAG_INVALID;
        }
        self.reserved.update(|reserved| reserved | 1 << tag);
        tag.into()
    }

    fn release(&self, tag: u32) -> u64 {
        let bit = 1u32.checked_shl(tag).unwrap_or(0) & self.reserved.get();
        self.reserved.update(|reserved| reserved & !bit);
        if bit == 0 { TAG_INVALID } else { 0 }
    }
}
