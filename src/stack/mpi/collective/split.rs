//! Making new communicators.

use super::Collective;
use crate::stack::mpi::{Buffer, Communicator};

impl Collective {
    /// Gives each rank's numbers to every rank.
    pub async fn share<const N: usize>(&self, own: [i64; N]) -> Vec<[i64; N]> {
        let len = size_of_val(&own);
        let all = Buffer::holding(vec![0; len * self.comm.size()]);
        let parts: Vec<_> = (0..self.comm.size())
            .map(|rank| all.slice(rank * len, len))
            .collect();
        let own = Buffer::holding(bytemuck::cast_slice(&own).to_vec());
        self.allgather(Some(&own), &parts).await;
        let numbers: Vec<i64> =
            bytemuck::pod_collect_to_vec(&all.data.to_vec(&self.nmad.core).await);
        numbers.as_chunks().0.to_vec()
    }

    /// Ranks of one colour come together, ordered by key.
    /// A rank with no colour stays out.
    pub async fn split(&self, colour: Option<usize>, key: i32) -> Option<Communicator> {
        let own = colour.map_or(-1, |colour| colour as i64);
        let all = self.share([own, key.into()]).await;
        let mut ranks: Vec<_> = (0..all.len()).filter(|&rank| all[rank][0] == own).collect();
        ranks.sort_by_key(|&rank| all[rank][1]);
        let group = ranks.iter().map(|&rank| self.comm.group[rank]).collect();
        colour.map(|_| self.comm.child(group, None))
    }
}
