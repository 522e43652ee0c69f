//! Declarations, declarators and initialisers.

use std::collections::HashMap;
use std::rc::Rc;

use super::Parser;
use super::ast::{
    Attributes, Declaration, Declarator, Declared, Derivation, Designator, Expr, ExprKind,
    Function, Initializer, Parameters, Qualifiers, Specifiers, StorageClass, TypeName,
};
use crate::c::diagnostic::{Result, fail};
use crate::c::preprocess::TokenKind;

#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    File,
    Block,
    Record,
}

impl Parser<'_> {
    pub(super) fn external_declaration(&mut self) -> Result<Declaration> {
        if self.at("}") {
            fail!(self.peek().span, "this `}}` closes nothing");
        }
        if self.at("extern") && self.peek_at(1).kind == TokenKind::String {
            fail!(
                self.peek_at(1).span,
                "`extern \"C\"` is C++, and the lab runs only C"
            );
        }
        self.nested(|parser| parser.declaration(Context::File))
    }

    pub(super) fn declaration(&mut self, context: Context) -> Result<Declaration> {
        if self.eat("_Static_assert") {
            return self.static_assertion();
        }
        let specifiers = self.specifiers()?;
        let mut names = Vec::new();
        while !self.eat(";") {
            if !names.is_empty() && !self.eat(",") {
                self.expect(";")?;
            }
            let mut declarator = self.declarator()?;
            let bit_width = if context == Context::Record && self.eat(":") {
                Some(*self.constant_expression()?)
            } else {
                None
            };
            self.attributes(&mut declarator.attributes)?;
            if declarator.name.is_none() && bit_width.is_none() {
                return Err(self.unexpected("a name"));
            }
            if context != Context::Record {
                self.declare(
                    declarator.name.as_ref(),
                    specifiers.storage == StorageClass::Typedef,
                );
            }
            if let (Context::File, Some(Derivation::Function(parameters))) =
                (context, declarator.derivations.last_mut())
                && !parameters.prototyped
                && !parameters.list.is_empty()
            {
                self.scoped(|parser| parser.old_style_types(parameters))?;
            }
            if self.at("{")
                && matches!(declarator.derivations.last(), Some(Derivation::Function(_)))
            {
                if context != Context::File {
                    fail!(
                        declarator.span,
                        "a function cannot be defined here; is a `}}` missing above?"
                    );
                }
                return self.function_definition(specifiers, declarator);
            }
            let initializer = if context != Context::Record && self.eat("=") {
                Some(self.initializer()?)
            } else {
                None
            };
            names.push(Declared {
                declarator,
                bit_width,
                initializer,
            });
        }
        Ok(Declaration::Names(specifiers, names))
    }

    fn static_assertion(&mut self) -> Result<Declaration> {
        self.expect("(")?;
        let test = self.constant_expression()?;
        let mut message = String::new();
        if self.eat(",")
            && let ExprKind::String(bytes, _) = self.assignment()?.kind
        {
            message = String::from_utf8_lossy(&bytes[..bytes.len() - 1]).into_owned();
        }
        self.expect(")")?;
        self.expect(";")?;
        Ok(Declaration::StaticAssert(test, message))
    }

    fn function_definition(
        &mut self,
        specifiers: Box<Specifiers>,
        declarator: Declarator,
    ) -> Result<Declaration> {
        let (body, closing_brace) = self.scoped(|parser| {
            if let Some(Derivation::Function(parameters)) = declarator.derivations.last() {
                for parameter in &parameters.list {
                    parser.declare(parameter.declarator.name.as_ref(), false);
                }
            }
            parser.block()
        })?;
        Ok(Declaration::Function(Box::new(Function {
            specifiers,
            declarator,
            body,
            closing_brace,
        })))
    }

    /// The members of a struct or union, up to and including the `}`.
    pub(super) fn members(&mut self) -> Result<Vec<Declaration>> {
        let mut members = Vec::new();
        while !self.eat("}") {
            if !self.eat(";") {
                members.push(self.declaration(Context::Record)?);
            }
        }
        Ok(members)
    }

    pub(super) fn type_name(&mut self) -> Result<Box<TypeName>> {
        let ty = self.parameter()?;
        if let Some(name) = &ty.declarator.name {
            fail!(
                name.span,
                "expected only a type here, without the name `{}`",
                name.name
            );
        }
        Ok(Box::new(ty))
    }

    fn parameter(&mut self) -> Result<TypeName> {
        self.nested(|parser| {
            Ok(TypeName {
                specifiers: parser.specifiers()?.into(),
                declarator: parser.declarator()?,
            })
        })
    }

    /// A name in an old-style list of parameters, which is an `int` until it is declared.
    fn bare_parameter(&mut self) -> Result<TypeName> {
        let name = self.identifier()?;
        let specifiers = Specifiers::implicit_int(name.span).into();
        let declarator = Declarator {
            span: name.span,
            name: Some(name),
            derivations: Vec::new(),
            attributes: Attributes::default(),
        };
        Ok(TypeName {
            specifiers,
            declarator,
        })
    }

    /// The declarations in `int main(argc, argv) int argc; char **argv; {`.
    fn old_style_types(&mut self, parameters: &mut Parameters) -> Result<()> {
        let name_of =
            |declarator: &Declarator| declarator.name.as_ref().map(|name| name.name.clone());
        let positions: HashMap<_, _> = parameters
            .list
            .iter()
            .map(|parameter| name_of(&parameter.declarator))
            .zip(0..)
            .collect();
        while self.starts_type(0) {
            let Declaration::Names(specifiers, names) =
                self.nested(|parser| parser.declaration(Context::Block))?
            else {
                break;
            };
            let specifiers = Rc::from(specifiers);
            for Declared { declarator, .. } in names {
                let Some(&position) = positions.get(&name_of(&declarator)) else {
                    fail!(
                        declarator.span,
                        "this is not one of the function's parameters; is a `;` or a `{{` missing before it?"
                    );
                };
                parameters.list[position] = TypeName {
                    specifiers: Rc::clone(&specifiers),
                    declarator,
                };
            }
        }
        Ok(())
    }

    /// A declarator, with or without a name.
    fn declarator(&mut self) -> Result<Declarator> {
        let start = self.peek().span;
        let mut attributes = Attributes::default();
        let mut derivations = Vec::new();
        self.attributes(&mut attributes)?;
        while self.eat("*") {
            let mut qualifiers = Qualifiers::default();
            self.qualifiers(&mut qualifiers, &mut attributes)?;
            derivations.push(Derivation::Pointer(qualifiers));
        }
        if self.at("&") {
            fail!(
                self.peek().span,
                "references are C++, and the lab runs only C; use a pointer"
            );
        }
        let groups = self.at("(") && !self.starts_type(1) && !self.peek_at(1).is(")");
        let (name, inner) = if groups {
            self.advance();
            let inner = self.nested(Self::declarator)?;
            self.expect(")")?;
            (inner.name, inner.derivations)
        } else {
            (self.optional_identifier(), Vec::new())
        };
        let pointers = derivations.len();
        while let Some(suffix) = self.suffix()? {
            derivations.push(suffix);
        }
        derivations[pointers..].reverse();
        derivations.extend(inner);
        self.attributes(&mut attributes)?;
        let span = name
            .as_ref()
            .map_or(start.to(self.previous()), |name| name.span);
        Ok(Declarator {
            name,
            derivations,
            attributes,
            span,
        })
    }

    fn suffix(&mut self) -> Result<Option<Derivation>> {
        if self.eat("(") {
            return Ok(Some(Derivation::Function(self.scoped(Self::parameters)?)));
        }
        if !self.eat("[") {
            return Ok(None);
        }
        self.eat("static");
        self.qualifiers(&mut Qualifiers::default(), &mut Attributes::default())?;
        self.eat("static");
        if self.peek_at(1).is("]") {
            self.eat("*");
        }
        let length = if self.at("]") {
            None
        } else {
            Some(self.assignment()?)
        };
        self.expect("]")?;
        Ok(Some(Derivation::Array(length)))
    }

    fn parameters(&mut self) -> Result<Parameters> {
        let mut parameters = Parameters {
            list: Vec::new(),
            variadic: false,
            prototyped: !self.at(")"),
        };
        if self.peek_at(1).is(")") {
            self.eat("void");
        }
        let is_old_style = self.at_identifier()
            && !self.starts_type(0)
            && [",", ")"].contains(&&*self.peek_at(1).text);
        parameters.prototyped &= !is_old_style;
        let mut more = !self.at(")");
        while more {
            if self.eat("...") {
                parameters.variadic = true;
                break;
            }
            let parameter = if is_old_style {
                self.bare_parameter()?
            } else {
                self.parameter()?
            };
            self.declare(parameter.declarator.name.as_ref(), false);
            parameters.list.push(parameter);
            more = self.eat(",");
        }
        self.expect(")")?;
        Ok(parameters)
    }

    pub(super) fn initializer(&mut self) -> Result<Initializer> {
        let start = self.peek().span;
        if !self.eat("{") {
            return Ok(Initializer::Value(self.assignment()?));
        }
        let items = self.nested(|parser| {
            parser.braced_list(|parser| Ok((parser.designators()?, parser.initializer()?)))
        })?;
        Ok(Initializer::List(items, start.to(self.previous())))
    }

    fn designators(&mut self) -> Result<Vec<Designator>> {
        let mut designators = Vec::new();
        loop {
            if self.eat(".") {
                designators.push(Designator::Field(self.identifier()?));
            } else if self.eat("[") {
                let (first, last) = self.constant_range()?;
                self.expect("]")?;
                designators.push(Designator::Index(first, last));
            } else {
                break;
            }
        }
        if !designators.is_empty() {
            self.expect("=")?;
        }
        Ok(designators)
    }

    pub(super) fn constant_range(&mut self) -> Result<(Box<Expr>, Option<Box<Expr>>)> {
        let first = self.constant_expression()?;
        Ok((
            first,
            self.eat("...")
                .then(|| self.constant_expression())
                .transpose()?,
        ))
    }
}
