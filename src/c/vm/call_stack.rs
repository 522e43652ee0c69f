//! Frames and their registers.

use super::Trap;
use super::memory::{Memory, Pointer, Role, StackMark};
use crate::c::bytecode::{Body, Code, Program};
use crate::c::limits;
use crate::trace::Site;

#[derive(Clone, Copy)]
pub struct Frame {
    pub function: u32,
    /// The next instruction, whenever the frame is not running.
    pub position: u32,
    /// Where its registers start. They overlap the caller's, whose arguments they begin with.
    pub base: u32,
    mark: StackMark,
}

impl Frame {
    pub fn code(self, program: &Program) -> &Code {
        match &program.functions[self.function as usize].body {
            Body::Code(code) => code,
            _ => unreachable!("only functions in C get frames"),
        }
    }
}

#[derive(Default)]
pub struct CallStack {
    /// Which of the memory's stacks holds its locals.
    pub id: usize,
    pub frames: Vec<Frame>,
    pub registers: Vec<u64>,
    /// Paused after a jump, rather than during the instruction before the frame's position.
    pub is_between_instructions: bool,
    /// The living variable-length arrays: frame, variable, and the stack's height before.
    arrays: Vec<(usize, u32, StackMark)>,
}

impl CallStack {
    pub fn new(id: usize) -> CallStack {
        CallStack {
            id,
            ..CallStack::default()
        }
    }

    /// Enters the outermost function. Register 0 stays `NULL`, as the place for a struct result.
    #[inline]
    pub fn start(
        &mut self,
        memory: &mut Memory,
        function: u32,
        code: &Code,
        arguments: &[u64],
    ) -> Result<(), Trap> {
        self.grow(1 + arguments.len(), memory)?;
        for index in 0..arguments.len().max(code.parameters.into()) {
            self.registers[1 + index] = arguments.get(index).copied().unwrap_or(0);
        }
        self.is_between_instructions = true;
        self.enter(memory, function, code, 1, arguments.len())
    }

    /// Calls a function whose `count` arguments start at the register `base`.
    #[inline(always)]
    pub fn enter(
        &mut self,
        memory: &mut Memory,
        function: u32,
        code: &Code,
        base: usize,
        count: usize,
    ) -> Result<(), Trap> {
        let mark = memory.stack_mark(self.id);
        memory.charge(self.id, code.frame_bytes.into(), None)?;
        if self.registers.len() < base + limits::REGISTERS {
            self.grow(base, memory)?;
        }
        if code.variadic || !code.in_frame.is_empty() {
            self.create_locals(memory, function, code, base, count)?;
        }
        self.frames.push(Frame {
            function,
            position: code.entry,
            base: base as u32,
            mark,
        });
        Ok(())
    }

    /// Makes room for a whole window of registers at `base`, which spares the interpreter its bounds checks.
    #[inline]
    fn grow(&mut self, base: usize, memory: &Memory) -> Result<(), Trap> {
        if base > limits::STACK_REGISTERS {
            return Err(memory.stack_overflow(0, None));
        }
        if self.registers.len() < base + limits::REGISTERS {
            self.registers
                .resize(base + base / 2 + limits::REGISTERS, 0);
        }
        Ok(())
    }

    #[inline(never)]
    fn create_locals(
        &mut self,
        memory: &mut Memory,
        function: u32,
        code: &Code,
        base: usize,
        count: usize,
    ) -> Result<(), Trap> {
        let registers = &mut self.registers[base..];
        if code.variadic {
            let named = usize::from(code.parameters);
            let rest: Vec<u8> = registers[named..count.max(named)]
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect();
            let list = memory.push(self.id, rest.len() as u64, 8, Role::VariableArguments)?;
            memory.write(list, &rest)?;
            registers[named] = list.0;
        }
        for &variable in &code.in_frame {
            let local = &code.variables[variable as usize];
            let pointer = memory.push(
                self.id,
                local.size.into(),
                local.align,
                Role::Local { function, variable },
            )?;
            registers[usize::from(local.register)] = pointer.0;
        }
        Ok(())
    }

    /// Gives the caller's frame.
    #[inline(always)]
    pub fn leave(&mut self, memory: &mut Memory) -> Option<Frame> {
        let frame = self.frames.pop()?;
        while self
            .arrays
            .pop_if(|array| array.0 > self.frames.len())
            .is_some()
        {}
        memory.unwind(self.id, frame.mark);
        self.frames.last().copied()
    }

    #[inline(always)]
    pub fn note_position(&mut self, position: usize) {
        if let Some(frame) = self.frames.last_mut() {
            frame.position = position as u32;
        }
    }

    #[inline]
    pub fn clear(&mut self, memory: &mut Memory) {
        self.frames.clear();
        self.arrays.clear();
        memory.unwind(self.id, StackMark::default());
    }

    pub fn allocate(
        &mut self,
        memory: &mut Memory,
        program: &Program,
        variable: u32,
        size: u64,
    ) -> Result<Pointer, Trap> {
        // A `goto` can come back here without leaving the array's block.
        self.deallocate(memory, variable);
        let frame = self.frames[self.frames.len() - 1];
        let (mark, align) = (
            memory.stack_mark(self.id),
            frame.code(program).variables[variable as usize].align,
        );
        self.arrays.push((self.frames.len(), variable, mark));
        memory.push(
            self.id,
            size,
            align,
            Role::Local {
                function: frame.function,
                variable,
            },
        )
    }

    pub fn deallocate(&mut self, memory: &mut Memory, variable: u32) {
        let own = self
            .arrays
            .iter()
            .enumerate()
            .rev()
            .take_while(|(_, array)| array.0 == self.frames.len());
        if let Some((index, &(.., mark))) = own.filter(|(_, array)| array.1 == variable).last() {
            self.arrays.truncate(index);
            memory.unwind(self.id, mark);
        }
    }

    /// Each frame, innermost first, with the instruction that it is at.
    pub fn running(&self) -> impl Iterator<Item = (Frame, u32)> {
        self.frames.iter().rev().enumerate().map(|(depth, &frame)| {
            let has_begun = depth > 0 || !self.is_between_instructions;
            (frame, frame.position - u32::from(has_begun))
        })
    }

    /// The learner's innermost line.
    pub fn site(&self, program: &Program) -> Option<Site> {
        self.running()
            .map(|(_, instruction)| program.sites[instruction as usize])
            .find(|site| site.line != 0)
    }
}
