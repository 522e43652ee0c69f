//! `RCCE.h`: start-up, blocking messages, collectives and off-chip memory.

use bytemuck::{Pod, Zeroable};

use super::{Answer, Failure, SUCCESS, SccLibrary, Stage, access_for};
use crate::api::Runtime;
use crate::api::arguments::Arguments;
use crate::c::{Process, Trap};
use crate::machine::scc::{CORES, LINE_BYTES, OFF_CHIP_WINDOW, Place};
use crate::machine::{Access, Address};
use crate::stack::rcce::{Communicator, Error, Message};
use crate::stack::reduction::{Operation, Reduction, Scalar};
use crate::trace::{Direction, Rank};

/// No reduction has it.
const BCAST_SIGNATURE: u8 = u8::MAX;

/// `RCCE_COMM`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct CommFields {
    size: i32,
    my_rank: i32,
    /// The communicator's number plus one, so that a zeroed struct is none.
    initialized: u32,
    member: [i32; CORES as usize],
}

impl SccLibrary {
    /// Memory starts zeroed, so unlike the original this needs no barrier.
    pub(super) fn init(&self, process: &Process) -> Answer {
        self.stage.set(Stage::Running);
        let core = self.core();
        if let Some(world) = process.global("RCCE_COMM_WORLD") {
            core.write_value(Address(world.0), self.comm_fields(0)?);
        }
        if let Some(buffers) = process.global("RCCE_comm_buffer") {
            let pointers: Vec<_> = Rank::all(core.cores())
                .map(|owner| self.ircce.mpb_of(owner))
                .collect();
            process.write(buffers, bytemuck::cast_slice(&pointers))?;
        }
        SUCCESS
    }

    pub(super) fn finalize(&self) -> Answer {
        self.stage.set(Stage::Finalized);
        self.ircce.report_leaks("`RCCE_finalize` is called");
        SUCCESS
    }

    pub(super) fn set_debug(&self, option: i32, on: bool) -> Answer {
        let (errors, barriers) = (&self.notes_errors, &self.notes_barriers);
        let switches: &[_] = match option {
            301 => &[errors, barriers],
            302 => &[barriers],
            303 => &[errors],
            304 | 305 => &[],
            _ => return Err(Error::DebugFlag.into()),
        };
        switches.iter().for_each(|switch| switch.set(on));
        SUCCESS
    }

    pub(super) async fn transfer(&self, message: Message) -> Answer {
        match message.direction {
            Direction::Send => self.rcce().send(&message).await,
            Direction::Receive => self.rcce().recv(&message).await,
        }
        SUCCESS
    }

    pub(super) async fn recv_test(
        &self,
        message: Message,
        args: Arguments<'_>,
        flag: usize,
    ) -> Answer {
        args.give(flag, i32::from(self.rcce().recv_test(&message).await))?;
        SUCCESS
    }

    fn comm_fields(&self, number: usize) -> Result<CommFields, Error> {
        let group = self.rcce().communicator(number)?;
        let member = |index: usize| group.members.get(index).map_or(0, |rank| rank.0.into());
        Ok(CommFields {
            size: group.members.len() as i32,
            my_rank: self.place_in(&group),
            initialized: number as u32 + 1,
            member: std::array::from_fn(member),
        })
    }

    fn place_in(&self, group: &Communicator) -> i32 {
        group
            .members
            .iter()
            .take_while(|&&member| member != self.core().rank)
            .count() as i32
    }

    fn group(&self, args: Arguments, index: usize) -> Result<Communicator, Failure> {
        let number = args.read::<CommFields>(index)?.initialized.checked_sub(1);
        Ok(self
            .rcce()
            .communicator(number.ok_or(Error::CommUndefined)? as usize)?)
    }

    pub(super) fn comm_size(&self, args: Arguments) -> Answer {
        args.give(1, self.group(args, 0)?.members.len() as i32)?;
        SUCCESS
    }

    pub(super) fn comm_rank(&self, args: Arguments) -> Answer {
        args.give(1, self.place_in(&self.group(args, 0)?))?;
        SUCCESS
    }

    /// Each core works out every core's colour by itself, so no message is needed.
    pub(super) async fn comm_split(&self, runtime: &Runtime, args: Arguments<'_>) -> Answer {
        let (core, process) = (self.core(), args.process);
        let call = core.suspend_call();
        let mut colours = Vec::new();
        for rank in Rank::all(core.cores()) {
            let values = [rank.0.into(), args.unsigned(1)];
            colours.push(
                process
                    .call(runtime, args.pointer(0).into(), &values)
                    .await? as i32,
            );
        }
        core.resume_call(call);
        let same = |rank: &Rank| colours[rank.index()] == colours[core.rank.index()];
        let number = self
            .rcce()
            .split(Rank::all(core.cores()).filter(same).collect())
            .await?;
        args.give(2, self.comm_fields(number)?)?;
        SUCCESS
    }

    pub(super) async fn barrier(&self, args: Arguments<'_>) -> Answer {
        let group = self.group(args, 0)?;
        self.note_barrier("enters").await;
        self.rcce().barrier(&group).await;
        self.note_barrier("leaves").await;
        SUCCESS
    }

    async fn note_barrier(&self, verb: &str) {
        if self.notes_barriers.get() {
            let note = format!("UE {} {verb} a barrier\n", self.core().rank);
            self.core().print(true, note.as_bytes()).await;
        }
    }

    pub(super) async fn bcast(&self, args: Arguments<'_>) -> Answer {
        let (size, group) = (args.size(1), self.group(args, 3)?);
        let root = member(&group, args.int(2))?;
        let direction = if root == self.core().rank {
            Direction::Send
        } else {
            Direction::Receive
        };
        let buffer = args.buffer(0, size, access_for(direction))?;
        let bcast = self.rcce().bcast(buffer, size, root, &group);
        self.core().in_collective(BCAST_SIGNATURE, bcast).await?;
        SUCCESS
    }

    pub(super) async fn reduce(&self, args: Arguments<'_>) -> Answer {
        let group = self.group(args, 6)?;
        let root = member(&group, args.int(5))?;
        let reduction = reduction(args, root == self.core().rank)?;
        let reduce = self.rcce().reduce(&reduction, root, &group);
        self.core()
            .in_collective(reduction.signature(), reduce)
            .await?;
        SUCCESS
    }

    pub(super) async fn allreduce(&self, args: Arguments<'_>) -> Answer {
        let (reduction, group) = (reduction(args, true)?, self.group(args, 5)?);
        let allreduce = self.rcce().allreduce(&reduction, &group);
        self.core()
            .in_collective(reduction.signature(), allreduce)
            .await?;
        SUCCESS
    }

    pub(super) fn shmalloc(&self, args: Arguments) -> Answer {
        let size = args.size(0);
        let lines = size.checked_next_multiple_of(LINE_BYTES);
        let Some(offset) = lines.and_then(|len| self.rcce().off_chip.borrow_mut().allocate(len))
        else {
            return Ok(Address::NULL.0);
        };
        let address = OFF_CHIP_WINDOW.start + offset as u32;
        let block = args
            .process
            .map_device(address, size as u32, "a block from `RCCE_shmalloc`");
        self.off_chip_blocks
            .borrow_mut()
            .insert(offset, Address(block.0));
        Ok(block.0)
    }

    pub(super) fn shfree(&self, args: Arguments) -> Answer {
        let Some(block) = args.pointer(0).non_null() else {
            return SUCCESS;
        };
        if let Some(Place::OffChip { offset }) = Place::of(block)
            && let Some(mapped) = self.off_chip_blocks.borrow_mut().remove(&offset)
        {
            self.rcce().off_chip.borrow_mut().free(offset);
            args.process.unmap_device(mapped.into());
            return SUCCESS;
        }
        Err(not_allocated_by("RCCE_shmalloc"))
    }
}

pub(super) fn not_allocated_by(allocator: &str) -> Failure {
    Trap::Memory(format!(
        "This pointer is not the start of a block from `{allocator}`, or the block is already free."
    ))
    .into()
}

fn member(group: &Communicator, place: i32) -> Result<Rank, Error> {
    let member = usize::try_from(place)
        .ok()
        .and_then(|place| group.members.get(place));
    member.copied().ok_or(Error::Id)
}

/// From the arguments (in, out, count, type, op). Only a core that gets the result needs `out`.
fn reduction(args: Arguments, gets_result: bool) -> Result<Reduction, Failure> {
    let scalar = match args.int(3) {
        201 => Scalar::Int,
        202 => Scalar::Long,
        203 => Scalar::Float,
        204 => Scalar::Double,
        _ => return Err(Error::IllegalType.into()),
    };
    let operation = match args.int(4) {
        101 => Operation::Sum,
        102 => Operation::Min,
        103 => Operation::Max,
        104 => Operation::Product,
        _ => return Err(Error::IllegalOp.into()),
    };
    let count = args.int(2).try_into().or(Err(Error::MessageLength))?;
    let reduction = Reduction {
        input: args.pointer(0),
        output: args.pointer(1),
        count,
        scalar,
        operation,
    };
    args.buffer(0, reduction.bytes(), Access::Read)?;
    args.buffer(
        1,
        if gets_result { reduction.bytes() } else { 0 },
        Access::Write,
    )?;
    Ok(reduction)
}
