//! Broadcast and reduction. Both are linear: the root deals with one member after another.

use super::{Communicator, Error, Rcce};
use crate::machine::Address;
use crate::machine::scc::cycles;
use crate::stack::reduction::Reduction;
use crate::trace::{Direction, Rank};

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
        let Reduction { input, output, .. } = *reduction;
        if core.rank != root {
            self.send(&self.message(Direction::Send, input, size, root)?)
                .await;
            return Ok(());
        }
        let mut result = core.copy_of(input, size).await;
        for &member in group.members.iter().filter(|&&member| member != root) {
            self.recv(&self.message(Direction::Receive, input, size, member)?)
                .await;
            let other = core.copy_of(input, size).await;
            core.spend(cycles(reduction.combine(&mut result, &other)));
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
