//! Places: what can be read, assigned to and pointed at.

use super::tree::{Expr, ExprKind};
use super::{Checker, Entity};
use crate::c::bytecode::function_address;
use crate::c::diagnostic::{Result, fail, suggestion};
use crate::c::parse::ast;
use crate::c::source::Span;
use crate::c::types::{Field, Type};

impl Checker<'_> {
    pub(super) fn name(&mut self, name: &str, span: Span) -> Result<Box<Expr>> {
        let Some(binding) = self.lookup(name) else {
            return match (name, self.function) {
                ("__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__", Some((id, _))) => {
                    let bytes =
                        [self.module.functions[id as usize].name.as_bytes(), b"\0"].concat();
                    self.string(&bytes, Type::CHAR, span)
                }
                _ => fail!(span, "`{name}` is not declared{}", self.hint_for(name)),
            };
        };
        Ok(match binding.entity {
            Entity::Local(id) if (id as usize) < self.body.locals.len() => {
                Expr::new(ExprKind::Local(id), binding.ty, span)
            }
            Entity::Global(id) => {
                if self.flow.is_in_loop() {
                    self.body.globals_in_loops.insert(id);
                }
                self.global_place(id, binding.ty, span)
            }
            Entity::Function(id) => self.function_place(id, binding.ty, span),
            Entity::Constant(value) => Expr::constant(value, binding.ty, span),
            _ => fail!(span, "`{name}` is a type, not a value"),
        })
    }

    pub(super) fn global_place(&mut self, id: u32, ty: Type, span: Span) -> Box<Expr> {
        self.linkage.globals[id as usize]
            .used_at
            .get_or_insert(span);
        Expr::new(ExprKind::GlobalAddress(id), Type::SIZE, span).wrapped(ExprKind::Deref, ty)
    }

    pub(super) fn function_place(&mut self, id: u32, ty: Type, span: Span) -> Box<Expr> {
        self.body.references.push((id, span));
        Expr::constant(function_address(id), Type::SIZE, span).wrapped(ExprKind::Deref, ty)
    }

    pub(super) fn string(
        &mut self,
        bytes: &[u8],
        character: Type,
        span: Span,
    ) -> Result<Box<Expr>> {
        let ty = self.fixed_array(
            character,
            (bytes.len() / character.scalar().size()) as u64,
            span,
        )?;
        let id = self.string_global(bytes, ty, span);
        Ok(self.global_place(id, ty, span))
    }

    /// The value of `expr`: a place is read, and an array or a function becomes a pointer.
    pub(super) fn read(&mut self, expr: Box<Expr>) -> Result<Box<Expr>> {
        let ty = expr.ty;
        if ty.is_array() || ty.is_function() {
            let pointer = self
                .module
                .types
                .pointer_to(self.types().target(ty).unwrap_or(ty));
            return Ok(self.address_of(*expr)?.retyped(pointer));
        }
        if !expr.is_place() {
            return Ok(expr);
        }
        self.size_of(ty, expr.span, "reading this")?;
        Ok(match (&expr.kind, self.known_value(&expr)) {
            (_, Some(value)) => Expr::constant(value, ty.unqualified(), expr.span),
            (ExprKind::BitField(_, bits), _) if bits.width < 32 => {
                expr.wrapped(ExprKind::Read, Type::INT)
            }
            _ => expr.wrapped(ExprKind::Read, ty.unqualified()),
        })
    }

    /// The address of a place, for the caller to give a type.
    pub(super) fn address_of(&mut self, place: Expr) -> Result<Box<Expr>> {
        match place.kind {
            ExprKind::Deref(mut pointer) => {
                pointer.span = place.span;
                Ok(pointer)
            }
            ExprKind::Local(id) => {
                self.body.locals[id as usize].in_memory = true;
                Ok(Expr::new(
                    ExprKind::LocalAddress(id),
                    Type::SIZE,
                    place.span,
                ))
            }
            ExprKind::BitField(..) => fail!(place.span, "a bit-field has no address"),
            _ => fail!(
                place.span,
                "`&` needs a variable; this is only a value, which has no address"
            ),
        }
    }

    pub(super) fn dereference(&self, pointer: Box<Expr>, span: Span) -> Result<Box<Expr>> {
        match self.types().target(pointer.ty) {
            Some(ty) => Ok(Expr::new(ExprKind::Deref(pointer), ty, span)),
            None => fail!(
                span,
                "`*` needs a pointer, but this is `{}`",
                self.type_name(pointer.ty)
            ),
        }
    }

    pub(super) fn index(
        &mut self,
        base: &ast::Expr,
        index: &ast::Expr,
        span: Span,
    ) -> Result<Box<Expr>> {
        let (mut base, mut index) = (self.value(base)?, self.value(index)?);
        if index.ty.is_pointer() && base.ty.is_integer() {
            (base, index) = (index, base);
        }
        if !base.ty.is_pointer() {
            fail!(
                base.span,
                "only an array or a pointer can be indexed, but this is `{}`",
                self.type_name(base.ty)
            );
        }
        if !index.ty.is_integer() {
            fail!(
                index.span,
                "an index must be a whole number, but this is `{}`",
                self.type_name(index.ty)
            );
        }
        let element = self.pointer_plus(base, index, span)?;
        self.dereference(element, span)
    }

    pub(super) fn member(
        &mut self,
        base: &ast::Expr,
        name: &ast::Identifier,
        arrow: bool,
        span: Span,
    ) -> Result<Box<Expr>> {
        let mut base = if arrow {
            self.value(base)?
        } else {
            self.expr(base)?
        };
        let pointee = self
            .types()
            .target(base.ty)
            .filter(|target| base.ty.is_pointer() && target.is_record());
        let record = match (arrow, pointee) {
            (true, Some(record)) => record,
            (true, None) if base.ty.is_record() => fail!(
                span,
                "this is a struct, not a pointer to one: write `.{}`",
                name.name
            ),
            (false, Some(_)) => fail!(
                span,
                "this is a pointer to a struct: write `->{}`",
                name.name
            ),
            _ => base.ty,
        };
        let (mut ty, mut distance, mut bits) = (record, 0, None);
        for (_, field) in self.member_path(record, name)? {
            (ty, distance, bits) = (
                field.ty.qualified(ty.is_const, ty.is_volatile),
                distance + field.offset,
                field.bits,
            );
        }
        if base.is_place() {
            base = self.address_of(*base)?;
        }
        let pointer = offset(
            base,
            Expr::constant(distance.into(), Type::LONG, span),
            1,
            span,
        );
        let kind = match bits {
            Some(bits) => ExprKind::BitField(pointer, bits),
            None => ExprKind::Deref(pointer),
        };
        Ok(Expr::new(kind, ty, span))
    }

    /// The fields, with their indices, that lead through unnamed members to the member `name`.
    pub(super) fn member_path(
        &self,
        record: Type,
        name: &ast::Identifier,
    ) -> Result<Vec<(usize, &Field)>> {
        let (mut path, mut ty) = (Vec::new(), record);
        loop {
            let Some(layout) = self.types().layout(ty) else {
                let why = if ty.is_record() {
                    "its members are not known here"
                } else {
                    "it is not a struct"
                };
                fail!(
                    name.span,
                    "`{}` has no member `{}`: {why}",
                    self.type_name(ty),
                    name.name
                );
            };
            let Some(&index) = layout.by_name.get(&*name.name) else {
                let hint = suggestion(&name.name, layout.by_name.keys().map(String::as_str));
                fail!(
                    name.span,
                    "`{}` has no member `{}`{hint}",
                    self.type_name(ty),
                    name.name
                );
            };
            let field = &layout.fields[index];
            path.push((index, field));
            if !field.name.is_empty() {
                return Ok(path);
            }
            ty = field.ty;
        }
    }

    pub(super) fn assignable(&mut self, expr: &ast::Expr) -> Result<Box<Expr>> {
        let place = self.expr(expr)?;
        if place.ty.is_array() {
            fail!(
                expr.span,
                "an array cannot be assigned to; copy into it with `memcpy` or `strcpy`"
            );
        } else if !place.is_place() || place.ty.is_function() {
            fail!(expr.span, "this is not a variable, so it cannot be changed");
        } else if place.ty.is_const {
            fail!(expr.span, "this is `const`, so it cannot be changed");
        }
        self.size_of(place.ty, expr.span, "this assignment")?;
        Ok(place)
    }
}

/// `pointer` moved by `index * scale` bytes.
pub fn offset(pointer: Box<Expr>, index: Box<Expr>, scale: u32, span: Span) -> Box<Expr> {
    let ty = pointer.ty;
    match (pointer.as_constant(), index.as_constant()) {
        (Some(base), Some(index)) => Expr::constant(
            base.wrapping_add(index.wrapping_mul(scale.into())),
            ty,
            span,
        ),
        _ => Expr::new(
            ExprKind::Offset {
                pointer,
                index,
                scale,
            },
            ty,
            span,
        ),
    }
}
