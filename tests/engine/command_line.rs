//! `underpass run` and `check`, as a user calls them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// An empty folder in which to run the command.
struct Folder(PathBuf);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    /// With `main.c`, whose fourth line is `body`.
    fn with_program(name: &str, body: &str) -> Self {
        let folder = Folder(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
        let _ = fs::remove_dir_all(&folder.0);
        let start = "#include <RCCE.h>\nint main(int argc, char **argv) {\n\
                     RCCE_init(&argc, &argv); int me = RCCE_ue(); char line[32] = {0};";
        folder.write("main.c", &format!("{start}\n{body}\nRCCE_finalize(); }}\n"));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    fn report(&self) -> Value {
        serde_json::from_str(&self.read("report.json")).unwrap()
    }

    fn run(&self, options: &str) -> Ran {
        self.call("run", options)
    }

    fn call(&self, verb: &str, options: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_underpass"));
        command.current_dir(&self.0).args([verb, "main.c"]);
        let output = command.args(options.split_whitespace()).output().unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

#[test]
fn standard_output_is_the_programs_own() {
    let body = "#include <answer.h>\nif (me == 2) printf(\"%d %d %d %s\", ANSWER, ON, N, argv[1]);";
    let folder = Folder::with_program("output", body);
    folder.write("headers/answer.h", "#define ANSWER 42");
    let ran = folder.run("-n 3 -I headers -D ON -DN=7 -- --word");
    assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "42 1 7 --word", ""));
}

#[test]
fn the_status_and_the_verdict_say_how_it_ended() {
    for (body, status, verdict) in [
        ("", 0, "ok"),
        ("RCCE_send(line, 32, 1 - me);", 1, "faulty"),
        ("for (;;);", 3, "inconclusive"),
    ] {
        let folder = Folder::with_program("status", body);
        let ran = folder.run("--set work_limit=1 --report report.json");
        assert_eq!(ran.status, status);
        assert_eq!(folder.report()["verdict"], verdict);
    }
    let ran = Folder::with_program("status", "nothing = 1;").run("");
    assert!(
        ran.status == 2 && ran.err.contains("main.c:4:1"),
        "{}",
        ran.err
    );
}

#[test]
fn a_findings_schedule_alone_replays_it() {
    let body = "printf(\"%d%s \", me, argv[1]); RCCE_recv(line, 32, 0);";
    let folder = Folder::with_program("replay", body);
    for order in ["--seed 5", "--live"] {
        let first = folder.run(&format!("-n 5 {order} --report report.json -- x"));
        let report = folder.report();
        let finding = &report["findings"][0];
        assert_eq!(finding["kind"], "deadlock");
        assert_eq!(finding["file"], "main.c");
        assert_eq!(finding["line"], 4);
        let schedule = finding["schedule"].as_str().unwrap();
        let again = folder.run(&format!("--schedule {schedule} --report report.json"));
        assert_eq!((again.out, again.err), (first.out, first.err));
        assert_eq!(folder.report(), report);
    }
}

#[test]
fn events_are_json_lines() {
    let body = "me ? RCCE_recv(line, 5, 0) : RCCE_send(line, 5, 1);";
    let folder = Folder::with_program("events", body);
    assert_eq!(folder.run("--events events.jsonl").status, 0);
    let text = folder.read("events.jsonl");
    let events: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    let of = |kind| events.iter().filter(move |event| event["kind"] == kind);
    assert_eq!(of("mpb_put").next().unwrap()["bytes"], 32);
    assert_eq!(of("flag_write").next().unwrap()["flag"], "sent[0]");
    assert_eq!(of("flag_write").count(), 4);
    assert!(events.is_sorted_by_key(|event| event["time_ns"].as_u64().unwrap()));
}

#[test]
fn a_bad_option_is_refused_with_its_cause() {
    let folder = Folder::with_program("options", "");
    let program = folder.read("main.c");
    for (options, cause) in [
        ("-n 49", "2 to 48"),
        ("-n many", "many"),
        ("--set copy", "KEY=VALUE"),
        ("--set colour=red", "colour"),
        ("--set placement=3,3", "two ranks"),
        ("--machine abacus", "abacus"),
        ("--seed 1 --live", "--live"),
        ("--schedule 1.abc", "damaged"),
        ("absent.c", "absent.c"),
        ("--report nowhere/report.json", "nowhere"),
        ("--events main.c", "overwritten"),
    ] {
        let ran = folder.run(options);
        assert!(
            ran.status == 2 && ran.err.contains(cause),
            "{options}: {}",
            ran.err
        );
    }
    assert_eq!(folder.read("main.c"), program);
}

#[test]
fn no_result_overwrites_a_header_data_or_another_result() {
    let folder = Folder::with_program("spared", "#include \"own.h\"");
    for name in ["own.h", "data"] {
        folder.write(name, ";");
    }
    for (options, cause) in [
        ("--report ./own.h", "part of the program"),
        ("--file data --events data", "the program's data"),
        ("--report out.json --trace out.json", "two results"),
    ] {
        let Ran { status, err, .. } = folder.run(options);
        assert!(status == 2 && err.contains(cause), "{options}: {err}");
    }
    assert_eq!([folder.read("own.h"), folder.read("data")], [";", ";"]);
    assert_eq!(
        folder.run("--report /dev/null --events /dev/null").status,
        0
    );
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let folder = Folder::with_program("windows", "puts(\"é\"); RCCE_recv(line, 32, 0);");
    let clean = folder.run("");
    let text = folder.read("main.c").replace('\n', "\r\n");
    folder.write("main.c", &format!("\u{feff}{text}"));
    let saved = folder.run("");
    assert_eq!(
        (saved.status, saved.out, saved.err),
        (1, clean.out, clean.err)
    );
}

#[test]
fn a_schedule_can_come_from_a_report_or_a_file() {
    let body = "for (int i = 0; i < 300; i++) printf(\"%d\", me);";
    let folder = Folder::with_program("schedule_file", body);
    let live = folder.run("-n 3 --live --report report.json");
    let schedule = folder.report()["schedule"].as_str().unwrap().to_owned();
    let (start, rest) = schedule.split_at(9);
    folder.write("saved.txt", &format!("\u{feff}{start}\r\n{rest}\r\n"));
    for file in ["report.json", "saved.txt"] {
        assert_eq!(folder.run(&format!("--schedule @{file}")).out, live.out);
    }
    folder.write("empty.json", "{}");
    for (file, cause) in [
        ("empty.json", "holds no schedule"),
        ("absent", "cannot be read"),
    ] {
        let refused = folder.run(&format!("--schedule @{file}"));
        assert!(
            refused.status == 2 && refused.err.contains(cause),
            "{}",
            refused.err
        );
    }
}

#[test]
fn a_traces_format_follows_its_name() {
    let body = "if (me) RCCE_recv(line, 32, 0); else RCCE_send(line, 32, 1);";
    let folder = Folder::with_program("trace", body);
    assert_eq!(folder.run("--trace run.json").status, 0);
    let trace: Value = serde_json::from_str(&folder.read("run.json")).unwrap();
    let items = trace["traceEvents"].as_array().unwrap();
    assert_eq!(items.iter().filter(|item| item["ph"] == "f").count(), 1);
    assert_eq!(folder.run("--trace run.PAJE").status, 0);
    assert!(folder.read("run.PAJE").starts_with("%EventDef"));
    let refused = folder.run("--trace run.txt");
    assert!(refused.status == 2 && refused.err.contains(".paje"));
    assert!(!folder.0.join("run.txt").exists());
}

#[test]
fn a_check_gives_a_verdict_a_status_and_a_schedule_that_replays() {
    let body = "int got = 0; if (me) RCCE_send(line, 32, 0);
        else { usleep(50); RCCE_recv_test(line, 32, 1, &got);
        if (!got && RETRIES) RCCE_recv(line, 32, 1);
        printf(\"%d\\n\", got); }";
    let folder = Folder::with_program("check", body);
    let text = folder.read("main.c");
    folder.write(
        "main.c",
        &format!("#include <stdio.h>\n#include <unistd.h>\n{text}"),
    );
    assert_eq!(folder.run("-D RETRIES=0").status, 0);

    let faulty = folder.call("check", "-D RETRIES=0 --report report.json");
    let report = folder.report();
    assert_eq!((faulty.status, &report["verdict"]), (1, &"faulty".into()));
    assert_eq!(report["findings"][0]["kind"], "deadlock");
    let schedule = report["findings"][0]["schedule"].as_str().unwrap();
    assert!(faulty.err.contains(schedule), "{}", faulty.err);
    assert_eq!(
        folder
            .run(&format!("-D RETRIES=0 --schedule {schedule}"))
            .status,
        1
    );

    let safe = folder.call("check", "-D RETRIES=1 --report report.json");
    assert_eq!((safe.status, &safe.out[..]), (0, "1\n"));
    assert!(
        safe.err
            .starts_with("Safe in all 2 schedules.\nThe output depends on the schedule.")
    );
    assert_eq!(folder.report()["outputs"][1]["stdout"], "0\n");

    let cut = folder.call(
        "check",
        "-D RETRIES=1 --max-schedules 1 --report report.json",
    );
    assert_eq!(
        (cut.status, &folder.report()["verdict"]),
        (3, &"inconclusive".into())
    );
    assert_eq!(folder.call("check", "--seed 1").status, 2);
}
