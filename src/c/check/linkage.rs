//! Globals and functions: which declarations, in which units, mean the same thing.

use std::collections::HashMap;
use std::rc::Rc;

use super::tree::{Function, Module};
use super::{Binding, Checker, Entity};
use crate::c::bytecode::{Datum, Global, GlobalKind};
use crate::c::diagnostic::{Result, fail};
use crate::c::parse::ast::Identifier;
use crate::c::preprocess::Name;
use crate::c::source::{Origin, Span};
use crate::c::types::{Kind, Length, Type};

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Definition {
    #[default]
    Absent,
    Tentative,
    Initialized,
}

#[derive(Clone, Copy, Default)]
pub struct GlobalState {
    pub definition: Definition,
    pub declared_at: Span,
    pub used_at: Option<Span>,
}

#[derive(Default)]
pub struct Linkage {
    externals: HashMap<Name, Entity>,
    /// One for each global of the module.
    pub globals: Vec<GlobalState>,
    pub undeclared_calls: Vec<(u32, Span)>,
}

impl Checker<'_> {
    /// What an earlier declaration with linkage made of this name.
    fn linked(&self, identifier: &Identifier, is_static: bool) -> Option<Entity> {
        let in_unit = self.scopes[0]
            .names
            .get(&identifier.name)
            .map(|binding| binding.entity);
        in_unit.or_else(|| {
            self.linkage
                .externals
                .get(&identifier.name)
                .copied()
                .filter(|_| !is_static)
        })
    }

    /// The number of the function of this name, new if need be.
    pub(super) fn link_function(
        &mut self,
        identifier: &Identifier,
        is_static: bool,
    ) -> Result<u32> {
        match self.linked(identifier, is_static) {
            Some(Entity::Function(id)) => return Ok(id),
            Some(_) => fail!(
                identifier.span,
                "`{}` is already declared, and not as a function",
                identifier.name
            ),
            None => {}
        }
        let (id, name) = (self.module.functions.len() as u32, identifier.name.clone());
        if !is_static {
            self.linkage
                .externals
                .insert(name.clone(), Entity::Function(id));
        }
        self.module.functions.push(Function {
            name,
            is_static,
            in_header: None,
            undeclared_hint: None,
            body: None,
        });
        Ok(id)
    }

    fn was_called_undeclared(&self, name: &str) -> bool {
        matches!(self.linkage.externals.get(name), Some(&Entity::Function(id)) if self.module.functions[id as usize].undeclared_hint.is_some())
    }

    pub(super) fn declare_function(
        &mut self,
        identifier: &Identifier,
        mut ty: Type,
        is_static: bool,
    ) -> Result<u32> {
        let is_static = is_static && !self.was_called_undeclared(&identifier.name);
        let id = self.link_function(identifier, is_static)?;
        let origin = self.sources.origin(identifier.span);
        let function = &mut self.module.functions[id as usize];
        if origin != Origin::Learner {
            function.in_header = Some((origin, ty));
        }
        let (was_undeclared, types) = (
            function.undeclared_hint.take().is_some(),
            &self.module.types,
        );
        let signature = types.signature(ty).expect("the declarator is a function's");
        if was_undeclared && !signature.result.is_void() && signature.result.kind != Type::INT.kind
        {
            fail!(
                identifier.span,
                "`{}` is called above without a declaration, so it was taken to return `int`; declare it before its first call",
                identifier.name
            );
        }
        if let Some(old) = self
            .lookup(&identifier.name)
            .filter(|old| old.entity == Entity::Function(id))
            && !signature.prototyped
            && types.compatible(old.ty, ty)
        {
            ty = old.ty;
        }
        self.bind(identifier, Entity::Function(id), ty)?;
        Ok(id)
    }

    pub(super) fn declare_global(
        &mut self,
        identifier: &Identifier,
        mut ty: Type,
        is_static: bool,
    ) -> Result<u32> {
        let id = match self.linked(identifier, is_static) {
            Some(Entity::Global(id)) => id,
            Some(_) => fail!(
                identifier.span,
                "`{}` is already declared, and not as a variable",
                identifier.name
            ),
            None => {
                let is_learners = self.sources.origin(identifier.span) == Origin::Learner;
                let kind = if is_learners {
                    GlobalKind::Learner
                } else {
                    GlobalKind::Library
                };
                let id = self.add_global(&identifier.name, kind, ty, identifier.span);
                self.linkage.globals[id as usize].definition = Definition::Absent;
                if !is_static {
                    self.linkage
                        .externals
                        .insert(identifier.name.clone(), Entity::Global(id));
                }
                id
            }
        };
        if let Some(Binding { entity, ty: old }) = self.lookup(&identifier.name)
            && entity == Entity::Global(id)
            && matches!(ty.kind, Kind::Array(_, Length::Unknown))
            && self.types().compatible(old, ty)
        {
            ty = old;
        }
        self.bind(identifier, Entity::Global(id), ty)?;
        Ok(id)
    }

    pub(super) fn add_global(&mut self, name: &str, kind: GlobalKind, ty: Type, span: Span) -> u32 {
        let size = self.types().size(ty).unwrap_or(0);
        self.module.globals.push(Global {
            name: name.to_owned(),
            kind,
            ty,
            size,
            contents: Vec::new(),
        });
        self.linkage.globals.push(GlobalState {
            definition: Definition::Tentative,
            declared_at: span,
            used_at: None,
        });
        self.module.globals.len() as u32 - 1
    }

    /// The global that holds a string literal. Equal literals share one.
    pub(super) fn string_global(&mut self, bytes: &[u8], ty: Type, span: Span) -> u32 {
        if let Some(&id) = self.strings.get(bytes) {
            return id;
        }
        let id = self.add_global("", GlobalKind::String, ty, span);
        self.module.globals[id as usize]
            .contents
            .push((0, Datum::Bytes(bytes.into())));
        self.strings.insert(Rc::from(bytes), id);
        id
    }

    pub fn finish(mut self) -> Result<Module> {
        for (global, state) in self.module.globals.iter_mut().zip(&self.linkage.globals) {
            let types = &self.module.types;
            match (state.definition, state.used_at) {
                (Definition::Absent, Some(span)) => {
                    fail!(
                        span,
                        "`{}` is declared `extern`, but no file defines it",
                        global.name
                    )
                }
                (Definition::Absent, None) => (global.kind, global.size) = (GlobalKind::Library, 0),
                // `int a[];` without any further definition has one element.
                _ => match types
                    .size(global.ty)
                    .or_else(|| types.size(types.target(global.ty)?))
                {
                    Some(size) => global.size = global.size.max(size),
                    None => fail!(
                        state.declared_at,
                        "the size of `{}` is not known",
                        global.name
                    ),
                },
            }
        }
        for &(id, span) in &self.linkage.undeclared_calls {
            let function = &self.module.functions[id as usize];
            if function.body.is_some() {
                self.sources.warn(
                    span,
                    format!("`{}` is called before it is declared", function.name),
                );
            }
        }
        self.module.references = self.body.references;
        Ok(self.module)
    }
}
