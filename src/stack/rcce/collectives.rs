//! Broadcast and reduction. Both are linear: the root deals with one member after another.

use bytemuck::{Pod, bytes_of, pod_read_unaligned};

use super::{Communicator, Error, Rcce};
use crate::machine::Address;
use crate::machine::scc::cycles;
use crate::trace::{Direction, Rank};

/// Two loads, the operation and a store (assumed).
const CYCLES_TO_COMBINE: u64 = 6;

#[derive(Clone, Copy, Debug)]
pub enum Scalar {
    Int,
    Long,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Sum,
    Min,
    Max,
    Product,
}

#[derive(Clone, Copy, Debug)]
pub struct Reduction {
    pub input: Address,
    pub output: Address,
    pub count: usize,
    pub scalar: Scalar,
    pub operation: Operation,
}

impl Rcce {
    pub async fn bcast(
        &self,
        buffer: Address,
        size: usize,
        root: Rank,
        group: &Communicator,
    ) -> Result<(), Error> {
        if self.core.rank != root {
            self.recv(&self.message(Direction::Receive, buffer, size, root)?)
                .await;
            return Ok(());
        }
        for &member in group.members.iter().filter(|&&member| member != root) {
            self.send(&self.message(Direction::Send, buffer, size, member)?)
                .await;
        }
        Ok(())
    }

    /// As in the original, the root receives into its own input, and so loses it.
    pub async fn reduce(
        &self,
        reduction: &Reduction,
        root: Rank,
        group: &Communicator,
    ) -> Result<(), Error> {
        let (core, size) = (&self.core, reduction.bytes());
        let Reduction {
            input,
            output,
            count,
            ..
        } = *reduction;
        if core.rank != root {
            self.send(&self.message(Direction::Send, input, size, root)?)
                .await;
            return Ok(());
        }
        let mut result = core.copy_of(input, size).await;
        for &member in group.members.iter().filter(|&&member| member != root) {
            self.recv(&self.message(Direction::Receive, input, size, member)?)
                .await;
            reduction.combine(&mut result, &core.copy_of(input, size).await);
            core.spend(cycles(CYCLES_TO_COMBINE) * count as u64);
        }
        core.write_buffer(output, &result).await;
        Ok(())
    }

    pub async fn allreduce(
        &self,
        reduction: &Reduction,
        group: &Communicator,
    ) -> Result<(), Error> {
        let root = group.members[0];
        self.reduce(reduction, root, group).await?;
        self.bcast(reduction.output, reduction.bytes(), root, group)
            .await
    }
}

impl Reduction {
    pub fn bytes(&self) -> usize {
        self.count.saturating_mul(match self.scalar {
            Scalar::Int | Scalar::Float => 4,
            Scalar::Long | Scalar::Double => 8,
        })
    }

    fn combine(&self, result: &mut [u8], other: &[u8]) {
        let operation = self.operation;
        match self.scalar {
            Scalar::Int => operation.apply(result, other, i32::wrapping_add, i32::wrapping_mul),
            Scalar::Long => operation.apply(result, other, i64::wrapping_add, i64::wrapping_mul),
            Scalar::Float => operation.apply::<f32>(result, other, |a, b| a + b, |a, b| a * b),
            Scalar::Double => operation.apply::<f64>(result, other, |a, b| a + b, |a, b| a * b),
        }
    }
}

impl Operation {
    fn apply<T: Pod + PartialOrd>(
        self,
        result: &mut [u8],
        other: &[u8],
        add: fn(T, T) -> T,
        multiply: fn(T, T) -> T,
    ) {
        let size = size_of::<T>();
        for (result, other) in result.chunks_exact_mut(size).zip(other.chunks_exact(size)) {
            let (a, b): (T, T) = (pod_read_unaligned(result), pod_read_unaligned(other));
            result.copy_from_slice(bytes_of(&match self {
                Operation::Sum => add(a, b),
                Operation::Product => multiply(a, b),
                Operation::Min if b < a => b,
                Operation::Max if b > a => b,
                Operation::Min | Operation::Max => a,
            }));
        }
    }
}
