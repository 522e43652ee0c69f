//! Accesses that miss the fast path and yet need no host and break no loan: those to backed
//! or watched memory, and those beside a lent range. They are made without leaving the interpreter.

use super::{Located, Memory, Outside, Pointer};
use crate::c::bytecode::Scalar;
use crate::c::vm::Access;

impl Memory {
    #[inline(always)]
    fn unhindered(&self, at: Pointer, len: usize, access: Access) -> Option<Located> {
        let located = self.try_locate(at, len as u64, access)?;
        (!located.is_device() && !self.is_lent(located, len, access)).then_some(located)
    }

    /// `None` leaves the access to the slow path, here and below. `position` follows the instruction.
    #[inline(never)]
    pub fn load_by_detour(
        &mut self,
        at: Pointer,
        scalar: Scalar,
        volatile: bool,
        position: usize,
    ) -> Option<u64> {
        let len = scalar.size();
        let from = self.unhindered(at, len, Access::Read)?;
        let raw = match &self.outside {
            Some(_) if volatile => return None,
            Some(outside) => outside.backing.load(from.address, len),
            None => {
                let mut raw = [0; 8];
                self.make_present(from, len);
                self.read_at(from, &mut raw[..len]);
                u64::from_le_bytes(raw)
            }
        };
        self.leave_imprint_of(position, from, len as u64, Access::Read, volatile);
        Some(scalar.decode(raw))
    }

    #[inline(never)]
    pub fn store_by_detour(
        &mut self,
        at: Pointer,
        scalar: Scalar,
        volatile: bool,
        value: u64,
        position: usize,
    ) -> Option<()> {
        let (len, bytes) = (scalar.size(), scalar.encode(value));
        let to = self.unhindered(at, len, Access::Write)?;
        match &self.outside {
            Some(_) if volatile => return None,
            Some(Outside { backing, .. }) => {
                let raw = u64::from_le_bytes(bytes) & u64::MAX >> (64 - 8 * len);
                self.changes += u64::from(backing.load(to.address, len) != raw);
                backing.store(to.address, len, raw);
            }
            None => self.write_at(to, &bytes[..len]),
        }
        self.leave_imprint_of(position, to, len as u64, Access::Write, volatile);
        Some(())
    }

    #[inline(never)]
    pub fn copy_by_detour(
        &mut self,
        to: Pointer,
        from: Pointer,
        len: usize,
        position: usize,
    ) -> Option<()> {
        const SMALL: usize = 128;
        let mut room = [0; SMALL];
        let bytes = room.get_mut(..len).filter(|_| len > 0)?;
        let from = self.unhindered(from, len, Access::Read)?;
        let to = self.unhindered(to, len, Access::Write)?;
        self.make_present(from, len);
        self.read_at(from, bytes);
        self.write_at(to, bytes);
        self.leave_imprint_of(position, from, len as u64, Access::Read, false);
        self.leave_imprint_of(position, to, len as u64, Access::Write, false);
        Some(())
    }
}
