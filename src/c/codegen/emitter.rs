//! The state of one function's translation: its registers, labels and scopes.
//!
//! The registers are the parameters, then pointers to the locals in memory and to the busiest
//! globals, then a stack of scalar locals and intermediate results, with a call's arguments on top.

use std::collections::{BTreeMap, BTreeSet};

use super::place::Place;
use crate::c::bytecode::{Address, Code, Local, Op, Program, Register};
use crate::c::check::tree::{Body, Label, LocalId};
use crate::c::diagnostic::{Result, fail};
use crate::c::limits;
use crate::c::source::{Sources, Span};
use crate::trace::Site;

/// A return address and a saved frame pointer.
const CALL_BYTES: u32 = 16;
const GLOBALS_IN_REGISTERS: usize = 16;

pub struct Emitter<'a> {
    pub program: &'a mut Program,
    sources: &'a Sources,
    pub body: &'a Body,
    pub code: Code,
    /// The globals whose addresses are kept in registers.
    pub globals: BTreeMap<u32, Register>,
    /// The first free register.
    pub top: Register,
    labels: Vec<u32>,
    /// The locals declared in each open block.
    pub blocks: Vec<Vec<LocalId>>,
    /// The old value and the operand of each open update.
    pub updates: Vec<(Register, Register)>,
    /// The [unpacked](super::unpacking) structs that need memory after all.
    pub used_whole: BTreeSet<LocalId>,
    last_site: (Span, Site),
}

impl<'a> Emitter<'a> {
    /// Gives the code, and those of the `unpacked` parameters for which it is wrong.
    pub fn function(
        program: &'a mut Program,
        sources: &'a Sources,
        body: &'a Body,
        unpacked: &BTreeSet<LocalId>,
    ) -> Result<(Code, BTreeSet<LocalId>)> {
        let (entry, first_switch) = (program.code.len(), program.switches.len());
        let variables = (0..).zip(&body.locals).map(|(id, local)| Local {
            name: local.name.to_string(),
            ty: local.ty,
            size: program.types.size(local.ty).unwrap_or(0),
            align: program.types.variable_align(local.ty),
            register: 0,
            registers: 1,
            in_memory: local.in_memory && !unpacked.contains(&id),
            scope: 0..0,
        });
        let variables: Vec<_> = variables.collect();
        let scalar_bytes: u32 = variables
            .iter()
            .filter(|local| !local.in_memory)
            .map(|local| local.size)
            .sum();
        let frame_bytes = (CALL_BYTES + scalar_bytes).next_multiple_of(16);
        let code = Code {
            entry: entry as u32,
            site: sources.site(body.start),
            variadic: body.variadic,
            frame_bytes,
            variables,
            ..Code::default()
        };
        let mut emitter = Emitter {
            program,
            sources,
            body,
            code,
            globals: BTreeMap::new(),
            top: 0,
            labels: vec![entry as u32; body.labels as usize],
            blocks: vec![body.parameters.clone()],
            updates: Vec::new(),
            used_whole: BTreeSet::new(),
            last_site: (body.start, sources.site(body.start)),
        };
        emitter.prologue()?;
        emitter.statements(&body.statements)?;
        let result = emitter.register(body.end)?;
        emitter.emit(Op::Constant(result, 0), body.end)?;
        emitter.emit(Op::Return(result), body.end)?;
        emitter.end_scope();
        let Emitter {
            program,
            labels,
            code,
            used_whole,
            ..
        } = emitter;
        let in_code = program.code[entry..].iter_mut().filter_map(Op::target_mut);
        let in_tables = program.switches[first_switch..]
            .iter_mut()
            .flat_map(|table| {
                table
                    .cases
                    .iter_mut()
                    .map(|case| &mut case.2)
                    .chain([&mut table.default])
            });
        for target in in_code.chain(in_tables) {
            *target = labels[*target as usize];
        }
        fuse_counting(&mut program.code[entry..]);
        Ok((code, used_whole))
    }

    fn prologue(&mut self) -> Result<()> {
        let span = self.body.start;
        self.registers(
            self.body.parameters.len() + usize::from(self.body.variadic),
            span,
        )?;
        self.code.parameters = self.body.parameters.len() as u16;
        for (id, local) in (0..).zip(&self.body.locals) {
            if self.local(id).in_memory && local.ty.size_variable().is_none() {
                self.local(id).register = self.register(span)?;
                self.code.in_frame.push(id);
            }
        }
        for &global in self.body.globals_in_loops.iter().take(GLOBALS_IN_REGISTERS) {
            let register = self.register(span)?;
            self.globals.insert(global, register);
            self.emit(Op::Global(register, global), span)?;
        }
        for (arrives_in, &id) in (0..).zip(&self.body.parameters) {
            let entry = self.code.entry;
            let local = self.local(id);
            local.scope.start = entry;
            if local.in_memory {
                let place = Place::Memory {
                    address: Address::at(local.register),
                    ty: local.ty,
                    bits: None,
                };
                self.store(place, arrives_in, span)?;
            } else if local.ty.is_record() {
                self.unpack(id, arrives_in)?;
            } else {
                local.register = arrives_in;
            }
        }
        Ok(())
    }

    pub fn local(&mut self, id: LocalId) -> &mut Local {
        &mut self.code.variables[id as usize]
    }

    pub fn here(&self) -> u32 {
        self.program.code.len() as u32
    }

    pub fn emit(&mut self, op: Op, span: Span) -> Result<()> {
        if self.program.code.len() == limits::INSTRUCTIONS {
            fail!(
                span,
                "the program is longer than the limit of {} instructions",
                limits::INSTRUCTIONS
            );
        }
        if span != self.last_site.0 {
            self.last_site = (span, self.sources.site(span));
        }
        self.program.code.push(op);
        self.program.sites.push(self.last_site.1);
        Ok(())
    }

    /// Takes `count` registers in a row. They are given back by lowering [`Self::top`].
    pub fn registers(&mut self, count: usize, span: Span) -> Result<Register> {
        let first = self.top;
        if usize::from(first) + count >= limits::REGISTERS {
            fail!(
                span,
                "this function needs more than the limit of {} variables and values at once",
                limits::REGISTERS
            );
        }
        self.top += count as Register;
        self.code.registers = self.code.registers.max(self.top);
        Ok(first)
    }

    pub fn register(&mut self, span: Span) -> Result<Register> {
        self.registers(1, span)
    }

    /// Runs `emit`, and frees the registers that it took.
    pub fn temporarily<T>(&mut self, emit: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let top = self.top;
        let result = emit(self);
        self.top = top;
        result
    }

    pub fn new_label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    pub fn place_label(&mut self, label: Label) {
        self.labels[label as usize] = self.here();
    }

    pub fn end_scope(&mut self) {
        for id in self.blocks.pop().unwrap_or_default() {
            self.local(id).scope.end = self.here();
        }
    }
}

/// Makes one step of the `i++` and `i < n` that end most loops. The test stays, for jumps that land on it.
fn fuse_counting(code: &mut [Op]) {
    for at in 1..code.len() {
        let Op::AddIntConstant(counter, source, 1) = code[at - 1] else {
            continue;
        };
        code[at - 1] = match code[at] {
            _ if source != counter => continue,
            Op::Less {
                when: true,
                left,
                target,
                right: limit,
            } if left == counter => Op::Count {
                counter,
                target,
                limit,
            },
            Op::LessConstant {
                when: true,
                left,
                target,
                right: limit,
            } if left == counter => Op::CountConstant {
                counter,
                target,
                limit,
            },
            _ => continue,
        };
    }
}
