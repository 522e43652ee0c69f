//! Initialisers: which value goes where, with designators and omitted braces.

use super::Checker;
use super::convert::Purpose;
use super::tree::{Expr, Part, PartValue};
use crate::c::bytecode::Bits;
use crate::c::diagnostic::{Result, fail};
use crate::c::limits;
use crate::c::parse::ast::{self, Designator, Initializer};
use crate::c::source::Span;
use crate::c::types::{Kind, Length, Type};

/// An object, or a part of one.
#[derive(Clone, Copy)]
struct Target {
    ty: Type,
    offset: u32,
    bits: Option<Bits>,
}

/// The path from a pair of braces down to the part that is next: each aggregate with the index in it.
type Cursor = Vec<(Target, u64)>;

impl Checker<'_> {
    /// The parts, and the type with any missing array length filled in.
    pub(super) fn initializer(
        &mut self,
        mut ty: Type,
        initializer: &Initializer,
    ) -> Result<(Type, Vec<Part>)> {
        let span = span_of(initializer);
        let open_element = self
            .types()
            .target(ty)
            .filter(|_| matches!(ty.kind, Kind::Array(_, Length::Unknown)));
        self.size_of(open_element.unwrap_or(ty), span, "this initialiser")?;
        let mut parts = Vec::new();
        let length = self.fill(
            Target {
                ty,
                offset: 0,
                bits: None,
            },
            initializer,
            &mut parts,
        )?;
        if let Some(element) = open_element {
            let align_shift = ty.align_shift;
            ty = self.fixed_array(element, length, span)?;
            ty.align_shift = align_shift;
        }
        Ok((ty, parts))
    }

    /// Gives how many elements of an array it has filled.
    fn fill(
        &mut self,
        target: Target,
        initializer: &Initializer,
        parts: &mut Vec<Part>,
    ) -> Result<u64> {
        match initializer {
            Initializer::Value(expr) if self.is_string_for(target.ty, expr) => {
                self.fill_string(target, expr, parts)
            }
            Initializer::Value(expr) if target.ty.is_array() => {
                fail!(
                    expr.span,
                    "an array is initialised with a list in braces, as in {{1, 2, 3}}"
                )
            }
            Initializer::Value(expr) => {
                let value = self.value(expr)?;
                self.fill_value(target, value, parts).map(|()| 1)
            }
            Initializer::List(items, _) => match &items[..] {
                [(designators, only @ Initializer::Value(expr))]
                    if designators.is_empty() && self.is_string_for(target.ty, expr) =>
                {
                    self.fill(target, only, parts)
                }
                _ => self.fill_list(target, items, parts),
            },
        }
    }

    fn is_string_for(&self, ty: Type, expr: &ast::Expr) -> bool {
        let ast::ExprKind::String(_, character) = expr.kind else {
            return false;
        };
        let element = self
            .types()
            .target(ty)
            .filter(|element| ty.is_array() && element.is_integer());
        element.is_some_and(|element| element.scalar().size() == character.scalar().size())
    }

    fn fill_string(
        &mut self,
        target: Target,
        expr: &ast::Expr,
        parts: &mut Vec<Part>,
    ) -> Result<u64> {
        let ast::ExprKind::String(bytes, character) = &expr.kind else {
            return Ok(0);
        };
        let (width, room) = (
            character.scalar().size(),
            self.types()
                .size(target.ty)
                .map_or(bytes.len(), |size| size as usize),
        );
        if bytes.len() - width > room {
            self.sources.warn(
                expr.span,
                format!(
                    "this string is too long for `{}`, and is cut short",
                    self.type_name(target.ty)
                ),
            );
        }
        parts.push(Part {
            offset: target.offset,
            bits: None,
            value: PartValue::Bytes(bytes[..room.min(bytes.len())].into()),
        });
        Ok((bytes.len() / width) as u64)
    }

    fn fill_value(
        &mut self,
        target: Target,
        value: Box<Expr>,
        parts: &mut Vec<Part>,
    ) -> Result<()> {
        self.count_values(1, value.span)?;
        let value = self.convert_implicitly(value, target.ty, Purpose::Initialization)?;
        parts.push(Part {
            offset: target.offset,
            bits: target.bits,
            value: PartValue::Expr(value.into()),
        });
        Ok(())
    }

    pub(super) fn count_values(&mut self, count: u64, span: Span) -> Result<()> {
        if count > (limits::INITIALISER_VALUES - self.initialiser_values) as u64 {
            fail!(
                span,
                "the initialisers hold more than the limit of {} values",
                limits::INITIALISER_VALUES
            );
        }
        self.initialiser_values += count as usize;
        Ok(())
    }

    fn fill_list(
        &mut self,
        whole: Target,
        items: &[(Vec<Designator>, Initializer)],
        parts: &mut Vec<Part>,
    ) -> Result<u64> {
        let mut cursor: Cursor = vec![(whole, 0)];
        let mut length = 0;
        for (designators, item) in items {
            let span = span_of(item);
            let repeats = if designators.is_empty() {
                0
            } else {
                self.designate(&mut cursor, designators)?
            };
            let Some(target) = self.settle(&mut cursor, span)? else {
                self.sources.warn(
                    span,
                    format!(
                        "`{}` has no room for this value, so it is ignored",
                        self.type_name(whole.ty)
                    ),
                );
                continue;
            };
            let (level, first_part) = (cursor.len() - 1, parts.len());
            match item {
                Initializer::Value(expr) => {
                    self.fill_first_fit(&mut cursor, target, expr, parts)?
                }
                list => drop(self.fill(target, list, parts)?),
            }
            if repeats > 0 {
                let (stride, original) = (
                    self.size_of(target.ty, span, "a range")?,
                    parts[first_part..].to_vec(),
                );
                self.count_values(
                    repeats.saturating_mul(original.iter().map(weight).sum::<u64>().max(1)),
                    span,
                )?;
                cursor[level].1 += repeats;
                self.part_of(cursor[level], span)?;
                for shift in (1..=repeats as u32).map(|copy| copy * stride) {
                    parts.extend(original.iter().map(|part| Part {
                        offset: part.offset + shift,
                        ..part.clone()
                    }));
                }
            }
            length = length.max(cursor[0].1 + 1);
            self.step(&mut cursor);
        }
        Ok(length)
    }

    /// Descends into aggregates whose braces were left out, to the first part that takes `expr` whole.
    fn fill_first_fit(
        &mut self,
        cursor: &mut Cursor,
        mut target: Target,
        expr: &ast::Expr,
        parts: &mut Vec<Part>,
    ) -> Result<()> {
        let is_string = matches!(expr.kind, ast::ExprKind::String(..));
        let value = if is_string {
            None
        } else {
            Some(self.value(expr)?)
        };
        while !target.ty.is_scalar()
            && value
                .as_ref()
                .is_none_or(|value| value.ty.kind != target.ty.kind)
        {
            if self.is_string_for(target.ty, expr) {
                return self.fill_string(target, expr, parts).map(drop);
            }
            let Some(first) = self.part_of((target, 0), expr.span)? else {
                return Ok(());
            };
            cursor.push((std::mem::replace(&mut target, first), 0));
        }
        let value = value.map_or_else(|| self.value(expr), Ok)?;
        self.fill_value(target, value, parts)
    }

    /// Leaves the aggregates that are full, and gives the next part.
    fn settle(&self, cursor: &mut Cursor, span: Span) -> Result<Option<Target>> {
        loop {
            let part = self.part_of(cursor[cursor.len() - 1], span)?;
            if part.is_some() || cursor.len() == 1 {
                return Ok(part);
            }
            cursor.pop();
            self.step(cursor);
        }
    }

    fn step(&self, cursor: &mut Cursor) {
        if let Some((aggregate, index)) = cursor.last_mut() {
            let is_union = self
                .types()
                .record_of(aggregate.ty)
                .is_some_and(|record| record.is_union);
            *index = if is_union {
                u32::MAX.into()
            } else {
                *index + 1
            };
        }
    }

    /// A scalar counts as its own only part.
    fn part_of(&self, (whole, index): (Target, u64), span: Span) -> Result<Option<Target>> {
        if let Some(layout) = self.types().layout(whole.ty) {
            let field = layout.fields.get(index as usize);
            return Ok(field.map(|field| Target {
                ty: field.ty,
                offset: whole.offset + field.offset,
                bits: field.bits,
            }));
        }
        match (whole.ty.kind, self.types().target(whole.ty)) {
            (Kind::Array(_, Length::Fixed(length)), _) if index >= length.into() => Ok(None),
            (Kind::Array(..), Some(ty)) => {
                let size = u64::from(self.size_of(ty, span, "this initialiser")?);
                let end = super::declarator::check_size(
                    u64::from(whole.offset) + (index + 1) * size,
                    span,
                )?;
                Ok(Some(Target {
                    ty,
                    offset: end - size as u32,
                    bits: None,
                }))
            }
            _ => Ok((index == 0).then_some(whole)),
        }
    }

    /// Moves the cursor to the designated part, and tells how many more elements a range covers.
    fn designate(&mut self, cursor: &mut Cursor, designators: &[Designator]) -> Result<u64> {
        let mut whole = cursor[0].0;
        let mut repeats = 0;
        cursor.clear();
        for designator in designators {
            let (indices, span) = match designator {
                Designator::Field(name) => (
                    self.member_path(whole.ty, name)?
                        .iter()
                        .map(|step| step.0 as u64)
                        .collect(),
                    name.span,
                ),
                Designator::Index(first, last) => {
                    let start = self.integer_constant(first, "an index in an initialiser")?;
                    let end = last.as_ref().map_or(Ok(start), |last| {
                        self.integer_constant(last, "an index in an initialiser")
                    })?;
                    if !whole.ty.is_array()
                        || start > end
                        || end > u32::MAX.into()
                        || self.part_of((whole, end), first.span)?.is_none()
                    {
                        fail!(
                            first.span,
                            "`{}` has no such element",
                            self.type_name(whole.ty)
                        );
                    }
                    repeats = end - start;
                    (vec![start], first.span)
                }
            };
            for index in indices {
                cursor.push((whole, index));
                whole = self.part_of((whole, index), span)?.unwrap_or(whole);
            }
            if repeats > 0 && !std::ptr::eq(designator, &designators[designators.len() - 1]) {
                fail!(span, "a range is supported only as the last designator");
            }
        }
        Ok(repeats)
    }
}

pub fn span_of(initializer: &Initializer) -> Span {
    match initializer {
        Initializer::Value(expr) => expr.span,
        Initializer::List(_, span) => *span,
    }
}

/// How many values a part counts as.
fn weight(part: &Part) -> u64 {
    match &part.value {
        PartValue::Expr(_) => 1,
        PartValue::Bytes(bytes) => 1 + bytes.len() as u64 / 64,
    }
}
