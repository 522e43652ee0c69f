//! Variables as a debugger shows them. Looking changes nothing.

use serde::{Deserialize, Serialize};

use super::call_stack::Frame;
use super::memory::{Located, Memory, Role};
use super::{Access, Pointer, Process};
use crate::c::bytecode::{Bits, Code, GlobalKind, Program};
use crate::c::types::{Field, Kind, Type};

const MOST_FRAMES: usize = 64;
const MOST_BYTES: u32 = 256;
const MOST_ELEMENTS: u32 = 32;
const ELEMENTS_IN_SUMMARY: usize = 6;
const LONGEST_SUMMARY: usize = 60;
const CHILDREN_OF_ONE_VARIABLE: usize = 1024;
const CHILDREN_IN_ALL: usize = 16 * 1024;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    /// A function's name, or "globals".
    pub name: String,
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    /// As written, with typedef names kept.
    pub type_name: String,
    /// Such as `42`, `"text…"`, `{1, 2, …}`, `NULL` or `&buf[32]`.
    pub value: String,
    /// `None` for a variable in a register.
    pub address: Option<u32>,
    pub size: u32,
    /// The first 256 at most, and none for a child.
    pub bytes: Vec<u8>,
    /// The fields, or the first 32 elements.
    pub children: Vec<Variable>,
}

impl Process {
    /// The variables in scope in each frame, innermost first, and then the learner's globals.
    pub fn variables(&self) -> Vec<Scope> {
        let (memory, stacks) = (self.memory.borrow(), self.stacks.borrow());
        let mut inspector = Inspector::new(&self.program, &memory);
        let frames = stacks.iter().rev().flat_map(|stack| {
            stack
                .running()
                .map(move |(frame, instruction)| (stack, frame, instruction))
        });
        let mut scopes: Vec<_> = frames
            .take(MOST_FRAMES)
            .map(|(stack, frame, instruction)| {
                inspector.frame(frame, instruction, &stack.registers[frame.base as usize..])
            })
            .collect();
        scopes.push(Scope {
            name: "globals".to_owned(),
            variables: inspector.globals(GlobalKind::Learner),
        });
        scopes
    }

    /// The variable that holds this address, such as "out", "reqs[2]" or "s.header".
    pub fn name_of(&self, at: Pointer) -> Option<String> {
        let memory = self.memory.borrow();
        Inspector::new(&self.program, &memory).path(memory.try_locate(at, 1, Access::Read)?)
    }
}

struct Inspector<'a> {
    program: &'a Program,
    memory: &'a Memory,
    /// The frame being shown, with its registers.
    frame: Option<(&'a Code, &'a [u64])>,
    children_left: usize,
}

impl<'a> Inspector<'a> {
    fn new(program: &'a Program, memory: &'a Memory) -> Self {
        Inspector {
            program,
            memory,
            frame: None,
            children_left: CHILDREN_IN_ALL,
        }
    }

    /// A variable-length array's size is known only within its frame.
    fn size(&self, ty: Type) -> Option<u32> {
        let Some(variable) = ty.size_variable() else {
            return self.program.types.size(ty);
        };
        let (code, registers) = self.frame?;
        registers[usize::from(code.variables.get(variable as usize)?.register)]
            .try_into()
            .ok()
    }

    fn frame(&mut self, frame: Frame, running: u32, registers: &'a [u64]) -> Scope {
        let code = frame.code(self.program);
        self.frame = Some((code, registers));

        let mut variables = Vec::new();
        for local in code
            .variables
            .iter()
            .filter(|local| !local.name.is_empty() && local.scope.contains(&running))
        {
            let (name, ty, values) = (&local.name, local.ty, &registers[local.register.into()..]);
            variables.extend(match local.in_memory {
                true => self.object(name, ty, Pointer(values[0])),
                false => Some(self.in_registers(name, ty, values)),
            });
        }
        variables.extend(self.globals(GlobalKind::Static(frame.function)));
        Scope {
            name: self.program.functions[frame.function as usize].name.clone(),
            variables,
        }
    }

    /// A scalar, or a struct with a register for each member.
    fn in_registers(&self, name: &str, ty: Type, values: &[u64]) -> Variable {
        let size = self.size(ty).unwrap_or(0);
        let (mut bytes, mut children) = (vec![0; size as usize], Vec::new());
        let value = if let Some(layout) = self.program.types.layout(ty) {
            for (index, field) in layout.fields.iter().enumerate() {
                let mut child = self.in_registers(&field.name, field.ty, &values[index..]);
                let own = std::mem::take(&mut child.bytes);
                bytes[field.offset as usize..][..own.len()].copy_from_slice(&own);
                children.push(child);
            }
            summary(&children, children.len())
        } else {
            bytes = ty.scalar().encode(values[0])[..ty.scalar().size()].to_vec();
            self.scalar(ty, values[0])
        };
        Variable {
            name: name.to_owned(),
            type_name: self.program.types.name(ty),
            value,
            address: None,
            size,
            bytes,
            children,
        }
    }

    fn globals(&mut self, kind: GlobalKind) -> Vec<Variable> {
        let globals = (0..)
            .zip(&self.program.globals)
            .filter(|(_, global)| global.kind == kind);
        globals
            .filter_map(|(index, global)| {
                self.object(&global.name, global.ty, self.memory.global(index))
            })
            .collect()
    }

    fn object(&mut self, name: &str, ty: Type, at: Pointer) -> Option<Variable> {
        let at = self
            .memory
            .try_locate(at, 0, Access::Read)
            .filter(|at| !at.is_device())?;
        let allowance = self.children_left.min(CHILDREN_OF_ONE_VARIABLE);
        let mut left = allowance;
        let variable = self.part(name.to_owned(), ty, at, None, &mut left);
        self.children_left -= allowance - left;
        Some(Variable {
            bytes: self.bytes(at, MOST_BYTES),
            ..variable
        })
    }

    fn bytes(&self, at: Located, most: u32) -> Vec<u8> {
        let mut bytes = vec![0; most.min(at.room) as usize];
        self.memory.read_at(at, &mut bytes);
        bytes
    }

    fn part(
        &self,
        name: String,
        ty: Type,
        at: Located,
        bits: Option<Bits>,
        children_left: &mut usize,
    ) -> Variable {
        let types = &self.program.types;
        let size = self.size(ty).unwrap_or(at.room).min(at.room);
        let element = types.target(ty).filter(|_| ty.is_array());
        let (count, parts): (usize, Vec<_>) = match (
            types.layout(ty),
            element.zip(element.and_then(|element| self.size(element))),
        ) {
            (Some(layout), _) => {
                let fields = layout.fields.iter().take(*children_left);
                (
                    layout.fields.len(),
                    fields
                        .map(|field| (field.name.clone(), field.ty, field.offset, field.bits))
                        .collect(),
                )
            }
            (_, Some((element, stride @ 1..))) => {
                let shown = (0..(size / stride).min(MOST_ELEMENTS)).take(*children_left);
                (
                    (size / stride) as usize,
                    shown
                        .map(|index| (format!("[{index}]"), element, index * stride, None))
                        .collect(),
                )
            }
            _ => (usize::from(size > 0), Vec::new()),
        };
        *children_left -= parts.len();
        let children: Vec<_> = parts
            .into_iter()
            .map(|(name, ty, offset, bits)| {
                self.part(name, ty, at.skip(offset.min(at.room)), bits, children_left)
            })
            .collect();
        let value = if ty.is_scalar() {
            let raw = self
                .bytes(at, 8)
                .iter()
                .rev()
                .fold(0, |raw, &byte| raw << 8 | u64::from(byte));
            self.scalar(
                ty,
                bits.map_or(ty.scalar().decode(raw), |bits| bits.extract(raw)),
            )
        } else {
            element
                .filter(|element| element.kind == Type::CHAR.kind)
                .and_then(|_| self.text(at, size))
                .unwrap_or_else(|| summary(&children, count))
        };
        Variable {
            name,
            type_name: types.name(ty),
            value,
            address: Some(at.address),
            size,
            bytes: Vec::new(),
            children,
        }
    }

    /// The bytes as a string in quotes, if they read as one.
    fn text(&self, at: Located, size: u32) -> Option<String> {
        let bytes = self.bytes(at, size.min(MOST_BYTES));
        let mut pieces = bytes.split(|&byte| byte == 0);
        let text = String::from_utf8_lossy(pieces.next()?);
        let is_data = text.is_empty() && pieces.any(|piece| !piece.is_empty()) && size != u32::MAX;
        let mut shown = text.chars().take(LONGEST_SUMMARY);
        if is_data
            || shown.any(|c| {
                c == char::REPLACEMENT_CHARACTER || (c.is_control() && !c.is_ascii_whitespace())
            })
        {
            return None;
        }
        let shown: String = text.chars().take(LONGEST_SUMMARY).collect();
        let escaped = shown.escape_debug().to_string().replace("\\'", "'");
        Some(format!(
            "\"{escaped}{}\"",
            if shown.len() < text.len() { "…" } else { "" }
        ))
    }

    fn scalar(&self, ty: Type, value: u64) -> String {
        match ty.kind {
            Kind::Pointer(_) => self.pointer(ty, Pointer(value)),
            Kind::Float => format!("{:?}", f64::from_bits(value) as f32),
            Kind::Double | Kind::LongDouble => format!("{:?}", f64::from_bits(value)),
            _ if ty.kind == Type::CHAR.kind && (0x20..0x7f).contains(&value) => {
                format!("{value} {:?}", value as u8 as char)
            }
            _ if ty.is_signed() => (value as i64).to_string(),
            _ => value.to_string(),
        }
    }

    fn pointer(&self, ty: Type, pointer: Pointer) -> String {
        if pointer.is_null() {
            return "NULL".to_owned();
        }
        if let Some(function) = self.program.function_at(pointer.0) {
            return self.program.functions[function as usize].name.clone();
        }
        let target = self
            .memory
            .try_locate(pointer, 1, Access::Read)
            .filter(|at| !at.is_device());
        let is_string = |at: &Located| {
            self.program
                .types
                .target(ty)
                .is_some_and(|target| target.kind == Type::CHAR.kind)
                && at.role != Role::Block
        };
        let shown = target.and_then(|at| {
            self.path(at)
                .map(|path| format!("&{path}"))
                .or_else(|| self.text(Some(at).filter(is_string)?, u32::MAX))
        });
        shown.unwrap_or_else(|| {
            format!(
                "{:#x} (in {})",
                self.memory.untagged(pointer),
                self.memory.describe_target(pointer)
            )
        })
    }

    /// The shortest name for what starts at `at`; an array of structs is always given an index.
    fn path(&self, at: Located) -> Option<String> {
        let types = &self.program.types;
        let (name, mut ty) = self
            .memory
            .variable(at.role)
            .filter(|(name, _)| !name.is_empty())?;
        let (mut path, mut offset) = (name.to_owned(), at.offset);
        loop {
            let element = types
                .target(ty)
                .filter(|element| ty.is_array() && (offset > 0 || element.is_record()));
            let fields = types
                .layout(ty)
                .filter(|_| offset > 0)
                .map_or(&[][..], |layout| &layout.fields);
            let holds = |field: &&Field| {
                field.offset <= offset
                    && types
                        .size(field.ty)
                        .is_none_or(|size| offset - field.offset < size)
            };
            if let Some((element, stride @ 1..)) =
                element.zip(element.and_then(|element| types.size(element)))
            {
                path += &format!("[{}]", offset / stride);
                (ty, offset) = (element, offset % stride);
            } else if let Some(field) = fields.iter().find(holds) {
                if !field.name.is_empty() {
                    path += &format!(".{}", field.name);
                }
                (ty, offset) = (field.ty, offset - field.offset);
            } else {
                return Some(path);
            }
        }
    }
}

/// `{1, 2, …}` for the first of `count` children.
fn summary(children: &[Variable], count: usize) -> String {
    let mut shown = Vec::new();
    let mut length = 0;
    for child in children.iter().take(ELEMENTS_IN_SUMMARY) {
        length += child.value.len();
        if length > LONGEST_SUMMARY {
            break;
        }
        shown.push(child.value.as_str());
    }
    if shown.len() < count {
        shown.push("…");
    }
    format!("{{{}}}", shown.join(", "))
}
