//! What a step sends through the mesh.

use super::narration::real_bytes;
use crate::analysis::Activity;
use crate::trace::{Bytes, Event, EventKind, LockStep, Names, Rank, Transfer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A core, with its MPB and its lock.
    Core(Rank),
    /// The memory controller that serves this core.
    MemoryOf(Rank),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movement {
    /// For a read, where the data comes from.
    pub from: Place,
    pub to: Place,
    pub label: String,
    pub activity: Activity,
}

impl Movement {
    pub fn of(event: &Event, names: &Names) -> Option<Self> {
        use Activity::{Control, Read, Write};
        use Place::{Core, MemoryOf};

        let (far_end, outward, activity, label) = match event.kind {
            EventKind::FlagWrite {
                flag, owner, value, ..
            } => (
                Core(owner),
                true,
                Control,
                format!("{} = {value}", flag.label(names)),
            ),
            EventKind::FlagRead {
                flag, owner, value, ..
            } => (
                Core(owner),
                false,
                Control,
                format!("{} is {value}", flag.label(names)),
            ),
            EventKind::MpbPut(put) => (Core(put.owner), true, Write, copy_label("put", put)),
            EventKind::MpbGet(get) => (Core(get.owner), false, Read, copy_label("get", get)),
            EventKind::MpbStore(word) => (
                Core(word.owner),
                true,
                Write,
                format!("store {}", word.value),
            ),
            EventKind::MpbLoad {
                word,
                cached: false,
            } => (
                Core(word.owner),
                false,
                Read,
                format!("load {}", word.value),
            ),
            EventKind::OffChip { write, bytes, .. } => {
                let (activity, verb) = if write {
                    (Write, "write")
                } else {
                    (Read, "read")
                };
                (
                    MemoryOf(event.core),
                    write,
                    activity,
                    format!("{verb} {}", Bytes(bytes)),
                )
            }
            EventKind::Lock { owner, step } => {
                let label = match step {
                    LockStep::Acquired => "lock won",
                    LockStep::Busy => "lock busy",
                    LockStep::Released => "unlock",
                };
                (
                    Core(owner),
                    step == LockStep::Released,
                    Control,
                    label.to_owned(),
                )
            }
            _ => return None,
        };
        let here = Core(event.core);
        let (from, to) = if outward {
            (here, far_end)
        } else {
            (far_end, here)
        };
        Some(Movement {
            from,
            to,
            label,
            activity,
        })
    }
}

pub(super) fn copy_label(verb: &str, copy: Transfer) -> String {
    format!("{verb} {}", Bytes(real_bytes(copy)))
}
