//! Errors and warnings, as the compiler notes them and as the learner reads them.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use super::source::{File, Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
}

/// Lines and columns count from 1, in characters; the end is exclusive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    pub message: String,
    /// Plain text with the position, the source line and a caret.
    pub rendered: String,
}

#[derive(Debug, PartialEq)]
pub struct Problem {
    pub span: Span,
    pub message: String,
}

/// The problem is boxed to keep the frames of recursive passes small.
pub type Result<T> = std::result::Result<T, Box<Problem>>;

#[cold]
#[inline(never)]
pub fn problem(span: Span, message: std::fmt::Arguments) -> Box<Problem> {
    Box::new(Problem {
        span,
        message: message.to_string(),
    })
}

/// Returns an error at a span, with a formatted message.
macro_rules! fail {
    ($span:expr, $($message:tt)+) => {
        return Err($crate::c::diagnostic::problem($span, format_args!($($message)+)))
    };
}
pub(super) use fail;

impl Sources {
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let errors = self.errors.iter().map(|problem| (Severity::Error, problem));
        let warnings = self
            .warnings
            .iter()
            .map(|problem| (Severity::Warning, problem));
        errors
            .chain(warnings)
            .map(|(severity, problem)| describe(self.file(problem.span), severity, problem))
            .collect()
    }
}

fn describe(file: &File, severity: Severity, problem: &Problem) -> Diagnostic {
    let position = |offset: u32| {
        let (line, start) = file.line_of(offset);
        (
            line,
            file.text[start..offset as usize].chars().count() as u32 + 1,
        )
    };
    let (line, column) = position(problem.span.start);
    let (end_line, end_column) = position(problem.span.end);
    Diagnostic {
        severity,
        file: file.name.clone(),
        line,
        column,
        end_line,
        end_column: end_column + u32::from(problem.span.start == problem.span.end),
        message: problem.message.clone(),
        rendered: render(file, severity, problem, column),
    }
}

fn render(file: &File, severity: Severity, problem: &Problem, column: u32) -> String {
    const LONGEST_LINE_SHOWN: usize = 2000;
    let (line, line_start) = file.line_of(problem.span.start);
    let text = file.text[line_start..].lines().next().unwrap_or_default();
    let within = |offset: u32| (offset as usize - line_start).min(text.len());
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let title = level.primary_title(&problem.message);
    let group = if text.len() > LONGEST_LINE_SHOWN {
        title.element(
            annotate_snippets::Origin::path(&file.name)
                .line(line as usize)
                .char_column(column as usize),
        )
    } else {
        let caret =
            AnnotationKind::Primary.span(within(problem.span.start)..within(problem.span.end));
        title.element(
            Snippet::source(text)
                .line_start(line as usize)
                .path(&file.name)
                .annotation(caret),
        )
    };
    Renderer::plain().render(&[group])
}

/// "; did you mean `x`?" for the candidate that is a slip of the hand away from `name`, or nothing.
pub fn suggestion<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    const LONGEST_NAME: usize = 64;
    let tolerance = (name.len() / 3).min(3);
    let lowercase = name.to_lowercase();
    candidates
        .filter(|other| name.len() <= LONGEST_NAME && other.len().abs_diff(name.len()) <= tolerance)
        .map(|other| {
            (
                strsim::osa_distance(&lowercase, &other.to_lowercase()),
                other,
            )
        })
        .filter(|&(distance, other)| distance <= tolerance && other != name)
        .min()
        .map_or_else(String::new, |(_, near)| format!("; did you mean `{near}`?"))
}
