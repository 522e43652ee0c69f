//! The instruction set.

use super::{Bits, Conversion, Scalar};

/// A register of the running function.
pub type Register = u16;

/// A library function that needs nothing but its first two arguments.
pub type Pure = fn(u64, u64) -> u64;

/// The address `base + index * scale + offset`.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub base: Register,
    pub index: Register,
    pub scale: u32,
    pub offset: i32,
}

impl Address {
    pub fn at(base: Register) -> Address {
        Address {
            base,
            index: base,
            scale: 0,
            offset: 0,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Operand {
    Register(Register),
    Constant(u64),
}

/// Hands the families of instructions to the macro `$user`. Each member has an opcode of its own, so
/// that the interpreter dispatches once an instruction.
macro_rules! with_families {
    ($user:ident) => {
        $user! {
            operators:
                Add AddConstant, Sub SubConstant, Mul MulConstant, Div DivConstant, Rem RemConstant,
                Shl ShlConstant, Shr ShrConstant, And AndConstant, Or OrConstant, Xor XorConstant,
                AddInt AddIntConstant, SubInt SubIntConstant, MulInt MulIntConstant,
                DivInt DivIntConstant, RemInt RemIntConstant,
                ShlInt ShlIntConstant, ShrInt ShrIntConstant,
                AddUnsigned AddUnsignedConstant, SubUnsigned SubUnsignedConstant,
                MulUnsigned MulUnsignedConstant, DivUnsigned DivUnsignedConstant,
                RemUnsigned RemUnsignedConstant, ShlUnsigned ShlUnsignedConstant,
                ShrUnsigned ShrUnsignedConstant,
                AddDouble AddDoubleConstant, SubDouble SubDoubleConstant,
                MulDouble MulDoubleConstant, DivDouble DivDoubleConstant,
                AddFloat AddFloatConstant, SubFloat SubFloatConstant,
                MulFloat MulFloatConstant, DivFloat DivFloatConstant;
            tests:
                Equal EqualConstant, Less LessConstant, Greater GreaterConstant,
                Below BelowConstant, Above AboveConstant,
                SameAddress SameAddressConstant, LowerAddress LowerAddressConstant,
                HigherAddress HigherAddressConstant,
                EqualDouble EqualDoubleConstant, LessDouble LessDoubleConstant,
                GreaterDouble GreaterDoubleConstant, AtMostDouble AtMostDoubleConstant,
                AtLeastDouble AtLeastDoubleConstant;
            scalars:
                I8 LoadI8 StoreI8, U8 LoadU8 StoreU8, I16 LoadI16 StoreI16, U16 LoadU16 StoreU16,
                I32 LoadI32 StoreI32, U32 LoadU32 StoreU32, Word LoadWord StoreWord,
                F32 LoadF32 StoreF32;
        }
    };
}
pub(in crate::c) use with_families;

macro_rules! define_instructions {
    (
        operators: $($operator:ident $operator_constant:ident),*;
        tests: $($test:ident $test_constant:ident),*;
        scalars: $($scalar:ident $load:ident $store:ident),*;
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Operator { $($operator),* }

        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Test { $($test),* }

        /// The register that gets the result comes first.
        #[derive(Clone, Copy, Debug)]
        #[repr(u8)]
        pub enum Op {
            $($operator(Register, Register, Register), $operator_constant(Register, Register, u64),)*
            $(
                $test { when: bool, left: Register, target: u32, right: Register },
                $test_constant { when: bool, left: Register, target: u32, right: u64 },
            )*
            $(
                $load { volatile: bool, value: Register, address: Address },
                $store { volatile: bool, value: Register, address: Address },
            )*
            /// `a * b + c`, rounded as two operations.
            MulAddDouble(Register, [Register; 3]),
            MulAddInt(Register, [Register; 3]),
            /// Adds 1 to an `int`, and does the next instruction too: a jump if it is below `limit`.
            Count { counter: Register, target: u32, limit: Register },
            CountConstant { counter: Register, target: u32, limit: u64 },
            Pure(Register, [Register; 2], Pure),
            Constant(Register, u64),
            Move(Register, Register),
            Convert(Register, Register, Conversion),
            /// A pointer to a global.
            Global(Register, u32),
            Offset(Register, Address),
            PointerToInteger(Register, Register),
            IntegerToPointer(Register, Register),
            Extract(Register, Register, Bits),
            Insert(Register, Register, Bits),
            Copy { to: Register, from: Register, size: u32 },
            Clear { to: Register, size: u32 },
            Jump(u32),
            /// Jumps through one of the program's tables.
            Switch(Register, u32),
            /// The arguments start at `first`, where the result is left.
            Call { first: Register, count: u16, function: u32 },
            CallPointer { first: Register, count: u16, pointer: Register },
            /// Where the caller wants a struct result: the register just below the arguments.
            ResultAddress(Register),
            Return(Register),
            /// Ends the life of a local in memory, and readies it for its next one.
            Renew(Register),
            /// Makes the variable-length array that is the function's variable number `variable`.
            Allocate { pointer: Register, size: Register, variable: u32 },
            Deallocate { variable: u32 },
        }

        impl Op {
            pub fn compute(operator: Operator, result: Register, left: Register, right: Operand) -> Op {
                match (operator, right) {
                    $(
                        (Operator::$operator, Operand::Register(right)) => Op::$operator(result, left, right),
                        (Operator::$operator, Operand::Constant(right)) => Op::$operator_constant(result, left, right),
                    )*
                }
            }

            /// Jumps to `target` if the test gives `when`.
            pub fn branch(test: Test, when: bool, left: Register, right: Operand, target: u32) -> Op {
                match (test, right) {
                    $(
                        (Test::$test, Operand::Register(right)) => Op::$test { when, left, target, right },
                        (Test::$test, Operand::Constant(right)) => Op::$test_constant { when, left, target, right },
                    )*
                }
            }

            pub fn load(scalar: Scalar, volatile: bool, value: Register, address: Address) -> Op {
                match scalar { $(Scalar::$scalar => Op::$load { volatile, value, address }),* }
            }

            pub fn store(scalar: Scalar, volatile: bool, value: Register, address: Address) -> Op {
                match scalar { $(Scalar::$scalar => Op::$store { volatile, value, address }),* }
            }

            pub fn target_mut(&mut self) -> Option<&mut u32> {
                match self {
                    $(Op::$test { target, .. } | Op::$test_constant { target, .. })|* | Op::Jump(target) => Some(target),
                    _ => None,
                }
            }
        }
    };
}
with_families!(define_instructions);

const _: () = assert!(size_of::<Op>() == 16);
