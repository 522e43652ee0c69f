use std::rc::Rc;

use crate::c::source::Span;

pub type Name = Rc<str>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// An identifier or a keyword.
    Word,
    Number,
    Character,
    String,
    Punctuator,
    /// A character or an open quote that is an error only if it reaches the parser.
    Stray,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub text: Name,
    /// For a token of a macro's body, the macro's use.
    pub span: Span,
    pub starts_line: bool,
    pub follows_space: bool,
    /// A macro's name met inside its own expansion, which never expands.
    pub inert: bool,
}

impl Token {
    pub fn new(kind: TokenKind, text: &str, span: Span) -> Token {
        Token {
            kind,
            text: text.into(),
            span,
            starts_line: false,
            follows_space: false,
            inert: false,
        }
    }

    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }
}

/// The tokens as they were written, with single spaces.
pub fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    text
}
