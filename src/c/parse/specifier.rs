//! What a declaration says before its names: storage, qualifiers, attributes and the base type.

use super::Parser;
use super::ast::{
    Attributes, BaseType, Enum, Expr, ExprKind, Qualifiers, Record, Specifiers, StorageClass,
    TypeOperand,
};
use crate::c::diagnostic::{Problem, Result, fail, problem, suggestion};
use crate::c::preprocess::{TokenKind, include_hint};
use crate::c::source::Span;
use crate::c::types::{Rank, Type};

const BASIC_WORDS: [&str; 10] = [
    "void", "_Bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned",
];

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Basic,
    Storage(StorageClass),
    Const,
    Volatile,
    Inline,
    /// Changes nothing here.
    Ignored,
    Attribute,
    Record,
    Enum,
    TypeOf,
    Refused(&'static str),
}

fn classify(text: &str) -> Option<Word> {
    Some(match text {
        "static" => Word::Storage(StorageClass::Static),
        "extern" => Word::Storage(StorageClass::Extern),
        "typedef" => Word::Storage(StorageClass::Typedef),
        "const" | "__const" => Word::Const,
        "volatile" | "__volatile__" => Word::Volatile,
        "inline" | "__inline" | "__inline__" => Word::Inline,
        "auto" | "register" | "restrict" | "__restrict" | "__restrict__" | "_Noreturn" => {
            Word::Ignored
        }
        "__attribute__" | "__attribute" | "_Alignas" => Word::Attribute,
        "struct" | "union" => Word::Record,
        "enum" => Word::Enum,
        "typeof" | "__typeof__" | "__typeof" => Word::TypeOf,
        "_Thread_local" | "__thread" | "_Atomic" => Word::Refused("threads are"),
        "_Complex" => Word::Refused("complex numbers are"),
        "__int128" => Word::Refused("128-bit integers are"),
        "asm" | "__asm__" => Word::Refused("assembly code is"),
        _ if BASIC_WORDS.contains(&text) => Word::Basic,
        _ => return None,
    })
}

pub fn is_keyword(text: &str) -> bool {
    classify(text).is_some()
        || matches!(
            text,
            "if" | "else"
                | "while"
                | "do"
                | "for"
                | "switch"
                | "case"
                | "default"
                | "break"
                | "continue"
                | "return"
                | "goto"
                | "sizeof"
                | "_Alignof"
                | "_Generic"
                | "_Static_assert"
        )
}

impl Specifiers {
    pub(super) fn implicit_int(span: Span) -> Box<Specifiers> {
        Box::new(Specifiers {
            storage: StorageClass::Automatic,
            base: BaseType::Basic(Type::INT),
            qualifiers: Qualifiers::default(),
            is_inline: false,
            attributes: Attributes::default(),
            span,
        })
    }
}

impl Parser<'_> {
    pub(super) fn starts_type(&self, ahead: usize) -> bool {
        let token = self.peek_at(ahead);
        token.kind == TokenKind::Word
            && (classify(&token.text).is_some() || self.meaning_of(&token.text) == Some(true))
    }

    /// At an undeclared name that is used as a type would be: `Foo x` or `Foo *x =`.
    pub(super) fn at_unknown_type(&self) -> bool {
        if !self.at_identifier() || self.meaning_of(&self.peek().text).is_some() {
            return false;
        }
        let after_stars = (1..)
            .find(|&ahead| !self.peek_at(ahead).is("*"))
            .unwrap_or(1);
        let name = self.peek_at(after_stars);
        name.kind == TokenKind::Word
            && !name.starts_line
            && (after_stars == 1
                || ["=", ";", ",", ")", "(", "["].contains(&&*self.peek_at(after_stars + 1).text))
    }

    pub(super) fn unknown_type(&self) -> Box<Problem> {
        let token = self.peek();
        let name = &*token.text;
        if matches!(
            name,
            "class" | "namespace" | "using" | "template" | "delete"
        ) {
            return problem(
                token.span,
                format_args!("`{name}` is C++, and the lab runs only C"),
            );
        }
        let mut earlier = self.tokens[..self.position].windows(2);
        let tagged = earlier.find(|pair| {
            pair[1].is(name) && matches!(classify(&pair[0].text), Some(Word::Record | Word::Enum))
        });
        let hint = tagged
            .map(|pair| format!("; write `{} {name}`", pair[0].text))
            .or_else(|| include_hint(name));
        let hint = hint.unwrap_or_else(|| {
            let typedefs = self
                .scopes
                .iter()
                .flatten()
                .filter(|entry| *entry.1)
                .map(|entry| &**entry.0);
            suggestion(
                name,
                typedefs
                    .chain(BASIC_WORDS)
                    .chain(["return", "struct", "static", "const", "typedef"]),
            )
        });
        problem(
            token.span,
            format_args!("`{name}` is not a known type{hint}"),
        )
    }

    pub(super) fn specifiers(&mut self) -> Result<Box<Specifiers>> {
        let mut result = Specifiers::implicit_int(self.peek().span);
        let (mut words, mut has_base) = (Vec::new(), false);
        loop {
            self.qualifiers(&mut result.qualifiers, &mut result.attributes)?;
            let token = self.peek();
            let has_type = has_base || !words.is_empty();
            match classify(&token.text) {
                Some(Word::Basic) if !has_base => words.push(&*self.advance().text),
                Some(Word::Storage(storage)) if result.storage == StorageClass::Automatic => {
                    self.advance();
                    result.storage = storage;
                }
                Some(Word::Inline) => result.is_inline = self.advance().kind == TokenKind::Word,
                Some(Word::Refused(what)) => {
                    fail!(token.span, "`{}`: {what} not supported", token.text)
                }
                Some(word @ (Word::Record | Word::Enum | Word::TypeOf)) if !has_type => {
                    result.base = self.nested(|parser| parser.composite_type(word))?;
                    has_base = true;
                }
                Some(_) => self.expect(";")?,
                None if has_type => break,
                None if self.starts_type(0) => {
                    (result.base, has_base) = (BaseType::Named(self.identifier()?), true)
                }
                None if self.at_unknown_type() => return Err(self.unknown_type()),
                None if self.at_identifier() => {
                    self.sources.warn(
                        token.span,
                        format!("`{}` has no type, so it is taken to be `int`", token.text),
                    );
                    break;
                }
                None => return Err(self.unexpected("a type")),
            }
        }
        result.span = result.span.to(self.previous());
        if !words.is_empty() {
            result.base = BaseType::Basic(basic_type(&words, result.span)?);
        }
        Ok(result)
    }

    pub(super) fn qualifiers(
        &mut self,
        qualifiers: &mut Qualifiers,
        attributes: &mut Attributes,
    ) -> Result<()> {
        loop {
            self.attributes(attributes)?;
            match classify(&self.peek().text) {
                Some(Word::Const) => qualifiers.is_const = true,
                Some(Word::Volatile) => qualifiers.is_volatile = true,
                Some(Word::Ignored) => {}
                _ => return Ok(()),
            }
            self.advance();
        }
    }

    pub(super) fn attributes(&mut self, attributes: &mut Attributes) -> Result<()> {
        while classify(&self.peek().text) == Some(Word::Attribute) {
            let keyword = self.advance();
            if keyword.is("_Alignas") {
                attributes.alignments.push(match self.type_operand()? {
                    TypeOperand::Of(value) => *value,
                    ty => *self.node(keyword.span, ExprKind::AlignOf(ty))?,
                });
                continue;
            }
            self.expect("(")?;
            self.expect("(")?;
            while self.peek().kind == TokenKind::Word || self.at(",") {
                self.attribute(attributes)?;
            }
            self.expect(")")?;
            self.expect(")")?;
        }
        Ok(())
    }

    fn attribute(&mut self, attributes: &mut Attributes) -> Result<()> {
        let token = self.advance();
        match token.text.trim_matches('_') {
            "packed" => attributes.packed = true,
            "pragma_pack" if self.eat("(") => {
                attributes.packing = self
                    .advance()
                    .text
                    .parse()
                    .ok()
                    .filter(|align: &u32| align.is_power_of_two());
                self.expect(")")?;
            }
            "aligned" if self.eat("(") => {
                attributes.alignments.push(*self.constant_expression()?);
                self.expect(")")?;
            }
            "aligned" => attributes.alignments.push(Expr {
                kind: ExprKind::Number(16, Type::INT),
                span: token.span,
            }),
            name @ ("vector_size" | "cleanup" | "constructor" | "destructor" | "mode") => {
                fail!(token.span, "the attribute `{name}` is not supported")
            }
            _ => {
                let mut depth = usize::from(self.eat("("));
                while depth > 0 && self.peek().kind != TokenKind::End {
                    let token = self.advance();
                    depth = depth + usize::from(token.is("(")) - usize::from(token.is(")"));
                }
            }
        }
        Ok(())
    }

    fn type_operand(&mut self) -> Result<TypeOperand> {
        self.expect("(")?;
        let operand = if self.starts_type(0) {
            TypeOperand::Type(self.type_name()?)
        } else {
            TypeOperand::Of(self.expression()?)
        };
        self.expect(")")?;
        Ok(operand)
    }

    fn composite_type(&mut self, word: Word) -> Result<BaseType> {
        let is_union = self.advance().is("union");
        if word == Word::TypeOf {
            return Ok(BaseType::TypeOf(self.type_operand()?));
        }
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let tag = self.optional_identifier();
        let has_body = self.eat("{");
        if tag.is_none() && !has_body {
            return Err(self.unexpected("a name or `{`"));
        }
        if word == Word::Enum {
            let constants = has_body
                .then(|| self.braced_list(Self::enumerator))
                .transpose()?;
            return Ok(BaseType::Enum(Box::new(Enum { tag, constants })));
        }
        let members = has_body.then(|| self.members()).transpose()?;
        if has_body {
            self.attributes(&mut attributes)?;
        }
        Ok(BaseType::Record(Box::new(Record {
            is_union,
            tag,
            members,
            attributes,
            stands_alone: self.at(";"),
        })))
    }

    fn enumerator(&mut self) -> Result<(super::Identifier, Option<Expr>)> {
        let name = self.identifier()?;
        self.attributes(&mut Attributes::default())?;
        let value = if self.eat("=") {
            Some(*self.constant_expression()?)
        } else {
            None
        };
        self.declare(Some(&name), false);
        Ok((name, value))
    }
}

fn basic_type(words: &[&str], span: Span) -> Result<Type> {
    let is_sign = |word: &&str| matches!(*word, "signed" | "unsigned");
    let signs = words.iter().copied().filter(is_sign).count();
    let signed = !words.contains(&"unsigned");
    let mut rest: Vec<&str> = words
        .iter()
        .copied()
        .filter(|word| !is_sign(word))
        .collect();
    rest.sort_unstable();
    Ok(match (signs, &rest[..]) {
        (0, ["void"]) => Type::VOID,
        (0, ["_Bool"]) => Type::integer(Rank::Bool, false),
        (0, ["float"]) => Type::FLOAT,
        (0, ["double"]) => Type::DOUBLE,
        (0, ["double", "long"]) => Type::LONG_DOUBLE,
        (0, ["char"]) => Type::CHAR,
        (1, ["char"]) => Type::integer(Rank::Byte, signed),
        (0 | 1, ["short"] | ["int", "short"]) => Type::integer(Rank::Short, signed),
        (0 | 1, [] | ["int"]) => Type::integer(Rank::Int, signed),
        (0 | 1, ["long"] | ["int", "long"]) => Type::integer(Rank::Long, signed),
        (0 | 1, ["long", "long"] | ["int", "long", "long"]) => {
            Type::integer(Rank::LongLong, signed)
        }
        _ => fail!(span, "these words do not make a type together"),
    })
}
