//! Function calls, including those of functions that nothing has declared.

use std::mem::{replace, take};

use super::convert::{Purpose, convert};
use super::tree::{Expr, ExprKind};
use super::{Binding, Checker, Entity};
use crate::c::diagnostic::{Result, fail};
use crate::c::parse::ast::{self, Identifier};
use crate::c::preprocess::header_declaring;
use crate::c::source::{Origin, Span};
use crate::c::types::{Kind, Signature, Type};
use crate::c::{libc, limits};

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn call(
        &mut self,
        callee: &ast::Expr,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Result<Box<Expr>> {
        let (function, title) = match &callee.kind {
            ast::ExprKind::Name(name) if self.lookup(name).is_none() => (
                self.undeclared_function(&Identifier {
                    name: name.clone(),
                    span: callee.span,
                })?,
                format!("`{name}`"),
            ),
            ast::ExprKind::Name(name) => (self.expr(callee)?, format!("`{name}`")),
            _ => (self.expr(callee)?, "this function".to_owned()),
        };
        let may_be_hosts = !matches!(&callee.kind, ast::ExprKind::Name(name) if function.ty.is_function() && !self.env.provides(name));
        let function = self.read(function)?;
        let Some(signature) = self
            .types()
            .target(function.ty)
            .and_then(|target| self.types().signature(target))
            .cloned()
        else {
            fail!(
                callee.span,
                "only a function can be called, but this is `{}`",
                self.type_name(function.ty)
            );
        };
        let wanted = signature.parameters.len();
        if (arguments.len() < wanted && signature.prototyped)
            || (arguments.len() > wanted && signature.prototyped && !signature.variadic)
        {
            let (at_least, plural) = (
                if signature.variadic { "at least " } else { "" },
                if wanted == 1 { "" } else { "s" },
            );
            fail!(
                span,
                "{title} takes {at_least}{wanted} argument{plural}, but gets {}",
                arguments.len()
            );
        }
        let mut checked = Vec::with_capacity(arguments.len());
        for (index, argument) in arguments.iter().enumerate() {
            let value = self.value(argument)?;
            let value = match (signature.parameters.get(index), value.ty) {
                (Some(&ty), _) => {
                    self.convert_implicitly(value, ty, Purpose::Argument(index, &title))?
                }
                (None, ty) if ty.is_void() => {
                    fail!(argument.span, "this is `void`, so it has no value to pass")
                }
                (None, ty) if ty.kind == Kind::Float => convert(value, Type::DOUBLE),
                (None, _) => value,
            };
            // A function in C copies its own named parameters.
            checked.push(*if index < wanted && !may_be_hosts {
                value
            } else {
                self.copied(value)
            });
        }
        self.check_format(callee, arguments, &checked);
        let mut result = None;
        if signature.result.is_record() {
            self.size_of(signature.result, span, "this call")?;
            result = Some(self.add_local("".into(), signature.result));
        }
        Ok(Expr::new(
            ExprKind::Call {
                function,
                arguments: checked,
                result,
            },
            signature.result,
            span,
        ))
    }

    /// As gcc does, takes a standard function's real type, and `int ()` for any other.
    #[inline(never)]
    fn undeclared_function(&mut self, identifier: &Identifier) -> Result<Box<Expr>> {
        let Identifier { name, span } = identifier;
        if self.env.provides(name) {
            fail!(
                *span,
                "`{name}` is not declared; is the `#include` of its library missing?"
            );
        }
        if let Some(header) = libc::find(name).and_then(|_| header_declaring(name))
            && let Some(binding) = self.standard_declaration(header, name)?
            && let Entity::Function(id) = binding.entity
        {
            self.sources.warn(
                *span,
                format!("`{name}` is not declared; add `#include <{header}>`"),
            );
            self.scopes[0].names.insert(name.clone(), binding);
            return Ok(self.function_place(id, binding.ty, *span));
        }
        let id = self.link_function(identifier, false)?;
        // A hint takes a search through every name.
        let is_among_first = self.linkage.undeclared_calls.len() < limits::DIAGNOSTICS;
        if self.module.functions[id as usize].undeclared_hint.is_none() {
            self.module.functions[id as usize].undeclared_hint = Some(if is_among_first {
                self.hint_for(name)
            } else {
                String::new()
            });
        }
        self.linkage.undeclared_calls.push((id, *span));
        let ty = self.module.types.function(Signature {
            result: Type::INT,
            parameters: Vec::new(),
            variadic: false,
            prototyped: false,
        });
        Ok(self.function_place(id, ty, *span))
    }

    /// Reads a standard header as a unit of its own, for one of its declarations.
    fn standard_declaration(&mut self, header: &str, name: &str) -> Result<Option<Binding>> {
        let file = self
            .sources
            .add("<implicit>", &format!("#include <{header}>"), Origin::Libc)?;
        let outer = (
            take(&mut self.scopes),
            self.function.take(),
            take(&mut self.sizes),
        );
        let read = self.unit(file);
        let scopes = replace(&mut self.scopes, outer.0);
        (self.function, self.sizes) = (outer.1, outer.2);
        Ok(read
            .ok()
            .and_then(|()| scopes.first()?.names.get(name).copied()))
    }
}
