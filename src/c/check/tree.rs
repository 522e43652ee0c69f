//! The typed tree: names resolved, conversions explicit, constants folded, control flow as jumps.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use crate::c::bytecode::{Bits, Conversion, Global, Operator, Test};
use crate::c::preprocess::Name;
use crate::c::source::{Origin, Span};
use crate::c::types::{Type, Types};

pub type LocalId = u32;
pub type Label = u32;

/// All units together.
#[derive(Default)]
pub struct Module {
    pub types: Types,
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    /// The functions that initialisers outside any function refer to.
    pub references: Vec<(u32, Span)>,
}

pub struct Function {
    pub name: Name,
    pub is_static: bool,
    /// How a header of ours declares it.
    pub in_header: Option<(Origin, Type)>,
    /// For a function that was called before any declaration, advice in case it never gets one.
    pub undeclared_hint: Option<String>,
    pub body: Option<Body>,
}

#[derive(Default)]
pub struct Body {
    /// Each parameter is a local.
    pub parameters: Vec<LocalId>,
    pub variadic: bool,
    pub locals: Vec<Local>,
    pub statements: Vec<Stmt>,
    pub labels: u32,
    pub globals_in_loops: BTreeSet<u32>,
    /// The functions that it refers to.
    pub references: Vec<(u32, Span)>,
    pub start: Span,
    pub end: Span,
}

pub struct Local {
    pub name: Name,
    pub ty: Type,
    /// An array, a struct, or a scalar whose address is taken.
    pub in_memory: bool,
}

pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

/// The first three are places, and the rest values. A struct's value is its address.
pub enum ExprKind {
    Local(LocalId),
    Deref(Box<Expr>),
    BitField(Box<Expr>, Bits),

    Constant(u64),
    Read(Box<Expr>),
    LocalAddress(LocalId),
    GlobalAddress(u32),
    Offset {
        pointer: Box<Expr>,
        index: Box<Expr>,
        scale: u32,
    },
    Convert(Conversion, Box<Expr>),
    PointerToInteger(Box<Expr>),
    IntegerToPointer(Box<Expr>),
    Compute(Operator, Box<Expr>, Box<Expr>),
    /// 1 if the test gives this answer, else 0.
    Test(Test, bool, Box<Expr>, Box<Expr>),
    Logical {
        is_and: bool,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    Assign(Box<Expr>, Box<Expr>),
    /// Stores `value`, which is computed from [`Self::OldValue`] and [`Self::Operand`].
    Update {
        place: Box<Expr>,
        operand: Box<Expr>,
        value: Box<Expr>,
        postfix: bool,
    },
    OldValue,
    Operand,
    /// `result` is the local that takes a struct result.
    Call {
        function: Box<Expr>,
        arguments: Vec<Expr>,
        result: Option<LocalId>,
    },
    /// Runs the statements, then gives the value.
    Then(Vec<Stmt>, Box<Expr>),
    /// The same in a scope of its own.
    Block(Vec<Stmt>, Box<Expr>),
    VariableArguments,
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Box<Expr> {
        Box::new(Expr { kind, ty, span })
    }

    pub fn constant(value: u64, ty: Type, span: Span) -> Box<Expr> {
        Expr::new(ExprKind::Constant(value), ty, span)
    }

    pub fn as_constant(&self) -> Option<u64> {
        match self.kind {
            ExprKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_place(&self) -> bool {
        matches!(
            self.kind,
            ExprKind::Local(_) | ExprKind::Deref(_) | ExprKind::BitField(..)
        )
    }

    /// The same bits under another type. Only for values: a place's type says how to access it.
    pub fn retyped(mut self: Box<Self>, ty: Type) -> Box<Expr> {
        self.ty = ty;
        self
    }

    pub fn wrapped(
        self: Box<Self>,
        kind: impl FnOnce(Box<Expr>) -> ExprKind,
        ty: Type,
    ) -> Box<Expr> {
        let span = self.span;
        Expr::new(kind(self), ty, span)
    }

    /// This value, after `statements`.
    pub fn after(self: Box<Self>, statements: Vec<Stmt>) -> Box<Expr> {
        let ty = self.ty;
        if statements.is_empty() {
            self
        } else {
            self.wrapped(|value| ExprKind::Then(statements, value), ty)
        }
    }
}

pub enum Stmt {
    Expr(Box<Expr>),
    /// Brings a local into scope until the end of the block.
    Declare(LocalId, Span),
    /// Gives a local its first value; whatever no part covers is zero.
    Initialize(LocalId, Vec<Part>, Span),
    /// With the span of its end.
    Block(Vec<Stmt>, Span),
    Label(Label),
    Jump {
        target: Label,
        blocks_left: usize,
        span: Span,
    },
    /// Jumps if the truth of the value is as given.
    JumpIf(Box<Expr>, bool, Label),
    Switch {
        value: Box<Expr>,
        cases: Vec<(i64, i64, Label)>,
        default: Label,
    },
    /// With the size of a struct result.
    Return(Box<Expr>, Option<u32>),
}

/// One piece of an initialiser.
#[derive(Clone)]
pub struct Part {
    pub offset: u32,
    pub bits: Option<Bits>,
    pub value: PartValue,
}

#[derive(Clone)]
pub enum PartValue {
    Expr(Rc<Expr>),
    Bytes(Arc<[u8]>),
}
