//! The files that all cores share, like a cluster's home directory.
//!
//! They lie in shared memory and are touched only in turns, so a schedule names their contents too.

mod blocks;
mod file;

use std::cell::Cell;

use thiserror::Error;

use super::{Access, Core, Plan, Register, Role, SharedMemory, Spot, Touch};
use crate::trace::Time;
pub use file::{Bytes, DataFile, FolderOutcome, plain_name};

pub const MAX_FILES: usize = 1024;
pub const MAX_NAME: usize = 255;
pub const MAX_MEBIBYTES: usize = 256;

// An entry. It is vacant when it has no name and nobody has it open.
const NAME: usize = 0;
const OPENS: usize = NAME + 1 + MAX_NAME;
const LENGTH: usize = OPENS + 4;
const WRITTEN: usize = LENGTH + 4;
const ROOTS: usize = WRITTEN + 4;
const ENTRY: usize = ROOTS + 4 * (MAX_MEBIBYTES << 20) / blocks::SPAN;

// The folder.
const IS_FILLED: usize = 0;
const ENTRIES_USED: usize = 4;
const BYTES_USED: usize = 8;
const BLOCKS_USED: usize = 12;
const SPARE: usize = 16;
const MISSING: usize = 20;
const ENTRIES: usize = MISSING + 1 + MAX_NAME;
const FIRST_BLOCK: usize = ENTRIES + MAX_FILES * ENTRY;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum FolderError {
    #[error(
        "the files outgrow the folder's limit of {0} MiB; raise the setting `folder_limit` if they must"
    )]
    Full(usize),
    #[error("the folder holds no more than {MAX_FILES} files")]
    TooMany,
}

/// Where the folder lies in shared memory.
#[derive(Clone, Copy, Debug)]
pub struct FolderLayout {
    start: usize,
    capacity: usize,
}

impl FolderLayout {
    /// Room for files whose lengths add up to `capacity`.
    pub fn plan(plan: &mut Plan, capacity: usize) -> Self {
        let start = plan.reserve(FIRST_BLOCK + blocks::blocks_for(capacity) * blocks::BLOCK);
        Self { start, capacity }
    }

    pub fn over(self, memory: &SharedMemory) -> Folder<'_> {
        Folder {
            memory,
            layout: self,
            work: Cell::new(0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileId(usize);

impl FileId {
    fn field(self, field: usize) -> usize {
        ENTRIES + self.0 * ENTRY + field
    }
}

/// Names are [plain](plain_name), and at most [`MAX_NAME`] bytes long.
pub struct Folder<'a> {
    memory: &'a SharedMemory,
    layout: FolderLayout,
    /// The host's labour so far, in instructions.
    work: Cell<u64>,
}

impl Folder<'_> {
    /// Puts in the files that the run starts with, which fit, unless that has been done.
    pub fn fill_once(&self, files: &[DataFile]) {
        if self.get(IS_FILLED) != 0 {
            return;
        }
        self.set(IS_FILLED, 1);
        for DataFile { name, bytes } in files {
            let put = |file| self.write(file, 0, bytes).map(|()| file);
            let file = self.create(&plain_name(name)).and_then(put);
            self.set(file.expect("the files were checked").field(WRITTEN), 0);
        }
        self.work.set(0);
    }

    pub fn find(&self, name: &str) -> Option<FileId> {
        self.entries()
            .find(|file| !name.is_empty() && self.name_at(file.field(NAME)) == name)
    }

    /// Remembers that the program wanted a file that is not there.
    pub fn note_missing(&self, name: &str) {
        self.set_name(MISSING, name);
    }

    /// An empty file. One without a name lasts only while it is open.
    pub fn create(&self, name: &str) -> Result<FileId, FolderError> {
        let fresh = FileId(self.get(ENTRIES_USED));
        let file = self
            .entries()
            .find(|&file| self.is_vacant(file))
            .unwrap_or(fresh);
        if file.0 == MAX_FILES {
            return Err(FolderError::TooMany);
        }
        self.set(ENTRIES_USED, fresh.0.max(file.0 + 1));
        self.set_name(file.field(NAME), name);
        self.mark_written(file);
        Ok(file)
    }

    pub fn open(&self, file: FileId) {
        self.set(file.field(OPENS), self.get(file.field(OPENS)) + 1);
    }

    pub fn close(&self, file: FileId) {
        self.set(file.field(OPENS), self.get(file.field(OPENS)) - 1);
        self.reclaim(file);
    }

    /// Whoever has the file open can go on using it.
    pub fn remove(&self, file: FileId) {
        self.set_name(file.field(NAME), "");
        self.reclaim(file);
    }

    pub fn rename(&self, file: FileId, name: &str) {
        if let Some(replaced) = self.find(name).filter(|&other| other != file) {
            self.remove(replaced);
        }
        self.set_name(file.field(NAME), name);
        self.mark_written(file);
    }

    pub fn outcome(&self) -> FolderOutcome {
        let mut written: Vec<_> = (self.entries())
            .filter(|file| self.get(file.field(WRITTEN)) != 0)
            .map(|file| DataFile {
                name: self.name_at(file.field(NAME)),
                bytes: Bytes::new(self.read(file, 0, usize::MAX)),
            })
            .filter(|file| !file.name.is_empty())
            .collect();
        written.sort_by(|a, b| a.name.cmp(&b.name));
        let missing = Some(self.name_at(MISSING))
            .filter(|name| !name.is_empty() && self.find(name).is_none());
        FolderOutcome { written, missing }
    }

    fn entries(&self) -> impl Iterator<Item = FileId> {
        (0..self.get(ENTRIES_USED))
            .map(FileId)
            .inspect(|_| self.count_work(20))
    }

    fn is_vacant(&self, file: FileId) -> bool {
        self.get(file.field(OPENS)) == 0 && self.name_at(file.field(NAME)).is_empty()
    }

    fn reclaim(&self, file: FileId) {
        if self.is_vacant(file) {
            self.truncate(file);
        }
    }

    fn mark_written(&self, file: FileId) {
        self.set(file.field(WRITTEN), 1);
    }

    /// A name is a byte of length, then its text.
    fn name_at(&self, offset: usize) -> String {
        let mut name = vec![0; self.get(offset) & 0xff];
        self.memory.read(self.layout.start + offset + 1, &mut name);
        String::from_utf8_lossy(&name).into_owned()
    }

    fn set_name(&self, offset: usize, name: &str) {
        let stored = [&[name.len() as u8], name.as_bytes()].concat();
        self.memory.write(self.layout.start + offset, &stored);
    }

    fn get(&self, offset: usize) -> usize {
        self.memory.load(self.layout.start + offset) as usize
    }

    fn set(&self, offset: usize, value: usize) {
        self.memory.store(self.layout.start + offset, value as u32);
    }

    fn count_work(&self, instructions: usize) {
        self.work.update(|work| work + instructions as u64);
    }
}

impl Core {
    /// Takes a turn at the folder. The first core to do so puts in the `given` files.
    pub async fn with_folder<T>(
        &self,
        layout: FolderLayout,
        given: &[DataFile],
        act: impl FnOnce(&Folder) -> T,
    ) -> T {
        let turn = self.turn(Time::ZERO).await;
        turn.touch(|| Touch::new(Spot::register(Register::Folder), Access::Write, Role::Plain));
        let folder = layout.over(turn.memory());
        folder.fill_once(given);
        let result = act(&folder);
        self.count_work(folder.work.get());
        result
    }
}
