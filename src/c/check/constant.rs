//! Values that must be known before the program runs.

use super::Checker;
use super::tree::{Expr, ExprKind, PartValue};
use crate::c::bytecode::{Datum, Global, GlobalKind};
use crate::c::diagnostic::{Result, fail};
use crate::c::parse::ast::{self, Initializer};
use crate::c::types::Type;

impl Checker<'_> {
    pub(super) fn integer_constant(&mut self, expr: &ast::Expr, purpose: &str) -> Result<u64> {
        let value = self.value(expr)?;
        match value.as_constant() {
            Some(constant) if value.ty.is_integer() => Ok(constant),
            _ => fail!(expr.span, "{purpose} must be a constant whole number"),
        }
    }

    /// Sets a global's contents, and gives its type with any missing length filled in.
    pub(super) fn initialize_global(
        &mut self,
        id: u32,
        ty: Type,
        initializer: &Initializer,
    ) -> Result<Type> {
        let (ty, parts) = self.initializer(ty, initializer)?;
        let mut size = self.types().size(ty).unwrap_or(0);
        let mut contents = Vec::with_capacity(parts.len());
        for part in parts {
            let length = match &part.value {
                PartValue::Bytes(bytes) => {
                    contents.push((part.offset, Datum::Bytes(bytes.clone())));
                    bytes.len() as u32
                }
                PartValue::Expr(value) => {
                    match (value.as_constant(), part.bits, global_offset(value)) {
                        (Some(constant), Some(bits), _) => {
                            contents.push((part.offset, Datum::Bits(bits, constant)))
                        }
                        (Some(constant), None, _) if value.ty.is_scalar() => {
                            contents
                                .push((part.offset, Datum::Scalar(value.ty.scalar(), constant)));
                        }
                        (None, None, Some((global, offset))) if value.ty.is_scalar() => {
                            contents.push((part.offset, Datum::Pointer(global, offset)));
                        }
                        _ => {
                            let copied = self.constant_struct(value)?;
                            contents.extend(
                                copied
                                    .into_iter()
                                    .map(|(offset, datum)| (part.offset + offset, datum)),
                            );
                        }
                    }
                    if part.bits.is_some() {
                        0
                    } else {
                        self.types().size(value.ty).unwrap_or(0)
                    }
                }
            };
            // A flexible array member makes the object longer than its type.
            size = size.max(part.offset + length);
        }
        let global = &mut self.module.globals[id as usize];
        (global.ty, global.size, global.contents) = (ty, size.max(global.size), contents);
        Ok(ty)
    }

    /// The contents of a compound literal or a `const` struct, which gcc accepts as constants.
    fn constant_struct(&mut self, value: &Expr) -> Result<Vec<(u32, Datum)>> {
        let source = match &value.kind {
            ExprKind::Read(place) if value.ty.is_record() => {
                whole_global(place).map(|id| &self.module.globals[id as usize])
            }
            _ => None,
        };
        let is_constant = |global: &&Global| {
            global.ty.kind == value.ty.kind
                && Some(global.size) == self.types().size(value.ty)
                && (global.kind == GlobalKind::CompoundLiteral || global.ty.is_const)
        };
        let Some(source) = source.filter(is_constant) else {
            fail!(
                value.span,
                "a global or static variable needs a constant as its first value; assign this in a function"
            );
        };
        let contents = source.contents.clone();
        self.count_values(contents.len() as u64, value.span)?;
        Ok(contents)
    }

    /// The value of a `const` global that was initialised with a number.
    pub(super) fn known_value(&self, place: &Expr) -> Option<u64> {
        let global = &self.module.globals[whole_global(place)? as usize];
        let is_fixed =
            global.ty.is_const && !global.ty.is_volatile && global.ty.kind == place.ty.kind;
        match global.contents[..] {
            [(0, Datum::Scalar(scalar, value))]
                if is_fixed && place.ty.is_scalar() && scalar == place.ty.scalar() =>
            {
                Some(value)
            }
            _ => None,
        }
    }
}

fn whole_global(place: &Expr) -> Option<u32> {
    let ExprKind::Deref(pointer) = &place.kind else {
        return None;
    };
    global_offset(pointer)
        .filter(|found| found.1 == 0)
        .map(|found| found.0)
}

/// The global that a constant pointer points into, and how far.
fn global_offset(pointer: &Expr) -> Option<(u32, i64)> {
    match &pointer.kind {
        ExprKind::GlobalAddress(id) => Some((*id, 0)),
        ExprKind::PointerToInteger(inner) => global_offset(inner),
        ExprKind::Offset {
            pointer,
            index,
            scale,
        } => {
            let (id, offset) = global_offset(pointer)?;
            Some((
                id,
                offset.wrapping_add(index.as_constant()?.wrapping_mul((*scale).into()) as i64),
            ))
        }
        _ => None,
    }
}
