//! Code for statements and initialisers.

use super::emitter::Emitter;
use super::place::Place;
use crate::c::bytecode::{Address, Op, Scalar, SwitchTable};
use crate::c::check::tree::{Expr, ExprKind, LocalId, Part, PartValue, Stmt};
use crate::c::diagnostic::Result;
use crate::c::source::Span;

impl Emitter<'_> {
    pub fn statements(&mut self, statements: &[Stmt]) -> Result<()> {
        let mut rest = statements.iter().peekable();
        while let Some(statement) = rest.next() {
            match statement {
                Stmt::Declare(id, span) => self.declare(
                    *id,
                    matches!(rest.peek(), Some(Stmt::Initialize(..))),
                    *span,
                )?,
                other => self.temporarily(|emitter| emitter.statement(other))?,
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Stmt) -> Result<()> {
        match statement {
            Stmt::Declare(..) => Ok(()),
            Stmt::Expr(expr) => self.effect(expr),
            Stmt::Initialize(id, parts, span) => self.initialize(*id, parts, *span),
            Stmt::Block(statements, end) => self.block(statements, *end, |_| Ok(())),
            Stmt::Label(label) => {
                self.place_label(*label);
                Ok(())
            }
            Stmt::Jump {
                target,
                blocks_left,
                span,
            } => {
                self.leave_blocks(*blocks_left, *span)?;
                self.emit(Op::Jump(*target), *span)
            }
            Stmt::JumpIf(test, when, target) => self.branch(test, *when, *target),
            Stmt::Switch {
                value,
                cases,
                default,
            } => {
                let register = self.value(value)?;
                self.program.switches.push(SwitchTable {
                    cases: cases.clone(),
                    default: *default,
                });
                self.emit(
                    Op::Switch(register, self.program.switches.len() as u32 - 1),
                    value.span,
                )
            }
            Stmt::Return(value, struct_size) => self.return_value(value, *struct_size),
        }
    }

    /// Runs `statements` and then `finish` in a scope of their own.
    pub fn block(
        &mut self,
        statements: &[Stmt],
        end: Span,
        finish: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.blocks.push(Vec::new());
        self.statements(statements)?;
        finish(self)?;
        self.leave_blocks(1, end)?;
        self.end_scope();
        Ok(())
    }

    /// Ends the lives of the locals in memory of the innermost `count` blocks.
    fn leave_blocks(&mut self, count: usize, span: Span) -> Result<()> {
        let left = self
            .blocks
            .iter()
            .rev()
            .take(count)
            .flatten()
            .map(|&id| (id, &self.code.variables[id as usize]));
        let endings =
            left.filter(|(_, local)| local.in_memory)
                .map(|(variable, local)| match local.ty.size_variable() {
                    Some(_) => Op::Deallocate { variable },
                    None => Op::Renew(local.register),
                });
        endings
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|op| self.emit(op, span))
    }

    fn declare(&mut self, id: LocalId, is_initialized: bool, span: Span) -> Result<()> {
        let (in_memory, size_variable) =
            (self.local(id).in_memory, self.local(id).ty.size_variable());
        if let Some(size) = size_variable {
            let (pointer, size) = (self.register(span)?, self.local(size).register);
            self.local(id).register = pointer;
            self.emit(
                Op::Allocate {
                    pointer,
                    size,
                    variable: id,
                },
                span,
            )?;
        } else if !in_memory {
            let register = self.register(span)?;
            self.local(id).register = register;
            if !is_initialized {
                self.emit(Op::Constant(register, 0), span)?;
            }
        }
        self.local(id).scope.start = self.here();
        if let Some(block) = self.blocks.last_mut() {
            block.push(id);
        }
        Ok(())
    }

    #[inline(never)]
    fn initialize(&mut self, id: LocalId, parts: &[Part], span: Span) -> Result<()> {
        let local = self.local(id);
        let (register, size) = (local.register, local.size);
        if !local.in_memory {
            match parts.last().map(|part| &part.value) {
                Some(PartValue::Expr(value)) => self.value_into(value, register)?,
                _ => self.emit(Op::Constant(register, 0), span)?,
            }
            // Until now the register held something else.
            self.local(id).scope.start = self.here();
            return Ok(());
        }
        let covered = parts.iter().try_fold(0, |end, part| match &part.value {
            PartValue::Expr(value) if part.offset == end && part.bits.is_none() => {
                Some(end + self.program.types.size(value.ty)?)
            }
            _ => None,
        });
        if covered != Some(size) {
            self.emit(Op::Clear { to: register, size }, span)?;
        }
        for part in parts {
            let address = Address {
                offset: part.offset as i32,
                ..Address::at(register)
            };
            self.temporarily(|emitter| match &part.value {
                PartValue::Bytes(bytes) => emitter.store_bytes(address, bytes, span),
                PartValue::Expr(value) => {
                    let register = emitter.value(value)?;
                    emitter
                        .store(
                            Place::Memory {
                                address,
                                ty: value.ty,
                                bits: part.bits,
                            },
                            register,
                            value.span,
                        )
                        .map(drop)
                }
            })?;
        }
        Ok(())
    }

    fn store_bytes(&mut self, mut address: Address, bytes: &[u8], span: Span) -> Result<()> {
        let register = self.register(span)?;
        let (words, rest) = bytes.as_chunks::<8>();
        let words = words
            .iter()
            .map(|&word| (Scalar::Word, u64::from_le_bytes(word)));
        for (scalar, value) in words.chain(rest.iter().map(|&byte| (Scalar::U8, byte.into()))) {
            self.emit(Op::Constant(register, value), span)?;
            self.emit(Op::store(scalar, false, register, address), span)?;
            address.offset += scalar.size() as i32;
        }
        Ok(())
    }

    fn return_value(&mut self, value: &Expr, struct_size: Option<u32>) -> Result<()> {
        if let Some((literal, parts, span)) = compound_literal(value)
            && struct_size == Some(self.local(literal).size)
        {
            // Nothing can point to the literal yet, so it is built where the caller wants it.
            let to = self.register(span)?;
            self.code.in_frame.retain(|&local| local != literal);
            self.local(literal).register = to;
            self.emit(Op::ResultAddress(to), span)?;
            self.initialize(literal, parts, span)?;
            return self.emit(Op::Return(to), value.span);
        }
        let mut result = self.value(value)?;
        if let Some(size) = struct_size {
            let to = self.register(value.span)?;
            self.emit(Op::ResultAddress(to), value.span)?;
            self.emit(
                Op::Copy {
                    to,
                    from: result,
                    size,
                },
                value.span,
            )?;
            result = to;
        }
        self.emit(Op::Return(result), value.span)
    }
}

/// The local and the initialiser of a value that is nothing but `(type){ ... }`.
fn compound_literal(value: &Expr) -> Option<(LocalId, &[Part], Span)> {
    if let ExprKind::Read(place) = &value.kind
        && let ExprKind::Deref(pointer) = &place.kind
        && let ExprKind::Then(statements, address) = &pointer.kind
        && let [Stmt::Initialize(local, parts, span)] = &statements[..]
        && matches!(address.kind, ExprKind::LocalAddress(id) if id == *local)
    {
        return Some((*local, parts, *span));
    }
    None
}
