//! What a program still holds at its end. The system takes it back, so it is no mistake.

use std::collections::BTreeMap;

use crate::c::Process;
use crate::machine::Core;
use crate::trace::{Bytes, Site};

pub fn unfreed_memory(core: &Core, process: &Process) {
    let mut lines = BTreeMap::<Site, (usize, u32)>::new();
    for (site, size) in process.unfreed() {
        let (blocks, bytes) = lines.entry(site).or_default();
        (*blocks, *bytes) = (*blocks + 1, *bytes + size);
    }
    for (site, (blocks, bytes)) in lines {
        let held = match blocks {
            1 => format!("The block of {} from this line is", Bytes(bytes)),
            _ => format!(
                "{blocks} blocks from this line, {} in all, are",
                Bytes(bytes)
            ),
        };
        core.note(site, format!("{held} never given to `free`."));
    }
}
