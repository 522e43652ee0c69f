//! Gives each expression its type.

use super::Checker;
use super::initializer::span_of;
use super::place::offset;
use super::tree::{Expr, ExprKind, Stmt};
use crate::c::bytecode::GlobalKind;
use crate::c::diagnostic::{Result, fail};
use crate::c::parse::ast::{self, ExprKind as Syntax, StmtKind, TypeName, TypeOperand};
use crate::c::source::Span;
use crate::c::types::Type;

impl Checker<'_> {
    pub(super) fn value(&mut self, expr: &ast::Expr) -> Result<Box<Expr>> {
        let checked = self.expr(expr)?;
        self.read(checked)
    }

    pub(super) fn test(&mut self, expr: &ast::Expr) -> Result<Box<Expr>> {
        let value = self.value(expr)?;
        self.condition(value)
    }

    /// A place or a value.
    pub(super) fn expr(&mut self, expr: &ast::Expr) -> Result<Box<Expr>> {
        let span = expr.span;
        let mut checked = match &expr.kind {
            Syntax::Number(value, ty) => Ok(Expr::constant(*value, *ty, span)),
            Syntax::String(bytes, character) => self.string(bytes, *character, span),
            Syntax::Name(name) => self.name(name, span),
            Syntax::Unary(op, operand) => self.unary(*op, operand, span),
            Syntax::Step { op, postfix, place } => {
                let place = self.assignable(place)?;
                self.update(
                    *op,
                    place,
                    Expr::constant(1, Type::INT, span),
                    *postfix,
                    span,
                )
            }
            Syntax::Binary(op, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.binary(*op, left, right, span)
            }
            Syntax::Logical {
                is_and,
                left,
                right,
            } => self.logical(*is_and, left, right, span),
            Syntax::Assign(op, place, value) => self.assignment(*op, place, value, span),
            Syntax::Conditional(test, yes, no) => self.conditional(test, yes.as_deref(), no, span),
            Syntax::Comma(left, right) => {
                let first = Stmt::Expr(self.value(left)?);
                Ok(self.value(right)?.after(vec![first]))
            }
            Syntax::Call(function, arguments) => self.call(function, arguments, span),
            Syntax::Index(base, index) => self.index(base, index, span),
            Syntax::Member { base, field, arrow } => self.member(base, field, *arrow, span),
            Syntax::Cast(name, operand) => self.cast_expression(name, operand),
            Syntax::CompoundLiteral(name, initializer) => self.compound_literal(name, initializer),
            Syntax::SizeOf(operand) => self.measure(operand, false, span),
            Syntax::AlignOf(operand) => self.measure(operand, true, span),
            Syntax::Generic(subject, choices) => self.generic_selection(subject, choices),
            Syntax::Block(statements) => self.block_expression(statements, span),
            Syntax::VariableArguments => self.variable_arguments(span),
            Syntax::NextArgument(list, name) => self.next_argument(list, name, span),
        }?;
        checked.span = span;
        Ok(checked)
    }

    #[inline(never)]
    fn cast_expression(&mut self, name: &TypeName, operand: &ast::Expr) -> Result<Box<Expr>> {
        let (ty, sizes) = self.with_sizes(|checker| checker.named_type(name))?;
        let value = self.value(operand)?;
        Ok(self.cast(value, ty)?.after(sizes))
    }

    #[inline(never)]
    fn measure(&mut self, operand: &TypeOperand, alignment: bool, span: Span) -> Result<Box<Expr>> {
        let (ty, sizes) = self.with_sizes(|checker| checker.type_operand(operand))?;
        let ty = if ty.is_void() || ty.is_function() {
            Type::CHAR
        } else {
            ty
        };
        let size = self.size_value(ty, span, "`sizeof`")?;
        Ok(match size.as_constant() {
            _ if alignment => Expr::constant(self.types().align(ty).into(), Type::SIZE, span),
            Some(_) => size,
            None => size.after(sizes),
        })
    }

    #[inline(never)]
    fn compound_literal(
        &mut self,
        name: &TypeName,
        initializer: &ast::Initializer,
    ) -> Result<Box<Expr>> {
        let span = span_of(initializer);
        let (ty, mut statements) = self.with_sizes(|checker| checker.named_type(name))?;
        if self.function.is_none() {
            let id = self.add_global("", GlobalKind::CompoundLiteral, ty, span);
            let ty = self.initialize_global(id, ty, initializer)?;
            return Ok(self.global_place(id, ty, span));
        }
        let (ty, parts) = self.initializer(ty, initializer)?;
        let id = self.add_local("".into(), ty);
        statements.push(Stmt::Initialize(id, parts, span));
        let address = self.address_of(*Expr::new(ExprKind::Local(id), ty, span))?;
        Ok(address.after(statements).wrapped(ExprKind::Deref, ty))
    }

    #[inline(never)]
    fn generic_selection(
        &mut self,
        subject: &ast::Expr,
        choices: &[(Option<TypeName>, ast::Expr)],
    ) -> Result<Box<Expr>> {
        let ty = self.value(subject)?.ty;
        for (name, choice) in choices {
            let Some(name) = name else { continue };
            let candidate = self.named_type(name)?;
            if !candidate.is_const
                && !candidate.is_volatile
                && self.types().compatible(ty, candidate)
            {
                return self.expr(choice);
            }
        }
        match choices.iter().find(|choice| choice.0.is_none()) {
            Some((_, default)) => self.expr(default),
            None => fail!(
                subject.span,
                "`_Generic` has no choice for `{}`",
                self.type_name(ty)
            ),
        }
    }

    #[inline(never)]
    fn block_expression(&mut self, statements: &[ast::Stmt], span: Span) -> Result<Box<Expr>> {
        if self.function.is_none() {
            fail!(
                span,
                "a block can be part of an expression only inside a function"
            );
        }
        let outer_sizes = std::mem::take(&mut self.sizes);
        let mut out = Vec::new();
        let value = self.scoped(|checker| match statements.split_last() {
            Some((
                ast::Stmt {
                    kind: StmtKind::Expr(last),
                    ..
                },
                before,
            )) => {
                checker.statements(before, &mut out)?;
                let value = checker.value(last)?;
                Ok(checker.copied(value))
            }
            _ => checker
                .statements(statements, &mut out)
                .map(|()| Expr::constant(0, Type::VOID, span)),
        })?;
        self.sizes = outer_sizes;
        let ty = value.ty;
        Ok(Expr::new(ExprKind::Block(out, value), ty, span))
    }

    /// A struct value in a hidden local of its own; any other value as it is.
    pub(super) fn copied(&mut self, value: Box<Expr>) -> Box<Expr> {
        let (ty, span) = (value.ty, value.span);
        if !ty.is_record() {
            return value;
        }
        let copy = Expr::new(ExprKind::Local(self.add_local("".into(), ty)), ty, span);
        Expr::new(ExprKind::Assign(copy, value), ty, span)
    }

    fn variable_arguments(&mut self, span: Span) -> Result<Box<Expr>> {
        if !self.body.variadic {
            fail!(
                span,
                "`va_start` belongs in a function whose parameters end in `...`"
            );
        }
        Ok(Expr::new(
            ExprKind::VariableArguments,
            self.module.types.pointer_to(Type::VOID),
            span,
        ))
    }

    /// Each variable argument is a register's eight bytes, so a struct is a pointer to its copy.
    #[inline(never)]
    fn next_argument(
        &mut self,
        list: &ast::Expr,
        name: &TypeName,
        span: Span,
    ) -> Result<Box<Expr>> {
        let (place, ty) = (self.assignable(list)?, self.named_type(name)?);
        if !place.ty.is_pointer() || !(ty.is_scalar() || self.types().layout(ty).is_some()) {
            fail!(
                span,
                "`va_arg` needs a `va_list` and the type of an argument"
            );
        }
        let step = Expr::constant(8, Type::LONG, span);
        let value = offset(Expr::new(ExprKind::OldValue, place.ty, span), step, 1, span);
        let update = ExprKind::Update {
            place,
            operand: Expr::constant(0, Type::INT, span),
            value,
            postfix: true,
        };
        let slot = if ty.is_record() || ty.is_floating() {
            Type::SIZE
        } else {
            ty
        };
        Ok(Expr::new(update, Type::SIZE, span)
            .wrapped(ExprKind::Deref, slot)
            .wrapped(ExprKind::Read, ty))
    }
}
