//! Epochs in which the target takes part.

use std::rc::Rc;

use super::Window;
use crate::stack::mpi::collective::{Collective, Kind};
use crate::stack::mpi::operation::Operation;
use crate::stack::mpi::{Class, Mpi, Result};
use crate::stack::nmad::{Data, Outgoing, Pattern, Tag};

/// The tags of two empty messages.
#[derive(Clone, Copy)]
enum Signal {
    Posted,
    Completed,
}

impl Mpi {
    /// Each rank sees its own accesses land. Once all are
    /// through the barrier, everybody's have.
    pub async fn fence(&self, window: &Window, opens_epoch: bool) -> Result {
        window.check_no_lock()?;
        window.check_not_started()?;
        window.check_not_posted()?;
        self.flush(window, &window.ranks()).await;
        self.meet(window, Kind::WinFence).await;
        window.is_fenced.set(opens_epoch);
        Ok(())
    }

    pub async fn meet(&self, window: &Window, kind: Kind) {
        let collective = Collective::new(self, window.comm.clone(), kind, true);
        self.run(&collective, collective.barrier()).await;
    }

    /// The target lets `origins` in.
    pub async fn post(&self, window: &Window, origins: &[usize]) -> Result {
        window.check_not_posted()?;
        let mut completions = Vec::new();
        for &origin in origins {
            completions.push(self.expect(window, origin, Signal::Completed).await);
            self.signal(window, origin, Signal::Posted).await;
        }
        window.posted.replace(Some(completions));
        Ok(())
    }

    /// The origin waits until it is let in.
    pub async fn start_access(&self, window: &Window, targets: Vec<usize>) -> Result {
        window.check_idle()?;
        let mut posts = Vec::new();
        for &target in &targets {
            posts.push(self.expect(window, target, Signal::Posted).await);
        }
        self.wait_for_all(&posts).await;
        window.is_fenced.set(false);
        window.started.replace(Some(targets));
        Ok(())
    }

    pub async fn complete_access(&self, window: &Window) -> Result {
        let targets = window
            .started
            .take()
            .ok_or_else(|| Class::RmaSync.because("no `MPI_Win_start` has come before."))?;
        self.flush(window, &targets).await;
        for target in targets {
            self.signal(window, target, Signal::Completed).await;
        }
        Ok(())
    }

    /// Says whether every origin has completed.
    pub async fn end_exposure(&self, window: &Window, waits: bool) -> Result<bool> {
        let completions = window
            .posted
            .borrow()
            .clone()
            .ok_or_else(|| Class::RmaSync.because("no `MPI_Win_post` has come before."))?;
        if waits {
            self.wait_for_all(&completions).await;
        }
        let is_over = self.test_all(&completions).await;
        window.posted.borrow_mut().take_if(|_| is_over);
        Ok(is_over)
    }

    async fn signal(&self, window: &Window, to: usize, signal: Signal) {
        let message = Outgoing::new(window.comm.group[to], signal.tag(window), Data::default());
        self.nmad.isend(message).await;
    }

    async fn expect(&self, window: &Window, from: usize, signal: Signal) -> Rc<Operation> {
        let pattern = Pattern::exactly(window.comm.group[from], signal.tag(window));
        let deed = match signal {
            Signal::Posted => "call `MPI_Win_post`",
            Signal::Completed => "call `MPI_Win_complete`",
        };
        window.awaiting(from, deed, self.nmad.irecv(pattern, Data::default()).await)
    }
}

impl Signal {
    fn tag(self, window: &Window) -> Tag {
        Tag {
            session: window.comm.context,
            value: self as u64,
        }
    }
}
