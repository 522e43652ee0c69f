//! `underpass grade` and `underpass lesson`, as a lecturer calls them.

use std::fs;
use std::path::Path;
use std::process::Command;

use underpass::course::{Folder, HandIn};

use crate::{EXAMPLE, assert_says, empty_folder, example, example_file, replaced};

const UNDERPASS: &str = env!("CARGO_BIN_EXE_underpass");

/// The exit status, and standard error.
fn underpass(folder: &Path, args: &[&str]) -> (i32, String) {
    finish(Command::new(UNDERPASS).args(args).current_dir(folder))
}

fn finish(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    (output.status.code().unwrap(), said)
}

fn rows(folder: &Path) -> Vec<csv::StringRecord> {
    let table = csv::Reader::from_path(folder.join("grades.csv")).unwrap();
    table.into_records().map(Result::unwrap).collect()
}

#[test]
fn a_class_is_graded_whatever_it_hands_in() {
    let folder = empty_folder("class");
    let solution = example_file(Folder::SOLUTION);
    let signed = HandIn::new(&example(), "=HYPERLINK(\"x\")").sign(&solution);
    let from_windows = format!("\u{feff}{}", solution.replace('\n', "\r\n"));
    let latin = [b"/* \xe9t\xe9 */", solution.as_bytes()].concat();
    let huge = vec![b' '; 6 << 20];
    let class: [(&str, &[u8], &str, &str); 9] = [
        ("signed.c", signed.as_bytes(), "passed", ""),
        ("windows.c", from_windows.as_bytes(), "passed", ""),
        ("latin.c", &latin, "passed", ""),
        ("=empty.c", b"", "failed", "does not compile"),
        (
            "binary.c",
            &[0xff, 0, 0x1b, 0xfe],
            "failed",
            "does not compile",
        ),
        ("huge.c", &huge, "failed", "limit of 4 MiB"),
        (
            "endless.c",
            b"int main(void) { for (int i = 0;; i++); }",
            "failed",
            "limit",
        ),
        (
            "deep.c",
            b"int main(void) { return main(); }",
            "failed",
            "stack",
        ),
        ("error.c", b"#error a;=1+1 \x1b[2J", "failed", "a;'=1+1"),
    ];
    let mut args = vec!["grade", EXAMPLE, "--csv", "grades.csv", "missing.c", "."];
    for (name, bytes, ..) in class {
        fs::write(folder.join(name), bytes).unwrap();
        args.push(name);
    }
    let (status, said) = underpass(&folder, &args);
    assert_eq!(status, 1, "{said}");
    assert_says(&said, "3 passed, 8 failed, 0 inconclusive.");
    assert!(!said.contains('\x1b') && !said.contains("work_limit"));

    let rows = rows(&folder);
    assert_says(&rows[0][7], "Cannot read missing.c");
    assert_says(&rows[1][7], "not a regular file");
    assert_eq!(&rows[2][1], "'=HYPERLINK(\"x\")");
    assert_eq!(rows.len(), 11);
    for (row, (name, _, grade, reason)) in rows[2..].iter().zip(class) {
        assert_eq!(
            (&row[0], &row[2]),
            (&*name.replace('=', "'="), grade),
            "{row:?}"
        );
        assert_says(&row[7], reason);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_submission_that_brings_the_lab_down_spares_the_others() {
    let folder = empty_folder("crash");
    let greedy = "char big[200 << 20]; int main(void) { big[sizeof big - 1] = 1; }";
    fs::write(folder.join("greedy.c"), greedy).unwrap();
    fs::write(folder.join("good.c"), example_file(Folder::SOLUTION)).unwrap();
    let with_little_memory = "ulimit -d 300000; exec \"$@\"";
    let mut command = Command::new("sh");
    command.args(["-c", with_little_memory, "sh", UNDERPASS, "grade", EXAMPLE]);
    let (status, said) = finish(command.args(["greedy.c", "good.c"]).current_dir(folder));
    assert_eq!(status, 3, "{said}");
    assert_says(&said, "greedy.c  The lab broke down");
    assert_says(&said, "1 passed, 0 failed, 1 inconclusive.");
}

#[test]
fn a_built_in_lesson_goes_by_name_and_bad_usage_costs_nothing() {
    let folder = empty_folder("usage");
    let solution = include_str!("../../lessons/handshake/solution.c");
    fs::write(folder.join("a.c"), solution).unwrap();
    assert_eq!(underpass(&folder, &["grade", "handshake", "a.c"]).0, 0);
    for (args, words) in [
        (&["grade", "handshak", "a.c"][..], "handshake, "),
        (
            &["grade", "handshake", "--csv", "a.c", "b.c"],
            "no place for the table",
        ),
        (
            &["grade", "handshake", "a.c", "--csv", "no/such.csv"],
            "Cannot write",
        ),
        (
            &["grade", "a.c", "a.c"],
            "not a file from `underpass lesson pack`",
        ),
        (&["lesson", "pack", EXAMPLE, "a.c"], "ends in .json"),
    ] {
        let (status, said) = underpass(&folder, args);
        assert_eq!(status, 2, "{said}");
        assert_says(&said, words);
    }
    assert_eq!(fs::read_to_string(folder.join("a.c")).unwrap(), solution);
}

#[test]
fn the_manuals_example_is_sound_and_packs_without_its_secrets() {
    let folder = empty_folder("pack");
    let (status, said) = underpass(&folder, &["lesson", "check", EXAMPLE]);
    assert_eq!(status, 0, "{said}");
    assert_eq!(
        underpass(&folder, &["lesson", "pack", EXAMPLE, "a.json"]).0,
        0
    );
    let pack = fs::read(folder.join("a.json")).unwrap();
    let lesson = Folder::unpack("", &pack).unwrap().lesson("example");
    assert_eq!(lesson.unwrap(), example());
}

#[test]
fn a_lessons_mistakes_are_reported_by_file_and_line() {
    let folder = empty_folder("mistakes");
    for (file, old, new, words) in [
        (
            Folder::TEXT,
            "depth =",
            "dept =",
            "./lesson.md:5: unknown field",
        ),
        (
            Folder::TEXT,
            "is = 3",
            "is = 4",
            "./lesson.md:11: page “One sender”: fact 1",
        ),
        (
            Folder::TEXT,
            "reference = 2",
            "reference = 1",
            "start.c misses none",
        ),
        (
            Folder::TEXT,
            "reference = 2",
            "reference = 50",
            "solution.c is “failed”",
        ),
        (
            Folder::SOLUTION,
            "me >= d",
            "rank >= d",
            "./solution.c:13: ",
        ),
    ] {
        for name in [Folder::TEXT, Folder::START, Folder::SOLUTION] {
            fs::write(folder.join(name), example_file(name)).unwrap();
        }
        fs::write(folder.join(file), replaced(&example_file(file), old, new)).unwrap();
        let (status, said) = underpass(&folder, &["lesson", "check", "."]);
        assert_eq!(status, 1, "{said}");
        assert_says(&said, words);
    }
}
