//! The pragmas that mean something here. All others are ignored.

use super::Preprocessor;
use super::lexer::tokenize;
use super::token::Token;
use crate::c::diagnostic::{Result, fail};
use crate::c::source::Span;

impl Preprocessor<'_> {
    pub(super) fn pragma(&mut self, tokens: &[Token], span: Span) -> Result<()> {
        let words: Vec<&str> = tokens.iter().map(|token| &*token.text).collect();
        let packing = |text: &str| match text.parse::<u8>() {
            Ok(align) if align.is_power_of_two() => Ok(Some(align)),
            _ => fail!(span, "`#pragma pack` needs a small power of two"),
        };
        match words[..] {
            ["once", ..] => drop(self.included_once.insert(span.file)),
            ["omp", ..] => fail!(span, "OpenMP is not supported: each core runs one thread"),
            ["pack", "(", ")"] => self.packing = None,
            ["pack", "(", "push", ")"] => self.outer_packings.push(self.packing),
            ["pack", "(", "pop", ")"] => self.packing = self.outer_packings.pop().flatten(),
            ["pack", "(", "push", ",", align, ")"] => {
                self.outer_packings.push(self.packing);
                self.packing = packing(align)?;
            }
            ["pack", "(", align, ")"] => self.packing = packing(align)?,
            ["pack", ..] => fail!(span, "this form of `#pragma pack` is not supported"),
            _ => {}
        }
        Ok(())
    }

    /// The attribute that carries `#pragma pack` to the parser, if `token` starts a struct or a union.
    pub(super) fn packing_for(&mut self, token: &Token) -> Result<Vec<Token>> {
        let Some(align) = self
            .packing
            .filter(|_| token.is("struct") || token.is("union"))
        else {
            return Ok(Vec::new());
        };
        let attribute = tokenize(
            &format!("__attribute__((pragma_pack({align})))"),
            token.span.file,
        )?;
        self.count_tokens(&attribute, token.span)?;
        Ok(attribute
            .into_iter()
            .map(|made| Token {
                span: token.span,
                ..made
            })
            .collect())
    }
}
