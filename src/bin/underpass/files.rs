//! Reading and writing the user's files, with errors that name them.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use crate::status::Fallible;

/// More than the compiler takes, so that it is the one to refuse a longer file.
pub const MOST_SOURCE_BYTES: usize = 5 << 20;

pub fn read_up_to(source: impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Refuses pipes and devices, which may keep their reader waiting for ever.
pub fn read_regular(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    read_up_to(File::open(path)?, most)
}

/// False for a file that does not exist yet, and for a device, which many may write to.
pub fn is_same_file(path: &Path, other: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().ok().filter(|real| real.is_file());
    real(path).is_some_and(|path| Some(path) == real(other))
}

/// A file that must not be overwritten, and what it is, as in "part of the program".
pub type Spared = (PathBuf, &'static str);

/// A file that the command writes.
pub struct Output<'a>(&'a Path, BufWriter<File>);

impl<'a> Output<'a> {
    pub fn create(path: &'a Path, spared: &[Spared]) -> Fallible<Self> {
        if let Some((_, what)) = spared.iter().find(|(other, _)| is_same_file(path, other)) {
            let path = path.display();
            return Err(format!("{path} is {what}, and would be overwritten.").into());
        }
        let file = File::create(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Output(path, BufWriter::new(file)))
    }

    pub fn fill(
        mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Fallible<()> {
        let written = write(&mut self.1).and_then(|()| self.1.flush());
        Ok(written.map_err(|error| cannot_write(self.0, &error))?)
    }
}

pub fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("Cannot write {}: {error}.", path.display())
}

pub fn cannot_read(path: &Path, error: &io::Error) -> String {
    format!("Cannot read {}: {error}.", path.display())
}
