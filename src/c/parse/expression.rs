//! Expressions.

use super::ast::{BinaryOp, Expr, ExprKind, TypeName, TypeOperand, UnaryOp};
use super::{Parser, literal};
use crate::c::diagnostic::{Result, fail};
use crate::c::limits;
use crate::c::preprocess::TokenKind;
use crate::c::source::Span;

impl Parser<'_> {
    /// An expression from `start` to the last token read.
    pub(super) fn node(&mut self, start: Span, kind: ExprKind) -> Result<Box<Expr>> {
        self.height += 1;
        if self.height > limits::OPERATOR_CHAIN {
            fail!(
                self.previous(),
                "this expression chains more than the limit of {} operators",
                limits::OPERATOR_CHAIN
            );
        }
        Ok(Box::new(Expr {
            kind,
            span: start.to(self.previous()),
        }))
    }

    pub(super) fn expression(&mut self) -> Result<Box<Expr>> {
        let mut left = self.assignment()?;
        while self.eat(",") {
            let (start, right) = (left.span, self.assignment()?);
            left = self.node(start, ExprKind::Comma(left, right))?;
        }
        Ok(left)
    }

    pub(super) fn assignment(&mut self) -> Result<Box<Expr>> {
        self.nested(|parser| {
            let left = parser.conditional()?;
            let op = match &*parser.peek().text {
                "=" => None,
                text => match text.strip_suffix('=').and_then(BinaryOp::parse) {
                    Some((op, _)) => Some(op),
                    None => return Ok(left),
                },
            };
            parser.advance();
            let (start, right) = (left.span, parser.assignment()?);
            parser.node(start, ExprKind::Assign(op, left, right))
        })
    }

    pub(super) fn constant_expression(&mut self) -> Result<Box<Expr>> {
        self.nested(Self::conditional)
    }

    fn conditional(&mut self) -> Result<Box<Expr>> {
        let test = self.binary(1)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = if self.at(":") {
            None
        } else {
            Some(self.expression()?)
        };
        self.expect(":")?;
        let (start, no) = (test.span, self.constant_expression()?);
        self.node(start, ExprKind::Conditional(test, yes, no))
    }

    fn binary(&mut self, least_precedence: u8) -> Result<Box<Expr>> {
        let mut left = self.unary()?;
        loop {
            let (op, precedence) = match &*self.peek().text {
                "||" => (None, 1),
                "&&" => (None, 2),
                text => BinaryOp::parse(text)
                    .map_or((None, 0), |(op, precedence)| (Some(op), precedence)),
            };
            if precedence < least_precedence {
                return Ok(left);
            }
            self.advance();
            let (start, right) = (
                left.span,
                self.nested(|parser| parser.binary(precedence + 1))?,
            );
            left = self.node(
                start,
                match op {
                    Some(op) => ExprKind::Binary(op, left, right),
                    None => ExprKind::Logical {
                        is_and: precedence == 2,
                        left,
                        right,
                    },
                },
            )?;
        }
    }

    fn unary(&mut self) -> Result<Box<Expr>> {
        let start = self.peek().span;
        let op = match &*self.peek().text {
            "+" => UnaryOp::Plus,
            "-" => UnaryOp::Minus,
            "~" => UnaryOp::Complement,
            "!" => UnaryOp::Not,
            "&" => UnaryOp::Address,
            "*" => UnaryOp::Deref,
            "++" | "--" => {
                let op = self.step_operator();
                let place = self.nested(Self::unary)?;
                return self.node(
                    start,
                    ExprKind::Step {
                        op,
                        postfix: false,
                        place,
                    },
                );
            }
            "sizeof" | "_Alignof" | "__alignof__" => return self.size_or_alignment(),
            "(" if self.starts_type(1) => return self.cast(),
            _ => {
                let primary = self.primary()?;
                return self.postfix(primary);
            }
        };
        self.advance();
        let operand = self.nested(Self::unary)?;
        self.node(start, ExprKind::Unary(op, operand))
    }

    fn step_operator(&mut self) -> BinaryOp {
        if self.advance().is("++") {
            BinaryOp::Add
        } else {
            BinaryOp::Sub
        }
    }

    fn size_or_alignment(&mut self) -> Result<Box<Expr>> {
        let keyword = self.advance();
        let operand = if self.at("(") && self.starts_type(1) {
            let (start, ty) = (self.peek().span, self.bracketed_type()?);
            if self.at("{") {
                TypeOperand::Of(self.compound_literal(start, ty)?)
            } else {
                TypeOperand::Type(ty)
            }
        } else {
            TypeOperand::Of(self.nested(Self::unary)?)
        };
        let kind = if keyword.is("sizeof") {
            ExprKind::SizeOf
        } else {
            ExprKind::AlignOf
        };
        self.node(keyword.span, kind(operand))
    }

    fn bracketed_type(&mut self) -> Result<Box<TypeName>> {
        self.expect("(")?;
        let ty = self.type_name()?;
        self.expect(")")?;
        Ok(ty)
    }

    fn cast(&mut self) -> Result<Box<Expr>> {
        let (start, ty) = (self.peek().span, self.bracketed_type()?);
        if self.at("{") {
            return self.compound_literal(start, ty);
        }
        let operand = self.nested(Self::unary)?;
        self.node(start, ExprKind::Cast(ty, operand))
    }

    fn compound_literal(&mut self, start: Span, ty: Box<TypeName>) -> Result<Box<Expr>> {
        let initializer = Box::new(self.initializer()?);
        let literal = self.node(start, ExprKind::CompoundLiteral(ty, initializer))?;
        self.postfix(literal)
    }

    fn postfix(&mut self, mut base: Box<Expr>) -> Result<Box<Expr>> {
        loop {
            let start = base.span;
            let kind = match &*self.peek().text {
                "[" => {
                    self.advance();
                    let index = self.expression()?;
                    self.expect("]")?;
                    ExprKind::Index(base, index)
                }
                "(" => ExprKind::Call(base, self.call_arguments()?),
                "." | "->" => ExprKind::Member {
                    base,
                    arrow: self.advance().is("->"),
                    field: self.identifier()?,
                },
                "++" | "--" => ExprKind::Step {
                    op: self.step_operator(),
                    postfix: true,
                    place: base,
                },
                _ => return Ok(base),
            };
            base = self.node(start, kind)?;
        }
    }

    fn call_arguments(&mut self) -> Result<Vec<Expr>> {
        self.advance();
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() {
                let more = self.at(",")
                    || (self.peek().kind != TokenKind::Punctuator && !self.peek().starts_line);
                self.expect(if more { "," } else { ")" })?;
            }
            arguments.push(*self.assignment()?);
        }
        Ok(arguments)
    }

    fn primary(&mut self) -> Result<Box<Expr>> {
        let start = self.peek().span;
        if !self.eat("(") {
            let kind = self.atom()?;
            return self.node(start, kind);
        }
        let mut inner = if self.at("{") {
            let (statements, _) = self.scoped(Self::block)?;
            self.node(start, ExprKind::Block(statements))?
        } else {
            self.expression()?
        };
        self.expect(")")?;
        inner.span = start.to(self.previous());
        Ok(inner)
    }

    #[inline(never)]
    fn atom(&mut self) -> Result<ExprKind> {
        let token = self.peek();
        Ok(match token.kind {
            TokenKind::Number => {
                literal::number(self.advance()).map(|(value, ty)| ExprKind::Number(value, ty))?
            }
            TokenKind::Character => {
                literal::character(self.advance()).map(|(value, ty)| ExprKind::Number(value, ty))?
            }
            TokenKind::String => {
                let rest = &self.tokens[self.position..];
                let count = rest
                    .iter()
                    .take_while(|token| token.kind == TokenKind::String)
                    .count();
                self.position += count;
                literal::string(&rest[..count]).map(|(bytes, ty)| ExprKind::String(bytes, ty))?
            }
            _ if self.eat("_Generic") => self.generic_selection()?,
            _ if self.eat("__builtin_va_arguments") => ExprKind::VariableArguments,
            _ if self.eat("__builtin_va_arg") => {
                self.expect("(")?;
                let list = self.assignment()?;
                self.expect(",")?;
                let ty = self.type_name()?;
                self.expect(")")?;
                ExprKind::NextArgument(list, ty)
            }
            _ if self.starts_type(0) => fail!(
                token.span,
                "expected a value, but `{}` starts a type",
                token.text
            ),
            _ if token.is("new") && self.meaning_of("new").is_none() && self.starts_type(1) => {
                fail!(
                    token.span,
                    "`new` is C++, and the lab runs only C; use `malloc`"
                )
            }
            _ if self.at_identifier() => ExprKind::Name(self.advance().text.clone()),
            _ => return Err(self.unexpected("a value")),
        })
    }

    fn generic_selection(&mut self) -> Result<ExprKind> {
        self.expect("(")?;
        let subject = self.assignment()?;
        let mut choices = Vec::new();
        while self.eat(",") {
            let ty = if self.eat("default") {
                None
            } else {
                Some(*self.type_name()?)
            };
            self.expect(":")?;
            choices.push((ty, *self.assignment()?));
        }
        self.expect(")")?;
        Ok(ExprKind::Generic(subject, choices))
    }
}
