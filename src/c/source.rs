//! The files of a compilation, and positions in them.

use serde::{Deserialize, Serialize};

use super::diagnostic::{Problem, Result, Severity, fail};
use super::limits;
use crate::trace::Site;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub file: u16,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From here to the end of `last`, if macros and includes have left them in that order.
    pub fn to(self, last: Span) -> Span {
        let follows = last.file == self.file && last.end > self.end;
        Span {
            end: if follows { last.end } else { self.end },
            ..self
        }
    }

    /// The empty span just behind this one.
    pub fn after(self) -> Span {
        Span {
            start: self.end,
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Learner,
    Library,
    Libc,
}

pub struct File {
    pub name: String,
    pub text: String,
    pub origin: Origin,
    line_starts: Vec<u32>,
}

impl File {
    /// The line of a byte, counted from 1, and the byte at which that line starts.
    pub fn line_of(&self, offset: u32) -> (u32, usize) {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        (line as u32, self.line_starts[line - 1] as usize)
    }
}

/// Every file read so far, and what is wrong with them.
#[derive(Default)]
pub struct Sources {
    pub files: Vec<File>,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    learner_bytes: usize,
}

impl Sources {
    pub fn add(&mut self, name: &str, text: &str, origin: Origin) -> Result<u16> {
        let span = Span {
            file: self.files.len() as u16,
            start: 0,
            end: 0,
        };
        if origin == Origin::Learner {
            self.learner_bytes += text.len();
        }
        let too_long = self.learner_bytes > limits::SOURCE_BYTES;
        let text = if too_long {
            ""
        } else {
            text.strip_prefix('\u{feff}').unwrap_or(text)
        };
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let line_ends = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(line_ends).collect();
        self.files.push(File {
            name: name.to_owned(),
            text,
            origin,
            line_starts,
        });
        if too_long {
            fail!(
                span,
                "the source is longer than the limit of {} MiB",
                limits::SOURCE_BYTES >> 20
            );
        }
        if self.files.len() > limits::FILES {
            fail!(
                span,
                "the program has more than the limit of {} files",
                limits::FILES
            );
        }
        Ok(span.file)
    }

    pub fn file(&self, span: Span) -> &File {
        &self.files[usize::from(span.file)]
    }

    pub fn origin(&self, span: Span) -> Origin {
        self.file(span).origin
    }

    /// The line of `span`, or line 0 outside the learner's files.
    pub fn site(&self, span: Span) -> Site {
        match self.file(span) {
            file if file.origin == Origin::Learner => Site {
                file: span.file,
                line: file.line_of(span.start).0,
            },
            _ => Site::default(),
        }
    }

    pub fn report(&mut self, severity: Severity, problem: Problem) {
        let list = match severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        if list.len() < limits::DIAGNOSTICS && !list.contains(&problem) {
            list.push(problem);
        }
    }

    pub fn warn(&mut self, span: Span, message: String) {
        if self.origin(span) == Origin::Learner {
            self.report(Severity::Warning, Problem { span, message });
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }
}
