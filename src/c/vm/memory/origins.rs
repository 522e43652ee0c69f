//! The line that allocated each block of the heap, for the notes at a program's end.

use super::{Memory, Pointer, Role};
use crate::trace::Site;

impl Memory {
    /// A block of a library's has no `origin`: it is not the program's to free.
    #[inline]
    pub fn set_origin(&mut self, block: Pointer, origin: Option<Site>) {
        if self.origins.len() <= block.slot() {
            self.origins.resize(block.slot() + 1, None);
        }
        self.origins[block.slot()] = origin;
    }

    /// The line and size of each block that the program holds.
    pub fn unfreed(&self) -> Vec<(Site, u32)> {
        let objects = self.objects.iter().zip(&self.origins);
        objects
            .filter(|(object, _)| object.is_alive && object.role == Role::Block)
            .filter_map(|(object, &origin)| Some((origin?, object.size)))
            .collect()
    }
}
