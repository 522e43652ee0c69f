//! The type checker: from the syntax trees of all units to one typed [`tree::Module`].

mod call;
mod constant;
mod convert;
mod declaration;
mod declarator;
mod expression;
mod format;
mod initializer;
mod linkage;
mod operator;
mod place;
mod record;
mod statement;
pub mod tree;

use std::collections::HashMap;
use std::rc::Rc;

use super::Environment;
use super::diagnostic::{Result, fail, suggestion};
use super::limits;
use super::parse::{self, ast};
use super::preprocess::{Name, include_hint, preprocess};
use super::source::{Sources, Span};
use super::types::{Type, Types};
use linkage::Linkage;
use statement::Flow;
use tree::{Body, Local, LocalId, Module, Stmt};

#[derive(Clone, Copy, PartialEq)]
enum Entity {
    Local(LocalId),
    Global(u32),
    Function(u32),
    Constant(u64),
    Typedef,
}

#[derive(Clone, Copy)]
struct Binding {
    entity: Entity,
    ty: Type,
}

#[derive(Default)]
struct Scope {
    names: HashMap<Name, Binding>,
    tags: HashMap<Name, Type>,
}

pub struct Checker<'a> {
    sources: &'a mut Sources,
    env: &'a dyn Environment,
    prelude: u16,
    module: Module,
    linkage: Linkage,
    strings: HashMap<Rc<[u8]>, u32>,
    scopes: Vec<Scope>,
    /// The number and result type of the function being checked.
    function: Option<(u32, Type)>,
    body: Body,
    flow: Flow,
    /// Statements that compute the sizes of the variable-length arrays just named.
    sizes: Vec<Stmt>,
    initialiser_values: usize,
}

impl<'a> Checker<'a> {
    pub fn new(sources: &'a mut Sources, env: &'a dyn Environment, prelude: u16) -> Self {
        Checker {
            sources,
            env,
            prelude,
            module: Module::default(),
            linkage: Linkage::default(),
            strings: HashMap::new(),
            scopes: Vec::new(),
            function: None,
            body: Body::default(),
            flow: Flow::default(),
            sizes: Vec::new(),
            initialiser_values: 0,
        }
    }

    /// Reads the file as a translation unit.
    pub fn unit(&mut self, file: u16) -> Result<()> {
        let tokens = preprocess(self.sources, self.env, self.prelude, file)?;
        let declarations = parse::parse(&tokens, self.sources)?;
        self.scopes = vec![Scope::default()];
        for declaration in &declarations {
            self.declaration(declaration, &mut Vec::new())?;
            if self.sources.errors.len() == limits::DIAGNOSTICS {
                break;
            }
        }
        Ok(())
    }

    fn types(&self) -> &Types {
        &self.module.types
    }

    fn type_name(&self, ty: Type) -> String {
        self.types().name(ty)
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("a unit has a file scope")
    }

    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scopes.push(Scope::default());
        let result = check(self);
        self.scopes.pop();
        result
    }

    fn lookup(&self, name: &str) -> Option<Binding> {
        self.scopes
            .iter()
            .rev()
            .find_map(|scope| scope.names.get(name).copied())
    }

    fn bind(&mut self, identifier: &ast::Identifier, entity: Entity, ty: Type) -> Result<()> {
        match self
            .scope()
            .names
            .insert(identifier.name.clone(), Binding { entity, ty })
        {
            Some(old) if old.entity != entity || matches!(entity, Entity::Constant(_)) => {
                fail!(
                    identifier.span,
                    "`{}` is already declared here",
                    identifier.name
                )
            }
            Some(old) if !self.types().compatible(old.ty, ty) => {
                self.conflict(identifier, old.ty, ty)
            }
            _ => Ok(()),
        }
    }

    fn conflict(&self, identifier: &ast::Identifier, old: Type, new: Type) -> Result<()> {
        let (old, new) = (self.type_name(old), self.type_name(new));
        fail!(
            identifier.span,
            "`{}` has the type `{new}` here, but was declared as `{old}` before",
            identifier.name
        )
    }

    /// Advice to append to the news that `name` is not declared.
    fn hint_for(&self, name: &str) -> String {
        match name {
            "cout" | "cin" | "endl" | "std" | "nullptr" => {
                "; it is C++, and the lab runs only C".to_owned()
            }
            _ => include_hint(name).unwrap_or_else(|| {
                suggestion(
                    name,
                    self.scopes
                        .iter()
                        .flat_map(|scope| scope.names.keys())
                        .map(|name| &**name),
                )
            }),
        }
    }

    fn add_local(&mut self, name: Name, ty: Type) -> LocalId {
        self.body.locals.push(Local {
            name,
            ty,
            in_memory: !ty.is_scalar(),
        });
        self.body.locals.len() as LocalId - 1
    }

    /// The size of a type that must be complete for `purpose`.
    fn size_of(&self, ty: Type, span: Span, purpose: &str) -> Result<u32> {
        match self.types().size(ty) {
            Some(size) => Ok(size),
            None => fail!(
                span,
                "{purpose} needs the size of `{}`, which is not known here",
                self.type_name(ty)
            ),
        }
    }
}
