//! Each program in `programs/` must print what it prints under gcc. `record.sh` records that.
//! A file `NAME.in` is the standard input of `NAME.c`.

use std::fs;
use std::path::Path;

use underpass::run::Bytes;

use crate::bench::{Bench, build};

/// Each program's name, source and expected output.
pub fn programs() -> Vec<(String, String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/c/programs");
    let mut paths: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    paths.sort();
    assert!(!paths.is_empty());
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    paths
        .iter()
        .map(|path| {
            (
                path.display().to_string(),
                read(path),
                read(&path.with_extension("out")),
            )
        })
        .collect()
}

fn difference(source: &str, input: Vec<u8>, expected: &str, backed: u32) -> Option<String> {
    let mut bench = match build(source) {
        Ok(program) => Bench::start(program, backed).unwrap(),
        Err(errors) => return Some(errors[0].rendered.clone()),
    };
    bench.system.input = Bytes::new(input);
    let outcome = bench.run();
    let printed = &bench.notes.borrow().out;
    let first_difference = printed
        .lines()
        .zip(expected.lines())
        .find(|(printed, expected)| printed != expected);
    (outcome != Ok(0) || printed != expected).then(|| {
        format!(
            "{outcome:?} at line {}; {first_difference:#?}",
            bench.process.site().line
        )
    })
}

fn check_all(prepare: impl Fn(&str) -> String, backed: u32) {
    let failure = |(name, source, expected): (String, String, String)| {
        let input = fs::read(Path::new(&name).with_extension("in")).unwrap_or_default();
        Some(format!(
            "{name}: {}",
            difference(&prepare(&source), input, &expected, backed)?
        ))
    };
    let failures: Vec<_> = programs().into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn programs_print_what_gcc_prints() {
    check_all(str::to_owned, 0);
}

#[test]
fn backed_memory_changes_no_output() {
    check_all(str::to_owned, 4 << 20);
}

#[test]
fn a_byte_order_mark_and_crlf_change_no_output() {
    check_all(
        |source| format!("\u{feff}{}", source.replace('\n', "\r\n")),
        0,
    );
}
