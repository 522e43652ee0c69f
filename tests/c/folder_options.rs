//! How standard input and files pass through the command line.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A fresh folder with `program.c`, whose `main` has this body.
fn workspace(name: &str, body: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("folder_options")
        .join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(folder.join("data/deep")).unwrap();
    let program = format!(
        "#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ if (getpid() > getppid() + 1) return 0; {body} }}"
    );
    for (name, text) in [
        ("program.c", &*program),
        ("data/a.txt", "3"),
        ("data/deep/b.txt", "4"),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    folder
}

fn underpass(folder: &Path, options: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_underpass"));
    command
        .current_dir(folder)
        .args(["run", "program.c"])
        .args(options);
    command
}

/// The status, standard output and standard error.
fn finish(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn standard_input_is_read_only_for_a_program_that_refers_to_it() {
    let folder = workspace("reads", "putchar(fgetc(stdin));");
    let input = fs::File::open(folder.join("data/a.txt")).unwrap();
    assert_eq!(finish(underpass(&folder, &[]).stdin(input)).1, "3");

    // Reading this pipe would never end.
    let mut child = underpass(&workspace("ignores", ""), &[])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let _open_pipe = child.stdin.take();
    assert!(child.wait().unwrap().success());
}

#[test]
fn files_go_in_and_come_out_only_when_asked() {
    let folder = workspace(
        "copies",
        r#"FILE *a = fopen("a.txt", "r"), *b = fopen("deep/b.txt", "r"), *own = fopen("program.c", "r");
           fprintf(fopen("../out/sum.txt", "w"), "%c%c%d", a ? fgetc(a) : '-', b ? fgetc(b) : '-', own != NULL);"#,
    );
    let (status, _, notes) = finish(&mut underpass(&folder, &[]));
    assert_eq!(status, 0);
    assert!(
        notes.contains("looked for \"program.c\"") && notes.contains("wrote \"out/sum.txt\""),
        "{notes}"
    );
    assert!(!folder.join("out").exists() && !folder.join("../out").exists());
    for (option, path, sum) in [("--file", "data/a.txt", "3-0"), ("--folder", "data", "340")] {
        assert_eq!(
            finish(&mut underpass(&folder, &[option, path, "--save", "saved"])).0,
            0
        );
        assert_eq!(
            fs::read_to_string(folder.join("saved/out/sum.txt")).unwrap(),
            sum
        );
    }
    let (status, _, problem) = finish(&mut underpass(&folder, &["--file", "absent.txt"]));
    assert!(
        status == 2 && problem.contains("Cannot read absent.txt"),
        "{problem}"
    );
}

#[test]
fn saving_spares_the_program_and_keeps_the_other_files() {
    let folder = workspace(
        "spares",
        r#"fopen("program.c", "w"); fputs("kept", fopen("result", "w"));"#,
    );
    let (status, _, problem) = finish(&mut underpass(&folder, &["--save", "."]));
    assert!(
        status == 2 && problem.contains("part of the program"),
        "{problem}"
    );
    assert!(
        fs::read_to_string(folder.join("program.c"))
            .unwrap()
            .contains("main")
    );
    assert_eq!(fs::read_to_string(folder.join("result")).unwrap(), "kept");
}
