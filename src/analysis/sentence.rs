//! Text with a few marked words. It is never markup, so a program's own text stays text.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Plain(String),
    /// A name from the program or the library.
    Code(String),
    /// What the step is about.
    Strong(String),
}

impl From<String> for Span {
    fn from(text: String) -> Self {
        Span::Plain(text)
    }
}

impl From<&str> for Span {
    fn from(text: &str) -> Self {
        Span::Plain(text.to_owned())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence(pub Vec<Span>);

impl Sentence {
    /// Reads a finding's message, in which names stand in backticks.
    pub fn with_backticks(text: &str) -> Self {
        let span = |(index, part): (usize, &str)| match index % 2 {
            0 => Span::from(part),
            _ => code(part),
        };
        Sentence(text.split('`').enumerate().map(span).collect())
    }

    pub fn then(mut self, rest: Sentence) -> Self {
        self.0.extend(rest.0);
        self
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut spans = self.0.iter();
        spans.try_for_each(
            |(Span::Plain(text) | Span::Code(text) | Span::Strong(text))| f.write_str(text),
        )
    }
}

pub(super) fn code(text: impl Into<String>) -> Span {
    Span::Code(text.into())
}

pub(super) fn strong(text: impl Into<String>) -> Span {
    Span::Strong(text.into())
}

macro_rules! sentence {
    ($($span:expr),* $(,)?) => {
        $crate::analysis::Sentence(vec![$($span.into()),*])
    };
}
pub(super) use sentence;
