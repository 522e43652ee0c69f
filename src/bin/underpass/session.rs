//! What `run` and `check` share: compiling the program, and handing out the results of a run.

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use underpass::analysis::Story;
use underpass::analysis::export::event_fields;
use underpass::analysis::trace_file::TraceFile;
use underpass::run::{Build, Job, Outcome, report};
use underpass::trace::Recording;
use underpass::trace::pace::at_once;

use crate::files::{Output, Spared};
use crate::options::{OrderOptions, RunOptions};
use crate::status::Fallible;
use crate::{folder, job};

/// A compiled job, and the files that will take its results.
pub struct Session<'a> {
    options: &'a RunOptions,
    pub job: Job,
    pub build: Build,
    /// The C files, and the headers that they include.
    sources: Vec<Spared>,
    report_file: Option<Output<'a>>,
    events_file: Option<Output<'a>>,
    trace_file: Option<Output<'a>>,
}

impl<'a> Session<'a> {
    pub fn open(options: &'a RunOptions, order: &OrderOptions) -> Fallible<Self> {
        let mut job = job::read(options, order)?;
        let sources = RefCell::new(options.files.clone());
        let build = Build::with_headers(&job, &|name, from| {
            let header = job::find_header(options, name, from)?;
            sources.borrow_mut().push(PathBuf::from(&header.name));
            Some(header)
        })?;
        job.input = folder::input(options, &build, job.settings.folder_bytes())?;

        let sources = sources.into_inner().into_iter();
        let sources: Vec<_> = sources.map(|path| (path, "part of the program")).collect();
        let data = options.data_files.iter().cloned();
        let mut spared = sources.clone();
        spared.extend(data.map(|path| (path, "the program's data")));
        // Opened before the run, so that a bad path costs no waiting.
        let mut open = |path: &'a Path| {
            let output = Output::create(path, &spared);
            spared.push((path.to_owned(), "named for two results"));
            output
        };
        let trace = options.trace.as_ref().map(|(path, _)| path.as_path());
        Ok(Self {
            report_file: options.report.as_deref().map(&mut open).transpose()?,
            events_file: options.events.as_deref().map(&mut open).transpose()?,
            trace_file: trace.map(open).transpose()?,
            options,
            job,
            build,
            sources,
        })
    }

    pub fn write_report(&mut self, report: impl FnOnce() -> serde_json::Value) -> Fallible<()> {
        let file = self.report_file.take();
        file.map_or(Ok(()), |file| {
            file.fill(|out| writeln!(out, "{:#}", report()))
        })
    }

    pub fn show(&mut self, outcome: &Outcome) -> Fallible<()> {
        let recording = &outcome.recording;

        for warning in &outcome.warnings {
            eprintln!("{}\n", warning.rendered.trim_end());
        }
        match print_output(recording) {
            // As under `| head`: the reader has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            printed => printed?,
        }
        eprint!("{}", report::in_words(recording));
        if let Some(file) = self.events_file.take() {
            file.fill(|out| {
                (0..recording.events.len()).try_for_each(|step| {
                    serde_json::to_writer(&mut *out, &event_fields(recording, step))?;
                    writeln!(out)
                })
            })?;
        }
        if let Some((file, (_, format))) = self.trace_file.take().zip(self.options.trace.as_ref()) {
            let story = Story::new(recording);
            let trace = at_once(TraceFile::new(recording, &story));
            file.fill(|out| {
                trace
                    .text(*format)
                    .try_for_each(|piece| out.write_all(piece.as_bytes()))
            })?;
        }
        folder::hand_back(self.options, &self.sources, &outcome.folder)
    }
}

fn print_output(recording: &Recording) -> io::Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    for printed in &recording.output {
        if printed.to_stderr {
            stdout.flush()?;
            io::stderr().write_all(&printed.bytes)?;
        } else {
            stdout.write_all(&printed.bytes)?;
        }
    }
    stdout.flush()
}
