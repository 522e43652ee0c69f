//! Work that goes on without the program, such as forwarding a multicast.
//!
//! A task is an `async` block that the progress engine runs. When it waits for a request, the lap
//! goes on without it; when it waits for the chip, the whole core waits, as anywhere else.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;

use rustc_hash::FxHashMap;

use super::Nmad;
use crate::trace::{FindingKind, Site};

pub type TaskId = u64;

/// How many laps a task that gives way lets pass (assumed).
const LAPS_OF_DELAY: usize = 4;

struct Task {
    /// The line of the call that began it, which its requests and findings name.
    site: Site,
    work: Pin<Box<dyn Future<Output = ()>>>,
}

#[derive(Default)]
pub struct Tasks {
    spawned: Cell<TaskId>,
    /// All but the one that is running.
    waiting: RefCell<FxHashMap<TaskId, Task>>,
    runnable: RefCell<VecDeque<TaskId>>,
    /// Those that wait for an unexpected message.
    listeners: RefCell<Vec<TaskId>>,
    running: Cell<Option<(TaskId, Site)>>,
    /// Tells a wait for a request from a wait for the chip.
    blocked: Cell<bool>,
    /// Those that let the next lap's packets go first.
    giving_way: RefCell<Vec<TaskId>>,

    /// Whether the running task is in a function of the program's.
    in_callback: Cell<bool>,
}

impl Nmad {
    /// The task starts in the next lap of progress.
    pub fn spawn(&self, work: impl Future<Output = ()> + 'static) {
        let id = self.tasks.spawned.get();
        self.tasks.spawned.set(id + 1);
        self.tasks.waiting.borrow_mut().insert(
            id,
            Task {
                site: self.site(),
                work: Box::pin(work),
            },
        );
        self.wake([id]);
    }

    #[inline]
    pub fn in_task(&self) -> bool {
        self.tasks.running.get().is_some()
    }

    /// The line of the program's for which the library is working.
    pub fn site(&self) -> Site {
        let running = self
            .tasks
            .running
            .get()
            .filter(|_| !self.tasks.in_callback.get());
        running.map_or_else(|| self.core.site(), |(_, site)| site)
    }

    /// From now on the running task works for this line, which may be another core's.
    pub(super) fn work_for(&self, site: Site) {
        self.tasks
            .running
            .update(|running| running.map(|(id, _)| (id, site)));
    }

    /// Runs a function of the program's inside a task. It may not wait, for it holds the library.
    pub async fn call_back<T>(&self, callback: impl Future<Output = T>) -> T {
        let call = self.core.suspend_call();
        self.tasks.in_callback.set(self.in_task());
        let result = callback.await;
        self.tasks.in_callback.set(false);
        self.core.resume_call(call);
        result
    }

    /// Sets the running task aside for a few laps, as if it were a thread that is slow to wake.
    pub(super) async fn give_way(&self) {
        for _ in 0..LAPS_OF_DELAY {
            self.core.note_progress();
            self.block_task(|task| self.tasks.giving_way.borrow_mut().push(task))
                .await;
        }
    }

    #[inline]
    pub(super) fn begin_lap(&self) {
        self.wake_all(&self.tasks.giving_way);
    }

    /// Tasks hold the library, so they must go before it can.
    pub fn drop_tasks(&self) {
        self.tasks.waiting.take();
    }

    pub(super) fn wake(&self, tasks: impl IntoIterator<Item = TaskId>) {
        for task in tasks {
            self.tasks.runnable.borrow_mut().push_back(task);
        }
    }

    #[inline]
    pub(super) fn wake_all(&self, tasks: &RefCell<Vec<TaskId>>) {
        if !tasks.borrow().is_empty() {
            self.wake(tasks.take());
        }
    }

    pub(super) fn wake_listeners(&self) {
        self.wake_all(&self.tasks.listeners);
    }

    #[inline]
    pub(super) fn has_runnable_tasks(&self) -> bool {
        !self.tasks.runnable.borrow().is_empty() || !self.tasks.giving_way.borrow().is_empty()
    }

    /// Sets the running task aside, until whatever `enlist` gives its number to wakes it.
    pub(super) async fn block_task(&self, enlist: impl FnOnce(TaskId)) {
        if self.tasks.in_callback.get() {
            let message = "This call waits inside a callback, where the library can make no progress. \
                Start a request here, and wait for it outside.";
            self.core.fail(FindingKind::BadArgument, message.to_owned());
            self.core.stop_if_failed().await;
        }
        if let Some((id, _)) = self.tasks.running.get() {
            enlist(id);
        }
        self.tasks.blocked.set(true);
        poll_fn(|_| {
            if self.tasks.blocked.get() {
                Poll::Pending
            } else {
                Poll::Ready(())
            }
        })
        .await;
    }

    pub(super) async fn block_until_message(&self) {
        self.block_task(|task| self.tasks.listeners.borrow_mut().push(task))
            .await;
    }

    /// Runs every task that can go on. It does nothing inside a task.
    pub async fn run_tasks(&self) {
        let tasks = &self.tasks;
        while !self.in_task() {
            let Some(id) = tasks.runnable.borrow_mut().pop_front() else {
                return;
            };
            let Some(mut task) = tasks.waiting.borrow_mut().remove(&id) else {
                continue;
            };
            tasks.running.set(Some((id, task.site)));
            let finished = poll_fn(|context| match task.work.as_mut().poll(context) {
                Poll::Pending if !tasks.blocked.take() => Poll::Pending,
                poll => Poll::Ready(poll.is_ready()),
            });
            if !finished.await {
                task.site = self.site();
                tasks.waiting.borrow_mut().insert(id, task);
            }
            tasks.running.set(None);
        }
    }
}
