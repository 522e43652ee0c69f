//! Unary, binary, conditional and assignment operators, with constant folding.

use super::Checker;
use super::convert::{Purpose, apply, convert, is_zero};
use super::place::offset;
use super::tree::{Expr, ExprKind, Part, PartValue, Stmt};
use crate::c::bytecode::{Conversion, Operator, Scalar, Test};
use crate::c::diagnostic::{Result, fail};
use crate::c::parse::Meaning;
use crate::c::parse::ast::{self, BinaryOp, UnaryOp};
use crate::c::source::Span;
use crate::c::types::Type;

impl Checker<'_> {
    pub(super) fn unary(
        &mut self,
        op: UnaryOp,
        operand: &ast::Expr,
        span: Span,
    ) -> Result<Box<Expr>> {
        if op == UnaryOp::Address {
            let place = self.expr(operand)?;
            let ty = self.module.types.pointer_to(place.ty);
            super::declarator::check_depth(ty.depth.into(), span)?;
            return Ok(self.address_of(*place)?.retyped(ty));
        }
        let value = self.value(operand)?;
        let ty = value.ty.promoted();
        let constant = |value: u64| Expr::constant(ty.scalar().decode(value), ty, span);
        Ok(match op {
            UnaryOp::Deref => self.dereference(value, span)?,
            UnaryOp::Not => is_zero(self.condition(value)?, true),
            UnaryOp::Plus if ty.is_arithmetic() => convert(value, ty),
            UnaryOp::Minus if ty.is_floating() => compute(
                Operator::Xor,
                value,
                Expr::constant(1 << 63, ty, span),
                ty,
                span,
            ),
            UnaryOp::Minus if ty.is_integer() => {
                arithmetic(BinaryOp::Sub, constant(0), convert(value, ty), ty, span)
            }
            UnaryOp::Complement if ty.is_integer() => compute(
                Operator::Xor,
                convert(value, ty),
                constant(u64::MAX),
                ty,
                span,
            ),
            _ => fail!(
                span,
                "this operator cannot be applied to `{}`",
                self.type_name(value.ty)
            ),
        })
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
        span: Span,
    ) -> Result<Box<Expr>> {
        let (a, b) = (left.ty, right.ty);
        if a.is_arithmetic()
            && b.is_arithmetic()
            && (!op.needs_integers() || (a.is_integer() && b.is_integer()))
        {
            let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr);
            let ty = if is_shift { a.promoted() } else { a.common(b) };
            return Ok(arithmetic(
                op,
                convert(left, ty),
                if is_shift { right } else { convert(right, ty) },
                ty,
                span,
            ));
        }
        let is_address = |ty: Type| ty.is_pointer() || ty.is_integer();
        match op {
            BinaryOp::Add if a.is_pointer() && b.is_integer() => {
                self.pointer_plus(left, right, span)
            }
            BinaryOp::Add if a.is_integer() && b.is_pointer() => {
                self.pointer_plus(right, left, span)
            }
            BinaryOp::Sub if a.is_pointer() && b.is_integer() => {
                let backwards = compute(
                    Operator::Sub,
                    Expr::constant(0, Type::LONG, span),
                    right,
                    Type::LONG,
                    span,
                );
                self.pointer_plus(left, backwards, span)
            }
            BinaryOp::Sub if a.is_pointer() && b.is_pointer() => {
                let stride = self.stride(a, span)?;
                let bytes = apply(
                    Conversion::Wrap(Scalar::I32),
                    compute(Operator::Sub, left, right, Type::LONG, span),
                );
                Ok(if stride.as_constant() == Some(1) {
                    bytes
                } else {
                    compute(Operator::Div, bytes, stride, Type::LONG, span)
                })
            }
            _ if op.compares() && is_address(a) && is_address(b) => {
                let has_null = left.as_constant() == Some(0) || right.as_constant() == Some(0);
                if a.is_pointer() != b.is_pointer() && !has_null {
                    self.sources
                        .warn(span, "this compares a pointer with a number".to_owned());
                }
                let ty = if has_null {
                    Type::SIZE
                } else if a.is_pointer() {
                    a
                } else {
                    b
                };
                Ok(arithmetic(op, left, right, ty, span))
            }
            _ => {
                let hint = if op == BinaryOp::Rem && a.is_arithmetic() && b.is_arithmetic() {
                    "; use `fmod`"
                } else {
                    ""
                };
                fail!(
                    span,
                    "`{}` cannot be applied to `{}` and `{}`{hint}",
                    op.symbol(),
                    self.type_name(a),
                    self.type_name(b)
                )
            }
        }
    }

    /// The size of what a pointer points to. As in gcc, `void` counts as one byte.
    fn stride(&self, pointer: Type, span: Span) -> Result<Box<Expr>> {
        let target = self
            .types()
            .target(pointer)
            .filter(|target| !target.is_void() && !target.is_function());
        self.size_value(
            target.unwrap_or(Type::CHAR),
            span,
            "arithmetic on this pointer",
        )
    }

    pub(super) fn pointer_plus(
        &self,
        pointer: Box<Expr>,
        index: Box<Expr>,
        span: Span,
    ) -> Result<Box<Expr>> {
        let stride = self.stride(pointer.ty, span)?;
        Ok(match stride.as_constant() {
            Some(scale) => offset(pointer, index, scale as u32, span),
            None => offset(
                pointer,
                compute(Operator::Mul, index, stride, Type::LONG, span),
                1,
                span,
            ),
        })
    }

    pub(super) fn logical(
        &mut self,
        is_and: bool,
        left: &ast::Expr,
        right: &ast::Expr,
        span: Span,
    ) -> Result<Box<Expr>> {
        let (left, right) = (self.test(left)?, self.test(right)?);
        Ok(match left.as_constant() {
            Some(constant) if (constant != 0) == is_and => is_zero(right, false),
            Some(_) => Expr::constant((!is_and).into(), Type::INT, span),
            None => Expr::new(
                ExprKind::Logical {
                    is_and,
                    left,
                    right,
                },
                Type::INT,
                span,
            ),
        })
    }

    pub(super) fn conditional(
        &mut self,
        test: &ast::Expr,
        yes: Option<&ast::Expr>,
        no: &ast::Expr,
        span: Span,
    ) -> Result<Box<Expr>> {
        let mut test = self.value(test)?;
        let mut before = Vec::new();
        let yes = match yes {
            Some(yes) => self.value(yes)?,
            None => {
                // gcc's `a ?: b` evaluates `a` once.
                let (id, ty) = (self.add_local("".into(), test.ty), test.ty);
                let kept = || Expr::new(ExprKind::Local(id), ty, span).wrapped(ExprKind::Read, ty);
                let value = PartValue::Expr(std::mem::replace(&mut test, kept()).into());
                before = vec![
                    Stmt::Declare(id, span),
                    Stmt::Initialize(
                        id,
                        vec![Part {
                            offset: 0,
                            bits: None,
                            value,
                        }],
                        span,
                    ),
                ];
                kept()
            }
        };
        let (test, no) = (self.condition(test)?, self.value(no)?);
        let ty = self.common_branch_type(&yes, &no, span)?;
        let [yes, no] = [yes, no].map(|branch| {
            if ty.is_scalar() {
                convert(branch, ty)
            } else {
                branch.retyped(ty)
            }
        });
        Ok(match test.as_constant() {
            Some(0) => no,
            Some(_) => yes,
            None => Expr::new(ExprKind::Conditional(test, yes, no), ty, span).after(before),
        })
    }

    fn common_branch_type(&self, yes: &Expr, no: &Expr, span: Span) -> Result<Type> {
        let (a, b) = (yes.ty, no.ty);
        let is_untyped = |ty: Type| self.types().target(ty).is_some_and(Type::is_void);
        Ok(match () {
            () if a.is_arithmetic() && b.is_arithmetic() => a.common(b),
            () if a.is_void() || b.is_void() => Type::VOID,
            () if a.is_record() && a.kind == b.kind => a,
            () if a.is_pointer() && b.is_pointer() => {
                if yes.as_constant() == Some(0) || (is_untyped(b) && no.as_constant() != Some(0)) {
                    b
                } else {
                    a
                }
            }
            () if a.is_pointer() && b.is_integer() => a,
            () if a.is_integer() && b.is_pointer() => b,
            () => fail!(
                span,
                "the two results of `?:` do not fit together: `{}` and `{}`",
                self.type_name(a),
                self.type_name(b)
            ),
        })
    }

    pub(super) fn assignment(
        &mut self,
        op: Option<BinaryOp>,
        place: &ast::Expr,
        value: &ast::Expr,
        span: Span,
    ) -> Result<Box<Expr>> {
        let (place, value) = (self.assignable(place)?, self.value(value)?);
        if let Some(op) = op {
            return self.update(op, place, value, false, span);
        }
        let ty = place.ty.unqualified();
        let value = self.convert_implicitly(value, ty, Purpose::Assignment)?;
        Ok(Expr::new(ExprKind::Assign(place, value), ty, span))
    }

    pub(super) fn update(
        &mut self,
        op: BinaryOp,
        place: Box<Expr>,
        operand: Box<Expr>,
        postfix: bool,
        span: Span,
    ) -> Result<Box<Expr>> {
        let ty = place.ty.unqualified();
        let read_as = if matches!(place.kind, ExprKind::BitField(_, bits) if bits.width < 32) {
            Type::INT
        } else {
            ty
        };
        let right = Expr::new(
            operand
                .as_constant()
                .map_or(ExprKind::Operand, ExprKind::Constant),
            operand.ty,
            operand.span,
        );
        let value = self.binary(
            op,
            Expr::new(ExprKind::OldValue, read_as, span),
            right,
            span,
        )?;
        let value = self.convert_implicitly(value, ty, Purpose::Assignment)?;
        Ok(Expr::new(
            ExprKind::Update {
                place,
                operand,
                value,
                postfix,
            },
            read_as,
            span,
        ))
    }
}

/// Applies `op` to operands that have been converted to `ty`.
fn arithmetic(op: BinaryOp, left: Box<Expr>, right: Box<Expr>, ty: Type, span: Span) -> Box<Expr> {
    match op.meaning(ty) {
        Meaning::Compute(operator) => compute(operator, left, right, ty, span),
        Meaning::Test(test, expected) => compare(test, expected, left, right, span),
    }
}

fn compare(test: Test, expected: bool, left: Box<Expr>, right: Box<Expr>, span: Span) -> Box<Expr> {
    match left.as_constant().zip(right.as_constant()) {
        Some((a, b)) => Expr::constant((test.holds(a, b) == expected).into(), Type::INT, span),
        None => Expr::new(ExprKind::Test(test, expected, left, right), Type::INT, span),
    }
}

fn compute(
    operator: Operator,
    left: Box<Expr>,
    right: Box<Expr>,
    ty: Type,
    span: Span,
) -> Box<Expr> {
    match left
        .as_constant()
        .zip(right.as_constant())
        .and_then(|(a, b)| operator.apply(a, b))
    {
        // The sign of a NaN differs between processors; gcc folds to the positive one.
        Some(value)
            if ty.is_floating() && operator != Operator::Xor && f64::from_bits(value).is_nan() =>
        {
            Expr::constant(f64::NAN.abs().to_bits(), ty, span)
        }
        Some(value) => Expr::constant(value, ty, span),
        None => Expr::new(ExprKind::Compute(operator, left, right), ty, span),
    }
}
