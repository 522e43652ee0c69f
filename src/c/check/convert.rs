//! Conversions between types, implicit and by casts.

use super::Checker;
use super::tree::{Expr, ExprKind};
use crate::c::bytecode::{Conversion, Scalar, Test};
use crate::c::diagnostic::{Result, fail};
use crate::c::types::{Kind, Type};

/// Why a value is converted, for the message if it cannot be.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Assignment,
    Initialization,
    Return,
    Argument(usize, &'a str),
}

impl Checker<'_> {
    pub(super) fn convert_implicitly(
        &mut self,
        value: Box<Expr>,
        to: Type,
        purpose: Purpose,
    ) -> Result<Box<Expr>> {
        let from = value.ty;
        let mismatch = |checker: &Self| {
            let needer = match purpose {
                Purpose::Assignment => "the assignment".to_owned(),
                Purpose::Initialization => "the variable".to_owned(),
                Purpose::Return => "the function's result".to_owned(),
                Purpose::Argument(index, function) => {
                    format!("argument {} of {function}", index + 1)
                }
            };
            let points_to = |pointer: Type, ty: Type| {
                checker
                    .types()
                    .target(pointer)
                    .is_some_and(|target| checker.types().compatible(target, ty))
            };
            let hint = if points_to(to, from) {
                "; is a `&` missing?"
            } else if points_to(from, to) {
                "; is a `*` missing, or is there a `&` too many?"
            } else {
                ""
            };
            format!(
                "{needer} needs `{}`, but this is `{}`{hint}",
                checker.type_name(to),
                checker.type_name(from)
            )
        };
        let is_clean = match (self.types().target(from), self.types().target(to)) {
            _ if from.is_arithmetic() && to.is_arithmetic() => true,
            _ if from.is_record() && from.kind == to.kind => return Ok(value),
            (Some(source), Some(target)) if to.is_pointer() => {
                let differ_in_sign = source.is_integer()
                    && target.is_integer()
                    && source.scalar().size() == target.scalar().size();
                let (source, target) = (source.unqualified(), target.unqualified());
                source.is_void()
                    || target.is_void()
                    || differ_in_sign
                    || self.types().compatible(source, target)
            }
            _ if from.is_integer() && to.is_pointer() => value.as_constant() == Some(0),
            _ if from.is_pointer() && to.is_integer() => to.is_bool(),
            _ => fail!(value.span, "{}", mismatch(self)),
        };
        let drops_const = self
            .types()
            .target(from)
            .zip(self.types().target(to))
            .is_some_and(|(source, target)| source.is_const && !target.is_const);
        if !is_clean || drops_const {
            self.sources.warn(value.span, mismatch(self));
        }
        Ok(convert(value, to))
    }

    pub(super) fn cast(&mut self, value: Box<Expr>, to: Type) -> Result<Box<Expr>> {
        let from = value.ty;
        if to.is_void() || (to.is_record() && from.kind == to.kind) {
            return Ok(value.retyped(to));
        }
        let mixes = |a: Type, b: Type| a.is_pointer() && b.is_floating();
        if !from.is_scalar() || !to.is_scalar() || mixes(from, to) || mixes(to, from) {
            fail!(
                value.span,
                "`{}` cannot be cast to `{}`",
                self.type_name(from),
                self.type_name(to)
            );
        }
        Ok(convert(value, to))
    }

    /// A value that is zero exactly when the scalar `value` counts as false.
    pub(super) fn condition(&self, value: Box<Expr>) -> Result<Box<Expr>> {
        if !value.ty.is_scalar() {
            fail!(
                value.span,
                "a condition needs a number or a pointer, but this is `{}`",
                self.type_name(value.ty)
            );
        }
        Ok(if value.ty.is_floating() {
            is_zero(value, false)
        } else {
            value
        })
    }
}

/// 1 if whether `value` is zero is as `expected`, else 0.
pub fn is_zero(value: Box<Expr>, expected: bool) -> Box<Expr> {
    let test = if value.ty.is_floating() {
        Test::EqualDouble
    } else {
        Test::Equal
    };
    let span = value.span;
    match value.kind {
        ExprKind::Constant(constant) => Expr::constant(
            (test.holds(constant, 0) == expected).into(),
            Type::INT,
            span,
        ),
        ExprKind::GlobalAddress(_) => Expr::constant((!expected).into(), Type::INT, span),
        _ => Expr::new(
            ExprKind::Test(test, expected, value, Expr::constant(0, Type::INT, span)),
            Type::INT,
            span,
        ),
    }
}

/// Converts between two scalar types, not a pointer and a floating one.
pub fn convert(value: Box<Expr>, to: Type) -> Box<Expr> {
    let (from, to) = (value.ty, to.unqualified());
    let is_constant = value.as_constant().is_some();
    let wraps = |from: Scalar, value: Box<Expr>| {
        let (scalar, is_signed) = (
            to.scalar(),
            matches!(from, Scalar::I8 | Scalar::I16 | Scalar::I32),
        );
        let keeps_value = scalar == from
            || scalar == Scalar::Word
            || (scalar.size() > from.size() && (to.is_signed() || !is_signed));
        if keeps_value {
            value
        } else {
            apply(Conversion::Wrap(scalar), value)
        }
    };
    let is_huge = from.scalar() == Scalar::Word && !from.is_signed();
    let converted = match (from.kind, to.kind) {
        _ if to.is_bool() && !from.is_bool() => is_zero(value, false),
        (Kind::Integer(_), Kind::Integer(_)) => wraps(from.scalar(), value),
        (Kind::Pointer(_), Kind::Integer(_)) if is_constant || to.scalar() != Scalar::Word => {
            wraps(Scalar::Word, value)
        }
        (Kind::Pointer(_), Kind::Integer(_)) => value.wrapped(ExprKind::PointerToInteger, to),
        (Kind::Integer(_), Kind::Pointer(_)) if !is_constant => {
            value.wrapped(ExprKind::IntegerToPointer, to)
        }
        (Kind::Integer(_), Kind::Float) => apply(
            if is_huge {
                Conversion::UnsignedToFloat
            } else {
                Conversion::SignedToFloat
            },
            value,
        ),
        (Kind::Integer(_), Kind::Double | Kind::LongDouble) => apply(
            if is_huge {
                Conversion::UnsignedToDouble
            } else {
                Conversion::SignedToDouble
            },
            value,
        ),
        (Kind::Double | Kind::LongDouble, Kind::Float) => apply(Conversion::DoubleToFloat, value),
        (_, Kind::Integer(integer)) => match to.scalar() {
            Scalar::Word if !integer.signed => apply(Conversion::DoubleToUnsignedLong, value),
            Scalar::Word | Scalar::U32 => {
                wraps(Scalar::Word, apply(Conversion::DoubleToLong, value))
            }
            _ => wraps(Scalar::I32, apply(Conversion::DoubleToInt, value)),
        },
        _ => value,
    };
    converted.retyped(to)
}

pub fn apply(conversion: Conversion, value: Box<Expr>) -> Box<Expr> {
    let ty = value.ty;
    match value.as_constant() {
        Some(constant) => Expr::constant(conversion.apply(constant), ty, value.span),
        None => value.wrapped(|value| ExprKind::Convert(conversion, value), ty),
    }
}
