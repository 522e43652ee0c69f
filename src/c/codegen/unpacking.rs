//! A small struct parameter that is only used member by member needs no memory: like a scalar whose
//! address is never taken, it lives in registers, one a member.

use std::collections::BTreeSet;

use super::emitter::Emitter;
use crate::c::bytecode::{Address, Code, Op, Program, Register};
use crate::c::check::tree::{Body, Expr, ExprKind, LocalId};
use crate::c::diagnostic::Result;
use crate::c::source::Sources;
use crate::c::types::{Field, Type, Types};

const MOST_MEMBERS: usize = 4;

fn members(types: &Types, ty: Type) -> &[Field] {
    types.layout(ty).map_or(&[], |layout| &layout.fields)
}

fn fits_registers(types: &Types, ty: Type) -> bool {
    let members = members(types, ty);
    let is_plain = |it: &Field| it.ty.is_scalar() && !it.ty.is_volatile && it.bits.is_none();
    !ty.is_volatile
        && (1..=MOST_MEMBERS).contains(&members.len())
        && members.iter().all(is_plain)
        && members.is_sorted_by(|a, b| a.offset < b.offset)
}

/// Unpacks every parameter that fits, and starts again if one turns out to be used as a whole.
pub fn translate(program: &mut Program, sources: &Sources, body: &Body) -> Result<Code> {
    let fits = |&id: &LocalId| fits_registers(&program.types, body.locals[id as usize].ty);
    let mut unpacked: BTreeSet<_> = body.parameters.iter().copied().filter(fits).collect();
    let (code, switches) = (program.code.len(), program.switches.len());
    let discarded = program.discarded_results.len();
    loop {
        match Emitter::function(program, sources, body, &unpacked) {
            Ok((code, used_whole)) if used_whole.is_empty() => return Ok(code),
            Ok((_, used_whole)) => unpacked.retain(|id| !used_whole.contains(id)),
            Err(problem) if unpacked.is_empty() => return Err(problem),
            // The members may have taken it past the limit on registers.
            Err(_) => unpacked.clear(),
        }
        program.code.truncate(code);
        program.sites.truncate(code);
        program.switches.truncate(switches);
        program.discarded_results.truncate(discarded);
    }
}

impl Emitter<'_> {
    /// `arrives_in` points to the caller's struct.
    pub fn unpack(&mut self, id: LocalId, arrives_in: Register) -> Result<()> {
        let (ty, span) = (self.local(id).ty, self.body.start);
        let members = members(&self.program.types, ty).to_vec();
        let first = self.registers(members.len(), span)?;
        (self.local(id).register, self.local(id).registers) = (first, members.len() as u16);
        for (register, member) in (first..).zip(members) {
            let address = Address {
                offset: member.offset as i32,
                ..Address::at(arrives_in)
            };
            self.emit(Op::load(member.ty.scalar(), false, register, address), span)?;
        }
        Ok(())
    }

    /// The register of a place that is a member of an unpacked struct.
    pub fn member_register(&self, place: &Expr) -> Option<Register> {
        if let ExprKind::Deref(address) = &place.kind
            && let ExprKind::Offset {
                pointer,
                index,
                scale: 1,
            } = &address.kind
            && let ExprKind::LocalAddress(id) = pointer.kind
            && let local = &self.code.variables[id as usize]
            && !local.in_memory
        {
            let is_it = |member: &Field| {
                index.as_constant() == Some(member.offset.into())
                    && member.ty.kind == place.ty.kind
                    && !place.ty.is_volatile
            };
            let number = members(&self.program.types, local.ty)
                .iter()
                .position(is_it)?;
            return Some(local.register + number as Register);
        }
        None
    }

    /// The register that holds a local, or points to it.
    pub fn whole(&mut self, id: LocalId) -> Register {
        if self.local(id).ty.is_record() && !self.local(id).in_memory {
            self.used_whole.insert(id);
        }
        self.local(id).register
    }
}
