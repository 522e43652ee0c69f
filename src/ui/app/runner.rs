//! Hands jobs to the workers, and drops the answers that a newer request has overtaken.

use futures_util::future::{AbortHandle, Abortable};
use gloo_timers::callback::Timeout;
use yew::Callback;
use yew::platform::spawn_local;

use crate::c::{Diagnostic, Severity};
use crate::run::pool::Pool;
use crate::run::{Job, RunError};
use crate::ui::ShownRun;

pub const WORKER_URL: &str = "worker_loader.js";

/// Long enough that a half-typed word is not reported.
const TYPING_PAUSE_MS: u32 = 600;

pub struct Runner {
    pub pool: Pool,
    pub running: bool,
    pub error: Option<RunError>,
    /// What the compiler last said about the text in the editor.
    pub diagnostics: Vec<Diagnostic>,
    /// Replaces the running job as soon as that has stopped.
    successor: Option<Job>,
    /// Gives up the running job, whose log may take seconds to read and index.
    abandon: Option<AbortHandle>,
    typing_pause: Option<Timeout>,
    on_report: Callback<Report>,
}

pub struct Report {
    job: Box<Job>,
    answer: Answer,
}

enum Answer {
    Ran(Box<Result<ShownRun, RunError>>),
    Abandoned,
    Diagnosed(Vec<Diagnostic>),
}

impl Runner {
    pub fn new(on_report: Callback<Report>) -> Self {
        Self {
            pool: Pool::new(WORKER_URL),
            running: false,
            error: None,
            diagnostics: Vec::new(),
            successor: None,
            abandon: None,
            typing_pause: None,
            on_report,
        }
    }

    pub fn start(&mut self, job: &Job) {
        (self.error, self.typing_pause) = (None, None);
        self.diagnostics.clear();
        if self.running {
            self.successor = Some(job.clone());
            self.abandon.iter().for_each(AbortHandle::abort);
            return self.pool.stop();
        }
        self.running = true;
        let (abandon, registration) = AbortHandle::new_pair();
        self.abandon = Some(abandon);
        self.ask(job, async move |pool, job| {
            let run = async { Ok(ShownRun::new(job.clone(), pool.run(job).await?).await) };
            match Abortable::new(run, registration).await {
                Ok(result) => Answer::Ran(Box::new(result)),
                Err(_) => Answer::Abandoned,
            }
        })();
    }

    pub fn diagnose_soon(&mut self, job: &Job) {
        self.error = None;
        let diagnose = self.ask(job, async |pool, job| {
            Answer::Diagnosed(pool.diagnose(job).await)
        });
        self.typing_pause = Some(Timeout::new(TYPING_PAUSE_MS, diagnose));
    }

    /// Gives the run to show, if the report brings one. `current` is the job in the editor.
    pub fn receive(&mut self, report: Report, current: &Job) -> Option<ShownRun> {
        let Report { job, answer } = report;
        let (run, diagnostics) = match answer {
            Answer::Diagnosed(diagnostics) => (None, diagnostics),
            Answer::Ran(result) if self.successor.is_none() => {
                self.running = false;
                self.error = (*result).as_ref().err().cloned();
                let diagnostics = match &*result {
                    Ok(run) => run.outcome.warnings.clone(),
                    Err(RunError::Compile(diagnostics)) => diagnostics.clone(),
                    Err(RunError::Refused(_)) => Vec::new(),
                };
                (result.ok(), diagnostics)
            }
            Answer::Ran(_) | Answer::Abandoned => {
                self.running = false;
                let successor = self.successor.take()?;
                self.start(&successor);
                return None;
            }
        };
        if job.files == current.files {
            self.diagnostics = diagnostics;
        }
        run
    }

    /// The file with the first error.
    pub fn faulty_file(&self) -> Option<String> {
        let first = self
            .diagnostics
            .iter()
            .find(|found| found.severity == Severity::Error);
        first.map(|found| found.file.clone())
    }

    /// Calling the result puts the question to the workers.
    fn ask<Q: AsyncFnOnce(&Pool, &Job) -> Answer + 'static>(
        &self,
        job: &Job,
        question: Q,
    ) -> impl FnOnce() + use<Q> {
        let (pool, job, on_report) = (
            self.pool.clone(),
            Box::new(job.clone()),
            self.on_report.clone(),
        );
        move || {
            spawn_local(async move {
                let answer = question(&pool, &job).await;
                on_report.emit(Report { job, answer });
            });
        }
    }
}
