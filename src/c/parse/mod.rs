//! A recursive-descent parser, with bounds on the depth of its recursion and of its trees.

pub mod ast;
mod binary;
mod declaration;
mod expression;
mod literal;
mod specifier;
mod statement;

use std::collections::HashMap;

pub use binary::Meaning;

use super::diagnostic::{Problem, Result, fail, problem};
use super::limits;
use super::preprocess::{Name, Token, TokenKind};
use super::source::{Sources, Span};
use ast::{Declaration, Expr, Identifier};

pub fn parse(tokens: &[Token], sources: &mut Sources) -> Result<Vec<Declaration>> {
    let mut parser = Parser::new(tokens, sources)?;
    let mut declarations = Vec::new();
    while parser.peek().kind != TokenKind::End {
        if !parser.eat(";") {
            declarations.push(parser.external_declaration()?);
        }
    }
    Ok(declarations)
}

/// An expression that must use up `tokens`.
pub fn lone_expression(tokens: &[Token], sources: &mut Sources) -> Result<Box<Expr>> {
    let mut parser = Parser::new(tokens, sources)?;
    let expr = parser.expression()?;
    if parser.peek().kind == TokenKind::End {
        Ok(expr)
    } else {
        Err(parser.unexpected("an operator"))
    }
}

struct Parser<'a> {
    tokens: &'a [Token],
    position: usize,
    sources: &'a mut Sources,
    /// Whether each name in scope is a type's.
    scopes: Vec<HashMap<Name, bool>>,
    nesting: u32,
    /// The height of the tallest expression finished inside the innermost [`Self::nested`].
    height: u32,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [Token], sources: &'a mut Sources) -> Result<Self> {
        if let Some(stray) = tokens.iter().find(|token| token.kind == TokenKind::Stray) {
            match stray
                .text
                .trim_start_matches(['L', 'u', 'U', '8'])
                .chars()
                .next()
                .unwrap_or(' ')
            {
                quote @ ('"' | '\'') => {
                    fail!(stray.span, "the closing {quote} is missing on this line")
                }
                '“' | '”' | '‘' | '’' => fail!(
                    stray.span,
                    "`{}` is a typographic quote; C needs a plain \" or '",
                    stray.text
                ),
                other => fail!(
                    stray.span,
                    "the character `{other}` (U+{:04X}) has no meaning in C",
                    u32::from(other)
                ),
            }
        }
        Ok(Parser {
            tokens,
            position: 0,
            sources,
            scopes: vec![HashMap::new()],
            nesting: 0,
            height: 0,
        })
    }

    fn peek(&self) -> &'a Token {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> &'a Token {
        &self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    fn advance(&mut self) -> &'a Token {
        let token = self.peek();
        self.position += usize::from(token.kind != TokenKind::End);
        token
    }

    fn previous(&self) -> Span {
        self.tokens[self.position.saturating_sub(1)].span
    }

    fn at(&self, text: &str) -> bool {
        self.peek().is(text)
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.position += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            return Ok(());
        }
        if self.at(":") && self.peek_at(1).is(":") {
            fail!(
                self.peek().span.to(self.peek_at(1).span),
                "`::` is C++, and the lab runs only C"
            );
        }
        fail!(
            self.previous().after(),
            "a `{text}` is missing here, before {}",
            self.describe_next()
        )
    }

    fn describe_next(&self) -> String {
        match self.peek() {
            token if token.kind == TokenKind::End => "the end of the input".to_owned(),
            token => format!("`{}`", token.text),
        }
    }

    fn unexpected(&self, wanted: &str) -> Box<Problem> {
        problem(
            self.peek().span,
            format_args!("expected {wanted}, but found {}", self.describe_next()),
        )
    }

    fn at_identifier(&self) -> bool {
        self.peek().kind == TokenKind::Word && !specifier::is_keyword(&self.peek().text)
    }

    fn optional_identifier(&mut self) -> Option<Identifier> {
        let token = self.at_identifier().then(|| self.advance())?;
        Some(Identifier {
            name: token.text.clone(),
            span: token.span,
        })
    }

    fn identifier(&mut self) -> Result<Identifier> {
        self.optional_identifier()
            .ok_or_else(|| self.unexpected("a name"))
    }

    /// Whether `name` is a type's, or `None` if it is not declared.
    fn meaning_of(&self, name: &str) -> Option<bool> {
        self.scopes
            .iter()
            .rev()
            .find_map(|scope| scope.get(name).copied())
    }

    fn declare(&mut self, identifier: Option<&Identifier>, is_type: bool) {
        if let (Some(identifier), Some(scope)) = (identifier, self.scopes.last_mut()) {
            scope.insert(identifier.name.clone(), is_type);
        }
    }

    /// Every cycle of the grammar passes through here.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == limits::NESTING {
            fail!(
                self.peek().span,
                "this is nested deeper than the limit of {}",
                limits::NESTING
            );
        }
        self.nesting += 1;
        let outer_height = std::mem::take(&mut self.height);
        let result = parse(self);
        self.height = self.height.max(outer_height);
        self.nesting -= 1;
        result
    }

    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scopes.push(HashMap::new());
        let result = parse(self);
        self.scopes.pop();
        result
    }

    /// Items with commas between them and perhaps after the last, up to a `}`.
    fn braced_list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat("}") {
            items.push(item(self)?);
            if !self.eat(",") {
                let ends = self.at("}") || self.at(";") || self.peek().kind == TokenKind::End;
                self.expect(if ends { "}" } else { "," })?;
                break;
            }
        }
        Ok(items)
    }
}
