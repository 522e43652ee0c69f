//! The inner loop. It runs until it needs the host, the library or the slow path to memory.

use super::Trap;
use super::call_stack::CallStack;
use super::memory::{Memory, Pointer};
use crate::c::bytecode::{
    Address, Body, Op, Operator, Program, Register, Scalar, Test, with_families,
};
use crate::c::labour;
use crate::c::libc;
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

/// Each instruction takes one unit of `fuel`, which is looked at on each jump, call and return.
pub fn run(
    program: &Program,
    memory: &mut Memory,
    stack: &mut CallStack,
    fuel: &mut i64,
) -> Result<Pause, Trap> {
    let frame = *stack.frames.last().expect("a running stack has a frame");
    if *fuel <= 0 {
        return Ok(Pause::OutOfFuel);
    }
    let mut cursor = Cursor::new(&program.code, frame.position, *fuel);
    let pause = interpret(program, memory, stack, frame.base as usize, &mut cursor);
    stack.note_position(cursor.position());
    *fuel = cursor.fuel();
    pause
}

/// The next instruction and the fuel. Straight-line code pays by advancing, with no counter to keep.
struct Cursor<'a> {
    code: &'a [Op],
    rest: std::slice::Iter<'a, Op>,
    /// The position at which the fuel would run out if nothing jumped.
    runs_dry_at: i64,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn new(code: &'a [Op], position: u32, fuel: i64) -> Self {
        Cursor {
            code,
            rest: code[position as usize..].iter(),
            runs_dry_at: i64::from(position) + fuel,
        }
    }

    #[inline(always)]
    fn position(&self) -> usize {
        self.code.len() - self.rest.len()
    }

    #[inline(always)]
    fn fuel(&self) -> i64 {
        self.runs_dry_at - self.position() as i64
    }

    #[inline(always)]
    fn pay_for_bytes(&mut self, count: u32) {
        self.runs_dry_at -= (u64::from(count) / BYTES_PER_INSTRUCTION) as i64;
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

impl<'a> Window<'a> {
    #[inline(always)]
    fn at(base: usize, stack: &'a mut CallStack) -> Self {
        Window(
            stack.registers[base..]
                .first_chunk_mut()
                .expect("entering a frame makes its window"),
        )
    }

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

/// `malloc` and `free` without a pause: the result, and its cost in instructions. A call that fails
/// changes nothing, and is made again by the library.
#[inline(never)]
fn use_heap(body: &Body, memory: &mut Memory, argument: u64) -> Option<(u64, u64)> {
    match body {
        Body::Library(libc::Function::MALLOC) => Some((
            memory.allocate(argument, 1).ok()??.0,
            libc::MALLOC_INSTRUCTIONS,
        )),
        Body::Library(libc::Function::FREE) => memory.free(Pointer(argument)).ok().map(|()| (0, 0)),
        _ => None,
    }
}

#[cold]
fn division_fault(by_zero: bool) -> Trap {
    let message = if by_zero {
        "division by zero"
    } else {
        "dividing the most negative integer by -1 overflows"
    };
    Trap::Failed(message.to_owned())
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

macro_rules! define_interpreter {
    (
        operators: $($operator:ident $operator_constant:ident),*;
        tests: $($test:ident $test_constant:ident),*;
        scalars: $($scalar:ident $load:ident $store:ident),*;
    ) => {
        #[inline(always)]
        fn interpret(
            program: &Program,
            memory: &mut Memory,
            stack: &mut CallStack,
            mut base: usize,
            cursor: &mut Cursor,
        ) -> Result<Pause, Trap> {
            let mut r = Window::at(base, stack);
            macro_rules! jump {
                ($target:expr) => {{
                    let fuel = cursor.fuel();
                    *cursor = Cursor::new(cursor.code, $target, fuel);
                    if fuel <= 0 {
                        return Ok(Pause::OutOfFuel);
                    }
                }};
            }
            macro_rules! count {
                ($counter:expr, $limit:expr, $target:expr) => {{
                    let value = Scalar::I32.decode(r.get($counter).wrapping_add(1));
                    r.set($counter, value);
                    cursor.rest.next();
                    if Test::Less.holds(value, $limit) {
                        jump!($target)
                    }
                }};
            }
            macro_rules! call {
                ($function:expr, $first:expr, $count:expr) => {{
                    let (function, first, count) = ($function, base + usize::from($first), $count.into());
                    let body = &program.functions[function as usize].body;
                    let Body::Code(code) = body else {
                        note_site(program, memory, cursor.position());
                        if count == 1 && let Some((result, cost)) = use_heap(body, memory, r.get($first)) {
                            r.set($first, result);
                            cursor.runs_dry_at -= cost as i64;
                            continue;
                        }
                        return Ok(Pause::Call { function, first, count });
                    };
                    stack.note_position(cursor.position());
                    stack.enter(memory, function, code, first, count)?;
                    cursor.runs_dry_at -= code.in_frame.len() as i64;
                    base = first;
                    r = Window::at(base, stack);
                    jump!(code.entry)
                }};
            }
            loop {
                match *cursor.rest.next().expect("every function ends in a return") {
                    $(
                        Op::$operator(result, left, right) => {
                            match Operator::$operator.apply(r.get(left), r.get(right)) {
                                Some(value) => r.set(result, value),
                                None => return Err(division_fault(r.get(right) == 0)),
                            }
                        }
                        Op::$operator_constant(result, left, right) => {
                            match Operator::$operator.apply(r.get(left), right) {
                                Some(value) => r.set(result, value),
                                None => return Err(division_fault(right == 0)),
                            }
                        }
                    )*
                    $(
                        Op::$test { when, left, target, right } => {
                            if Test::$test.holds(r.get(left), r.get(right)) == when {
                                jump!(target)
                            }
                        }
                        Op::$test_constant { when, left, target, right } => {
                            if Test::$test.holds(r.get(left), right) == when {
                                jump!(target)
                            }
                        }
                    )*
                    $(
                        Op::$load { volatile, value, address } => {
                            let (from, scalar) = (r.pointer(address), Scalar::$scalar);
                            if let Some(loaded) = memory.load(from, scalar) {
                                r.set(value, loaded);
                                continue;
                            }
                            std::hint::cold_path();
                            let Some(loaded) = memory.load_by_detour(from, scalar, volatile, cursor.position()) else {
                                let result = base + usize::from(value);
                                return Ok(Pause::Load { from, scalar, volatile, result });
                            };
                            r.set(value, loaded);
                        }
                        Op::$store { volatile, value, address } => {
                            let (to, scalar, value) = (r.pointer(address), Scalar::$scalar, r.get(value));
                            if memory.store(to, scalar, value).is_some() {
                                continue;
                            }
                            std::hint::cold_path();
                            if memory.store_by_detour(to, scalar, volatile, value, cursor.position()).is_none() {
                                return Ok(Pause::Store { to, scalar, volatile, value });
                            }
                        }
                    )*
                    Op::MulAddInt(result, [a, b, c]) => {
                        let sum = r.get(a).wrapping_mul(r.get(b)).wrapping_add(r.get(c));
                        r.set(result, Scalar::I32.decode(sum));
                    }
                    Op::MulAddDouble(result, [a, b, c]) => {
                        let product = f64::from_bits(r.get(a)) * f64::from_bits(r.get(b));
                        r.set(result, (product + f64::from_bits(r.get(c))).to_bits());
                    }
                    Op::Count { counter, target, limit } => count!(counter, r.get(limit), target),
                    Op::CountConstant { counter, target, limit } => count!(counter, limit, target),
                    Op::Pure(result, [a, b], function) => {
                        memory.labour += labour::OF_ARITHMETIC;
                        r.set(result, function(r.get(a), r.get(b)));
                    }
                    Op::Constant(result, value) => r.set(result, value),
                    Op::Move(result, value) => r.set(result, r.get(value)),
                    Op::Convert(result, value, conversion) => r.set(result, conversion.apply(r.get(value))),
                    Op::Global(result, index) => r.set(result, memory.global(index).0),
                    Op::Offset(result, address) => r.set(result, r.pointer(address).0),
                    Op::PointerToInteger(result, value) => {
                        r.set(result, memory.untagged(Pointer(r.get(value))));
                    }
                    Op::IntegerToPointer(result, value) => {
                        r.set(result, memory.tagged(Pointer(r.get(value))).0);
                    }
                    Op::Extract(result, unit, bits) => r.set(result, bits.extract(r.get(unit))),
                    Op::Insert(unit, value, bits) => r.set(unit, bits.insert(r.get(unit), r.get(value))),
                    Op::Copy { to, from, size } => {
                        let (to, from) = (Pointer(r.get(to)), Pointer(r.get(from)));
                        if memory.copy(to, from, size as usize).is_none()
                            && memory.copy_by_detour(to, from, size as usize, cursor.position()).is_none()
                        {
                            return Ok(Pause::Copy { to, from, size });
                        }
                        cursor.pay_for_bytes(size);
                    }
                    Op::Clear { to, size } => {
                        let to = Pointer(r.get(to));
                        if memory.fill(to, 0, size as usize).is_none() {
                            return Ok(Pause::Clear { to, size });
                        }
                        cursor.pay_for_bytes(size);
                    }
                    Op::Jump(target) => jump!(target),
                    Op::Switch(value, table) => {
                        jump!(program.switches[table as usize].target(r.get(value) as i64))
                    }
                    Op::Call { first, count, function } => call!(function, first, count),
                    Op::CallPointer { first, count, pointer } => match program.function_at(r.get(pointer)) {
                        Some(function) => call!(function, first, count),
                        None => return Err(bad_function(r.get(pointer))),
                    },
                    Op::ResultAddress(result) => {
                        let address = stack.registers[base - 1];
                        r = Window::at(base, stack);
                        r.set(result, address);
                    }
                    Op::Return(value) => {
                        let value = r.get(value);
                        r.set(0, value);
                        note_site(program, memory, cursor.position());
                        let Some(caller) = stack.leave(memory) else {
                            return Ok(Pause::Returned(value));
                        };
                        base = caller.base as usize;
                        r = Window::at(base, stack);
                        jump!(caller.position)
                    }
                    Op::Renew(local) => {
                        note_site(program, memory, cursor.position());
                        r.set(local, memory.renew(Pointer(r.get(local))).0);
                    }
                    Op::Allocate { pointer, size, variable } => {
                        let size = r.get(size);
                        note_site(program, memory, cursor.position());
                        let array = stack.allocate(memory, program, variable, size)?;
                        r = Window::at(base, stack);
                        r.set(pointer, array.0);
                    }
                    Op::Deallocate { variable } => {
                        note_site(program, memory, cursor.position());
                        stack.deallocate(memory, variable);
                        r = Window::at(base, stack);
                    }
                }
            }
        }
    };
}
with_families!(define_interpreter);
