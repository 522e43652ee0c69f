//! Finds the file that an `#include` names.

use super::token::{Token, TokenKind, spell};
use super::{Preprocessor, headers};
use crate::c::diagnostic::{Result, fail};
use crate::c::source::{Origin, Span};

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, operand: &[Token], directive: Span) -> Result<()> {
        let span = match operand {
            [] => directive,
            [first, ..] => first.span.to(operand[operand.len() - 1].span),
        };
        let tokens = match operand.first() {
            Some(first) if first.kind == TokenKind::Word => self.expand_all(operand, span)?,
            _ => operand.to_vec(),
        };
        let closing = tokens.iter().position(|token| token.is(">"));
        let (name, quoted) = match (tokens.first(), closing) {
            (Some(first), _) if first.kind == TokenKind::String => {
                (first.text.trim_matches('"').to_owned(), true)
            }
            (Some(first), Some(closing)) if first.is("<") => (spell(&tokens[1..closing]), false),
            _ => fail!(
                span,
                "`#include` needs a file name, as in <stdio.h> or \"mine.h\""
            ),
        };
        let key = (span.file, name, quoted);
        let known = self.found.get(&key).map(|&file| Ok(Some(file)));
        let Some(file) = known.unwrap_or_else(|| self.find_header(&key.1, quoted, span))? else {
            fail!(span, "{}", headers::why_missing(&key.1));
        };
        self.found.insert(key, file);
        if self.included_once.contains(&file) {
            Ok(())
        } else {
            self.open(file, span)
        }
    }

    fn find_header(&mut self, name: &str, quoted: bool, span: Span) -> Result<Option<u16>> {
        let from = self.sources.file(span);
        let ours = || {
            let library = self
                .env
                .library_header(name)
                .map(|text| (text, Origin::Library));
            library.or_else(|| headers::text(name).map(|text| (text, Origin::Libc)))
        };
        let may_be_learners = from.origin == Origin::Learner && (quoted || ours().is_none());
        let learners = may_be_learners
            .then(|| self.env.user_header(name, &from.name))
            .flatten();
        let (name, text, origin) = match (&learners, ours()) {
            (Some(file), _) => (file.name.as_str(), file.text.as_str(), Origin::Learner),
            (None, Some((text, origin))) => (name, text, origin),
            (None, None) => return Ok(None),
        };
        let known = self
            .sources
            .files
            .iter()
            .position(|file| file.name == name && file.origin == origin);
        match known {
            Some(index) => Ok(Some(index as u16)),
            None => self.sources.add(name, text, origin).map(Some),
        }
    }
}
