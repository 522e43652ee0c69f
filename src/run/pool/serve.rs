//! The worker's end: it answers the page's requests, one after another.

use std::cell::Cell;
use std::rc::Rc;

use futures_channel::mpsc;
use futures_util::StreamExt;
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Date, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::parts;
use super::protocol::{BUILD, Reply, Request, Shared, to_message};
use crate::machine::SharedMemory;
use crate::run::experiment::Sample;
use crate::run::fork::Survey;
use crate::run::merge::merge;
use crate::run::probe::Replay;
use crate::run::share::{Report, Seat, Share, carry};
use crate::run::{
    Budget, Build, Checked, Checker, Crossroads, Job, Junction, Outcome, Probe, Reduction,
    RunError, Snapshot,
};
use crate::trace::Turn;
use crate::trace::pace::at_once;

/// A worker on its own looks at its messages this often, to hear of a stop.
const SLICE_MILLISECONDS: f64 = 40.0;
const TURNS_BETWEEN_CLOCK_READS: Turn = 100;

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn reply(reply: &Reply) {
    let transfer = Array::new();
    if let Reply::Answer(bytes) | Reply::Part(bytes) = reply {
        transfer.push(&bytes.buffer());
    }
    scope()
        .post_message_with_transfer(&to_message(reply), &transfer)
        .expect("a reply can be cloned");
}

fn answer(result: Result<impl Serialize, RunError>) {
    reply(&Reply::Answer(encode(&result)));
}

fn answer_in_parts(result: Result<Report, RunError>) {
    answer(result.map(|report| parts::split(report, |part| reply(&Reply::Part(encode(&part))))));
}

fn encode(value: &impl Serialize) -> Uint8Array {
    Uint8Array::from(&postcard::to_allocvec(value).expect("a vector has room")[..])
}

/// Makes the calling web worker one of the pool's.
pub fn serve() {
    std::panic::set_hook(Box::new(|panic| reply(&Reply::Crashed(panic.to_string()))));
    let (inbox, mut requests) = mpsc::unbounded();
    let interrupts = Rc::new(Cell::new(0u32));
    let heard = interrupts.clone();
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        match serde_wasm_bindgen::from_value(event.data()).expect("the page has the same build") {
            Request::Interrupt => heard.update(|count| count.wrapping_add(1)),
            request => inbox
                .unbounded_send((request, heard.get()))
                .expect("the server never ends"),
        }
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    reply(&Reply::Ready {
        build: BUILD.to_owned(),
    });

    wasm_bindgen_futures::spawn_local(async move {
        let mut builds = LastBuild::default();
        while let Some((request, interrupts_before)) = requests.next().await {
            let wanted = || interrupts.get() == interrupts_before;
            match request {
                Request::Compile(job) => answer(builds.of(&job).map(|build| &build.summary)),
                Request::Prepare(job, wanted) => {
                    let build = builds.of(&job);
                    answer(build.and_then(|it| Ok((&it.summary, it.workers_for(&job, wanted)?))))
                }
                Request::Run(job, shared) => {
                    answer_in_parts(run(&mut builds, &job, shared, wanted).await)
                }
                Request::Inspect(job, probe) => {
                    answer(Ok(inspect(&mut builds, &job, probe, wanted).await))
                }
                Request::Survey(job, junction) => {
                    answer(survey(&mut builds, &job, junction, wanted).await)
                }
                Request::Sample(job) => answer(Ok(Sample::of(whole_run(&mut builds, &job).await))),
                Request::Check(job, budget) => {
                    answer(check(&mut builds, &job, budget, wanted).await)
                }
                Request::Interrupt => {}
            }
        }
    });
}

/// A run follows its compilation, and each step's inspection the one before.
#[derive(Default)]
struct LastBuild(Option<(Job, Build)>);

impl LastBuild {
    fn of(&mut self, job: &Job) -> Result<&Build, RunError> {
        let same = |old: &Job| {
            (&old.files, &old.defines, &old.settings) == (&job.files, &job.defines, &job.settings)
        };
        let last = match self.0.take().filter(|(old, _)| same(old)) {
            Some(last) => last,
            None => (job.clone(), Build::new(job)?),
        };
        Ok(&self.0.insert(last).1)
    }
}

async fn run(
    builds: &mut LastBuild,
    job: &Job,
    shared: Option<Shared>,
    wanted: impl Fn() -> bool,
) -> Result<Report, RunError> {
    let build = builds.of(job)?;
    if let Some(Shared { buffer, seat }) = shared {
        return carry(build, job, SharedMemory::over(&buffer), seat);
    }
    let mut share = Share::new(
        build,
        job,
        SharedMemory::new(build.summary.shared_bytes),
        Seat::ALONE,
    )?;
    in_slices(|turns| share.advance(turns), wanted).await;
    Ok(share.finish())
}

/// On this worker alone, which keeps the recording to itself.
async fn whole_run(builds: &mut LastBuild, job: &Job) -> Result<Outcome, RunError> {
    let report = run(builds, job, None, || true).await?;
    Ok(at_once(merge(&builds.of(job)?.summary, job, vec![report])))
}

async fn check(
    builds: &mut LastBuild,
    job: &Job,
    budget: Budget,
    wanted: impl Fn() -> bool,
) -> Result<Checked, RunError> {
    let mut checker = Checker::new(builds.of(job)?, job, budget, Reduction::PartialOrder);
    let (mut result, mut told_at) = (None, Date::now());
    let advance = |_| {
        if Date::now() - told_at > 2.0 * SLICE_MILLISECONDS {
            reply(&Reply::Progress(checker.progress()));
            told_at = Date::now();
        }
        result = checker.advance();
        result.is_none()
    };
    in_slices(advance, wanted).await;
    result.unwrap_or_else(|| {
        checker.stop();
        checker.finish(|_| false)
    })
}

async fn inspect(
    builds: &mut LastBuild,
    job: &Job,
    probe: Probe,
    wanted: impl Fn() -> bool,
) -> Option<Snapshot> {
    wanted().then_some(())?;
    let mut replay = Replay::new(builds.of(job).ok()?, job, probe)?;
    in_slices(|turns| replay.advance(turns), &wanted).await;
    wanted().then(|| replay.finish())?
}

async fn survey(
    builds: &mut LastBuild,
    job: &Job,
    junction: Junction,
    wanted: impl Fn() -> bool,
) -> Result<Option<Crossroads>, RunError> {
    let mut survey = Survey::new(builds.of(job)?, job, junction)?;
    in_slices(|turns| survey.advance(turns), &wanted).await;
    Ok(wanted().then(|| survey.finish()))
}

async fn in_slices(mut advance: impl FnMut(Turn) -> bool, wanted: impl Fn() -> bool) {
    let mut slice_began = Date::now();
    while wanted() && advance(TURNS_BETWEEN_CLOCK_READS) {
        if Date::now() - slice_began > SLICE_MILLISECONDS {
            TimeoutFuture::new(0).await;
            slice_began = Date::now();
        }
    }
}
