//! Code that finds, reads and writes places.

use super::emitter::Emitter;
use crate::c::bytecode::{Address, Bits, Op, Operator, Register, Scalar};
use crate::c::check::tree::{Expr, ExprKind};
use crate::c::diagnostic::Result;
use crate::c::source::Span;
use crate::c::types::Type;

#[derive(Clone, Copy)]
pub enum Place {
    Register(Register),
    Memory {
        address: Address,
        ty: Type,
        bits: Option<Bits>,
    },
}

impl Emitter<'_> {
    pub fn place(&mut self, place: &Expr) -> Result<Place> {
        if let Some(register) = self.member_register(place) {
            return Ok(Place::Register(register));
        }
        let (address, bits) = match &place.kind {
            ExprKind::Local(id) if self.local(*id).in_memory => {
                (Address::at(self.whole(*id)), None)
            }
            ExprKind::Local(id) => return Ok(Place::Register(self.whole(*id))),
            ExprKind::BitField(pointer, bits) => (self.address(pointer)?, Some(*bits)),
            ExprKind::Deref(pointer) => (self.address(pointer)?, None),
            _ => unreachable!("the checker reads and assigns only places"),
        };
        Ok(Place::Memory {
            address,
            ty: place.ty,
            bits,
        })
    }

    /// Folds as much of the pointer's arithmetic as fits into one address.
    pub fn address(&mut self, pointer: &Expr) -> Result<Address> {
        let ExprKind::Offset {
            pointer: base,
            index,
            scale,
        } = &pointer.kind
        else {
            return Ok(Address::at(self.value(pointer)?));
        };
        let mut address = self.address(base)?;
        let mut index = Some(&**index);
        while let Some((rest, steps)) = index.and_then(constant_term)
            && let Ok(bytes) = i32::try_from(steps.wrapping_mul((*scale).into()) as i64)
            && let Some(offset) = address.offset.checked_add(bytes)
        {
            (index, address.offset) = (rest, offset);
        }
        let Some(index) = index else {
            return Ok(address);
        };
        if address.scale != 0 {
            address = Address::at(self.pointer_to(address, pointer.span)?);
        }
        Ok(Address {
            index: self.value(index)?,
            scale: *scale,
            ..address
        })
    }

    fn pointer_to(&mut self, address: Address, span: Span) -> Result<Register> {
        if address.scale == 0 && address.offset == 0 {
            return Ok(address.base);
        }
        let pointer = self.register(span)?;
        self.emit(Op::Offset(pointer, address), span)?;
        Ok(pointer)
    }

    pub fn load(&mut self, place: Place, result: Register, span: Span) -> Result<()> {
        match place {
            Place::Register(register) => self.copy_register(result, register, span),
            Place::Memory { address, ty, .. } if ty.is_record() => {
                self.emit(Op::Offset(result, address), span)
            }
            Place::Memory {
                address,
                ty,
                bits: None,
            } => self.emit(Op::load(ty.scalar(), ty.is_volatile, result, address), span),
            Place::Memory {
                address,
                ty,
                bits: Some(bits),
            } => {
                let unit = self.load_unit(address, bits, ty.is_volatile, span)?;
                self.emit(Op::Extract(result, unit, bits), span)
            }
        }
    }

    /// Gives the register that holds the place's new value.
    pub fn store(&mut self, place: Place, value: Register, span: Span) -> Result<Register> {
        match place {
            Place::Register(register) => {
                self.copy_register(register, value, span).map(|()| register)
            }
            Place::Memory { address, ty, .. } if ty.is_record() => {
                let (to, size) = (
                    self.pointer_to(address, span)?,
                    self.program.types.size(ty).unwrap_or(0),
                );
                self.emit(
                    Op::Copy {
                        to,
                        from: value,
                        size,
                    },
                    span,
                )
                .map(|()| to)
            }
            Place::Memory {
                address,
                ty,
                bits: None,
            } => self
                .emit(Op::store(ty.scalar(), ty.is_volatile, value, address), span)
                .map(|()| value),
            Place::Memory {
                address,
                ty,
                bits: Some(bits),
            } => {
                let unit = self.load_unit(address, bits, ty.is_volatile, span)?;
                self.emit(Op::Insert(unit, value, bits), span)?;
                for (scalar, address, share) in pieces(address, bits) {
                    let piece = self.register(span)?;
                    self.emit(Op::Extract(piece, unit, share), span)?;
                    self.emit(Op::store(scalar, ty.is_volatile, piece, address), span)?;
                    self.top = piece;
                }
                self.emit(Op::Extract(unit, unit, bits), span)
                    .map(|()| unit)
            }
        }
    }

    fn load_unit(
        &mut self,
        address: Address,
        bits: Bits,
        volatile: bool,
        span: Span,
    ) -> Result<Register> {
        let unit = self.register(span)?;
        for (scalar, address, share) in pieces(address, bits) {
            let piece = if share.shift == 0 {
                unit
            } else {
                self.register(span)?
            };
            self.emit(Op::load(scalar, volatile, piece, address), span)?;
            if piece != unit {
                self.emit(Op::Insert(unit, piece, share), span)?;
            }
            self.top = unit + 1;
        }
        Ok(unit)
    }

    pub fn copy_register(&mut self, to: Register, from: Register, span: Span) -> Result<()> {
        if to == from {
            Ok(())
        } else {
            self.emit(Op::Move(to, from), span)
        }
    }

    pub fn assign(&mut self, place: &Expr, value: &Expr, span: Span) -> Result<Register> {
        let place = self.place(place)?;
        self.store_value(place, value, span)
    }

    fn store_value(&mut self, place: Place, value: &Expr, span: Span) -> Result<Register> {
        if let Place::Register(register) = place {
            return self.value_into(value, register).map(|()| register);
        }
        let register = self.value(value)?;
        self.store(place, register, span)
    }

    /// Gives the old value if `keeps_old`, else the new one. The operand is computed before the place
    /// is read, since a function that it calls may change the place.
    pub fn update(
        &mut self,
        [place, operand, value]: [&Expr; 3],
        keeps_old: bool,
        span: Span,
    ) -> Result<Register> {
        let operand = if operand.as_constant().is_some() {
            0
        } else {
            self.value(operand)?
        };
        let place = self.place(place)?;
        let old = match place {
            Place::Register(register) if !keeps_old => register,
            _ => self.register(span)?,
        };
        self.load(place, old, span)?;
        self.updates.push((old, operand));
        let new = self.store_value(place, value, span)?;
        self.updates.pop();
        Ok(if keeps_old { old } else { new })
    }
}

/// Splits an index such as `i + 1` into what varies, if anything, and the constant.
fn constant_term(index: &Expr) -> Option<(Option<&Expr>, u64)> {
    match &index.kind {
        ExprKind::Constant(value) => Some((None, *value)),
        ExprKind::Compute(Operator::AddInt | Operator::Add, rest, term) => {
            Some((Some(rest), term.as_constant()?))
        }
        ExprKind::Compute(Operator::SubInt | Operator::Sub, rest, term) => {
            Some((Some(rest), term.as_constant()?.wrapping_neg()))
        }
        _ => None,
    }
}

/// The accesses that make up a bit-field's unit, each with its share of it. Only a packed one has several.
fn pieces(address: Address, bits: Bits) -> impl Iterator<Item = (Scalar, Address, Bits)> {
    [8, 4, 2, 1]
        .into_iter()
        .filter(move |size| bits.bytes & size != 0)
        .map(move |size: u8| {
            let before = bits.bytes & !(2 * size - 1);
            let address = Address {
                offset: address.offset.wrapping_add(before.into()),
                ..address
            };
            (
                Scalar::integer(size.into(), false),
                address,
                Bits {
                    shift: 8 * before,
                    width: 8 * size,
                    signed: false,
                    ..bits
                },
            )
        })
}
