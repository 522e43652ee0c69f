//! Code for expressions: for their value, for their effect, or as a jump.

use super::emitter::Emitter;
use crate::c::bytecode::{Op, Operand, Operator, Register, Test};
use crate::c::check::tree::{Expr, ExprKind, Label};
use crate::c::diagnostic::Result;

impl Emitter<'_> {
    /// A register that holds the value: a variable's own, or a new one.
    pub fn value(&mut self, expr: &Expr) -> Result<Register> {
        match &expr.kind {
            ExprKind::Read(place) => {
                if let ExprKind::Local(id) = place.kind
                    && (!self.local(id).in_memory || place.ty.is_record())
                {
                    return Ok(self.whole(id));
                } else if let Some(register) = self.member_register(place) {
                    return Ok(register);
                }
            }
            ExprKind::LocalAddress(id) => return Ok(self.whole(*id)),
            ExprKind::GlobalAddress(id) if self.globals.contains_key(id) => {
                return Ok(self.globals[id]);
            }
            ExprKind::VariableArguments => return Ok(self.code.parameters),
            ExprKind::OldValue => return Ok(self.updates[self.updates.len() - 1].0),
            ExprKind::Operand => return Ok(self.updates[self.updates.len() - 1].1),
            ExprKind::Assign(place, value) => return self.assign(place, value, expr.span),
            ExprKind::Update {
                place,
                operand,
                value,
                postfix,
            } => return self.update([place, operand, value], *postfix, expr.span),
            ExprKind::Call {
                function,
                arguments,
                result,
            } => return self.call(function, arguments, *result, expr.span),
            ExprKind::Then(statements, value) => {
                self.statements(statements)?;
                return self.value(value);
            }
            _ => {}
        }
        let result = self.register(expr.span)?;
        self.value_into(expr, result)?;
        Ok(result)
    }

    fn operand(&mut self, expr: &Expr) -> Result<Operand> {
        expr.as_constant().map_or_else(
            || self.value(expr).map(Operand::Register),
            |value| Ok(Operand::Constant(value)),
        )
    }

    /// Writes `result` only after every operand is read, so it may be a variable that `expr` uses.
    pub fn value_into(&mut self, expr: &Expr, result: Register) -> Result<()> {
        let (span, top) = (expr.span, self.top);
        let op = match &expr.kind {
            ExprKind::Constant(value) => Some(Op::Constant(result, *value)),
            ExprKind::GlobalAddress(id) => Some(Op::Global(result, *id)),
            ExprKind::Offset { .. } => Some(Op::Offset(result, self.address(expr)?)),
            ExprKind::Convert(conversion, value) => {
                Some(Op::Convert(result, self.value(value)?, *conversion))
            }
            ExprKind::PointerToInteger(value) => {
                Some(Op::PointerToInteger(result, self.value(value)?))
            }
            ExprKind::IntegerToPointer(value) => {
                Some(Op::IntegerToPointer(result, self.value(value)?))
            }
            ExprKind::Compute(operator, left, right) => {
                Some(self.compute(*operator, left, right, result)?)
            }
            ExprKind::Read(place) => self
                .place(place)
                .and_then(|place| self.load(place, result, span))
                .map(|()| None)?,
            ExprKind::Test(..) | ExprKind::Logical { .. } => {
                self.truth_value(expr, result).map(|()| None)?
            }
            ExprKind::Conditional(test, yes, no) => {
                self.choose(test, [yes, no], result).map(|()| None)?
            }
            ExprKind::Block(statements, value) => self
                .block(statements, span, |emitter| {
                    emitter.value_into(value, result)
                })
                .map(|()| None)?,
            ExprKind::Local(_) | ExprKind::Deref(_) | ExprKind::BitField(..) => {
                unreachable!("the checker reads places explicitly")
            }
            _ => Some(self.value(expr)?)
                .filter(|&value| value != result)
                .map(|value| Op::Move(result, value)),
        };
        self.top = top;
        op.map_or(Ok(()), |op| self.emit(op, span))
    }

    fn compute(
        &mut self,
        operator: Operator,
        left: &Expr,
        right: &Expr,
        result: Register,
    ) -> Result<Op> {
        let fused = match operator {
            Operator::AddInt => Some((Operator::MulInt, Op::MulAddInt as fn(_, _) -> _)),
            Operator::AddDouble => Some((Operator::MulDouble, Op::MulAddDouble as _)),
            _ => None,
        };
        if let Some((multiply, op)) = fused
            && left.as_constant().is_none()
            && right.as_constant().is_none()
        {
            match (factors(left, multiply), factors(right, multiply)) {
                (_, Some([a, b])) => {
                    let addend = self.value(left)?;
                    return Ok(op(result, [self.value(a)?, self.value(b)?, addend]));
                }
                (Some([a, b]), _) => {
                    return Ok(op(
                        result,
                        [self.value(a)?, self.value(b)?, self.value(right)?],
                    ));
                }
                (None, None) => {}
            }
        }
        let swaps = operator.commutes() && left.as_constant().is_some();
        let (left, right) = if swaps { (right, left) } else { (left, right) };
        Ok(Op::compute(
            operator,
            result,
            self.value(left)?,
            self.operand(right)?,
        ))
    }

    #[inline(never)]
    fn truth_value(&mut self, test: &Expr, result: Register) -> Result<()> {
        let [yes, no] = [1, 0].map(|value| Expr::constant(value, test.ty, test.span));
        self.choose(test, [&yes, &no], result)
    }

    fn choose(&mut self, test: &Expr, [yes, no]: [&Expr; 2], result: Register) -> Result<()> {
        let (otherwise, end) = (self.new_label(), self.new_label());
        self.branch(test, false, otherwise)?;
        self.value_into(yes, result)?;
        self.emit(Op::Jump(end), test.span)?;
        self.place_label(otherwise);
        self.value_into(no, result)?;
        self.place_label(end);
        Ok(())
    }

    pub fn effect(&mut self, expr: &Expr) -> Result<()> {
        match &expr.kind {
            ExprKind::Constant(_) => Ok(()),
            ExprKind::Update {
                place,
                operand,
                value,
                ..
            } => self
                .update([place, operand, value], false, expr.span)
                .map(drop),
            ExprKind::Then(statements, value) => self
                .statements(statements)
                .and_then(|()| self.effect(value)),
            ExprKind::Call { .. } => self.value(expr).map(|_| {
                let after = self.program.code.len() as u32;
                self.program.discarded_results.push(after);
            }),
            _ => self.value(expr).map(drop),
        }
    }

    /// Jumps to `target` if the truth of `expr` is `when`.
    pub fn branch(&mut self, expr: &Expr, when: bool, target: Label) -> Result<()> {
        let top = self.top;
        let op = match &expr.kind {
            ExprKind::Constant(value) if (*value != 0) == when => Op::Jump(target),
            ExprKind::Constant(_) => return Ok(()),
            ExprKind::Test(Test::Equal, expected, left, right)
                if right.as_constant() == Some(0) =>
            {
                return self.branch(left, when != *expected, target);
            }
            ExprKind::Test(test, expected, left, right) => Op::branch(
                *test,
                when == *expected,
                self.value(left)?,
                self.operand(right)?,
                target,
            ),
            ExprKind::Logical {
                is_and,
                left,
                right,
            } => {
                let past = self.new_label();
                self.branch(left, !is_and, if when == *is_and { past } else { target })?;
                self.branch(right, when, target)?;
                self.place_label(past);
                return Ok(());
            }
            _ => Op::branch(
                Test::Equal,
                !when,
                self.value(expr)?,
                Operand::Constant(0),
                target,
            ),
        };
        self.top = top;
        self.emit(op, expr.span)
    }
}

/// The factors of a product in which neither is a constant.
fn factors(expr: &Expr, multiply: Operator) -> Option<[&Expr; 2]> {
    match &expr.kind {
        ExprKind::Compute(operator, a, b)
            if *operator == multiply && a.as_constant().or(b.as_constant()).is_none() =>
        {
            Some([a, b])
        }
        _ => None,
    }
}
