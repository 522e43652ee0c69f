//! Windows and their epochs.

use std::rc::Rc;

use super::MpiLibrary;
use super::call::Call;
use super::errors::{get_handler, set_handler};
use super::function::functions;
use crate::machine::Access;
use crate::stack::mpi::collective::{Collective, Kind};
use crate::stack::mpi::communicator::place_in;
use crate::stack::mpi::point_to_point::Peer;
use crate::stack::mpi::window::{Lock, Region, Window, lock_number};
use crate::stack::mpi::{Class, Result};
use crate::trace::FindingKind;

functions! {
    MPI_Win_create: Step(create, false);
    MPI_Win_allocate: Step(create, true);
    MPI_Win_free: Step(free);
    MPI_Win_fence: Step(fence);
    MPI_Win_post: Step(begin_epoch, true);
    MPI_Win_start: Step(begin_epoch, false);
    MPI_Win_complete: Step(complete);
    MPI_Win_wait: Step(wait, true);
    MPI_Win_test: Step(wait, false);
    MPI_Win_lock: Step(lock, false);
    MPI_Win_lock_all: Step(lock, true);
    MPI_Win_unlock: Step(unlock, false);
    MPI_Win_unlock_all: Step(unlock, true);
    MPI_Win_flush: Step(flush, false, true);
    MPI_Win_flush_all: Step(flush, true, true);
    MPI_Win_flush_local: Step(flush, false, false);
    MPI_Win_flush_local_all: Step(flush, true, false);
    MPI_Win_sync: Step(sync);
    MPI_Win_get_group: Local(|call| call.give_group(call.window(0)?.comm.group.clone()));
    MPI_Win_get_attr: Local(get_attr);
    MPI_Win_set_errhandler: Local(|call| set_handler(call, &call.window(0)?.comm));
    MPI_Win_get_errhandler: Local(|call| get_handler(call, &call.window(0)?.comm));
}

const ASSERTIONS: i32 = 0b11111 << 10;
const NOSUCCEED: i32 = 1 << 14;
const WIN_BASE: i32 = 8;
const UNIFIED: i64 = 2;

impl Call<'_> {
    pub fn window(&self, at: usize) -> Result<Rc<Window>> {
        let window: Rc<Window> = self.object(at)?;
        self.subject.replace(Some(window.comm.clone()));
        Ok(window)
    }

    /// The window, which is the last argument, and the ranks meant: all, or the one at `at`.
    fn targets(&self, at: usize, all: bool) -> Result<(Rc<Window>, Vec<usize>)> {
        let window = self.window(self.last())?;
        let ranks = match (!all)
            .then(|| self.destination(at, &window.comm))
            .transpose()?
        {
            None => window.ranks(),
            Some(Peer::Rank(rank)) => vec![rank],
            Some(_) => Vec::new(),
        };
        Ok((window, ranks))
    }

    /// It stands before the window. A library need not act on what a program asserts.
    fn assertion(&self) -> Result<i32> {
        match self.int(self.last() - 1) {
            bits if bits & !ASSERTIONS == 0 => Ok(bits),
            bits => Err(self.refuse(
                Class::Assert,
                self.last() - 1,
                &format!("is {bits}, but must be 0 or made of `MPI_MODE_` flags."),
            )),
        }
    }
}

async fn create(call: &Call<'_>, allocates: bool) -> Result {
    let size_at = usize::from(!allocates);
    let comm = call.comm(size_at + 3)?;
    let (size, unit) = (
        call.natural(Class::Size, size_at, call.aint(size_at))?,
        call.int(size_at + 1),
    );
    if unit <= 0 {
        return Err(call.refuse(
            Class::Disp,
            size_at + 1,
            &format!("must be positive, but is {unit}."),
        ));
    }
    call.check_info(size_at + 2)?;
    call.memory(5, size_of::<i32>(), Access::Write)?;
    let (base, kind) = if allocates {
        (call.allocate(0)?, Kind::WinAllocate)
    } else {
        (call.memory(0, size, Access::Read)?, Kind::WinCreate)
    };
    if allocates {
        call.give(4, base)?;
    }
    if size > 0 {
        call.args.process.add_watchers(base.into(), 1);
    }
    let (collective, own) = (
        Collective::new(call.mpi, comm, kind, true),
        Region {
            base,
            size,
            unit: unit as usize,
        },
    );
    call.create(
        5,
        Some(call.mpi.create_window(&collective, own, allocates).await),
    )
}

async fn free(call: &Call<'_>) -> Result {
    let window: Rc<Window> = call.look_up(0, call.read(0)?)?;
    call.subject.replace(Some(window.comm.clone()));
    window.check_closed()?;
    call.mpi.meet(&window, Kind::WinFree).await;
    let Region { base, size, .. } = window.regions[window.comm.rank];
    if size > 0 {
        call.args.process.add_watchers(base.into(), -1);
    }
    if window.owns_memory {
        call.free_memory(base)?;
    }
    call.free::<Window>(0).map(drop)
}

async fn fence(call: &Call<'_>) -> Result {
    call.mpi
        .fence(&*call.window(1)?, call.assertion()? & NOSUCCEED == 0)
        .await
}

async fn begin_epoch(call: &Call<'_>, exposes: bool) -> Result {
    let window = call.window(2)?;
    call.assertion()?;
    let ranks: Vec<_> = call
        .subgroup(0, &window.comm)?
        .iter()
        .filter_map(|&core| place_in(&window.comm.group, core))
        .collect();
    if exposes {
        call.mpi.post(&window, &ranks).await
    } else {
        call.mpi.start_access(&window, ranks).await
    }
}

async fn complete(call: &Call<'_>) -> Result {
    call.mpi.complete_access(&*call.window(0)?).await
}

async fn wait(call: &Call<'_>, waits: bool) -> Result {
    let is_over = call.mpi.end_exposure(&*call.window(0)?, waits).await?;
    if waits {
        Ok(())
    } else {
        call.give_flag(1, is_over)
    }
}

async fn lock(call: &Call<'_>, all: bool) -> Result {
    let (window, ranks) = call.targets(1, all)?;
    call.assertion()?;
    let lock = if all {
        Some(Lock::Shared)
    } else {
        u8::try_from(call.int(0)).ok().and_then(Lock::from_repr)
    };
    let lock = lock.ok_or_else(|| {
        call.refuse(
            Class::Locktype,
            0,
            "must be `MPI_LOCK_EXCLUSIVE` or `MPI_LOCK_SHARED`.",
        )
    })?;
    call.mpi.lock(&window, &ranks, lock).await
}

async fn unlock(call: &Call<'_>, all: bool) -> Result {
    let (window, ranks) = call.targets(0, all)?;
    call.mpi.unlock(&window, &ranks).await
}

async fn flush(call: &Call<'_>, all: bool, remotely: bool) -> Result {
    let (window, ranks) = call.targets(0, all)?;
    if !all || window.locked_ranks().is_empty() {
        window.check_locked(&ranks)?;
    }
    if remotely {
        call.mpi.flush(&window, &ranks).await;
    } else {
        call.mpi.flush_locally(&window, &ranks).await;
    }
    Ok(())
}

/// There is one copy of the memory. But a program that polls its own window must let others in.
async fn sync(call: &Call<'_>) -> Result {
    call.window(0)?;
    call.mpi.nmad.test(|| false).await;
    Ok(())
}

fn get_attr(call: &Call) -> Result {
    let window = call.window(0)?;
    let Region { base, size, unit } = window.regions[window.comm.rank];
    // `MPI_WIN_SIZE` to `MPI_WIN_MODEL`.
    let values = [
        size as i64,
        unit as i64,
        1 + i64::from(window.owns_memory),
        UNIFIED,
    ];
    match values.get(call.int(1).wrapping_sub(WIN_BASE + 1) as usize) {
        Some(&value) => call.give_attribute(2, value),
        None if call.int(1) == WIN_BASE => call.give(2, base).and(call.give_flag(3, true)),
        None => Err(call.refuse(
            Class::Keyval,
            1,
            "is not a predefined attribute of windows.",
        )),
    }
}

impl MpiLibrary {
    /// For a deadlock's report.
    pub fn locks_held(&self) -> Vec<u64> {
        let locks_of = |(_, window): (_, Rc<Window>)| {
            let targets = window.locked_ranks().into_iter();
            targets.map(move |target| lock_number(&window.comm, target))
        };
        self.handles.all().flat_map(locks_of).collect()
    }

    /// Reports the accesses whose epoch the program has never ended.
    pub(super) fn drop_accesses(&self) {
        for (_, window) in self.handles.all::<Window>() {
            window.drop_accesses();
            if let Some(site) = window.unfinished_access() {
                let message = format!(
                    "Rank {} never completes the access that it starts at this line. \
                     End its epoch with `MPI_Win_fence`, `MPI_Win_unlock` or `MPI_Win_complete`.",
                    self.core().rank
                );
                self.core()
                    .report_at(site, FindingKind::Leak, message, Vec::new());
            }
        }
    }
}
