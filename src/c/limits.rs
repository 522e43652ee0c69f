//! The bounds that keep any input from exhausting the host. `docs/limits.md` lists them for users.

pub const SOURCE_BYTES: usize = 4 << 20;
pub const FILES: usize = 1000;
pub const INCLUDE_DEPTH: usize = 64;
/// Tokens read from files and made by macros, for one translation unit.
pub const TOKENS: usize = 2_000_000;
/// Bytes of text that `#` and `##` may make, for one translation unit.
pub const MACRO_TEXT: usize = 4 << 20;
/// Brackets, blocks, macro arguments or types inside one another.
pub const NESTING: u32 = 128;
/// Operators that each take the result of the one before.
pub const OPERATOR_CHAIN: u32 = 400;
pub const OBJECT_BYTES: u32 = 1 << 30;
/// Values in all of a program's initialisers, with ranges written out.
pub const INITIALISER_VALUES: usize = 1_000_000;
/// Variables and intermediate results of one function. A power of two, so that a mask bounds it.
pub const REGISTERS: usize = 2048;
pub const INSTRUCTIONS: usize = 4_000_000;
/// Errors shown, and warnings shown.
pub const DIAGNOSTICS: usize = 50;

pub const STACK_BYTES: u32 = 8 << 20;
/// Registers of all the frames of one call stack.
pub const STACK_REGISTERS: usize = 8 << 20;
/// Call stacks in use at once: `main`'s, and one for each callback that is under way.
pub const CALL_STACKS: usize = 32;
/// Bytes that one call of the `printf` family may produce.
pub const PRINT_BYTES: usize = 1 << 20;
/// Streams of one process, with the three standard ones.
pub const OPEN_FILES: usize = 1024;
