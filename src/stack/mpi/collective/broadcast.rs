//! Telling everyone: that all have arrived, or some data.

use super::Collective;
use crate::stack::mpi::Buffer;

impl Collective {
    /// Dissemination. After round k, a rank has heard,
    /// at first or second hand, from 2^k ranks before it.
    pub async fn barrier(&self) {
        let (comm, nothing) = (&self.comm, Buffer::default());
        let mut distance = 1;
        while distance < comm.size() {
            self.exchange(
                comm.after(distance),
                &nothing,
                comm.before(distance),
                &nothing,
            )
            .await;
            distance *= 2;
        }
    }

    /// Down the tree that NewMadeleine's multicast uses.
    pub async fn bcast(&self, buffer: &Buffer, root: usize) {
        let size = self.comm.size();
        // The root's list is the ranks that follow it.
        let rank_at = |place: Option<usize>| (root + place.map_or(0, |place| place + 1)) % size;
        for link in self.nmad.settings.tree.links(size - 1) {
            let (parent, child) = (rank_at(link.from), rank_at(Some(link.part.start)));
            if child == self.comm.rank {
                self.recv(parent, buffer).await;
            } else if parent == self.comm.rank {
                self.isend(child, buffer).await;
            }
        }
        self.wait().await;
    }
}
