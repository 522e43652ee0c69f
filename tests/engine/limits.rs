//! Programs that never end or never stop growing, under the system's caps on memory and CPU time.

#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::Command;

use underpass::run::{Settings, run};
use underpass::trace::Ending;

use crate::support::Lab;

fn program(body: &str) -> String {
    format!(
        "#include <mpi.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
         #define WORLD MPI_COMM_WORLD\nchar data[1 << 16]; int me, flag; MPI_Request request;\n\
         int deeper(int depth) {{ return deeper(depth + 1) + 1; }}\n\
         int main(void) {{ MPI_Init(0, 0); MPI_Comm_rank(WORLD, &me);\n{body}\nMPI_Finalize(); }}\n"
    )
}

/// The exit status and standard error. A process that passes a cap has no status.
fn run_capped(body: &str) -> (Option<i32>, String) {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("capped.c");
    fs::write(&file, program(body)).unwrap();
    let output = Command::new("sh")
        .args([
            "-c",
            r#"ulimit -v 1048576 && ulimit -t 20 && exec "$@""#,
            "sh",
        ])
        .args([env!("CARGO_BIN_EXE_underpass"), "run"])
        .arg(file)
        .args("--set work_limit=60 --set output_limit=64 --set folder_limit=1".split(' '))
        .args(["--set", "heap_limit=16", "--set", "unexpected_limit=8"])
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn each_runaway_ends_with_the_name_of_its_limit() {
    let flood = "while (me == 0) MPI_Send(data, 4096, MPI_CHAR, 1, 0, WORLD);
                 MPI_Recv(data, 1, MPI_CHAR, 0, 1, WORLD, MPI_STATUS_IGNORE);";
    for (body, status, named) in [
        ("for (;;) flag++;", 3, "`work_limit`"),
        ("for (;;) MPI_Barrier(WORLD);", 3, "`work_limit`"),
        (
            "for (;;) MPI_Bcast(data, 1 << 16, MPI_CHAR, 0, WORLD);",
            3,
            "`work_limit`",
        ),
        ("for (;;) MPI_Wtime();", 3, "`work_limit`"),
        (
            "for (;; me++) MPI_Iprobe(0, 0, WORLD, &flag, MPI_STATUS_IGNORE);",
            3,
            "`work_limit`",
        ),
        (
            "for (;;) MPI_Irecv(0, 0, MPI_INT, 0, 0, WORLD, &request);",
            3,
            "`work_limit`",
        ),
        (
            "for (;;) memset(data, flag++, sizeof data);",
            3,
            "`work_limit`",
        ),
        ("for (;;) malloc(1);", 3, "`work_limit`"),
        ("for (;;) putchar('x');", 3, "`output_limit`"),
        ("printf(\"%2000000d\", 1);", 3, "1 MiB"),
        (
            "FILE *f = fopen(\"f\", \"a\"); for (;;) fwrite(data, 1, 4096, f);",
            3,
            "`folder_limit`",
        ),
        ("deeper(0);", 1, "8 MiB"),
        (flood, 1, "`unexpected_limit`"),
    ] {
        let (ended, said) = run_capped(body);
        assert_eq!(ended, Some(status), "{body}\n{said}");
        assert!(said.contains(named), "{body}\n{said}");
    }
}

#[test]
fn a_flood_of_findings_ends_the_run_and_is_kept() {
    let start = "MPI_Irecv(data, 8, MPI_CHAR, 1 - me, 0, WORLD, &request);\n";
    let body = start.to_owned() + &"data[0] = 1; MPI_Wtime(); puts(\"\");\n".repeat(1000);
    let recording = Lab::new(&program(&body)).run();
    assert!(matches!(&recording.ending, Ending::Limit(why) if why.contains("200 findings")));
    assert!((200..=400).contains(&recording.findings.len()));
}

#[test]
fn going_on_repeats_the_run_and_takes_it_further() {
    let body = r#"for (int i = 0; i < 300; i++) printf("%d ", i);"#;
    let mut job = Lab::new(&program(body)).set("output_limit", 1).job;
    let stopped = run(&job).unwrap().recording;
    job.settings = job.settings.going_on_from(&stopped.ending).unwrap();
    assert_eq!(job.settings.get("output_limit"), "4");
    let whole = run(&job).unwrap().recording;
    assert_eq!(whole.ending, Ending::Finished);
    assert!(stopped.stdout().len() > 1000 && whole.stdout().starts_with(&stopped.stdout()));

    assert_eq!(job.settings.going_on_from(&whole.ending), None);
    let mut at_most = Settings::default();
    at_most.set("output_limit", "65536").unwrap();
    assert_eq!(at_most.going_on_from(&stopped.ending), None);
}
