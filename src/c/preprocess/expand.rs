//! Macros and their expansion.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use super::Preprocessor;
use super::lexer::first_token;
use super::token::{Name, Token, TokenKind, spell};
use crate::c::diagnostic::{Result, fail};
use crate::c::limits;
use crate::c::source::Span;

pub struct Macro {
    /// The position of each parameter; `None` for a macro without brackets.
    parameters: Option<HashMap<Name, usize>>,
    variadic: bool,
    body: Vec<Token>,
    expanding: Cell<bool>,
}

pub enum Pending {
    Token(Token),
    /// Past here the macro may expand again.
    EndOf(Rc<Macro>),
    /// The end of tokens that expand on their own.
    Barrier,
}

impl Macro {
    pub fn parse(name: &Token, mut rest: &[Token]) -> Result<Macro> {
        let (mut parameters, mut variadic) = (None, false);
        if rest
            .first()
            .is_some_and(|open| open.is("(") && !open.follows_space)
        {
            let Some(closing) = rest.iter().position(|token| token.is(")")) else {
                fail!(
                    rest[0].span,
                    "the parameters of `{}` are never closed with `)`",
                    name.text
                );
            };
            let mut names = HashMap::new();
            for parameter in rest[1..closing]
                .split(|token| token.is(","))
                .filter(|_| closing > 1)
            {
                let text = match parameter {
                    [dots] if dots.is("...") && !variadic => "__VA_ARGS__".into(),
                    [word, dots] if dots.is("...") && !variadic => word.text.clone(),
                    [word] if word.kind == TokenKind::Word && !variadic => word.text.clone(),
                    _ => fail!(
                        rest[0].span.to(rest[closing].span),
                        "a macro's parameters are names with commas between them"
                    ),
                };
                variadic = parameter[parameter.len() - 1].is("...");
                if names.insert(text, names.len()).is_some() {
                    fail!(
                        parameter[0].span,
                        "`{}` names two parameters of this macro",
                        parameter[0].text
                    );
                }
            }
            (parameters, rest) = (Some(names), &rest[closing + 1..]);
        }
        if let Some(paste) = [rest.first(), rest.last()]
            .into_iter()
            .flatten()
            .find(|token| token.is("##"))
        {
            fail!(paste.span, "`##` needs something on both sides");
        }
        Ok(Macro {
            parameters,
            variadic,
            body: rest.to_vec(),
            expanding: Cell::new(false),
        })
    }

    pub fn same_as(&self, other: &Macro) -> bool {
        self.parameters == other.parameters && spell(&self.body) == spell(&other.body)
    }

    fn parameter_at(&self, position: usize) -> Option<usize> {
        self.parameters
            .as_ref()?
            .get(&self.body.get(position)?.text)
            .copied()
    }
}

impl Preprocessor<'_> {
    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.macros.contains_key(name) || matches!(name, "__LINE__" | "__FILE__" | "__COUNTER__")
    }

    fn next_unexpanded(&mut self) -> Result<Option<Token>> {
        loop {
            match self.pending.pop() {
                Some(Pending::Token(mut token)) => {
                    token.inert |= token.kind == TokenKind::Word
                        && self
                            .macros
                            .get(&token.text)
                            .is_some_and(|found| found.expanding.get());
                    return Ok(Some(token));
                }
                Some(Pending::EndOf(ended)) => ended.expanding.set(false),
                Some(Pending::Barrier) => {
                    self.pending.push(Pending::Barrier);
                    return Ok(None);
                }
                None => return self.next_from_file(),
            }
        }
    }

    pub(super) fn next_expanded(&mut self) -> Result<Option<Token>> {
        while let Some(token) = self.next_unexpanded()? {
            if token.kind != TokenKind::Word || token.inert {
                return Ok(Some(token));
            }
            let Some(definition) = self.macros.get(&token.text).cloned() else {
                return Ok(Some(self.built_in(token)));
            };
            let mut arguments = Vec::new();
            let mut span = token.span;
            if let Some(parameters) = &definition.parameters {
                let next = self.next_unexpanded()?;
                if !next.as_ref().is_some_and(|next| next.is("(")) {
                    self.pending.extend(next.map(Pending::Token));
                    return Ok(Some(token));
                }
                (arguments, span) =
                    self.arguments(&token, parameters.len(), definition.variadic)?;
            }
            let mut result = self.substitute(&definition, &arguments, span)?;
            if let Some(first) = result.first_mut() {
                first.follows_space = token.follows_space;
            }
            definition.expanding.set(true);
            self.pending.push(Pending::EndOf(definition));
            self.pending
                .extend(result.into_iter().rev().map(Pending::Token));
        }
        Ok(None)
    }

    /// Expands `tokens` apart from what follows them.
    pub(super) fn expand_all(&mut self, tokens: &[Token], span: Span) -> Result<Vec<Token>> {
        if self.nesting == limits::NESTING {
            fail!(
                span,
                "macros are nested deeper than the limit of {}",
                limits::NESTING
            );
        }
        self.count_tokens(tokens, span)?;
        self.nesting += 1;
        self.pending.push(Pending::Barrier);
        self.pending
            .extend(tokens.iter().rev().cloned().map(Pending::Token));
        let mut expanded = Vec::new();
        while let Some(token) = self.next_expanded()? {
            expanded.push(token);
        }
        self.pending.pop();
        self.nesting -= 1;
        Ok(expanded)
    }

    fn built_in(&mut self, token: Token) -> Token {
        let (kind, text) = match &*token.text {
            "__LINE__" => {
                let line = self.sources.file(token.span).line_of(token.span.start).0;
                let shift = self.open_files.last().map_or(0, |file| file.line_shift);
                (
                    TokenKind::Number,
                    (i64::from(line) + shift).max(0).to_string(),
                )
            }
            "__FILE__" => (
                TokenKind::String,
                quote(&self.sources.file(token.span).name),
            ),
            "__COUNTER__" => {
                self.counter += 1;
                (TokenKind::Number, (self.counter - 1).to_string())
            }
            _ => return token,
        };
        Token {
            kind,
            text: text.into(),
            ..token
        }
    }

    /// Reads up to the closing bracket of a macro's use, and gives the span of the whole use.
    fn arguments(
        &mut self,
        name: &Token,
        wanted: usize,
        variadic: bool,
    ) -> Result<(Vec<Vec<Token>>, Span)> {
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        let span = loop {
            let Some(token) = self.next_unexpanded()? else {
                fail!(
                    name.span,
                    "the arguments of the macro `{}` are never closed with `)`",
                    name.text
                );
            };
            match &*token.text {
                ")" if depth == 0 => break name.span.to(token.span),
                "," if depth == 0 && !(variadic && arguments.len() + 1 == wanted) => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            current.push(token);
        };
        if wanted > 0 || !current.is_empty() || !arguments.is_empty() {
            arguments.push(current);
        }
        if variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            let plural = if wanted == 1 { "" } else { "s" };
            fail!(
                span,
                "the macro `{}` takes {wanted} argument{plural}, but gets {}",
                name.text,
                arguments.len()
            );
        }
        Ok((arguments, span))
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        span: Span,
    ) -> Result<Vec<Token>> {
        let body = &definition.body;
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        let mut result: Vec<Token> = Vec::new();
        let (mut position, mut left_is_empty) = (0, true);
        while position < body.len() {
            let pasted = body[position].is("##") && position + 1 < body.len();
            position += usize::from(pasted);
            let token = &body[position];
            let parameter = definition.parameter_at(position);
            position += 1;
            let pastes_next = body.get(position).is_some_and(|next| next.is("##"));
            let mut piece = match (parameter, definition.parameter_at(position)) {
                (None, Some(quoted)) if token.is("#") => {
                    position += 1;
                    vec![self.made_token(
                        TokenKind::String,
                        &quote_tokens(&arguments[quoted]),
                        span,
                    )?]
                }
                (None, _) => vec![Token {
                    span,
                    ..token.clone()
                }],
                (Some(index), _) if pasted || pastes_next => arguments[index].clone(),
                (Some(index), _) => match &expanded[index] {
                    Some(tokens) => tokens.clone(),
                    None => expanded[index]
                        .insert(self.expand_all(&arguments[index], span)?)
                        .clone(),
                },
            };
            self.count_tokens(&piece, span)?;
            let is_empty = piece.is_empty();
            if let Some(first) = piece.first_mut() {
                first.follows_space = token.follows_space;
            }
            if pasted
                && !left_is_empty
                && let Some(left) = result.pop()
            {
                let is_rest = definition.variadic && parameter == Some(arguments.len() - 1);
                match piece.first_mut() {
                    // As in gcc, `, ## __VA_ARGS__` drops the comma when nothing follows it.
                    None if is_rest && left.is(",") => {}
                    Some(right) if !(is_rest && left.is(",")) => {
                        *right = self.paste(&left, right, span)?
                    }
                    _ => result.push(left),
                }
            }
            left_is_empty = is_empty && (left_is_empty || !pasted);
            result.append(&mut piece);
        }
        Ok(result)
    }

    fn paste(&mut self, left: &Token, right: &Token, span: Span) -> Result<Token> {
        let text = format!("{}{}", left.text, right.text);
        let (kind, length) = first_token(&text);
        if length != text.len() {
            fail!(
                span,
                "`##` joins `{}` and `{}`, which do not make one token",
                left.text,
                right.text
            );
        }
        Ok(Token {
            follows_space: left.follows_space,
            ..self.made_token(kind, &text, span)?
        })
    }

    fn made_token(&mut self, kind: TokenKind, text: &str, span: Span) -> Result<Token> {
        self.text_made += text.len();
        if self.text_made > limits::MACRO_TEXT {
            fail!(
                span,
                "macros make more than the limit of {} MiB of text",
                limits::MACRO_TEXT >> 20
            );
        }
        Ok(Token::new(kind, text, span))
    }
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}

fn quote(text: &str) -> String {
    format!("\"{}\"", escape(text))
}

/// `#` leaves a backslash outside a literal as it is, unless it would swallow the closing quote.
fn quote_tokens(tokens: &[Token]) -> String {
    let escaped = |token: &Token| match &*token.text {
        "\\" => token.clone(),
        text => Token {
            text: escape(text).into(),
            ..token.clone()
        },
    };
    let text = spell(&tokens.iter().map(escaped).collect::<Vec<_>>());
    format!("\"{}\"", text.trim_end_matches('\\'))
}
