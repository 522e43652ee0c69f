//! The syntax tree: what was written, with no names resolved.

use std::rc::Rc;

pub use super::binary::BinaryOp;
use crate::c::preprocess::Name;
use crate::c::source::Span;
use crate::c::types::Type;

#[derive(Clone)]
pub struct Identifier {
    pub name: Name,
    pub span: Span,
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Complement,
    Not,
    Address,
    Deref,
}

pub enum ExprKind {
    /// As a register holds it.
    Number(u64, Type),
    /// The bytes with their terminator, and the type of a character.
    String(Vec<u8>, Type),
    Name(Name),
    Unary(UnaryOp, Box<Expr>),
    /// `++` or `--`.
    Step {
        op: BinaryOp,
        postfix: bool,
        place: Box<Expr>,
    },
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Logical {
        is_and: bool,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    Assign(Option<BinaryOp>, Box<Expr>, Box<Expr>),
    Conditional(Box<Expr>, Option<Box<Expr>>, Box<Expr>),
    Comma(Box<Expr>, Box<Expr>),
    Call(Box<Expr>, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Member {
        base: Box<Expr>,
        field: Identifier,
        arrow: bool,
    },
    Cast(Box<TypeName>, Box<Expr>),
    CompoundLiteral(Box<TypeName>, Box<Initializer>),
    SizeOf(TypeOperand),
    AlignOf(TypeOperand),
    /// The choice without a type is the default.
    Generic(Box<Expr>, Vec<(Option<TypeName>, Expr)>),
    /// gcc's `({ ... })`.
    Block(Vec<Stmt>),
    /// The address of the first variable argument.
    VariableArguments,
    NextArgument(Box<Expr>, Box<TypeName>),
}

/// A type, written out or taken from an expression.
pub enum TypeOperand {
    Type(Box<TypeName>),
    Of(Box<Expr>),
}

pub struct TypeName {
    pub specifiers: Rc<Specifiers>,
    pub declarator: Declarator,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StorageClass {
    Automatic,
    Static,
    Extern,
    Typedef,
}

#[derive(Clone, Copy, Default)]
pub struct Qualifiers {
    pub is_const: bool,
    pub is_volatile: bool,
}

#[derive(Default)]
pub struct Attributes {
    pub alignments: Vec<Expr>,
    pub packed: bool,
    /// The largest alignment of a member, from `#pragma pack`.
    pub packing: Option<u32>,
}

pub struct Specifiers {
    pub storage: StorageClass,
    pub base: BaseType,
    pub qualifiers: Qualifiers,
    pub is_inline: bool,
    pub attributes: Attributes,
    pub span: Span,
}

pub enum BaseType {
    Basic(Type),
    Named(Identifier),
    Record(Box<Record>),
    Enum(Box<Enum>),
    TypeOf(TypeOperand),
}

pub struct Record {
    pub is_union: bool,
    pub tag: Option<Identifier>,
    pub members: Option<Vec<Declaration>>,
    pub attributes: Attributes,
    /// Written as `struct tag;`, which makes a new type even where an outer one is visible.
    pub stands_alone: bool,
}

pub struct Enum {
    pub tag: Option<Identifier>,
    pub constants: Option<Vec<(Identifier, Option<Expr>)>>,
}

pub struct Declarator {
    pub name: Option<Identifier>,
    /// In the order in which they apply to the specifiers' type.
    pub derivations: Vec<Derivation>,
    pub attributes: Attributes,
    pub span: Span,
}

pub enum Derivation {
    Pointer(Qualifiers),
    Array(Option<Box<Expr>>),
    Function(Parameters),
}

pub struct Parameters {
    pub list: Vec<TypeName>,
    pub variadic: bool,
    /// False for `()` and for a list of bare names, which put no demands on a call.
    pub prototyped: bool,
}

pub struct Declared {
    pub declarator: Declarator,
    pub bit_width: Option<Expr>,
    pub initializer: Option<Initializer>,
}

pub enum Declaration {
    Names(Box<Specifiers>, Vec<Declared>),
    Function(Box<Function>),
    StaticAssert(Box<Expr>, String),
}

pub struct Function {
    pub specifiers: Box<Specifiers>,
    pub declarator: Declarator,
    pub body: Vec<Stmt>,
    pub closing_brace: Span,
}

pub enum Initializer {
    Value(Box<Expr>),
    List(Vec<(Vec<Designator>, Initializer)>, Span),
}

pub enum Designator {
    Field(Identifier),
    /// `[first]`, or gcc's `[first ... last]`.
    Index(Box<Expr>, Option<Box<Expr>>),
}

pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

pub enum StmtKind {
    Expr(Box<Expr>),
    Declaration(Declaration),
    /// With the span of its closing brace.
    Block(Vec<Stmt>, Span),
    /// A whole `else if` chain, flat so that its length costs no depth.
    If(Vec<(Box<Expr>, Stmt)>, Option<Box<Stmt>>),
    Loop(Box<Loop>),
    Switch(Box<Expr>, Box<Stmt>),
    /// `case first:`, or gcc's `case first ... last:`.
    Case(Box<Expr>, Option<Box<Expr>>),
    Default,
    Label(Name),
    Goto(Identifier),
    Break,
    Continue,
    Return(Option<Box<Expr>>),
    Empty,
}

pub struct Loop {
    pub start: Option<Stmt>,
    pub test: Option<Box<Expr>>,
    pub step: Option<Box<Expr>>,
    pub body: Stmt,
    pub tests_first: bool,
}
