//! Declarations of variables, functions and typedefs.

use super::convert::convert;
use super::linkage::Definition;
use super::statement::Flow;
use super::tree::{Body, Expr, ExprKind, LocalId, Stmt};
use super::{Checker, Entity};
use crate::c::bytecode::GlobalKind;
use crate::c::diagnostic::{Result, Severity, fail};
use crate::c::parse::ast::{self, Declaration, Identifier, Initializer, StorageClass};
use crate::c::source::{Origin, Span};
use crate::c::types::{Kind, Type};

impl Checker<'_> {
    pub(super) fn declaration(
        &mut self,
        declaration: &Declaration,
        out: &mut Vec<Stmt>,
    ) -> Result<()> {
        match declaration {
            Declaration::Function(function) => self.function_definition(function),
            Declaration::StaticAssert(test, message) => {
                match self.integer_constant(test, "a static assertion")? {
                    0 => fail!(test.span, "this static assertion is false: {message}"),
                    _ => Ok(()),
                }
            }
            Declaration::Names(specifiers, names) => {
                let base = self.base_type(specifiers)?;
                names
                    .iter()
                    .try_for_each(|declared| self.declared(specifiers, base, declared, out))
            }
        }
    }

    fn declared(
        &mut self,
        specifiers: &ast::Specifiers,
        base: Type,
        declared: &ast::Declared,
        out: &mut Vec<Stmt>,
    ) -> Result<()> {
        let Some(name) = &declared.declarator.name else {
            return Ok(());
        };
        let ty = self.derived_type(base, &declared.declarator, None)?;
        let ty = self.with_alignment(
            ty,
            [&specifiers.attributes, &declared.declarator.attributes],
        )?;
        out.append(&mut self.sizes);
        let initializer = declared.initializer.as_ref();
        let is_static = specifiers.storage == StorageClass::Static;
        if initializer.is_some()
            && (ty.is_function() || specifiers.storage == StorageClass::Typedef)
        {
            fail!(
                name.span,
                "`{}` is not a variable, so it cannot be given a value",
                name.name
            );
        }
        match (specifiers.storage, self.function) {
            (StorageClass::Typedef, _) => {
                let alias = self.module.types.named(ty, &name.name);
                self.bind(name, Entity::Typedef, alias)
            }
            _ if ty.is_function() => self.declare_function(name, ty, is_static).map(drop),
            _ if ty.is_void() => fail!(
                name.span,
                "the variable `{}` cannot have the type `void`",
                name.name
            ),
            (StorageClass::Automatic, Some(_)) => self.local_variable(name, ty, initializer, out),
            _ if ty.size_variable().is_some() => {
                fail!(name.span, "a static array needs a constant length")
            }
            (StorageClass::Extern, _) if initializer.is_none() => {
                self.declare_global(name, ty, false).map(drop)
            }
            (_, Some((function, _))) => {
                let id = self.add_global(&name.name, GlobalKind::Static(function), ty, name.span);
                self.bind(name, Entity::Global(id), ty)?;
                self.define_global(id, name, ty, initializer)
            }
            (_, None) => {
                let id = self.declare_global(name, ty, is_static)?;
                self.define_global(id, name, ty, initializer)
            }
        }
    }

    fn define_global(
        &mut self,
        id: u32,
        name: &Identifier,
        ty: Type,
        initializer: Option<&Initializer>,
    ) -> Result<()> {
        let state = &mut self.linkage.globals[id as usize];
        let before = state.definition;
        let Some(initializer) = initializer else {
            if before == Definition::Absent {
                state.definition = Definition::Tentative;
            }
            let global = &mut self.module.globals[id as usize];
            let size = self.module.types.size(ty).unwrap_or(0);
            if before == Definition::Absent || size > global.size {
                (global.ty, global.size) = (ty, size);
            }
            return Ok(());
        };
        if before == Definition::Initialized && self.sources.origin(name.span) == Origin::Learner {
            fail!(
                name.span,
                "`{}` is given a value twice; a header should only declare it, with `extern`",
                name.name
            );
        }
        state.definition = Definition::Initialized;
        let ty = self.initialize_global(id, ty, initializer)?;
        self.bind(name, Entity::Global(id), ty)
    }

    fn local_variable(
        &mut self,
        name: &Identifier,
        ty: Type,
        initializer: Option<&Initializer>,
        out: &mut Vec<Stmt>,
    ) -> Result<()> {
        let id = self.add_local(name.name.clone(), ty);
        self.bind(name, Entity::Local(id), ty)?;
        out.push(Stmt::Declare(id, name.span));
        match (initializer, ty.size_variable()) {
            (Some(_), Some(_)) => {
                fail!(
                    name.span,
                    "the length of `{}` is not a constant, so it cannot have an initialiser; use `memset` or a loop",
                    name.name
                )
            }
            (Some(initializer), None) => {
                let (ty, parts) = self.initializer(ty, initializer)?;
                self.body.locals[id as usize].ty = ty;
                out.push(Stmt::Initialize(id, parts, name.span));
                self.bind(name, Entity::Local(id), ty)
            }
            (None, Some(_)) => Ok(()),
            (None, None) => self.size_of(ty, name.span, "this variable").map(drop),
        }
    }

    /// An error inside the body is noted, so that the next function is checked too.
    fn function_definition(&mut self, function: &ast::Function) -> Result<()> {
        let Some(name) = &function.declarator.name else {
            return Ok(());
        };
        let base = self.base_type(&function.specifiers)?;
        let file_body = std::mem::replace(
            &mut self.body,
            Body {
                start: name.span,
                end: function.closing_brace,
                ..Body::default()
            },
        );
        let mut scope = super::Scope::default();
        let ty = self.derived_type(base, &function.declarator, Some(&mut scope))?;
        let is_static =
            function.specifiers.storage == StorageClass::Static || function.specifiers.is_inline;
        let id = self.declare_function(name, ty, is_static)?;
        if self.module.functions[id as usize].body.is_some() {
            fail!(name.span, "the function `{}` is defined twice", name.name);
        }
        let signature = self
            .types()
            .signature(ty)
            .expect("the parser saw parameters");
        let (result, variadic) = (signature.result, signature.variadic);
        let is_old_style = !signature.prototyped;
        if !result.is_void() {
            self.size_of(result, name.span, "this function's result")?;
        }
        (self.function, self.flow, self.body.variadic) =
            (Some((id, result)), Flow::default(), variadic);
        self.scopes.push(scope);
        let mut statements = std::mem::take(&mut self.sizes);
        if is_old_style {
            statements.splice(0..0, self.narrow_parameters(name.span));
        }
        if let Err(problem) = self
            .statements(&function.body, &mut statements)
            .and_then(|()| self.check_labels())
        {
            self.sources.report(Severity::Error, *problem);
        }
        self.scopes.truncate(1);
        self.sizes.clear();
        self.function = None;
        self.module.functions[id as usize].body = Some(Body {
            statements,
            ..std::mem::replace(&mut self.body, file_body)
        });
        Ok(())
    }

    /// A caller with no prototype passes an `int` or a `double` for anything smaller.
    fn narrow_parameters(&self, span: Span) -> Vec<Stmt> {
        let narrow = |&id: &LocalId| {
            let ty = self.body.locals[id as usize].ty;
            let passed = match ty.kind {
                Kind::Float => Type::DOUBLE,
                _ if ty.is_integer() && ty.scalar().size() < 4 => Type::INT,
                _ => return None,
            };
            let place = || Expr::new(ExprKind::Local(id), ty, span);
            let value = convert(place().wrapped(ExprKind::Read, passed), ty);
            Some(Stmt::Expr(Expr::new(
                ExprKind::Assign(place(), value),
                ty,
                span,
            )))
        };
        self.body.parameters.iter().filter_map(narrow).collect()
    }
}
