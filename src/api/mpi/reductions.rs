//! The collectives that combine data. All take (sendbuf, recvbuf, count, datatype, op).

use std::rc::Rc;

use super::buffers::Span;
use super::call::Call;
use super::function::functions;
use crate::machine::Access::{Read, Write};
use crate::stack::mpi::collective::Kind::*;
use crate::stack::mpi::collective::{Algorithm, Collective};
use crate::stack::mpi::op::Op;
use crate::stack::mpi::{Buffer, Result};

functions! {
    MPI_Reduce: Blocking(reduce, Reduce);
    MPI_Ireduce: Nonblocking(reduce, Reduce);
    MPI_Allreduce: Blocking(allreduce, Allreduce);
    MPI_Iallreduce: Nonblocking(allreduce, Allreduce);
    MPI_Scan: Blocking(scan, Scan);
    MPI_Iscan: Nonblocking(scan, Scan);
    MPI_Exscan: Blocking(scan, Exscan);
    MPI_Iexscan: Nonblocking(scan, Exscan);
    MPI_Reduce_scatter: Blocking(reduce_scatter, ReduceScatter);
    MPI_Ireduce_scatter: Nonblocking(reduce_scatter, ReduceScatter);
    MPI_Reduce_scatter_block: Blocking(reduce_scatter, ReduceScatterBlock);
    MPI_Ireduce_scatter_block: Nonblocking(reduce_scatter, ReduceScatterBlock);
    MPI_Reduce_local: Quiet(reduce_local);
}

struct Operands {
    own: Buffer,
    result: Buffer,
    op: Op,
}

impl Operands {
    /// `count` values go in, and `results` come out on this rank.
    fn read(call: &Call, count: usize, results: Option<usize>, may_stay: bool) -> Result<Self> {
        let (datatype, op) = (call.datatype(3)?, call.reduction(4, 3)?);
        let locate = |at, count, access| call.locate(at, Span::new(count, &datatype), access);
        if may_stay && call.is_in_place(0) {
            let own = locate(1, count, Write)?;
            return Ok(Self {
                result: own.slice(0, results.unwrap_or(0) * datatype.size),
                own,
                op,
            });
        }
        let own = locate(0, count, Read)?;
        Ok(Self {
            own,
            result: results
                .map(|count| locate(1, count, Write))
                .transpose()?
                .unwrap_or_default(),
            op,
        })
    }

    fn for_collective(call: &Call, collective: &Collective, gets_result: bool) -> Result<Self> {
        let count = call.count(2)?;
        let operands = Self::read(
            call,
            count,
            gets_result.then_some(count),
            gets_result || collective.kind == Exscan,
        )?;
        collective.agree_on_op(&operands.op);
        Ok(operands)
    }
}

fn reduce(call: &Call, collective: &Rc<Collective>) -> Result<Algorithm> {
    let (root, is_root) = call.root(5, collective)?;
    let (Operands { own, result, op }, collective) = (
        Operands::for_collective(call, collective, is_root)?,
        collective.clone(),
    );
    Ok(Box::pin(async move {
        collective.reduce(&own, &result, &op, root).await
    }))
}

fn allreduce(call: &Call, collective: &Rc<Collective>) -> Result<Algorithm> {
    let (Operands { own, result, op }, collective) = (
        Operands::for_collective(call, collective, true)?,
        collective.clone(),
    );
    Ok(Box::pin(async move {
        collective.allreduce(&own, &result, &op).await
    }))
}

fn scan(call: &Call, collective: &Rc<Collective>) -> Result<Algorithm> {
    let (inclusive, collective) = (collective.kind == Scan, collective.clone());
    let Operands { own, result, op } =
        Operands::for_collective(call, &collective, inclusive || collective.comm.rank > 0)?;
    Ok(Box::pin(async move {
        collective.scan(&own, &result, &op, inclusive).await
    }))
}

fn reduce_scatter(call: &Call, collective: &Rc<Collective>) -> Result<Algorithm> {
    let (comm, size) = (&collective.comm, call.datatype(3)?.size);
    let counts = match collective.kind {
        ReduceScatter => call.counts(2, comm.size())?,
        _ => vec![call.count(2)?; comm.size()],
    };
    let total = counts
        .iter()
        .fold(0, |total: usize, &count| total.saturating_add(count));
    let Operands { own, result, op } = Operands::read(call, total, Some(counts[comm.rank]), true)?;
    collective.agree_on_op(&op);
    let (shares, collective) = (
        counts.iter().map(|count| count * size).collect::<Vec<_>>(),
        collective.clone(),
    );
    Ok(Box::pin(async move {
        collective.reduce_scatter(&own, &result, &op, &shares).await
    }))
}

async fn reduce_local(call: &Call<'_>) -> Result {
    let count = call.count(2)?;
    let Operands { own, result, op } = Operands::read(call, count, Some(count), false)?;
    call.check_overlap("another variable");
    op.apply(&call.mpi.nmad, &own.data, &result.data).await;
    Ok(())
}
