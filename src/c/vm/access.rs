//! The slow path to memory, for C code and libc alike: errors, loans, backed and device memory.

use super::interpreter::BYTES_PER_INSTRUCTION;
use super::memory::Located;
use super::{Access, Host, Pointer, Process, Trap};

impl Process {
    /// Checks a range that is not empty, and queues the loans that the access violates.
    fn admit(
        &self,
        at: Pointer,
        len: u64,
        access: Access,
        volatile: bool,
    ) -> Result<Located, Trap> {
        let mut memory = self.memory.borrow_mut();
        let located = memory.locate(at, len, access)?;
        memory.observe(located, len, access);
        memory.leave_imprint(located, len, access, volatile);
        Ok(located)
    }

    fn goes_to_host(&self, located: Located, volatile: bool) -> bool {
        located.is_device() || (volatile && self.memory.borrow().is_backed())
    }

    async fn fetch<H: Host>(&self, host: &H, from: Located, into: &mut [u8], volatile: bool) {
        if self.goes_to_host(from, volatile) {
            return host.load(from.address, into, volatile).await;
        }
        let mut memory = self.memory.borrow_mut();
        memory.make_present(from, into.len());
        memory.read_at(from, into);
    }

    async fn deliver<H: Host>(&self, host: &H, to: Located, bytes: &[u8], volatile: bool) {
        if !self.goes_to_host(to, volatile) {
            return self.memory.borrow_mut().write_at(to, bytes);
        }
        if !to.is_device() {
            self.memory.borrow_mut().note_backed_write(to, bytes);
        }
        host.store(to.address, bytes, volatile).await;
    }

    fn count_bytes(&self, len: u64) {
        self.count_instructions(len / BYTES_PER_INSTRUCTION);
    }

    pub(super) async fn load<H: Host>(
        &self,
        host: &H,
        from: Pointer,
        into: &mut [u8],
        volatile: bool,
    ) -> Result<(), Trap> {
        self.fetch(
            host,
            self.admit(from, into.len() as u64, Access::Read, volatile)?,
            into,
            volatile,
        )
        .await;
        Ok(())
    }

    pub(super) async fn store<H: Host>(
        &self,
        host: &H,
        to: Pointer,
        bytes: &[u8],
        volatile: bool,
    ) -> Result<(), Trap> {
        self.deliver(
            host,
            self.admit(to, bytes.len() as u64, Access::Write, volatile)?,
            bytes,
            volatile,
        )
        .await;
        Ok(())
    }

    pub(in crate::c) async fn load_bytes<H: Host>(
        &self,
        host: &H,
        from: Pointer,
        len: u64,
    ) -> Result<Vec<u8>, Trap> {
        self.check(from, len, Access::Read)?;
        self.count_bytes(len);
        let mut bytes = vec![0; len as usize];
        if len > 0 {
            self.load(host, from, &mut bytes, false).await?;
        }
        Ok(bytes)
    }

    pub(in crate::c) async fn store_bytes<H: Host>(
        &self,
        host: &H,
        to: Pointer,
        bytes: &[u8],
    ) -> Result<(), Trap> {
        self.count_bytes(bytes.len() as u64);
        if bytes.is_empty() || self.memory.borrow_mut().store_bytes(to, bytes).is_some() {
            Ok(())
        } else {
            self.store(host, to, bytes, false).await
        }
    }

    /// The ranges may overlap. A struct result is copied onto itself, which is no access at all.
    pub(in crate::c) async fn copy<H: Host>(
        &self,
        host: &H,
        to: Pointer,
        from: Pointer,
        len: u64,
    ) -> Result<(), Trap> {
        self.check(from, len, Access::Read)?;
        self.check(to, len, Access::Write)?;
        self.count_bytes(len);
        if len > 0
            && to != from
            && self
                .memory
                .borrow_mut()
                .copy(to, from, len as usize)
                .is_none()
        {
            let mut bytes = vec![0; len as usize];
            self.load(host, from, &mut bytes, false).await?;
            self.store(host, to, &bytes, false).await?;
        }
        Ok(())
    }

    pub(in crate::c) async fn fill<H: Host>(
        &self,
        host: &H,
        to: Pointer,
        value: u8,
        len: u64,
    ) -> Result<(), Trap> {
        self.check(to, len, Access::Write)?;
        self.count_bytes(len);
        if len > 0
            && self
                .memory
                .borrow_mut()
                .fill(to, value, len as usize)
                .is_none()
        {
            self.store(host, to, &vec![value; len as usize], false)
                .await?;
        }
        Ok(())
    }

    /// A string without its terminator, or its first `most` bytes.
    pub(in crate::c) async fn load_string<H: Host>(
        &self,
        host: &H,
        from: Pointer,
        most: u64,
    ) -> Result<Vec<u8>, Trap> {
        let plain = self.memory.borrow().plain_rest(from).and_then(|rest| {
            let rest = &rest[..most.min(rest.len() as u64) as usize];
            Some(rest[..memchr::memchr(0, rest)?].to_vec())
        });
        let Some(text) = plain else {
            return self.load_until(host, from, most, |byte| byte == 0).await;
        };
        self.count_search(text.len() as u64 + 1);
        Ok(text)
    }

    fn count_search(&self, len: u64) {
        self.count_instructions(len / 2);
    }

    /// The bytes before the first that `ends` the search, or `most` bytes if none does.
    pub(in crate::c) async fn load_until<H: Host>(
        &self,
        host: &H,
        from: Pointer,
        most: u64,
        mut ends: impl FnMut(u8) -> bool,
    ) -> Result<Vec<u8>, Trap> {
        const CHUNK: u32 = 64;
        let mut bytes = Vec::new();
        if most == 0 {
            return Ok(bytes);
        }
        let start = self.memory.borrow().locate(from, 1, Access::Read)?;
        let available = most.min(start.room.into()) as u32;
        let mut end = None;
        while end.is_none() && bytes.len() < available as usize {
            let done = bytes.len() as u32;
            // A device sees every read, so nothing past the end may be read from one.
            let step = if start.is_device() {
                1
            } else {
                done.max(CHUNK).min(available - done)
            };
            bytes.resize((done + step) as usize, 0);
            self.fetch(host, start.skip(done), &mut bytes[done as usize..], false)
                .await;
            end = bytes[done as usize..]
                .iter()
                .position(|&byte| ends(byte))
                .map(|at| done as usize + at);
        }
        if end.is_none() && u64::from(available) < most {
            let object = self.memory.borrow().describe_target(from);
            let size = start.offset + start.room;
            return Err(Trap::Memory(format!(
                "this reads past the end of {object}, which has {size} bytes; does the string lack its closing '\\0'?"
            )));
        }
        let read = end.map_or(bytes.len(), |end| end + 1) as u64;
        let mut memory = self.memory.borrow_mut();
        memory.observe(start, read, Access::Read);
        memory.leave_imprint(start, read, Access::Read, false);
        self.count_search(read);
        bytes.truncate(end.unwrap_or(bytes.len()));
        Ok(bytes)
    }
}
