//! Combining. Lower ranks always stand on the left, so
//! an operation need not commute.

use std::mem::swap;

use super::Collective;
use crate::stack::mpi::Buffer;
use crate::stack::mpi::op::Op;

impl Collective {
    /// Up a binomial tree. In each round, half of the
    /// ranks that are left hand in their sum and are done.
    pub async fn reduce(&self, own: &Buffer, result: &Buffer, op: &Op, root: usize) {
        let (comm, nmad) = (&self.comm, &self.nmad);
        let top = if op.commutes() { root } else { 0 };
        let place = comm.before(top);
        let mut sum = own.clone();
        let mut distance = 1;
        while distance < comm.size() && place & distance == 0 {
            if place + distance < comm.size() {
                let theirs = own.spare(nmad).await;
                self.recv(comm.after(distance), &theirs).await;
                op.apply(nmad, &sum.data, &theirs.data).await;
                sum = theirs;
            }
            distance *= 2;
        }
        if place != 0 {
            self.send(comm.before(distance), &sum).await;
        } else if top == root {
            nmad.copy(&sum.data, &result.data).await;
        } else {
            self.send(root, &sum).await;
        }
        if comm.rank == root && top != root {
            self.recv(top, result).await;
        }
    }

    /// Recursive doubling: partners swap sums, at distance
    /// 1, 2, 4... That takes a power of two, so first some
    /// ranks hand their value to a neighbour and sit out.
    pub async fn allreduce(&self, own: &Buffer, result: &Buffer, op: &Op) {
        let (me, nmad) = (self.comm.rank, &self.nmad);
        let players = 1 << self.comm.size().ilog2();
        let extra = self.comm.size() - players;
        let is_paired = me < 2 * extra;
        if is_paired && me.is_multiple_of(2) {
            self.send(me + 1, own).await;
            return self.recv(me + 1, result).await;
        }
        let (mut sum, mut theirs) = (own.duplicate(nmad).await, own.spare(nmad).await);
        if is_paired {
            self.recv(me - 1, &theirs).await;
            op.apply(nmad, &theirs.data, &sum.data).await;
        }
        let seat = if is_paired { me / 2 } else { me - extra };
        let rank_at = |seat| {
            if seat < extra {
                2 * seat + 1
            } else {
                seat + extra
            }
        };
        for round in 0..players.ilog2() {
            let partner = rank_at(seat ^ 1 << round);
            self.exchange(partner, &sum, partner, &theirs).await;
            if me < partner {
                swap(&mut sum, &mut theirs);
            }
            op.apply(nmad, &theirs.data, &sum.data).await;
        }
        nmad.copy(&sum.data, &result.data).await;
        if is_paired {
            self.send(me - 1, &sum).await;
        }
    }

    /// Rank 0 gets the whole sum, and deals it out.
    pub async fn reduce_scatter(&self, own: &Buffer, result: &Buffer, op: &Op, shares: &[usize]) {
        let mut parts = Vec::new();
        let mut sum = Buffer::default();
        if self.comm.rank == 0 {
            sum = own.spare(&self.nmad).await;
            let mut offset = 0;
            for &len in shares {
                parts.push(sum.slice(offset, len));
                offset += len;
            }
        }
        self.reduce(own, &sum, op, 0).await;
        self.scatter(&parts, Some(result), 0).await;
    }

    /// Prefix sums. Each round doubles how far back a
    /// rank's running sum reaches.
    pub async fn scan(&self, own: &Buffer, result: &Buffer, op: &Op, inclusive: bool) {
        let (me, nmad) = (self.comm.rank, &self.nmad);
        let (running, earlier) = (own.duplicate(nmad).await, own.spare(nmad).await);
        let mut distance = 1;
        while distance < self.comm.size() {
            if me >= distance {
                self.irecv(me - distance, &earlier).await;
            }
            if me + distance < self.comm.size() {
                self.isend(me + distance, &running).await;
            }
            self.wait().await;
            if me >= distance {
                op.apply(nmad, &earlier.data, &running.data).await;
                match (inclusive, distance) {
                    (true, _) => {}
                    (false, 1) => nmad.copy(&earlier.data, &result.data).await,
                    (false, _) => op.apply(nmad, &earlier.data, &result.data).await,
                }
            }
            distance *= 2;
        }
        if inclusive {
            nmad.copy(&running.data, &result.data).await;
        }
    }
}
