//! The lines that start with `#`.

use std::rc::Rc;

use super::expand::Macro;
use super::token::{Token, TokenKind, spell};
use super::{OpenFile, Preprocessor};
use crate::c::diagnostic::{Result, fail, suggestion};
use crate::c::source::Span;

const DIRECTIVES: [&str; 12] = [
    "include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "pragma",
    "error", "warning",
];

/// An `#if` whose `#endif` is still to come.
pub struct Conditional {
    pub span: Span,
    active: bool,
    /// No later branch can be taken.
    settled: bool,
    has_else: bool,
}

impl OpenFile {
    pub fn is_active(&self) -> bool {
        self.conditionals
            .last()
            .is_none_or(|conditional| conditional.active)
    }
}

impl Preprocessor<'_> {
    fn current_file(&mut self) -> &mut OpenFile {
        self.open_files
            .last_mut()
            .expect("a directive comes from an open file")
    }

    /// Obeys `line`, the tokens after a `#`.
    pub(super) fn directive(&mut self, line: &[Token]) -> Result<()> {
        let Some((word, rest)) = line.split_first() else {
            return Ok(());
        };
        let active = self.current_file().is_active();
        let whole = word.span.to(line[line.len() - 1].span);
        match &*word.text {
            "if" | "ifdef" | "ifndef" => {
                let taken = active
                    && match &*word.text {
                        "if" => self.condition(rest, word.span)?,
                        test => self.is_defined(&macro_name(word, rest)?.text) == (test == "ifdef"),
                    };
                let conditional = Conditional {
                    span: word.span,
                    active: taken,
                    settled: taken || !active,
                    has_else: false,
                };
                self.current_file().conditionals.push(conditional);
            }
            "elif" | "else" | "endif" => self.next_branch(word, rest)?,
            _ if !active => {}
            "include" => self.include(rest, word.span)?,
            "define" => self.define(macro_name(word, rest)?, &rest[1..])?,
            "undef" => drop(self.macros.remove(&macro_name(word, rest)?.text)),
            "error" => fail!(whole, "#error {}", spell(rest)),
            "warning" => self
                .sources
                .warn(whole, format!("#warning {}", spell(rest))),
            "pragma" => self.pragma(rest, whole)?,
            "line" => {
                let expanded = self.expand_all(rest, word.span)?;
                let Some(next) = expanded
                    .first()
                    .and_then(|token| token.text.parse::<u32>().ok())
                else {
                    fail!(whole, "`#line` needs a line number");
                };
                let here = self.sources.file(word.span).line_of(word.span.start).0;
                self.current_file().line_shift = i64::from(next) - i64::from(here) - 1;
            }
            _ if word.kind == TokenKind::Number => {}
            other => fail!(
                word.span,
                "`#{other}` is not a directive{}",
                suggestion(other, DIRECTIVES.into_iter())
            ),
        }
        Ok(())
    }

    fn next_branch(&mut self, word: &Token, rest: &[Token]) -> Result<()> {
        let Some(mut conditional) = self.current_file().conditionals.pop() else {
            fail!(word.span, "this `#{}` has no `#if` before it", word.text);
        };
        if word.is("endif") {
            return Ok(());
        }
        if conditional.has_else {
            fail!(word.span, "`#{}` cannot follow `#else`", word.text);
        }
        conditional.has_else = word.is("else");
        conditional.active =
            !conditional.settled && (conditional.has_else || self.condition(rest, word.span)?);
        conditional.settled |= conditional.active;
        self.current_file().conditionals.push(conditional);
        Ok(())
    }

    fn define(&mut self, name: &Token, rest: &[Token]) -> Result<()> {
        let definition = Macro::parse(name, rest)?;
        if self
            .macros
            .get(&name.text)
            .is_some_and(|old| !old.same_as(&definition))
        {
            self.sources.warn(
                name.span,
                format!("the macro `{}` is defined again, differently", name.text),
            );
        }
        self.macros.insert(name.text.clone(), Rc::new(definition));
        Ok(())
    }
}

fn macro_name<'a>(directive: &Token, rest: &'a [Token]) -> Result<&'a Token> {
    match rest.first() {
        Some(name) if name.kind == TokenKind::Word => Ok(name),
        other => fail!(
            other.unwrap_or(directive).span,
            "`#{}` needs the name of a macro",
            directive.text
        ),
    }
}
