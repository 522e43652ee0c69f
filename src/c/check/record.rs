//! Structs, unions and enums.

use super::declarator::{check_depth, check_size};
use super::{Checker, Entity};
use crate::c::bytecode::Bits;
use crate::c::diagnostic::{Result, fail};
use crate::c::parse::ast::{self, BaseType, Declaration};
use crate::c::source::Span;
use crate::c::types::{Field, Kind, Layout, Length, Record, Type};

/// A struct or union whose members are being placed.
struct Builder {
    layout: Layout,
    is_union: bool,
    /// Whether the member being placed is packed.
    packed: bool,
    packing: Option<u32>,
    used_bits: u64,
    ends_flexibly: bool,
}

impl Builder {
    fn next_bit(&self) -> u64 {
        if self.is_union { 0 } else { self.used_bits }
    }

    fn add(&mut self, field: Field, names: Vec<String>, span: Span) -> Result<()> {
        for name in names {
            if self.layout.by_name.contains_key(&name) {
                fail!(span, "there is already a member called `{name}`");
            }
            self.layout.by_name.insert(name, self.layout.fields.len());
        }
        self.layout.fields.push(field);
        Ok(())
    }

    fn bit_field(&mut self, name: &str, ty: Type, width: u64, span: Span) -> Result<()> {
        let size = ty.scalar().size() as u64;
        if !ty.is_integer() || width > 8 * size || (width == 0 && !name.is_empty()) {
            fail!(
                span,
                "a bit-field needs an integer type, and a width from 1 to that of its type"
            );
        }
        let (mut start, is_tight) = (self.next_bit(), self.packed || self.packing.is_some());
        if width == 0 || (!is_tight && start % (8 * size) + width > 8 * size) {
            start = start.next_multiple_of(8 * size);
        }
        self.used_bits = self.used_bits.max(start + width);
        if name.is_empty() {
            return Ok(());
        }
        let (offset, bytes) = if is_tight {
            (start / 8, (start % 8 + width).div_ceil(8))
        } else {
            (start / (8 * size) * size, size)
        };
        if bytes > 8 {
            fail!(
                span,
                "a packed bit-field that lies across nine bytes is not supported"
            );
        }
        self.align(size as u32, None);
        let bits = Some(Bits {
            bytes: bytes as u8,
            shift: (start - 8 * offset) as u8,
            width: width as u8,
            signed: ty.is_signed(),
        });
        self.add(
            Field {
                name: name.to_owned(),
                ty,
                offset: offset as u32,
                bits,
            },
            vec![name.to_owned()],
            span,
        )
    }

    /// The alignment of a member, which the whole must have too.
    fn align(&mut self, natural: u32, asked: Option<u32>) -> u32 {
        let wanted = asked
            .unwrap_or(1)
            .max(if self.packed { 1 } else { natural });
        let align = wanted.min(self.packing.unwrap_or(u32::MAX));
        self.layout.align = self.layout.align.max(align);
        align
    }

    fn finish(self, span: Span) -> Result<Layout> {
        let size = self
            .used_bits
            .div_ceil(8)
            .next_multiple_of(self.layout.align.into());
        Ok(Layout {
            size: check_size(size, span)?,
            ..self.layout
        })
    }
}

impl Checker<'_> {
    fn tag(&self, tag: &ast::Identifier, only_here: bool) -> Option<Type> {
        let scopes = self
            .scopes
            .iter()
            .rev()
            .take(if only_here { 1 } else { usize::MAX });
        scopes
            .filter_map(|scope| scope.tags.get(&tag.name))
            .next()
            .copied()
    }

    pub(super) fn record_type(&mut self, record: &ast::Record, span: Span) -> Result<Type> {
        let only_here = record.members.is_some() || record.stands_alone;
        let ty = match record.tag.as_ref().and_then(|tag| self.tag(tag, only_here)) {
            Some(ty) => ty,
            None => {
                let tag = record.tag.as_ref().map(|tag| tag.name.to_string());
                let ty = self.module.types.record(Record {
                    tag,
                    is_union: record.is_union,
                    layout: None,
                });
                self.scope()
                    .tags
                    .extend(record.tag.iter().map(|tag| (tag.name.clone(), ty)));
                ty
            }
        };
        let span = record.tag.as_ref().map_or(span, |tag| tag.span);
        let id = match ty.kind {
            Kind::Record(id) if self.types().records[id as usize].is_union == record.is_union => {
                id as usize
            }
            _ => fail!(
                span,
                "this name already belongs to `{}`",
                self.type_name(ty)
            ),
        };
        if let Some(members) = &record.members {
            let layout = self.lay_out(record, members, span)?;
            if self.module.types.records[id]
                .layout
                .replace(layout)
                .is_some()
            {
                fail!(
                    span,
                    "`{}` is defined twice; does a header lack an include guard?",
                    self.type_name(ty)
                );
            }
        }
        Ok(ty)
    }

    fn lay_out(
        &mut self,
        record: &ast::Record,
        members: &[Declaration],
        span: Span,
    ) -> Result<Layout> {
        let layout = Layout {
            align: self.alignment([&record.attributes])?.unwrap_or(1),
            ..Layout::default()
        };
        let mut builder = Builder {
            layout,
            is_union: record.is_union,
            packed: false,
            packing: record.attributes.packing,
            used_bits: 0,
            ends_flexibly: false,
        };
        for member in members {
            let Declaration::Names(specifiers, names) = member else {
                self.declaration(member, &mut Vec::new())?;
                continue;
            };
            let base = self.base_type(specifiers)?;
            builder.packed = record.attributes.packed;
            if names.is_empty()
                && matches!(&specifiers.base, BaseType::Record(inner) if inner.tag.is_none())
            {
                self.place_member(&mut builder, "", base, None, specifiers.span)?;
            }
            for ast::Declared {
                declarator,
                bit_width,
                ..
            } in names
            {
                let name = declarator.name.as_ref().map_or("", |name| &name.name);
                let ty = self.derived_type(base, declarator, None)?;
                let align = self.alignment([&specifiers.attributes, &declarator.attributes])?;
                builder.packed = record.attributes.packed
                    || specifiers.attributes.packed
                    || declarator.attributes.packed;
                match bit_width {
                    Some(width) => builder.bit_field(
                        name,
                        ty,
                        self.integer_constant(width, "a bit-field's width")?,
                        width.span,
                    )?,
                    None => self.place_member(&mut builder, name, ty, align, declarator.span)?,
                }
            }
        }
        builder.finish(span)
    }

    fn place_member(
        &self,
        builder: &mut Builder,
        name: &str,
        ty: Type,
        align: Option<u32>,
        span: Span,
    ) -> Result<()> {
        if builder.ends_flexibly {
            fail!(span, "nothing can follow an array member without a length");
        }
        builder.ends_flexibly = matches!(ty.kind, Kind::Array(_, Length::Unknown));
        let size = if builder.ends_flexibly {
            0
        } else {
            self.size_of(ty, span, "this member")?
        };
        let align = builder.align(self.types().align(ty), align);
        let offset = builder
            .next_bit()
            .div_ceil(8)
            .next_multiple_of(align.into());
        builder.used_bits = builder
            .used_bits
            .max(8 * u64::from(check_size(offset + u64::from(size), span)?));

        let mut innermost = ty;
        while let Some(element) = self
            .types()
            .target(innermost)
            .filter(|_| innermost.is_array())
        {
            innermost = element;
        }
        let inner = self.types().layout(innermost);
        let depth = 1 + u32::from(ty.depth) + inner.map_or(0, |inner| inner.depth.into());
        check_depth(depth, span)?;
        builder.layout.depth = builder.layout.depth.max(depth as u8);
        let mut names = match inner {
            Some(inner) if name.is_empty() => inner.by_name.keys().cloned().collect(),
            _ => vec![name.to_owned()],
        };
        names.sort();
        builder.add(
            Field {
                name: name.to_owned(),
                ty,
                offset: offset as u32,
                bits: None,
            },
            names,
            span,
        )
    }

    /// As in gcc, an enum is `unsigned` unless it has a negative constant.
    pub(super) fn enum_type(&mut self, enumeration: &ast::Enum) -> Result<Type> {
        let Some(constants) = &enumeration.constants else {
            let known = enumeration
                .tag
                .as_ref()
                .and_then(|tag| self.tag(tag, false));
            return Ok(known.filter(|ty| ty.is_integer()).unwrap_or(Type::UNSIGNED));
        };
        let (mut next, mut least, mut greatest) = (0i64, 0, 0);
        for (name, value) in constants {
            if let Some(value) = value {
                next = self.integer_constant(value, "an enum's value")? as i64;
            }
            let ty = match next {
                _ if i32::try_from(next).is_ok() => Type::INT,
                _ if u32::try_from(next).is_ok() => Type::UNSIGNED,
                _ => Type::LONG,
            };
            self.bind(name, Entity::Constant(next as u64), ty)?;
            (least, greatest, next) = (least.min(next), greatest.max(next), next.wrapping_add(1));
        }
        let ty = match least {
            0 if u32::try_from(greatest).is_ok() => Type::UNSIGNED,
            _ if i32::try_from(least).is_ok() && i32::try_from(greatest).is_ok() => Type::INT,
            _ => Type::LONG,
        };
        let Some(tag) = &enumeration.tag else {
            return Ok(ty);
        };
        let ty = self.module.types.named(ty, &format!("enum {}", tag.name));
        if self.scope().tags.insert(tag.name.clone(), ty).is_some() {
            fail!(
                tag.span,
                "`{}` already names a struct, a union or an enum",
                tag.name
            );
        }
        Ok(ty)
    }
}
