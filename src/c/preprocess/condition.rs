//! The value of an `#if`.

use super::Preprocessor;
use super::token::{Token, TokenKind};
use crate::c::diagnostic::{Result, fail};
use crate::c::parse::{
    self,
    ast::{BinaryOp, Expr, ExprKind, UnaryOp},
};
use crate::c::source::Span;
use crate::c::types::Type;

impl Preprocessor<'_> {
    pub(super) fn condition(&mut self, line: &[Token], span: Span) -> Result<bool> {
        let tested = self.replace_defined(line)?;
        let mut tokens = self.expand_all(&tested, span)?;
        tokens = self.replace_defined(&tokens)?;
        for token in &mut tokens {
            let text = match token.kind {
                TokenKind::Word => "0".to_owned(),
                // Every number has 64 bits here, so `0xFFFFFFFF` is signed.
                TokenKind::Number
                    if token.text.starts_with('0')
                        && token.text.ends_with(|last: char| last.is_ascii_hexdigit()) =>
                {
                    format!("{}L", token.text)
                }
                _ => continue,
            };
            *token = Token::new(TokenKind::Number, &text, token.span);
        }
        tokens.push(Token::new(
            TokenKind::End,
            "",
            line.last().map_or(span, |last| last.span).after(),
        ));
        Ok(evaluate(&*parse::lone_expression(&tokens, self.sources)?, true)?.0 != 0)
    }

    fn replace_defined(&self, mut line: &[Token]) -> Result<Vec<Token>> {
        let mut tokens = Vec::new();
        while let Some((token, rest)) = line.split_first() {
            line = rest;
            if !token.is("defined") {
                tokens.push(token.clone());
                continue;
            }
            let name;
            (name, line) = match rest {
                [open, name, close, rest @ ..] if open.is("(") && close.is(")") => (name, rest),
                [name, rest @ ..] if name.kind == TokenKind::Word => (name, rest),
                _ => fail!(token.span, "`defined` needs the name of a macro"),
            };
            let value = if self.is_defined(&name.text) {
                "1"
            } else {
                "0"
            };
            tokens.push(Token::new(TokenKind::Number, value, token.span));
        }
        Ok(tokens)
    }
}

/// The value, and whether it is signed. Only a `reached` division by zero is an error.
fn evaluate(expr: &Expr, reached: bool) -> Result<(u64, bool)> {
    Ok(match &expr.kind {
        ExprKind::Number(value, ty) if ty.is_integer() => (*value, ty.is_signed()),
        ExprKind::Unary(op, operand) => match (op, evaluate(operand, reached)?) {
            (UnaryOp::Plus, value) => value,
            (UnaryOp::Minus, (value, signed)) => (value.wrapping_neg(), signed),
            (UnaryOp::Complement, (value, signed)) => (!value, signed),
            (UnaryOp::Not, (value, _)) => (u64::from(value == 0), true),
            _ => fail!(expr.span, "`#if` can only compute with whole numbers"),
        },
        ExprKind::Logical {
            is_and,
            left,
            right,
        } => {
            let left = evaluate(left, reached)?.0 != 0;
            let right = evaluate(right, reached && left == *is_and)?.0 != 0;
            (u64::from(if left == *is_and { right } else { left }), true)
        }
        ExprKind::Conditional(test, Some(yes), no) => {
            let test = evaluate(test, reached)?.0 != 0;
            let (yes, no) = (
                evaluate(yes, reached && test)?,
                evaluate(no, reached && !test)?,
            );
            (if test { yes.0 } else { no.0 }, yes.1 && no.1)
        }
        ExprKind::Binary(op, left, right) => {
            let (left, right) = (evaluate(left, reached)?, evaluate(right, reached)?);
            let signed = left.1 && (right.1 || matches!(op, BinaryOp::Shl | BinaryOp::Shr));
            let ty = if signed { Type::LONG } else { Type::SIZE };
            let value = match op.meaning(ty) {
                parse::Meaning::Test(test, expected) => {
                    return Ok((u64::from(test.holds(left.0, right.0) == expected), true));
                }
                parse::Meaning::Compute(operator) => operator.apply(left.0, right.0),
            };
            if value.is_none() && reached {
                fail!(expr.span, "this `#if` divides by zero");
            }
            (value.unwrap_or(0), signed)
        }
        _ => fail!(expr.span, "`#if` can only compute with whole numbers"),
    })
}
