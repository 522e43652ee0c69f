//! The parts of types that do not fit in a [`Type`].

use std::collections::HashMap;

use super::{Kind, Length, Type, TypeId};
use crate::c::bytecode::Bits;

#[derive(Clone, Debug)]
pub struct Signature {
    pub result: Type,
    pub parameters: Vec<Type>,
    pub variadic: bool,
    pub prototyped: bool,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Empty for a struct or union whose own members count as the outer one's.
    pub name: String,
    pub ty: Type,
    pub offset: u32,
    pub bits: Option<Bits>,
}

#[derive(Debug, Default)]
pub struct Layout {
    pub fields: Vec<Field>,
    /// For each member's name, the field that is it or holds it.
    pub by_name: HashMap<String, usize>,
    pub size: u32,
    pub align: u32,
    pub depth: u8,
}

#[derive(Debug)]
pub struct Record {
    pub tag: Option<String>,
    pub is_union: bool,
    /// `None` until the members are known.
    pub layout: Option<Layout>,
}

#[derive(Debug, Default)]
pub struct Types {
    targets: Vec<Type>,
    signatures: Vec<Signature>,
    pub records: Vec<Record>,
    aliases: Vec<String>,
}

impl Types {
    fn derive(&mut self, target: Type, kind: impl FnOnce(TypeId) -> Kind) -> Type {
        self.targets.push(target);
        Type {
            depth: target.depth.saturating_add(1),
            ..Type::of(kind(TypeId(self.targets.len() as u32 - 1)))
        }
    }

    pub fn pointer_to(&mut self, target: Type) -> Type {
        self.derive(target, Kind::Pointer)
    }

    pub fn array_of(&mut self, element: Type, length: Length) -> Type {
        self.derive(element, |id| Kind::Array(id, length))
    }

    pub fn function(&mut self, signature: Signature) -> Type {
        let deepest = signature
            .parameters
            .iter()
            .fold(signature.result.depth, |depth, ty| depth.max(ty.depth));
        self.signatures.push(signature);
        Type {
            depth: deepest.saturating_add(1),
            ..Type::of(Kind::Function(self.signatures.len() as u32 - 1))
        }
    }

    pub fn record(&mut self, record: Record) -> Type {
        self.records.push(record);
        Type::of(Kind::Record(self.records.len() as u32 - 1))
    }

    pub fn named(&mut self, ty: Type, name: &str) -> Type {
        self.aliases.push(name.to_owned());
        Type {
            alias: self.aliases.len() as u32,
            ..ty
        }
    }

    pub(super) fn alias(&self, ty: Type) -> Option<&str> {
        Some(&self.aliases[ty.alias.checked_sub(1)? as usize])
    }

    /// What a pointer points to, or an array's element, which shares the array's qualifiers.
    pub fn target(&self, ty: Type) -> Option<Type> {
        match ty.kind {
            Kind::Pointer(id) => Some(self.targets[id.0 as usize]),
            Kind::Array(id, _) => {
                Some(self.targets[id.0 as usize].qualified(ty.is_const, ty.is_volatile))
            }
            _ => None,
        }
    }

    pub fn signature(&self, ty: Type) -> Option<&Signature> {
        match ty.kind {
            Kind::Function(id) => Some(&self.signatures[id as usize]),
            _ => None,
        }
    }

    pub fn record_of(&self, ty: Type) -> Option<&Record> {
        match ty.kind {
            Kind::Record(id) => Some(&self.records[id as usize]),
            _ => None,
        }
    }

    pub fn layout(&self, ty: Type) -> Option<&Layout> {
        self.record_of(ty)?.layout.as_ref()
    }

    /// `None` for a type that is incomplete, or whose size is known only at run time.
    pub fn size(&self, ty: Type) -> Option<u32> {
        match ty.kind {
            Kind::Void
            | Kind::Function(_)
            | Kind::Array(_, Length::Unknown | Length::Variable(_)) => None,
            Kind::Array(_, Length::Fixed(length)) => {
                self.size(self.target(ty)?)?.checked_mul(length)
            }
            Kind::Record(_) => Some(self.layout(ty)?.size),
            Kind::LongDouble => Some(16),
            _ => Some(ty.scalar().size() as u32),
        }
    }

    pub fn align(&self, ty: Type) -> u32 {
        match (ty.align_shift, ty.kind) {
            (Some(shift), _) => 1 << shift,
            (None, Kind::Array(..)) => self.target(ty).map_or(1, |element| self.align(element)),
            (None, Kind::Record(_)) => self.layout(ty).map_or(1, |layout| layout.align),
            (None, _) => self.size(ty).unwrap_or(1),
        }
    }

    /// The alignment of a variable: the x86-64 ABI puts arrays of 16 bytes or more on 16.
    pub fn variable_align(&self, ty: Type) -> u32 {
        let is_large_array = ty.is_array() && self.size(ty).is_none_or(|size| size >= 16);
        self.align(ty).max(if is_large_array { 16 } else { 1 })
    }

    /// Whether the two are the same type to C, apart from their own qualifiers.
    pub fn compatible(&self, a: Type, b: Type) -> bool {
        // Typedefs can make a type of exponential size; past this many steps it gets the benefit of the doubt.
        self.compatible_within(a, b, &mut 10_000)
    }

    fn compatible_within(&self, a: Type, b: Type, steps: &mut u32) -> bool {
        if a.kind == b.kind || *steps == 0 {
            return true;
        }
        *steps -= 1;
        match (a.kind, b.kind) {
            (Kind::Array(_, Length::Fixed(m)), Kind::Array(_, Length::Fixed(n))) if m != n => false,
            (Kind::Pointer(_), Kind::Pointer(_)) | (Kind::Array(..), Kind::Array(..)) => {
                self.target(a).zip(self.target(b)).is_some_and(|(a, b)| {
                    (a.is_array() || (a.is_const, a.is_volatile) == (b.is_const, b.is_volatile))
                        && self.compatible_within(a, b, steps)
                })
            }
            _ => self
                .signature(a)
                .zip(self.signature(b))
                .is_some_and(|(a, b)| {
                    self.compatible_within(a.result, b.result, steps)
                        && (!(a.prototyped && b.prototyped)
                            || (a.variadic, a.parameters.len()) == (b.variadic, b.parameters.len())
                                && a.parameters
                                    .iter()
                                    .zip(&b.parameters)
                                    .all(|(&a, &b)| self.compatible_within(a, b, steps)))
                }),
        }
    }
}
