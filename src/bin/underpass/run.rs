//! `underpass run`.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use underpass::analysis::Story;
use underpass::analysis::export::event_fields;
use underpass::analysis::trace_file::TraceFile;
use underpass::c::SourceFile;
use underpass::run::report::{self, Verdict};
use underpass::run::{Build, Input, Job, Order, Outcome, Schedule, Settings};
use underpass::trace::pace::at_once;
use underpass::trace::{Ending, Recording};

use crate::folder;
use crate::options::{OrderOptions, RunOptions};

pub type Fallible<T> = Result<T, Box<dyn Error>>;

pub enum Status {
    NoFinding = 0,
    Finding = 1,
    CouldNotRun = 2,
    AtLimit = 3,
}

impl Status {
    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Ok => Status::NoFinding,
            Verdict::Faulty => Status::Finding,
            Verdict::Inconclusive => Status::AtLimit,
        }
    }
}

pub fn run(options: &RunOptions, order: &OrderOptions) -> Fallible<Status> {
    let mut session = Session::open(options, order)?;
    let outcome = session.build.run(&session.job)?;
    session.write_report(|| report::as_json(&outcome))?;
    session.show(&outcome)?;
    Ok(match outcome.recording.ending {
        Ending::CannotRun(_) => Status::CouldNotRun,
        _ => Status::of(Verdict::of(&outcome.recording)),
    })
}

/// A compiled job, and the files that will take its results.
pub struct Session<'a> {
    options: &'a RunOptions,
    pub job: Job,
    pub build: Build,
    report_file: Option<Output<'a>>,
    events_file: Option<Output<'a>>,
    trace_file: Option<Output<'a>>,
}

impl<'a> Session<'a> {
    pub fn open(options: &'a RunOptions, order: &OrderOptions) -> Fallible<Self> {
        let mut job = job(options, order)?;
        let build = Build::with_headers(&job, &|name, from| find_header(options, name, from))?;
        job.input = folder::input(options, &build, job.settings.folder_bytes())?;
        // Opened before the run, so that a bad path costs no waiting.
        let open = |path| Output::create(path, options);
        Ok(Self {
            report_file: options.report.as_deref().map(open).transpose()?,
            events_file: options.events.as_deref().map(open).transpose()?,
            trace_file: (options.trace.as_ref())
                .map(|(path, _)| open(path))
                .transpose()?,
            options,
            job,
            build,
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
        folder::hand_back(self.options, &outcome.folder)
    }
}

fn job(options: &RunOptions, asked: &OrderOptions) -> Fallible<Job> {
    let Schedule {
        mut settings,
        order,
    } = asked.schedule.clone().unwrap_or_else(|| Schedule {
        settings: Settings::default(),
        order: if asked.live {
            Order::Live
        } else {
            asked.seed.map_or(Order::ByTime, Order::Seeded)
        },
    });
    for setting in &options.settings {
        let (key, value) = setting
            .split_once('=')
            .ok_or_else(|| format!("--set takes KEY=VALUE, not `{setting}`."))?;
        settings.set(key, value)?;
    }
    if let Some(machine) = &options.machine {
        settings.set("machine", machine)?;
    }
    if let Some(cores) = &options.cores {
        settings.set("cores", cores)?;
    }
    if !options.args.is_empty() {
        settings.args = options.args.clone();
    }
    let read = |path: &PathBuf| read_source(path).map_err(|error| cannot_read(path, &error));
    let define = |text: &String| {
        let (name, value) = text.split_once('=').unwrap_or((text, "1"));
        (name.to_owned(), value.to_owned())
    };
    Ok(Job {
        files: options.files.iter().map(read).collect::<Result<_, _>>()?,
        defines: options.defines.iter().map(define).collect(),
        input: Input::default(),
        settings,
        order,
        record: options.events.is_some() || options.trace.is_some(),
    })
}

fn read_source(path: &Path) -> io::Result<SourceFile> {
    let text = String::from_utf8_lossy(&fs::read(path)?).into_owned();
    Ok(SourceFile {
        name: path.display().to_string(),
        text,
    })
}

fn find_header(options: &RunOptions, name: &str, from: &str) -> Option<SourceFile> {
    let folders = Path::new(from)
        .parent()
        .into_iter()
        .chain(options.include_folders.iter().map(PathBuf::as_path));
    folders
        .map(|folder| folder.join(name))
        .filter(|path| path.is_file())
        .find_map(|path| read_source(&path).ok())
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

/// A file that the command writes, whose errors name it.
pub struct Output<'a>(&'a Path, BufWriter<File>);

impl<'a> Output<'a> {
    pub fn create(path: &'a Path, options: &RunOptions) -> Fallible<Self> {
        let is_this = |source: &PathBuf| {
            source
                .canonicalize()
                .is_ok_and(|source| path.canonicalize().is_ok_and(|path| path == source))
        };
        if options.files.iter().any(is_this) {
            return Err(format!(
                "{} is part of the program, and would be overwritten.",
                path.display()
            )
            .into());
        }
        let file = File::create(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Output(path, BufWriter::new(file)))
    }

    pub fn fill(
        mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Fallible<()> {
        let written = write(&mut self.1).and_then(|()| self.1.flush());
        Ok(written.map_err(|error| cannot_write(self.0, &error))?)
    }
}

pub fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("Cannot write {}: {error}.", path.display())
}

pub fn cannot_read(path: &Path, error: &io::Error) -> String {
    format!("Cannot read {}: {error}.", path.display())
}
