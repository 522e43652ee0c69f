//! The collectives that move data, and how any collective is run.

use std::rc::Rc;

use super::buffers::Span;
use super::call::Call;
use super::function::functions;
use super::requests::Request;
use crate::machine::Access::{self, Read, Write};
use crate::stack::mpi::collective::Kind::{self, *};
use crate::stack::mpi::collective::{Algorithm, Collective};
use crate::stack::mpi::{Buffer, Class, Result};

functions! {
    MPI_Barrier: Blocking(barrier, Barrier);
    MPI_Ibarrier: Nonblocking(barrier, Barrier);
    MPI_Bcast: Blocking(bcast, Bcast);
    MPI_Ibcast: Nonblocking(bcast, Bcast);
    MPI_Gather: Blocking(gather, Gather);
    MPI_Igather: Nonblocking(gather, Gather);
    MPI_Gatherv: Blocking(gather, Gatherv);
    MPI_Igatherv: Nonblocking(gather, Gatherv);
    MPI_Scatter: Blocking(scatter, Scatter);
    MPI_Iscatter: Nonblocking(scatter, Scatter);
    MPI_Scatterv: Blocking(scatter, Scatterv);
    MPI_Iscatterv: Nonblocking(scatter, Scatterv);
    MPI_Allgather: Blocking(allgather, Allgather);
    MPI_Iallgather: Nonblocking(allgather, Allgather);
    MPI_Allgatherv: Blocking(allgather, Allgatherv);
    MPI_Iallgatherv: Nonblocking(allgather, Allgatherv);
    MPI_Alltoall: Blocking(alltoall, Alltoall);
    MPI_Ialltoall: Nonblocking(alltoall, Alltoall);
    MPI_Alltoallv: Blocking(alltoall, Alltoallv);
    MPI_Ialltoallv: Nonblocking(alltoall, Alltoallv);
}

/// Checks a collective's arguments, and gives the algorithm that is still to be run.
pub type Planner = fn(&Call, &Rc<Collective>) -> Result<Algorithm>;

pub async fn perform(call: &Call<'_>, plan: Planner, kind: Kind, blocking: bool) -> Result {
    let comm = call.comm(call.last() - usize::from(!blocking))?;
    let collective = Collective::new(call.mpi, comm, kind, blocking);
    let algorithm = plan(call, &collective)?;
    call.check_overlap("`MPI_IN_PLACE`");
    if blocking {
        call.mpi.run(&collective, algorithm).await;
        return Ok(());
    }
    call.memory(call.last(), size_of::<i32>(), Write)?;
    let operation = call.mpi.start(collective, algorithm).await;
    operation
        .loans
        .replace(call.borrow_buffers("the pending collective"));
    call.create(call.last(), Some(Request::active(call, operation)))
}

impl Call<'_> {
    /// Gives the root, and whether it is this rank.
    pub fn root(&self, at: usize, collective: &Collective) -> Result<(usize, bool)> {
        let root = self.rank_among(Class::Root, at, self.int(at), collective.comm.size())?;
        collective.agree_on_root(root);
        Ok((root, root == collective.comm.rank))
    }

    /// A rank's own share, which is absent if it may be `MPI_IN_PLACE` and is.
    fn own(&self, at: usize, may_stay: bool, access: Access) -> Result<Option<Buffer>> {
        (!may_stay || !self.is_in_place(at))
            .then(|| self.buffer(at, access))
            .transpose()
    }

    /// Each rank's part: from (buffer, count, type), or in a v form (buffer, counts, displacements, type).
    fn parts(&self, at: usize, collective: &Collective, access: Access) -> Result<Vec<Buffer>> {
        let ranks = collective.comm.size();
        if !varies(collective) {
            let (count, datatype) = (self.count(at + 1)?, self.datatype(at + 2)?);
            let whole = self.locate(
                at,
                Span::new(count.saturating_mul(ranks), &datatype),
                access,
            )?;
            let len = whole.data.len() / ranks;
            return Ok((0..ranks)
                .map(|rank| whole.slice(rank * len, len))
                .collect());
        }
        let (counts, places, datatype) = (
            self.counts(at + 1, ranks)?,
            self.array::<i32>(at + 2, ranks)?,
            self.datatype(at + 3)?,
        );
        let part = |(count, place): (usize, i32)| {
            let offset = datatype.extent().saturating_mul(place.into());
            self.locate(
                at,
                Span {
                    offset,
                    count,
                    datatype: &datatype,
                },
                access,
            )
        };
        counts.into_iter().zip(places).map(part).collect()
    }
}

fn varies(collective: &Collective) -> bool {
    matches!(collective.kind, Gatherv | Scatterv | Allgatherv | Alltoallv)
}

/// How many arguments describe the parts.
fn width(collective: &Collective) -> usize {
    3 + usize::from(varies(collective))
}

fn barrier(_: &Call, collective: &Rc<Collective>) -> Result<Algorithm> {
    let collective = collective.clone();
    Ok(Box::pin(async move { collective.barrier().await }))
}

fn bcast(call: &Call, collective: &Rc<Collective>) -> Result<Algorithm> {
    let (root, is_root) = call.root(3, collective)?;
    let (buffer, collective) = (
        call.buffer(0, if is_root { Read } else { Write })?,
        collective.clone(),
    );
    Ok(Box::pin(
        async move { collective.bcast(&buffer, root).await },
    ))
}

fn gather(call: &Call, collective: &Rc<Collective>) -> Result<Algorithm> {
    let (root, is_root) = call.root(3 + width(collective), collective)?;
    let own = call.own(0, is_root, Read)?;
    let parts = if is_root {
        call.parts(3, collective, Write)?
    } else {
        Vec::new()
    };
    let collective = collective.clone();
    Ok(Box::pin(async move {
        collective.gather(own.as_ref(), &parts, root).await
    }))
}

fn scatter(call: &Call, collective: &Rc<Collective>) -> Result<Algorithm> {
    let (root, is_root) = call.root(3 + width(collective), collective)?;
    let parts = if is_root {
        call.parts(0, collective, Read)?
    } else {
        Vec::new()
    };
    let (own, collective) = (
        call.own(width(collective), is_root, Write)?,
        collective.clone(),
    );
    Ok(Box::pin(async move {
        collective.scatter(&parts, own.as_ref(), root).await
    }))
}

fn allgather(call: &Call, collective: &Rc<Collective>) -> Result<Algorithm> {
    let (own, parts) = (call.own(0, true, Read)?, call.parts(3, collective, Write)?);
    let collective = collective.clone();
    Ok(Box::pin(async move {
        collective.allgather(own.as_ref(), &parts).await
    }))
}

fn alltoall(call: &Call, collective: &Rc<Collective>) -> Result<Algorithm> {
    let out = (!call.is_in_place(0))
        .then(|| call.parts(0, collective, Read))
        .transpose()?;
    let (into, collective) = (
        call.parts(width(collective), collective, Write)?,
        collective.clone(),
    );
    Ok(Box::pin(async move {
        collective.alltoall(out.as_deref(), &into).await
    }))
}
