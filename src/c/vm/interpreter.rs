//! The inner loop. It runs until it needs the host, the library or the slow path to memory.

use super::Trap;
use super::call_stack::CallStack;
use super::memory::{Memory, Pointer};
use crate::c::bytecode::{
    Address, Body, Op, Operator, Program, Register, Scalar, Test, with_families,
};
use crate::c::limits::REGISTERS;

/// Bulk work costs one instruction for this many bytes.
pub const BYTES_PER_INSTRUCTION: u64 = 8;

/// Registers are counted from the start of the call stack here.
pub enum Pause {
    Returned(u64),
    OutOfFuel,
    Load {
        from: Pointer,
        scalar: Scalar,
        volatile: bool,
        result: usize,
    },
    Store {
        to: Pointer,
        scalar: Scalar,
        volatile: bool,
        value: u64,
    },
    Copy {
        to: Pointer,
        from: Pointer,
        size: u32,
    },
    Clear {
        to: Pointer,
        size: u32,
    },
    /// Of a function that is not in C.
    Call {
        function: u32,
        first: usize,
        count: usize,
    },
}

/// What ends a straight run of instructions in one frame.
enum Break {
    Pause(Pause),
    Call {
        function: u32,
        first: Register,
        count: u16,
    },
    Return(u64),
    ResultAddress(Register),
    Allocate {
        pointer: Register,
        size: u64,
        variable: u32,
    },
    Deallocate {
        variable: u32,
    },
    Trap(Trap),
}

/// Each instruction takes one unit of `fuel`.
pub fn run(
    program: &Program,
    memory: &mut Memory,
    stack: &mut CallStack,
    fuel: &mut i64,
) -> Result<Pause, Trap> {
    let mut left = *fuel;
    let result = run_frames(program, memory, stack, &mut left);
    *fuel = left;
    result
}

#[inline(always)]
fn run_frames(
    program: &Program,
    memory: &mut Memory,
    stack: &mut CallStack,
    fuel: &mut i64,
) -> Result<Pause, Trap> {
    loop {
        let frame = stack
            .frames
            .last_mut()
            .expect("a running stack has a frame");
        let (base, mut position) = (frame.base as usize, frame.position as usize);
        let registers = stack.registers[base..]
            .first_chunk_mut()
            .expect("entering a frame makes its window");
        let reason = run_frame(
            program,
            memory,
            Window(registers),
            base,
            &mut position,
            fuel,
        );
        frame.position = position as u32;
        match reason {
            Break::Pause(pause) => return Ok(pause),
            Break::Trap(trap) => return Err(trap),
            Break::Call {
                function,
                first,
                count,
            } => {
                let (first, count) = (base + usize::from(first), usize::from(count));
                match &program.functions[function as usize].body {
                    Body::Code(code) => stack.enter(memory, function, code, first, count)?,
                    Body::Pure(compute) => {
                        stack.registers[first] =
                            compute(stack.registers[first], stack.registers[first + 1])
                    }
                    _ => {
                        return Ok(Pause::Call {
                            function,
                            first,
                            count,
                        });
                    }
                }
            }
            Break::Return(value) => {
                note_site(program, memory, position);
                stack.leave(memory);
                if stack.frames.is_empty() {
                    return Ok(Pause::Returned(value));
                }
                stack.registers[base] = value;
            }
            Break::ResultAddress(result) => {
                stack.registers[base + usize::from(result)] = stack.registers[base - 1]
            }
            Break::Allocate {
                pointer,
                size,
                variable,
            } => {
                note_site(program, memory, position);
                stack.registers[base + usize::from(pointer)] =
                    stack.allocate(memory, program, variable, size)?.0;
            }
            Break::Deallocate { variable } => {
                note_site(program, memory, position);
                stack.deallocate(memory, variable);
            }
        }
    }
}

/// For the loans that the instruction before `position` may break.
#[inline(always)]
fn note_site(program: &Program, memory: &mut Memory, position: usize) {
    let site = program.sites[position - 1];
    if site.line != 0 {
        memory.site = site;
    }
}

struct Window<'a>(&'a mut [u64; REGISTERS]);

impl Window<'_> {
    #[inline(always)]
    fn get(&self, register: Register) -> u64 {
        self.0[usize::from(register) % REGISTERS]
    }

    #[inline(always)]
    fn set(&mut self, register: Register, value: u64) {
        self.0[usize::from(register) % REGISTERS] = value;
    }

    #[inline(always)]
    fn pointer(&self, address: Address) -> Pointer {
        let distance = self.get(address.index).wrapping_mul(address.scale.into());
        Pointer(self.get(address.base).wrapping_add(distance)).offset(address.offset.into())
    }
}

#[cold]
fn division_fault(divisor: u64) -> Break {
    let message = if divisor == 0 {
        "division by zero"
    } else {
        "dividing the most negative integer by -1 overflows"
    };
    Break::Trap(Trap::Failed(message.to_owned()))
}

#[cold]
pub fn bad_function(pointer: u64) -> Trap {
    let what = if pointer == 0 {
        "is NULL"
    } else {
        "does not point to a function"
    };
    Trap::Memory(format!("this calls through a pointer that {what}"))
}

macro_rules! define_run_frame {
    (
        operators: $($operator:ident $operator_constant:ident),*;
        tests: $($test:ident $test_constant:ident),*;
        scalars: $($scalar:ident $load:ident $store:ident),*;
    ) => {
        #[inline(always)]
        fn run_frame(program: &Program, memory: &mut Memory, mut r: Window, base: usize, position: &mut usize, fuel: &mut i64) -> Break {
            let code = &program.code[..];
            loop {
                if *fuel <= 0 {
                    return Break::Pause(Pause::OutOfFuel);
                }
                *fuel -= 1;
                let op = &code[*position];
                *position += 1;
                match *op {
                    $(
                        Op::$operator(result, left, right) => match Operator::$operator.apply(r.get(left), r.get(right)) {
                            Some(value) => r.set(result, value),
                            None => return division_fault(r.get(right)),
                        },
                        Op::$operator_constant(result, left, right) => match Operator::$operator.apply(r.get(left), right) {
                            Some(value) => r.set(result, value),
                            None => return division_fault(right),
                        },
                    )*
                    $(
                        Op::$test { when, left, target, right } => {
                            jump_if(Test::$test.holds(r.get(left), r.get(right)) == when, target, position);
                        }
                        Op::$test_constant { when, left, target, right } => {
                            jump_if(Test::$test.holds(r.get(left), right) == when, target, position);
                        }
                    )*
                    $(
                        Op::$load { volatile, value, address } => {
                            let (from, scalar) = (r.pointer(address), Scalar::$scalar);
                            match memory.load(from, scalar) {
                                Some(loaded) => r.set(value, loaded),
                                None => return Break::Pause(Pause::Load { from, scalar, volatile, result: base + usize::from(value) }),
                            }
                        }
                        Op::$store { volatile, value, address } => {
                            let (to, scalar, value) = (r.pointer(address), Scalar::$scalar, r.get(value));
                            if memory.store(to, &scalar.encode(value)[..scalar.size()]).is_none() {
                                return Break::Pause(Pause::Store { to, scalar, volatile, value });
                            }
                        }
                    )*
                    Op::Constant(result, value) => r.set(result, value),
                    Op::Move(result, value) => r.set(result, r.get(value)),
                    Op::Convert(result, value, conversion) => r.set(result, conversion.apply(r.get(value))),
                    Op::Global(result, index) => r.set(result, memory.global(index).0),
                    Op::Offset(result, address) => r.set(result, r.pointer(address).0),
                    Op::PointerToInteger(result, value) => r.set(result, memory.untagged(Pointer(r.get(value)))),
                    Op::IntegerToPointer(result, value) => r.set(result, memory.tagged(Pointer(r.get(value))).0),
                    Op::Extract(result, unit, bits) => r.set(result, bits.extract(r.get(unit))),
                    Op::Insert(unit, value, bits) => r.set(unit, bits.insert(r.get(unit), r.get(value))),
                    Op::Copy { to, from, size } => {
                        let (to, from) = (Pointer(r.get(to)), Pointer(r.get(from)));
                        if memory.copy(to, from, size as usize).is_none() {
                            return Break::Pause(Pause::Copy { to, from, size });
                        }
                        *fuel -= (u64::from(size) / BYTES_PER_INSTRUCTION) as i64;
                    }
                    Op::Clear { to, size } => {
                        let to = Pointer(r.get(to));
                        if memory.fill(to, 0, size as usize).is_none() {
                            return Break::Pause(Pause::Clear { to, size });
                        }
                        *fuel -= (u64::from(size) / BYTES_PER_INSTRUCTION) as i64;
                    }
                    Op::Jump(target) => *position = target as usize,
                    Op::Switch(value, table) => *position = program.switches[table as usize].target(r.get(value) as i64) as usize,
                    Op::Call { first, count, function } => return Break::Call { function, first, count },
                    Op::CallPointer { first, count, pointer } => match program.function_at(r.get(pointer)) {
                        Some(function) => return Break::Call { function, first, count },
                        None => return Break::Trap(bad_function(r.get(pointer))),
                    },
                    Op::ResultAddress(result) => return Break::ResultAddress(result),
                    Op::Return(value) => return Break::Return(r.get(value)),
                    Op::Renew(local) => {
                        note_site(program, memory, *position);
                        r.set(local, memory.renew(Pointer(r.get(local))).0);
                    }
                    Op::Allocate { pointer, size, variable } => return Break::Allocate { pointer, size: r.get(size), variable },
                    Op::Deallocate { variable } => return Break::Deallocate { variable },
                }
            }
        }
    };
}
with_families!(define_run_frame);

#[inline(always)]
fn jump_if(taken: bool, target: u32, position: &mut usize) {
    if taken {
        *position = target as usize;
    } else {
        // Keeps this a branch: as a conditional move, it would stall the fetch of the next instruction.
        std::hint::cold_path();
    }
}
