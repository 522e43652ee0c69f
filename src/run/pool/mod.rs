//! The page's web workers, started once and used for every run.

mod checking;
mod link;
mod parts;
mod protocol;
mod sampling;
mod scout;
mod serve;
mod slices;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_util::future::try_join_all;
use futures_util::lock::Mutex;
use js_sys::{Array, Function, Reflect, SharedArrayBuffer};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Worker;

use super::build::Summary;
use super::merge::merge;
use super::share::{Report, Seat};
use super::{Job, Order, Outcome, Probe, RunError, Snapshot};
use crate::c::Diagnostic;
use crate::machine::{Board, SharedMemory};
use link::Link;
use protocol::{Request, Shared};
pub use serve::serve;
pub use slices::in_slices;

/// Whether workers can share memory here, and if not, why.
pub fn isolation() -> Result<(), &'static str> {
    let has = |name: &str| {
        Reflect::get(&js_sys::global(), &name.into()).is_ok_and(|value| value.is_truthy())
    };
    if !has("isSecureContext") {
        Err("The page is not served over HTTPS, so the browser does not let workers share memory.")
    } else if !has("crossOriginIsolated") || !has("SharedArrayBuffer") {
        Err(
            "The page is not cross-origin isolated (its server sends no COOP and COEP headers, or it is \
             embedded in another site), so the browser does not let workers share memory.",
        )
    } else {
        Ok(())
    }
}

#[derive(Clone)]
pub struct Pool(Rc<Workers>);

impl PartialEq for Pool {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Answers the editor and the inspector, so that neither waits for a run. Seats come after it.
const ASSISTANT: usize = 0;

/// A worker frees a run's shared memory only when it collects garbage, which it may never need to.
/// So workers are replaced after this much, long before the tab runs out of addresses.
const MOST_LENT_BYTES: u64 = 2 << 30;

struct Workers {
    spawn: Box<dyn Fn() -> Result<Worker, JsValue>>,
    links: RefCell<Vec<Rc<Link>>>,
    one_run_at_a_time: Mutex<()>,
    stopped: Cell<bool>,
    scout: Cell<Option<Rc<Link>>>,
    /// The memory of the latest run that several workers carried.
    shared: RefCell<Option<SharedArrayBuffer>>,
    /// The bytes of all such memories that the present workers have been given.
    lent_bytes: Cell<u64>,
}

impl Pool {
    pub fn new(worker_url: &str) -> Self {
        let url = worker_url.to_owned();
        Self::spawning(move || Worker::new(&url))
    }

    /// `spawn` starts a worker that calls [`serve`].
    pub fn spawning(spawn: impl Fn() -> Result<Worker, JsValue> + 'static) -> Self {
        let pool = Pool(Rc::new(Workers {
            spawn: Box::new(spawn),
            links: RefCell::default(),
            one_run_at_a_time: Mutex::new(()),
            stopped: Cell::default(),
            scout: Cell::default(),
            shared: RefCell::default(),
            lent_bytes: Cell::default(),
        }));
        // Most lessons have two cores. A failure shows when the worker is first needed.
        let _ = pool.link(if isolation().is_ok() { 2 } else { 1 });
        pool
    }

    /// Starts workers up to this one, and replaces it if it has died.
    fn link(&self, index: usize) -> Result<Rc<Link>, RunError> {
        let start = || Link::new((self.0.spawn)()).map(Rc::new);
        let mut links = self.0.links.borrow_mut();
        while links.len() <= index {
            links.push(start()?);
        }
        if links[index].is_dead() {
            links[index] = start()?;
        }
        Ok(links[index].clone())
    }

    fn seat(&self, index: usize) -> Result<Rc<Link>, RunError> {
        self.link(ASSISTANT + 1 + index)
    }

    pub async fn run(&self, job: &Job) -> Result<Outcome, RunError> {
        match isolation() {
            Ok(()) => self.run_on(job, job.workers()).await,
            Err(why) if job.order == Order::Live => Err(RunError::Refused(format!(
                "A live run needs several workers. {why}"
            ))),
            Err(_) => self.run_on(job, 1).await,
        }
    }

    pub async fn run_on(&self, job: &Job, workers: usize) -> Result<Outcome, RunError> {
        let _only_run = self.0.one_run_at_a_time.lock().await;
        self.0.stopped.set(false);
        if self.0.lent_bytes.get() > MOST_LENT_BYTES {
            self.0.lent_bytes.set(0);
            let links = self.0.links.borrow();
            links
                .iter()
                .skip(ASSISTANT + 1)
                .for_each(|link| link.close());
        }
        let prepare = Request::Prepare(job.clone(), workers);
        let (summary, workers): (Summary, usize) = self.seat(0)?.ask(&prepare).await?;
        let reports = self.carry(job, &summary, workers).await?;
        Ok(in_slices(merge(&summary, job, reports)).await)
    }

    fn lend(&self, bytes: usize) -> Result<SharedArrayBuffer, RunError> {
        self.0.lent_bytes.update(|lent| lent + bytes as u64);
        // Unlike `SharedArrayBuffer::new`, this catches the browser's refusal.
        let made = Reflect::get(&js_sys::global(), &"SharedArrayBuffer".into()).and_then(|class| {
            Reflect::construct(
                class.unchecked_ref::<Function>(),
                &Array::of1(&(bytes as u32).into()),
            )
        });
        made.map(JsCast::unchecked_into).map_err(|_| {
            self.0.lent_bytes.set(MOST_LENT_BYTES + 1);
            RunError::Refused(format!(
                "The browser has no room for the chip's {} MiB. Close other tabs, and run again.",
                bytes.div_ceil(1 << 20)
            ))
        })
    }

    async fn carry(
        &self,
        job: &Job,
        summary: &Summary,
        workers: usize,
    ) -> Result<Vec<Report>, RunError> {
        let buffer = (workers > 1)
            .then(|| self.lend(summary.shared_bytes))
            .transpose()?;
        self.0.shared.replace(buffer.clone());
        let links = (0..workers)
            .map(|index| self.seat(index))
            .collect::<Result<Vec<_>, _>>()?;
        let ask = |(index, link): (usize, &Rc<Link>)| {
            let shared = buffer.clone().map(|buffer| Shared {
                buffer,
                seat: Seat { index, workers },
            });
            link.ask_for_report(&Request::Run(job.clone(), shared))
        };
        let reports: Vec<_> = links.iter().enumerate().map(ask).collect();
        if self.0.stopped.get() {
            self.stop();
        }
        // After a crash the others may wait for ever for a turn that the dead worker held.
        try_join_all(reports).await.inspect_err(|_| {
            if links.iter().any(|link| link.is_dead()) {
                links.iter().for_each(|link| link.close());
            }
        })
    }

    /// The running job ends at once, with what it has recorded.
    pub fn stop(&self) {
        self.0.stopped.set(true);
        // Workers that share memory may be blocked in it, where no message reaches them.
        if let Some(buffer) = &*self.0.shared.borrow() {
            Board::end_in(&SharedMemory::over(buffer));
        }
        if let Some(first) = self.0.links.borrow().get(ASSISTANT + 1) {
            first.interrupt();
        }
    }

    /// The buffer through which the workers of the latest run spoke, if it had several.
    pub fn shared_buffer(&self) -> Option<SharedArrayBuffer> {
        self.0.shared.borrow().clone()
    }

    /// `job` must replay the recorded run. A newer call cancels this one.
    pub async fn inspect(&self, job: &Job, probe: Probe) -> Option<Snapshot> {
        let assistant = self.link(ASSISTANT).ok()?;
        assistant.interrupt();
        assistant
            .ask(&Request::Inspect(job.clone(), probe))
            .await
            .ok()?
    }

    /// The compiler's errors and warnings.
    pub async fn diagnose(&self, job: &Job) -> Vec<Diagnostic> {
        let compile = async {
            self.link(ASSISTANT)?
                .ask::<Summary>(&Request::Compile(job.clone()))
                .await
        };
        match compile.await {
            Ok(summary) => summary.warnings,
            Err(RunError::Compile(diagnostics)) => diagnostics,
            Err(RunError::Refused(_)) => Vec::new(),
        }
    }
}
