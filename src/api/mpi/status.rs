//! `MPI_Status`.

use bytemuck::{Pod, Zeroable};

use super::call::Call;
use super::function::functions;
use super::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use crate::machine::{Access, Address};
use crate::stack::mpi::Result;
use crate::stack::mpi::datatype::Datatype;
use crate::stack::mpi::operation::{Operation, Status};
use crate::stack::mpi::point_to_point::Peer;

functions! {
    MPI_Get_count: Local(count, whole_copies_in);
    MPI_Get_elements: Local(count, Datatype::elements_in);
    MPI_Test_cancelled: Local(test_cancelled);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct CStatus {
    source: i32,
    tag: i32,
    error: i32,
    cancelled: i32,
    bytes: u64,
}

impl Call<'_> {
    /// Absent for `MPI_STATUS_IGNORE`. Checking before a wait finds the mistake even if that hangs.
    pub fn check_statuses(&self, at: usize, count: usize) -> Result<Option<Address>> {
        let checked = |_| {
            self.memory(
                at,
                count.saturating_mul(size_of::<CStatus>()),
                Access::Write,
            )
        };
        self.args.pointer(at).non_null().map(checked).transpose()
    }

    pub fn give_status(
        &self,
        at: usize,
        index: usize,
        status: Status,
        code: Option<i32>,
    ) -> Result {
        let Some(start) = self.check_statuses(at, index + 1)? else {
            return Ok(());
        };
        let status = CStatus {
            source: match status.source {
                Peer::Rank(rank) => rank as i32,
                Peer::Any => ANY_SOURCE,
                Peer::Nobody => PROC_NULL,
            },
            tag: status.tag.map_or(ANY_TAG, |tag| tag as i32),
            error: code.unwrap_or(0),
            cancelled: status.cancelled.into(),
            bytes: status.bytes as u64,
        };
        self.core
            .write_value(start.plus(index * size_of::<CStatus>()), status);
        Ok(())
    }

    /// Ends an operation that is over, into entry `index` of the statuses.
    pub fn conclude_into(&self, operation: &Operation, at: usize, index: usize) -> Result {
        let (status, result) = self.mpi.conclude(operation);
        self.give_status(
            at,
            index,
            status,
            result.as_ref().err().map(|error| error.class as i32),
        )?;
        result.inspect_err(|_| drop(self.subject.replace(Some(operation.work.comm().clone()))))
    }

    pub fn conclude(&self, operation: &Operation, at: usize) -> Result {
        self.conclude_into(operation, at, 0)
    }
}

fn whole_copies_in(datatype: &Datatype, bytes: usize) -> Option<usize> {
    match datatype.size {
        0 => Some(0),
        size => bytes.is_multiple_of(size).then_some(bytes / size),
    }
}

fn count(call: &Call, measure: fn(&Datatype, usize) -> Option<usize>) -> Result {
    let (status, datatype) = (call.read::<CStatus>(0)?, call.object::<Datatype>(1)?);
    call.give_number(
        2,
        measure(&datatype, status.bytes as u32 as usize).unwrap_or(usize::MAX),
    )
}

fn test_cancelled(call: &Call) -> Result {
    call.give_flag(1, call.read::<CStatus>(0)?.cancelled != 0)
}
