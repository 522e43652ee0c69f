//! A program of `benches/programs/` at one size, as a single file that every tool can take.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};

pub struct Program {
    pub file: PathBuf,
    pub machine: &'static str,
    pub ranks: u32,
}

impl Program {
    /// Joins the sources named in `parts`, after a `#define` for each size.
    pub fn new(parts: &[&str], sizes: &[(&str, u32)], machine: &'static str, ranks: u32) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let defines = sizes
            .iter()
            .map(|(name, size)| format!("#define {name} {size}\n"));
        let sources = parts
            .iter()
            .map(|part| fs::read_to_string(format!("benches/programs/{part}")).expect(part));
        let file = scratch().join(format!("{}.c", MADE.fetch_add(1, Ordering::Relaxed)));
        fs::write(&file, defines.chain(sources).collect::<String>()).expect("a writable folder");
        Self {
            file,
            machine,
            ranks,
        }
    }

    /// Adds about so many lines of functions that call each other.
    pub fn padded(self, lines: u32) -> Self {
        let function = |number: u32| {
            let callee = number.saturating_sub(1);
            format!(
                "int pad_{number}(const int *values, int count) {{\n  int sum = {number};\n  \
                 for (int i = 0; i < count; i++) sum += values[i] * i;\n  \
                 return count > 1 ? pad_{callee}(values, count - 1) : sum;\n}}\n"
            )
        };
        let mut text = fs::read_to_string(&self.file).expect("it was just written");
        text.extend((0..lines / 5).map(function));
        fs::write(&self.file, text).expect("a writable folder");
        self
    }
}

pub fn scratch() -> PathBuf {
    let folder = std::env::temp_dir().join(format!("underpass-bench-{}", std::process::id()));
    fs::create_dir_all(&folder).expect("a folder for temporary files");
    folder
}
