//! Code for calls.

use super::emitter::Emitter;
use crate::c::bytecode::{Body, Op, Register};
use crate::c::check::tree::{Expr, LocalId};
use crate::c::diagnostic::Result;
use crate::c::source::Span;

impl Emitter<'_> {
    /// Gives the register that holds the result.
    #[inline(never)]
    pub fn call(
        &mut self,
        function: &Expr,
        arguments: &[Expr],
        struct_result: Option<LocalId>,
        span: Span,
    ) -> Result<Register> {
        let known = function
            .as_constant()
            .and_then(|address| self.program.function_at(address));
        let callee = known.map(|function| &self.program.functions[function as usize].body);
        let is_in_c = matches!(callee, Some(Body::Code(_)));
        if let (Some(&Body::Pure(pure)), None, [first, rest @ ..]) =
            (callee, struct_result, arguments)
            && rest.len() <= 1
        {
            let result = self.register(span)?;
            let second = rest
                .first()
                .map_or(Ok(result), |second| self.value(second))?;
            let first = self.value(first)?;
            self.top = result + 1;
            return self
                .emit(Op::Pure(result, [first, second], pure), span)
                .map(|()| result);
        }
        let pointer = if known.is_some() {
            0
        } else {
            self.value(function)?
        };
        let struct_result = struct_result.map(|id| (self.local(id).register, self.local(id).size));
        if let Some((to, _)) = struct_result {
            let below_arguments = self.register(span)?;
            self.emit(Op::Move(below_arguments, to), span)?;
        }
        let first = self.registers(arguments.len().max(1), span)?;
        let count = arguments.len() as u16;
        // Last to first, as gcc does on x86-64.
        for (register, argument) in (first..first + count).zip(arguments).rev() {
            self.value_into(argument, register)?;
        }
        self.emit(
            known.map_or(
                Op::CallPointer {
                    first,
                    count,
                    pointer,
                },
                |function| Op::Call {
                    first,
                    count,
                    function,
                },
            ),
            span,
        )?;
        self.top = first + 1;
        match struct_result {
            // A function in C fills `to` itself; the host and libc point to a struct of their own.
            Some((to, size)) if !is_in_c => self
                .emit(
                    Op::Copy {
                        to,
                        from: first,
                        size,
                    },
                    span,
                )
                .map(|()| to),
            Some((to, _)) => Ok(to),
            None => Ok(first),
        }
    }
}
