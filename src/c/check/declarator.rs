//! From specifiers and declarators to types.

use super::tree::{Expr, ExprKind, Part, PartValue, Stmt};
use super::{Checker, Entity, Scope};
use crate::c::bytecode::Operator;
use crate::c::diagnostic::{Result, fail};
use crate::c::limits;
use crate::c::parse::ast::{
    self, Attributes, BaseType, Declarator, Derivation, Specifiers, TypeName, TypeOperand,
};
use crate::c::source::Span;
use crate::c::types::{Length, Signature, Type};

impl Checker<'_> {
    pub(super) fn base_type(&mut self, specifiers: &Specifiers) -> Result<Type> {
        let ty = match &specifiers.base {
            BaseType::Basic(ty) => *ty,
            BaseType::Named(name) => match self.lookup(&name.name) {
                Some(binding) if binding.entity == Entity::Typedef => binding.ty,
                _ => fail!(name.span, "`{}` is not a type here", name.name),
            },
            BaseType::Record(record) => self.record_type(record, specifiers.span)?,
            BaseType::Enum(enumeration) => self.enum_type(enumeration)?,
            BaseType::TypeOf(operand) => self.type_operand(operand)?,
        };
        Ok(ty.qualified(
            specifiers.qualifiers.is_const,
            specifiers.qualifiers.is_volatile,
        ))
    }

    pub(super) fn type_operand(&mut self, operand: &TypeOperand) -> Result<Type> {
        match operand {
            TypeOperand::Type(name) => self.named_type(name),
            TypeOperand::Of(expr) => {
                let references = self.body.references.len();
                let ty = self.expr(expr)?.ty;
                self.body.references.truncate(references);
                Ok(ty)
            }
        }
    }

    pub(super) fn named_type(&mut self, name: &TypeName) -> Result<Type> {
        let base = self.base_type(&name.specifiers)?;
        self.derived_type(base, &name.declarator, None)
    }

    /// Runs `resolve`, and gives with its type the statements that compute the type's array sizes.
    pub(super) fn with_sizes(
        &mut self,
        resolve: impl FnOnce(&mut Self) -> Result<Type>,
    ) -> Result<(Type, Vec<Stmt>)> {
        let outer = self.sizes.len();
        let ty = resolve(self)?;
        Ok((ty, self.sizes.split_off(outer.min(self.sizes.len()))))
    }

    /// For a function's definition, `definition` receives the scope that holds the parameters.
    pub(super) fn derived_type(
        &mut self,
        mut ty: Type,
        declarator: &Declarator,
        mut definition: Option<&mut Scope>,
    ) -> Result<Type> {
        let span = declarator.span;
        for (position, derivation) in declarator.derivations.iter().enumerate() {
            ty = match derivation {
                Derivation::Pointer(is) => self
                    .module
                    .types
                    .pointer_to(ty)
                    .qualified(is.is_const, is.is_volatile),
                Derivation::Array(length) => self.array_type(ty, length.as_deref(), span)?,
                Derivation::Function(_) if ty.is_array() || ty.is_function() => {
                    fail!(
                        span,
                        "a function cannot return an array or a function; return a pointer"
                    )
                }
                Derivation::Function(parameters) => {
                    let is_last = position + 1 == declarator.derivations.len();
                    self.function_type(ty, parameters, definition.take_if(|_| is_last))?
                }
            };
            check_depth(ty.depth.into(), span)?;
        }
        Ok(ty)
    }

    fn function_type(
        &mut self,
        result: Type,
        parameters: &ast::Parameters,
        definition: Option<&mut Scope>,
    ) -> Result<Type> {
        let (locals, sizes) = (self.body.locals.len(), self.sizes.len());
        let types = self.scoped(|checker| {
            let types = parameters
                .list
                .iter()
                .map(|parameter| checker.parameter(parameter, definition.is_some()))
                .collect();
            match definition {
                Some(scope) => std::mem::swap(scope, checker.scope()),
                None => {
                    checker.body.locals.truncate(locals);
                    checker.sizes.truncate(sizes);
                }
            }
            types
        })?;
        let ast::Parameters {
            variadic,
            prototyped,
            ..
        } = *parameters;
        Ok(self.module.types.function(Signature {
            result: result.unqualified(),
            parameters: types,
            variadic,
            prototyped,
        }))
    }

    fn parameter(&mut self, parameter: &TypeName, in_definition: bool) -> Result<Type> {
        let (mut ty, span) = (self.named_type(parameter)?, parameter.declarator.span);
        if ty.is_array() || ty.is_function() {
            ty = self
                .module
                .types
                .pointer_to(self.types().target(ty).unwrap_or(ty));
        } else if ty.is_void() {
            fail!(span, "a parameter cannot have the type `void`");
        }
        let name = parameter.declarator.name.as_ref();
        if name.is_some() || in_definition {
            let id = self.add_local(name.map_or_else(|| "".into(), |name| name.name.clone()), ty);
            name.map(|name| self.bind(name, Entity::Local(id), ty))
                .transpose()?;
            if in_definition {
                self.size_of(ty, span, "this parameter")?;
                self.body.parameters.push(id);
            }
        }
        Ok(ty.unqualified())
    }

    fn array_type(
        &mut self,
        element: Type,
        length: Option<&ast::Expr>,
        span: Span,
    ) -> Result<Type> {
        let element_size = self.size_value(element, span, "an array")?;
        let Some(length) = length else {
            return Ok(self.module.types.array_of(element, Length::Unknown));
        };
        let count = self.value(length)?;
        if !count.ty.is_integer() {
            fail!(
                length.span,
                "an array's length must be a whole number, not `{}`",
                self.type_name(count.ty)
            );
        }
        if let (Some(value), Some(_)) = (count.as_constant(), element_size.as_constant()) {
            if count.ty.is_signed() && (value as i64) < 0 {
                fail!(length.span, "an array's length cannot be negative");
            }
            return self.fixed_array(element, value, length.span);
        }
        if self.scopes.len() == 1 {
            fail!(
                length.span,
                "outside a function, an array's length must be a constant; use `#define` or `malloc`"
            );
        }
        let size = Expr::new(
            ExprKind::Compute(Operator::Mul, count, element_size),
            Type::SIZE,
            span,
        );
        let id = self.add_local("".into(), Type::SIZE);
        let part = Part {
            offset: 0,
            bits: None,
            value: PartValue::Expr(size.into()),
        };
        self.sizes.extend([
            Stmt::Declare(id, span),
            Stmt::Initialize(id, vec![part], span),
        ]);
        Ok(self.module.types.array_of(element, Length::Variable(id)))
    }

    pub(super) fn fixed_array(&mut self, element: Type, length: u64, span: Span) -> Result<Type> {
        let element_size = self.size_of(element, span, "an array")?;
        check_size(length.saturating_mul(element_size.max(1).into()), span)?;
        Ok(self
            .module
            .types
            .array_of(element, Length::Fixed(length as u32)))
    }

    /// `sizeof ty`, which is read from a hidden local for a variable-length array.
    pub(super) fn size_value(&self, ty: Type, span: Span, purpose: &str) -> Result<Box<Expr>> {
        match ty.size_variable() {
            Some(id) if self.body.locals.len() > id as usize => {
                Ok(Expr::new(ExprKind::Local(id), Type::SIZE, span)
                    .wrapped(ExprKind::Read, Type::SIZE))
            }
            _ => Ok(Expr::constant(
                self.size_of(ty, span, purpose)?.into(),
                Type::SIZE,
                span,
            )),
        }
    }

    /// The largest alignment that the attributes ask for.
    pub(super) fn alignment<const N: usize>(
        &mut self,
        attributes: [&Attributes; N],
    ) -> Result<Option<u32>> {
        const LARGEST: u64 = 1 << 20;
        let mut largest = None;
        for expr in attributes
            .into_iter()
            .flat_map(|attributes| &attributes.alignments)
        {
            match self.integer_constant(expr, "an alignment")? {
                0 => {}
                align if align.is_power_of_two() && align <= LARGEST => {
                    largest = largest.max(Some(align as u32))
                }
                _ => fail!(
                    expr.span,
                    "an alignment must be a power of two, up to the limit of {LARGEST}"
                ),
            }
        }
        Ok(largest)
    }

    pub(super) fn with_alignment(
        &mut self,
        ty: Type,
        attributes: [&Attributes; 2],
    ) -> Result<Type> {
        Ok(self
            .alignment(attributes)?
            .map_or(ty, |align| ty.aligned(align.max(self.types().align(ty)))))
    }
}

pub fn check_size(bytes: u64, span: Span) -> Result<u32> {
    if bytes > limits::OBJECT_BYTES.into() {
        fail!(
            span,
            "this is larger than the limit of {} GiB for one object",
            limits::OBJECT_BYTES >> 30
        );
    }
    Ok(bytes as u32)
}

pub fn check_depth(depth: u32, span: Span) -> Result<()> {
    if depth > limits::NESTING {
        fail!(
            span,
            "this type is nested deeper than the limit of {}",
            limits::NESTING
        );
    }
    Ok(())
}
