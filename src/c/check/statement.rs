//! Statements, lowered to labels and jumps.

use std::collections::{BTreeMap, HashMap};

use super::Checker;
use super::convert::Purpose;
use super::tree::{Expr, Label, Stmt};
use crate::c::diagnostic::{Result, fail};
use crate::c::parse::ast::{self, StmtKind};
use crate::c::preprocess::Name;
use crate::c::source::Span;
use crate::c::types::Type;

struct NamedLabel {
    label: Label,
    first_mention: Span,
    is_placed: bool,
}

struct Switch {
    ty: Type,
    /// The last value and the label of each case, by its first value.
    cases: BTreeMap<i64, (i64, Label)>,
    default: Option<Label>,
}

impl Switch {
    /// Tells whether an earlier case has any of these values.
    fn add(&mut self, first: i64, last: i64, label: Label) -> bool {
        let earlier = self.cases.range(..=last).next_back();
        first <= last
            && (earlier.is_some_and(|(_, earlier)| earlier.0 >= first)
                || self.cases.insert(first, (last, label)).is_some())
    }
}

/// Where the jumps of the function being checked can go.
#[derive(Default)]
pub struct Flow {
    /// Each target with the number of scopes around it.
    breaks: Vec<(Label, usize)>,
    continues: Vec<(Label, usize)>,
    switches: Vec<Switch>,
    labels: HashMap<Name, NamedLabel>,
}

impl Flow {
    pub fn is_in_loop(&self) -> bool {
        !self.continues.is_empty()
    }
}

impl Checker<'_> {
    pub(super) fn statements(
        &mut self,
        statements: &[ast::Stmt],
        out: &mut Vec<Stmt>,
    ) -> Result<()> {
        statements
            .iter()
            .try_for_each(|statement| self.statement(statement, out))
    }

    fn statement(&mut self, statement: &ast::Stmt, out: &mut Vec<Stmt>) -> Result<()> {
        let span = statement.span;
        let lowered = match &statement.kind {
            StmtKind::Empty => return Ok(()),
            StmtKind::Declaration(declaration) => return self.declaration(declaration, out),
            StmtKind::If(arms, otherwise) => return self.if_chain(arms, otherwise.as_deref(), out),
            StmtKind::Switch(value, body) => return self.switch(value, body, out),
            StmtKind::Expr(expr) => Stmt::Expr(self.value(expr)?),
            StmtKind::Block(statements, end) => {
                let mut inner = Vec::new();
                self.scoped(|checker| checker.statements(statements, &mut inner))?;
                Stmt::Block(inner, *end)
            }
            StmtKind::Loop(syntax) => Stmt::Block(
                self.scoped(|checker| checker.loop_statement(syntax, span))?,
                span,
            ),
            StmtKind::Case(first, last) => {
                Stmt::Label(self.case(Some(first), last.as_deref(), span)?)
            }
            StmtKind::Default => Stmt::Label(self.case(None, None, span)?),
            StmtKind::Label(name) => {
                let named = self.named_label(name, span);
                if std::mem::replace(&mut named.is_placed, true) {
                    fail!(
                        span,
                        "there is already a label called `{name}` in this function"
                    );
                }
                Stmt::Label(named.label)
            }
            StmtKind::Goto(name) => jump(self.named_label(&name.name, name.span).label, span),
            StmtKind::Break => self.leave(
                self.flow.breaks.last(),
                "`break` belongs in a loop or a `switch`",
                span,
            )?,
            StmtKind::Continue => self.leave(
                self.flow.continues.last(),
                "`continue` belongs in a loop",
                span,
            )?,
            StmtKind::Return(value) => self.return_statement(value.as_deref(), span)?,
        };
        out.push(lowered);
        Ok(())
    }

    fn new_label(&mut self) -> Label {
        self.body.labels += 1;
        self.body.labels - 1
    }

    fn named_label(&mut self, name: &Name, first_mention: Span) -> &mut NamedLabel {
        let label = self.new_label();
        self.flow.labels.entry(name.clone()).or_insert(NamedLabel {
            label,
            first_mention,
            is_placed: false,
        })
    }

    pub(super) fn check_labels(&self) -> Result<()> {
        match self
            .flow
            .labels
            .iter()
            .filter(|entry| !entry.1.is_placed)
            .min_by_key(|entry| entry.1.label)
        {
            Some((name, missing)) => fail!(
                missing.first_mention,
                "this function has no label called `{name}`"
            ),
            None => Ok(()),
        }
    }

    fn leave(&self, target: Option<&(Label, usize)>, complaint: &str, span: Span) -> Result<Stmt> {
        let Some(&(target, scopes)) = target else {
            fail!(span, "{complaint}")
        };
        Ok(Stmt::Jump {
            target,
            blocks_left: self.scopes.len() - scopes,
            span,
        })
    }

    fn if_chain(
        &mut self,
        arms: &[(Box<ast::Expr>, ast::Stmt)],
        otherwise: Option<&ast::Stmt>,
        out: &mut Vec<Stmt>,
    ) -> Result<()> {
        let end = self.new_label();
        for (index, (test, body)) in arms.iter().enumerate() {
            let next = self.new_label();
            out.push(Stmt::JumpIf(self.test(test)?, false, next));
            self.statement(body, out)?;
            if index + 1 < arms.len() || otherwise.is_some() {
                out.push(jump(end, test.span));
            }
            out.push(Stmt::Label(next));
        }
        otherwise
            .map(|body| self.statement(body, out))
            .transpose()?;
        out.push(Stmt::Label(end));
        Ok(())
    }

    /// The test comes last, so that a lap takes one jump.
    #[inline(never)]
    fn loop_statement(&mut self, syntax: &ast::Loop, span: Span) -> Result<Vec<Stmt>> {
        let [top, next, check, end] = [(); 4].map(|()| self.new_label());
        let mut out = Vec::new();
        syntax
            .start
            .as_ref()
            .map(|start| self.statement(start, &mut out))
            .transpose()?;
        let test = syntax
            .test
            .as_ref()
            .map(|test| self.test(test))
            .transpose()?;
        let step = syntax
            .step
            .as_ref()
            .map(|step| self.value(step))
            .transpose()?;
        out.extend(syntax.tests_first.then(|| jump(check, span)));
        out.push(Stmt::Label(top));
        self.flow.breaks.push((end, self.scopes.len()));
        self.flow.continues.push((next, self.scopes.len()));
        self.statement(&syntax.body, &mut out)?;
        self.flow.breaks.pop();
        self.flow.continues.pop();
        out.push(Stmt::Label(next));
        out.extend(step.map(Stmt::Expr));
        out.extend([
            Stmt::Label(check),
            test.map_or(jump(top, span), |test| Stmt::JumpIf(test, true, top)),
            Stmt::Label(end),
        ]);
        Ok(out)
    }

    #[inline(never)]
    fn switch(&mut self, value: &ast::Expr, body: &ast::Stmt, out: &mut Vec<Stmt>) -> Result<()> {
        let value = self.value(value)?;
        if !value.ty.is_integer() {
            fail!(
                value.span,
                "`switch` needs a whole number, but this is `{}`",
                self.type_name(value.ty)
            );
        }
        let end = self.new_label();
        self.flow.switches.push(Switch {
            ty: value.ty.promoted(),
            cases: BTreeMap::new(),
            default: None,
        });
        self.flow.breaks.push((end, self.scopes.len()));
        let mut inner = Vec::new();
        self.statement(body, &mut inner)?;
        self.flow.breaks.pop();
        let switch = self.flow.switches.pop().expect("it was pushed above");
        let cases = switch
            .cases
            .into_iter()
            .map(|(first, (last, label))| (first, last, label))
            .collect();
        out.push(Stmt::Switch {
            value,
            cases,
            default: switch.default.unwrap_or(end),
        });
        out.append(&mut inner);
        out.push(Stmt::Label(end));
        Ok(())
    }

    /// A `case`, or `default` if there is no value.
    #[inline(never)]
    fn case(
        &mut self,
        first: Option<&ast::Expr>,
        last: Option<&ast::Expr>,
        span: Span,
    ) -> Result<Label> {
        let label = self.new_label();
        let mut constant = |expr: Option<&ast::Expr>| {
            expr.map(|expr| self.integer_constant(expr, "a `case`"))
                .transpose()
        };
        let (first, last) = (constant(first)?, constant(last)?);
        let Some(switch) = self.flow.switches.last_mut() else {
            fail!(span, "this label belongs in a `switch`")
        };
        let is_repeated = match first {
            None => switch.default.replace(label).is_some(),
            Some(first) => {
                let [first, last] = [first, last.unwrap_or(first)]
                    .map(|value| switch.ty.scalar().decode(value) as i64);
                // Cases are sorted as signed numbers, which can cut an unsigned range in two.
                let wraps = !switch.ty.is_signed() && first >= 0 && last < 0;
                let ranges = [
                    (first, if wraps { i64::MAX } else { last }),
                    (i64::MIN, last),
                ];
                ranges[..1 + usize::from(wraps)]
                    .iter()
                    .any(|&(first, last)| switch.add(first, last, label))
            }
        };
        if is_repeated {
            fail!(span, "this `switch` already has this case");
        }
        Ok(label)
    }

    #[inline(never)]
    fn return_statement(&mut self, value: Option<&ast::Expr>, span: Span) -> Result<Stmt> {
        let result = self.function.map_or(Type::VOID, |function| function.1);
        let value = value.map_or(Ok(Expr::constant(0, Type::VOID, span)), |value| {
            self.value(value)
        })?;
        if result.is_void() != value.ty.is_void() {
            self.sources.warn(
                span,
                format!(
                    "this function returns `{}`, but this gives `{}`",
                    self.type_name(result),
                    self.type_name(value.ty)
                ),
            );
        }
        if result.is_void() || value.ty.is_void() {
            return Ok(Stmt::Return(
                Expr::constant(0, Type::INT, span).after(vec![Stmt::Expr(value)]),
                None,
            ));
        }
        let value = self.convert_implicitly(value, result, Purpose::Return)?;
        Ok(Stmt::Return(
            value,
            self.types().layout(result).map(|layout| layout.size),
        ))
    }
}

fn jump(target: Label, span: Span) -> Stmt {
    Stmt::Jump {
        target,
        blocks_left: 0,
        span,
    }
}
