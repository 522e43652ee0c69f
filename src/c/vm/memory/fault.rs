//! What went wrong with memory, in words.

use super::{Memory, Object, Pointer, Region, Role};
use crate::c::bytecode::{Body, GlobalKind};
use crate::c::limits;
use crate::c::types::Type;
use crate::c::vm::{Access, Trap};

/// An address below this is taken for a member or an element of a `NULL` pointer.
const NEAR_NULL: u64 = 4096;
/// The generations that an index of 2^32 adds, for elements of up to this many bytes.
const LARGEST_SPILL: u32 = 64;

fn bytes(count: impl Into<u64>) -> String {
    match count.into() {
        1 => "1 byte".to_owned(),
        count => format!("{count} bytes"),
    }
}

impl Memory {
    /// The name and type of the variable with this role; the name is empty for a literal.
    pub fn variable(&self, role: Role) -> Option<(&str, Type)> {
        match role {
            Role::Global(index) => self
                .program
                .globals
                .get(index as usize)
                .map(|global| (&*global.name, global.ty)),
            Role::Local { function, variable } => {
                match &self.program.functions[function as usize].body {
                    Body::Code(code) => code
                        .variables
                        .get(variable as usize)
                        .map(|local| (&*local.name, local.ty)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn describe_role(&self, role: Role) -> String {
        match (role, self.variable(role)) {
            (_, Some((name, _))) if !name.is_empty() => return format!("`{name}`"),
            (Role::Global(index), _)
                if self.program.globals[index as usize].kind == GlobalKind::String =>
            {
                "a string literal"
            }
            (Role::Global(_) | Role::Local { .. }, _) => "an unnamed value",
            (Role::VariableArguments, _) => "the variable arguments",
            (Role::CommandLine, _) => "the command line",
            (Role::Alloca, _) => "a block from alloca",
            (Role::Block, _) => "a block from malloc",
            (Role::Device, _) => "shared memory",
        }
        .to_owned()
    }

    pub(super) fn describe(&self, slot: usize) -> String {
        self.devices
            .get(&slot)
            .cloned()
            .unwrap_or_else(|| self.describe_role(self.objects[slot].role))
    }

    /// What a pointer points into, alive or not.
    pub fn describe_target(&self, at: Pointer) -> String {
        let at = self.tagged(at);
        match self.objects.get(at.slot()).filter(|_| at.slot() != 0) {
            None => "no object".to_owned(),
            Some(object) => self
                .describe_if_dead(at, object)
                .unwrap_or_else(|| self.describe(at.slot())),
        }
    }

    fn describe_if_dead(&self, at: Pointer, object: &Object) -> Option<String> {
        let is_same_life = at.tag() == object.start.tag();
        // A wild offset spills into the generation too. It leaves an address where nothing can be, or,
        // for an unsigned index that has wrapped around, a generation that is still to come.
        let is_wild = object.region == Region::Globals
            || (object.region != Region::Device && at.address() > self.stack_top)
            || at.generations_since(object.start) <= LARGEST_SPILL;
        if object.is_alive && (is_same_life || is_wild) {
            return None;
        }
        let is_same_object = object.start.generations_since(at) <= object.renewals.into();
        Some(match object.role {
            Role::Block if is_same_life => format!(
                "a block of {} from malloc that has already been freed",
                bytes(object.size)
            ),
            Role::Block => "a block from malloc that has already been freed".to_owned(),
            Role::Device => "shared memory that has already been freed".to_owned(),
            role if is_same_object => format!(
                "{}, which no longer exists: its block or function has ended",
                self.describe_role(role)
            ),
            _ => {
                "a local variable that no longer exists: its block or function has ended".to_owned()
            }
        })
    }

    #[cold]
    pub(super) fn fault(&self, at: Pointer, len: u64, access: Access) -> Trap {
        let (verb, preposition) = if access == Access::Read {
            ("reads", "from")
        } else {
            ("writes", "to")
        };
        let action = format!("this {verb} {}", bytes(len.max(1)));
        let Some(object) = self.objects.get(at.slot()).filter(|_| at.slot() != 0) else {
            return Trap::Memory(match at.0 {
                0 => format!("{action} through a NULL pointer; was it ever given an address?"),
                offset if offset < NEAR_NULL => {
                    format!(
                        "{action} at offset {offset} from a NULL pointer, or uses the number {offset} as an address"
                    )
                }
                address => {
                    format!("{action} at the address {address:#x}, where no variable or block lies")
                }
            });
        };
        let (name, offset) = (
            self.describe(at.slot()),
            at.0.wrapping_sub(object.start.0) as i64,
        );
        Trap::Memory(match self.describe_if_dead(at, object) {
            Some(dead) => format!("{action} {preposition} {dead}"),
            None if access == Access::Write && object.is_read_only => {
                format!("{action} to {name}, which is read-only")
            }
            None => format!(
                "{action} at offset {offset} of {name}, which has only {}{}",
                bytes(object.size),
                self.as_index(object, offset, len)
            ),
        })
    }

    /// The same fault in elements, for an access to one element of an array.
    fn as_index(&self, object: &Object, offset: i64, len: u64) -> String {
        let types = &self.program.types;
        let array = self.variable(object.role).filter(|(_, ty)| ty.is_array());
        match array.and_then(|(_, ty)| types.size(types.target(ty)?)) {
            Some(size) if size > 0 && len <= size.into() && object.size >= size => {
                format!(
                    ": that is index {}, and the valid ones are 0 to {}",
                    offset.div_euclid(size.into()),
                    object.size / size - 1
                )
            }
            _ => String::new(),
        }
    }

    #[cold]
    pub(super) fn bad_free(&self, block: Pointer, function: &str) -> Trap {
        Trap::Memory(match self.try_locate(block, 0, Access::Read) {
            Some(located) if located.role == Role::Block => {
                format!(
                    "`{function}` needs the pointer that malloc gave, but this one is {} into the block",
                    bytes(located.offset)
                )
            }
            _ => format!(
                "`{function}` needs a block from malloc, but this points to {}",
                self.describe_target(block)
            ),
        })
    }

    #[cold]
    pub fn stack_overflow(&self, size: u64, role: Option<Role>) -> Trap {
        let culprit = match role {
            Some(role) if size as i64 >= 0 => {
                format!("{} ({})", self.describe_role(role), bytes(size))
            }
            Some(role) => {
                return Trap::Memory(format!(
                    "the length of {} is negative",
                    self.describe_role(role)
                ));
            }
            None => "this call".to_owned(),
        };
        if self.is_backed() {
            return self.outgrown(&culprit, Some(size));
        }
        let advice = if size > 1 << 16 {
            "make it `static`, or use malloc"
        } else {
            "does a recursion never end?"
        };
        Trap::Memory(format!(
            "stack overflow: there is no room for {culprit} in the {} MiB stack; {advice}",
            limits::STACK_BYTES >> 20
        ))
    }

    /// `wanted` is the size of `culprit`, if that is not an object yet.
    #[cold]
    pub(super) fn outgrown(&self, culprit: &str, wanted: Option<u64>) -> Trap {
        let (usage, name) = (
            self.usage(),
            self.outside
                .as_ref()
                .map_or("memory", |outside| &outside.name),
        );
        let living = self
            .objects
            .iter()
            .enumerate()
            .filter(|(_, object)| object.is_alive && object.region != Region::Device);
        let largest = match living.max_by_key(|(_, object)| object.size) {
            Some((slot, object)) if wanted.is_none_or(|wanted| wanted < object.size.into()) => {
                format!(
                    "; the largest object is {} ({})",
                    self.describe(slot),
                    bytes(object.size)
                )
            }
            _ => String::new(),
        };
        let [globals, heap, stack] = [usage.globals, usage.heap, usage.stack].map(bytes);
        Trap::Memory(format!(
            "there is no room for {culprit} in {name}: globals take {globals}, the heap {heap} and the stack {stack}{largest}"
        ))
    }
}
