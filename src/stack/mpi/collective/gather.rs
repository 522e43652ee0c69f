//! Moving shares about. `parts` has a buffer for each
//! rank, and `own` is absent for `MPI_IN_PLACE`.

use super::Collective;
use crate::stack::mpi::Buffer;

impl Collective {
    /// Every rank sends straight to the root.
    pub async fn gather(&self, own: Option<&Buffer>, parts: &[Buffer], root: usize) {
        if self.comm.rank == root {
            for from in self.others() {
                self.irecv(from, &parts[from]).await;
            }
            self.keep(own, &parts[root]).await;
        } else if let Some(own) = own {
            self.isend(root, own).await;
        }
        self.wait().await;
    }

    /// The root sends straight to every rank.
    pub async fn scatter(&self, parts: &[Buffer], own: Option<&Buffer>, root: usize) {
        if self.comm.rank == root {
            for to in self.others() {
                self.isend(to, &parts[to]).await;
            }
            if let Some(own) = own {
                self.keep(Some(&parts[root]), own).await;
            }
        } else if let Some(own) = own {
            self.irecv(root, own).await;
        }
        self.wait().await;
    }

    /// Round a ring: in each step, a rank passes on the
    /// part that it got in the step before.
    pub async fn allgather(&self, own: Option<&Buffer>, parts: &[Buffer]) {
        let comm = &self.comm;
        self.keep(own, &parts[comm.rank]).await;
        for step in 1..comm.size() {
            let (out, into) = (&parts[comm.before(step - 1)], &parts[comm.before(step)]);
            self.exchange(comm.after(1), out, comm.before(1), into)
                .await;
        }
    }

    /// All at once. Each rank starts with its neighbour,
    /// so that not everyone turns to rank 0 first.
    pub async fn alltoall(&self, out: Option<&[Buffer]>, into: &[Buffer]) {
        let mut copies = Vec::new();
        if out.is_none() {
            for part in into {
                copies.push(part.duplicate(&self.nmad).await);
            }
        }
        let (out, me) = (out.unwrap_or(&copies), self.comm.rank);
        for from in self.others().rev() {
            self.irecv(from, &into[from]).await;
        }
        for to in self.others() {
            self.isend(to, &out[to]).await;
        }
        self.keep(Some(&out[me]), &into[me]).await;
        self.wait().await;
    }

    fn others(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..self.comm.size()).map(|steps| self.comm.after(steps))
    }
}
