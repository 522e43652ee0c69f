//! `moc.h`: start-up, blocking messages, probes and collectives.

use bytemuck::{Pod, Zeroable};

use super::{Answer, CellLibrary, Failure, SUCCESS, Stage};
use crate::api::arguments::Arguments;
use crate::machine::Access;
use crate::stack::moc::{Error, Found, Incoming, Label, Outgoing, Pattern, Received};
use crate::stack::reduction::{Operation, Reduction, Scalar};
use crate::trace::{Bytes, Direction, EventKind, FindingKind, Phase, Rank, Site};

const ANY: i32 = -1;
const UNDEFINED: i32 = -32766;
const FIRST_TYPE: i32 = 100;
/// In the order of `moc.h`. The first suits any other.
const TYPES: [(&str, Scalar); 11] = [
    ("MOC_BYTE", Scalar::UnsignedChar),
    ("MOC_CHAR", Scalar::Char),
    ("MOC_UNSIGNED_CHAR", Scalar::UnsignedChar),
    ("MOC_SHORT", Scalar::Short),
    ("MOC_UNSIGNED_SHORT", Scalar::UnsignedShort),
    ("MOC_INT", Scalar::Int),
    ("MOC_UNSIGNED", Scalar::Unsigned),
    ("MOC_LONG", Scalar::Long),
    ("MOC_UNSIGNED_LONG", Scalar::UnsignedLong),
    ("MOC_FLOAT", Scalar::Float),
    ("MOC_DOUBLE", Scalar::Double),
];
const FIRST_OPERATION: i32 = 200;

/// `MOC_Status`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct StatusFields {
    source: i32,
    tag: i32,
    error: i32,
    size: u32,
}

impl StatusFields {
    /// What a send or a finished request gives.
    pub const EMPTY: Self = Self {
        source: ANY,
        tag: ANY,
        error: 0,
        size: 0,
    };

    pub fn of(found: &Found) -> Self {
        let (source, tag) = (found.source.0.into(), found.envelope.tag.into());
        Self {
            source,
            tag,
            error: 0,
            size: found.envelope.size,
        }
    }
}

/// What a receive expects, and where the program asked for it.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    capacity: u32,
    datatype: u8,
    site: Site,
}

/// Its index among [`TYPES`], and what it is.
fn datatype(code: i32) -> Result<(u8, Scalar), Error> {
    let index = u8::try_from(code.wrapping_sub(FIRST_TYPE)).map_err(|_| Error::Type)?;
    Ok((index, TYPES.get(usize::from(index)).ok_or(Error::Type)?.1))
}

/// The size and datatype of the arguments (count, type) at `index`.
fn extent(args: Arguments, index: usize) -> Result<(u32, u8), Error> {
    let count = u32::try_from(args.int(index)).map_err(|_| Error::Count)?;
    let (datatype, scalar) = datatype(args.int(index + 1))?;
    Ok((count.saturating_mul(scalar.size() as u32), datatype))
}

fn tag(number: i32) -> Result<u8, Error> {
    number.try_into().map_err(|_| Error::Tag)
}

pub(super) fn get_count(args: Arguments) -> Answer {
    let size = args.read::<StatusFields>(0)?.size;
    let each = datatype(args.int(1))?.1.size() as u32;
    args.give(
        2,
        if size.is_multiple_of(each) {
            (size / each) as i32
        } else {
            UNDEFINED
        },
    )?;
    SUCCESS
}

impl CellLibrary {
    pub(super) fn enter(&self, stage: Stage) -> Answer {
        self.stage.set(stage);
        SUCCESS
    }

    pub(super) async fn finalize(&self) -> Answer {
        self.report_leaks("`MOC_Finalize` is called");
        self.moc.depart().await;
        self.enter(Stage::Finalized)
    }

    /// For the arguments (communicator, result).
    pub(super) fn tell(&self, args: Arguments, value: i32) -> Answer {
        self.moc.communicator(args.int(0))?;
        args.give(1, value)?;
        SUCCESS
    }

    pub(super) fn comm_dup(&self, args: Arguments) -> Answer {
        // Before the new one exists, whose number would pass.
        self.moc.communicator(args.int(0))?;
        self.tell(args, self.moc.new_communicator()?.into())
    }

    /// From the arguments (buffer, count, type, dest, tag, comm).
    pub(super) fn outgoing(&self, args: Arguments) -> Result<Outgoing, Failure> {
        let ((size, datatype), to) = (extent(args, 1)?, self.rank(args.int(3))?);
        let comm = self.moc.communicator(args.int(5))?;
        let label = Label {
            tag: tag(args.int(4))?,
            comm,
            special: false,
        };
        let buffer = self
            .core()
            .ea_of(args.buffer(0, size as usize, Access::Read)?);
        Ok(Outgoing {
            buffer,
            size,
            to,
            label,
            datatype,
        })
    }

    /// From the arguments (source, tag, comm) at `index`.
    pub(super) fn pattern(&self, args: Arguments, index: usize) -> Result<Pattern, Error> {
        let given = |index| Some(args.int(index)).filter(|&number| number != ANY);
        Ok(Pattern {
            source: given(index).map(|source| self.rank(source)).transpose()?,
            tag: given(index + 1).map(tag).transpose()?,
            comm: self.moc.communicator(args.int(index + 2))?,
            special: false,
        })
    }

    /// From the arguments (buffer, count, type, source, tag, comm).
    pub(super) fn incoming(&self, args: Arguments) -> Result<(Incoming, Expected), Failure> {
        let ((capacity, datatype), pattern) = (extent(args, 1)?, self.pattern(args, 3)?);
        let buffer = self
            .core()
            .ea_of(args.buffer(0, capacity as usize, Access::Write)?);
        let site = self.core().site();
        Ok((
            Incoming {
                buffer,
                capacity,
                pattern,
            },
            Expected {
                capacity,
                datatype,
                site,
            },
        ))
    }

    pub(super) fn announce(&self, direction: Direction, phase: Phase, peer: Rank, bytes: u32) {
        self.core().emit(EventKind::Message {
            direction,
            phase,
            peer,
            bytes,
            request: None,
        });
    }

    pub(super) async fn ssend(&self, args: Arguments<'_>) -> Answer {
        let message = self.outgoing(args)?;
        self.moc.ssend(message).await;
        self.announce(Direction::Send, Phase::Finished, message.to, message.size);
        SUCCESS
    }

    pub(super) async fn bsend(&self, args: Arguments<'_>) -> Answer {
        let message = self.outgoing(args)?;
        self.or_serve_receives(self.moc.bsend(message).await)
            .await?;
        self.announce(Direction::Send, Phase::Finished, message.to, message.size);
        SUCCESS
    }

    /// A program that retries a failed send is waiting, and what it waits for may wait for it.
    pub(super) async fn or_serve_receives<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        if result.is_err() {
            self.moc.test(async || None::<()>).await;
        }
        result
    }

    pub(super) async fn recv(&self, args: Arguments<'_>) -> Answer {
        let (message, expected) = self.incoming(args)?;
        args.optional(6, size_of::<StatusFields>())?;
        let status = self.conclude(self.moc.recv(message).await, expected);
        give_status(args, 6, status)
    }

    /// Reports a message that does not suit its receive.
    pub(super) fn conclude(&self, received: Received, expected: Expected) -> StatusFields {
        let Received {
            source,
            tag,
            size,
            datatype,
        } = received;
        let (core, kept) = (self.core(), size.min(expected.capacity));
        self.announce(Direction::Receive, Phase::Finished, source, kept);
        let name = |index: u8| {
            TYPES
                .get(usize::from(index))
                .filter(|_| index > 0)
                .map(|entry| entry.0)
        };
        if let (Some(sent), Some(wanted)) = (name(datatype), name(expected.datatype))
            && sent != wanted
            && size > 0
        {
            let message = format!(
                "Rank {source} sends `{sent}`, but this receive asks for `{wanted}`. Give both the same type."
            );
            core.report_at(expected.site, FindingKind::Mismatch, message, Vec::new());
        }
        if kept < size {
            let message = format!(
                "Rank {source} sends {}, but this receive has room for {}. The rest is lost. \
                 Raise the count, or ask `MOC_Probe` for the size first.",
                Bytes(size),
                Bytes(kept)
            );
            core.report_at(expected.site, FindingKind::Truncation, message, Vec::new());
        }
        let error = if kept < size {
            Error::Truncate as i32
        } else {
            0
        };
        StatusFields {
            source: source.0.into(),
            tag: tag.into(),
            error,
            size: kept,
        }
    }

    pub(super) async fn probe(&self, args: Arguments<'_>) -> Answer {
        let found = self.moc.probe(self.pattern(args, 0)?, true).await;
        found.map_or(SUCCESS, |found| {
            give_status(args, 3, StatusFields::of(&found))
        })
    }

    pub(super) async fn iprobe(&self, args: Arguments<'_>) -> Answer {
        let found = self.moc.probe(self.pattern(args, 0)?, false).await;
        self.give_flag(args, 3, found.as_ref().map(StatusFields::of))
    }

    /// For the arguments (flag, status) at `index`.
    pub(super) fn give_flag(
        &self,
        args: Arguments,
        index: usize,
        status: Option<StatusFields>,
    ) -> Answer {
        args.give(index, i32::from(status.is_some()))?;
        let Some(status) = status else {
            self.core().tested_in_vain();
            return SUCCESS;
        };
        give_status(args, index + 1, status)
    }

    pub(super) async fn barrier(&self, args: Arguments<'_>) -> Answer {
        self.moc.barrier(self.moc.communicator(args.int(0))?).await;
        SUCCESS
    }

    pub(super) async fn bcast(&self, args: Arguments<'_>) -> Answer {
        let ((size, _), root) = (extent(args, 1)?, self.rank(args.int(3))?);
        let (core, comm) = (self.core(), self.moc.communicator(args.int(4))?);
        let access = if core.rank == root {
            Access::Read
        } else {
            Access::Write
        };
        let buffer = core.ea_of(args.buffer(0, size as usize, access)?);
        self.moc.bcast(buffer, size, root, comm).await;
        SUCCESS
    }

    pub(super) async fn reduce(&self, args: Arguments<'_>) -> Answer {
        let (size, scalar) = (extent(args, 2)?.0 as usize, datatype(args.int(3))?.1);
        let operation = Operation::from_repr(args.int(4).wrapping_sub(FIRST_OPERATION));
        let operation = operation
            .filter(|&operation| scalar.allows(operation))
            .ok_or(Error::Op)?;
        let (root, comm) = (self.rank(args.int(5))?, self.moc.communicator(args.int(6))?);
        let input = args.buffer(0, size, Access::Read)?;
        let output = args.buffer(
            1,
            if self.core().rank == root { size } else { 0 },
            Access::Write,
        )?;
        let reduction = Reduction {
            input,
            output,
            count: size / scalar.size(),
            scalar,
            operation,
        };
        self.moc.reduce(&reduction, root, comm).await;
        SUCCESS
    }
}

/// The call's code is the status's.
pub(super) fn give_status(args: Arguments, index: usize, status: StatusFields) -> Answer {
    args.offer(index, status)?;
    Ok(status.error as u64)
}
