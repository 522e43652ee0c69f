//! A compiled program.

mod instruction;
mod value;

use std::ops::Range;
use std::sync::Arc;

pub(super) use instruction::with_families;
pub use instruction::{Address, Op, Operand, Operator, Pure, Register, Test};
pub use value::{Bits, Conversion, Scalar};

use super::Diagnostic;
use super::libc;
use super::types::{Type, Types};
use crate::trace::Site;

/// Function pointers are addresses from here up, where no data lies.
const FIRST_FUNCTION_ADDRESS: u64 = 0x7800_0000;

pub fn function_address(function: u32) -> u64 {
    FIRST_FUNCTION_ADDRESS + 4 * u64::from(function)
}

#[derive(Debug, Default)]
pub struct Program {
    pub(super) code: Vec<Op>,
    /// The line of each instruction; line 0 for code from a library's header.
    pub(super) sites: Vec<Site>,
    /// The position after each call whose result is thrown away, ascending.
    pub(super) discarded_results: Vec<u32>,
    pub(super) switches: Vec<SwitchTable>,
    pub(super) functions: Vec<Function>,
    pub(super) globals: Vec<Global>,
    pub(super) types: Types,
    pub(super) main: u32,
    pub(super) imports: Vec<String>,
    pub(super) files: Vec<String>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Program {
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Indexed by [`Site::file`]. The units come first, in order.
    pub fn file_names(&self) -> Vec<String> {
        self.files.clone()
    }

    pub fn includes(&self, header: &str) -> bool {
        self.files.iter().any(|file| file == header)
    }

    /// The host's functions that the program refers to, indexed as in [`Host::call`](super::Host::call).
    pub fn imports(&self) -> &[String] {
        &self.imports
    }

    /// A stand-in for the size of machine code, at four bytes an instruction.
    pub fn code_bytes(&self) -> u32 {
        4 * self.code.len() as u32
    }

    /// The size of the globals, without the padding between them.
    pub fn global_bytes(&self) -> u32 {
        self.globals
            .iter()
            .fold(0, |bytes, global| bytes.saturating_add(global.size))
    }

    /// Whether it refers to `malloc` or one of its kin.
    pub fn allocates(&self) -> bool {
        let mut outside = self
            .functions
            .iter()
            .filter(|function| matches!(function.body, Body::Library(_)));
        outside
            .any(|function| function.name.contains("alloc") || function.name.contains("memalign"))
    }

    pub fn uses_files(&self) -> bool {
        self.refers_to(libc::Function::names_a_file)
    }

    pub fn reads_standard_input(&self) -> bool {
        self.refers_to(libc::Function::reads_standard_input)
    }

    fn refers_to(&self, is_wanted: fn(libc::Function) -> bool) -> bool {
        let mut bodies = self.functions.iter().map(|function| &function.body);
        bodies.any(|body| matches!(*body, Body::Library(function) if is_wanted(function)))
    }

    pub(super) fn function_at(&self, address: u64) -> Option<u32> {
        let offset = address.checked_sub(FIRST_FUNCTION_ADDRESS)?;
        (offset.is_multiple_of(4) && offset / 4 < self.functions.len() as u64)
            .then_some((offset / 4) as u32)
    }
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub body: Body,
}

#[derive(Debug)]
pub enum Body {
    Code(Code),
    /// The host gets `parameters` arguments, or at least as many if the function is variadic.
    Host {
        import: usize,
        parameters: usize,
        variadic: bool,
    },
    Pure(Pure),
    Library(libc::Function),
    /// Never referred to, or a standard function that the lab lacks.
    Missing,
}

#[derive(Debug, Default)]
pub struct Code {
    pub entry: u32,
    /// The line of the function's name.
    pub site: Site,
    /// They arrive in the first registers. In a variadic function the next points to the rest.
    pub parameters: u16,
    pub variadic: bool,
    /// What the call and the variables in registers would take of a real stack.
    pub frame_bytes: u32,
    pub registers: u16,
    pub variables: Vec<Local>,
    /// The variables that get their memory when the function is entered.
    pub in_frame: Vec<u32>,
}

#[derive(Debug)]
pub struct Local {
    /// Empty for a value that the compiler keeps.
    pub name: String,
    pub ty: Type,
    pub size: u32,
    pub align: u32,
    /// Holds the value, or points to it if it is `in_memory`.
    pub register: Register,
    /// A struct that is not in memory has one for each member.
    pub registers: u16,
    pub in_memory: bool,
    /// The instructions during which it is in scope.
    pub scope: Range<u32>,
}

#[derive(Debug, Default)]
pub struct SwitchTable {
    /// First value, last value and target, sorted as signed numbers.
    pub cases: Vec<(i64, i64, u32)>,
    pub default: u32,
}

impl SwitchTable {
    pub fn target(&self, value: i64) -> u32 {
        let candidate = self
            .cases
            .get(self.cases.partition_point(|case| case.1 < value));
        candidate
            .filter(|case| case.0 <= value)
            .map_or(self.default, |case| case.2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GlobalKind {
    /// Declared outside any function, by the learner.
    Learner,
    /// Declared outside any function, in a header of ours.
    Library,
    /// A `static` inside the function of this number.
    Static(u32),
    String,
    CompoundLiteral,
}

#[derive(Debug)]
pub struct Global {
    pub name: String,
    pub kind: GlobalKind,
    pub ty: Type,
    pub size: u32,
    /// What is not zero at the start, by offset. Later entries win.
    pub contents: Vec<(u32, Datum)>,
}

#[derive(Clone, Debug)]
pub enum Datum {
    Bytes(Arc<[u8]>),
    Scalar(Scalar, u64),
    Bits(Bits, u64),
    /// A pointer this many bytes into a global.
    Pointer(u32, i64),
}
