//! Statements.

use super::Parser;
use super::ast::{Attributes, Expr, Loop, Stmt, StmtKind};
use super::declaration::Context;
use crate::c::diagnostic::{Result, fail, suggestion};
use crate::c::preprocess::TokenKind;
use crate::c::source::Span;

impl Parser<'_> {
    /// The statements between two braces, and the span of the closing one.
    pub(super) fn block(&mut self) -> Result<(Vec<Stmt>, Span)> {
        let opening = self.advance().span;
        let mut statements = Vec::new();
        while !self.eat("}") {
            if self.peek().kind == TokenKind::End {
                fail!(opening, "this `{{` is never closed with `}}`");
            }
            statements.push(self.nested(Self::block_item)?);
        }
        Ok((statements, self.previous()))
    }

    /// A label counts as an item of its own, so that a run of labels costs no depth.
    fn block_item(&mut self) -> Result<Stmt> {
        let span = self.peek().span;
        let kind = match self.label()? {
            Some(label) => label,
            None if self.at("__attribute__") && self.peek_at(3).text.contains("fallthrough") => {
                self.attributes(&mut Attributes::default())?;
                StmtKind::Empty
            }
            None if self.at_declaration() => {
                StmtKind::Declaration(self.declaration(Context::Block)?)
            }
            None => self.unlabelled()?,
        };
        Ok(Stmt { kind, span })
    }

    fn at_declaration(&self) -> bool {
        self.starts_type(0) || self.at("_Static_assert") || self.at_unknown_type()
    }

    fn label(&mut self) -> Result<Option<StmtKind>> {
        let label = if self.eat("case") {
            let (first, last) = self.constant_range()?;
            StmtKind::Case(first, last)
        } else if self.eat("default") {
            StmtKind::Default
        } else if self.peek_at(1).is(":") && !self.peek_at(2).is(":") && self.at_identifier() {
            StmtKind::Label(self.advance().text.clone())
        } else {
            return Ok(None);
        };
        self.expect(":")?;
        Ok(Some(label))
    }

    /// The body of an `if`, a loop or a `switch`.
    fn body(&mut self) -> Result<Stmt> {
        let span = self.peek().span;
        let mut items = Vec::new();
        loop {
            let item = self.nested(Self::block_item)?;
            match item.kind {
                StmtKind::Case(..) | StmtKind::Default | StmtKind::Label(_) => items.push(item),
                StmtKind::Declaration(_) => {
                    fail!(item.span, "a declaration here needs braces around it")
                }
                _ if items.is_empty() => return Ok(item),
                _ => {
                    items.push(item);
                    return Ok(Stmt {
                        kind: StmtKind::Block(items, self.previous()),
                        span,
                    });
                }
            }
        }
    }

    fn unlabelled(&mut self) -> Result<StmtKind> {
        let kind = match &*self.peek().text {
            "{" => {
                return self
                    .scoped(Self::block)
                    .map(|(items, end)| StmtKind::Block(items, end));
            }
            "if" => return self.if_chain(),
            "while" | "do" => return self.while_loop(),
            "for" => return self.scoped(Self::for_loop),
            "switch" => {
                self.advance();
                return Ok(StmtKind::Switch(self.bracketed()?, Box::new(self.body()?)));
            }
            "else" => fail!(
                self.peek().span,
                "this `else` has no `if`; check the braces and semicolons before it"
            ),
            ";" => StmtKind::Empty,
            _ if self.eat("break") => StmtKind::Break,
            _ if self.eat("continue") => StmtKind::Continue,
            _ if self.eat("goto") => StmtKind::Goto(self.identifier()?),
            _ if self.eat("return") => StmtKind::Return(self.expression_before(";")?),
            _ => return self.expression_statement(),
        };
        self.expect(";")?;
        Ok(kind)
    }

    /// One that fails after an unknown name may start with a misspelt keyword.
    fn expression_statement(&mut self) -> Result<StmtKind> {
        let first = self.peek();
        let is_unknown = self.at_identifier() && self.meaning_of(&first.text).is_none();
        let parsed = self
            .expression()
            .and_then(|expr| self.expect(";").map(|()| StmtKind::Expr(expr)));
        if parsed.is_err() && is_unknown {
            let hint = suggestion(
                &first.text,
                ["if", "else", "for", "while", "switch", "case", "return"].into_iter(),
            );
            if !hint.is_empty() {
                fail!(first.span, "`{}` is not a keyword{hint}", first.text);
            }
        }
        parsed
    }

    fn bracketed(&mut self) -> Result<Box<Expr>> {
        self.expect("(")?;
        let expr = self.expression()?;
        self.expect(")")?;
        Ok(expr)
    }

    fn expression_before(&mut self, end: &str) -> Result<Option<Box<Expr>>> {
        (!self.at(end) && !self.at("}"))
            .then(|| self.expression())
            .transpose()
    }

    fn if_chain(&mut self) -> Result<StmtKind> {
        let mut arms = Vec::new();
        while self.eat("if") {
            arms.push((self.bracketed()?, self.body()?));
            if !self.eat("else") {
                return Ok(StmtKind::If(arms, None));
            }
        }
        Ok(StmtKind::If(arms, Some(Box::new(self.body()?))))
    }

    fn while_loop(&mut self) -> Result<StmtKind> {
        let tests_first = self.advance().is("while");
        let (test, body) = if tests_first {
            (self.bracketed()?, self.body()?)
        } else {
            let body = self.body()?;
            self.expect("while")?;
            let test = self.bracketed()?;
            self.expect(";")?;
            (test, body)
        };
        Ok(StmtKind::Loop(Box::new(Loop {
            start: None,
            test: Some(test),
            step: None,
            body,
            tests_first,
        })))
    }

    fn for_loop(&mut self) -> Result<StmtKind> {
        self.advance();
        self.expect("(")?;
        let span = self.peek().span;
        let kind = if self.at_declaration() {
            StmtKind::Declaration(self.declaration(Context::Block)?)
        } else {
            let start = self.expression_before(";")?;
            self.expect(";")?;
            start.map_or(StmtKind::Empty, StmtKind::Expr)
        };
        let test = self.expression_before(";")?;
        self.expect(";")?;
        let step = self.expression_before(")")?;
        self.expect(")")?;
        let start = Some(Stmt { kind, span });
        Ok(StmtKind::Loop(Box::new(Loop {
            start,
            test,
            step,
            body: self.body()?,
            tests_first: true,
        })))
    }
}
