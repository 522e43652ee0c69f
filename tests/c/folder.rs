//! Files, standard input and the date, through the whole engine.

use proptest::prelude::*;
use underpass::machine::folder::{FolderError, FolderLayout};
use underpass::machine::{Plan, SharedMemory};
use underpass::run::{Build, Bytes, DataFile, Job, Order, Outcome, RunError, Schedule, run};
use underpass::trace::Ending;

fn job(body: &str) -> Job {
    let headers = ["RCCE", "stdio", "stdlib", "string", "time", "unistd"]
        .map(|name| format!("#include <{name}.h>\n"));
    let main = format!(
        "int main(int argc, char **argv) {{ RCCE_init(&argc, &argv); int me = RCCE_ue(); {body} RCCE_finalize(); }}"
    );
    Job::new("program.c", &(headers.concat() + &main))
}

fn file(name: &str, text: &str) -> DataFile {
    DataFile {
        name: name.to_owned(),
        bytes: Bytes::new(text),
    }
}

fn clean(job: &Job) -> Outcome {
    let outcome = run(job).unwrap();
    assert_eq!(outcome.recording.findings, []);
    assert_eq!(outcome.recording.ending, Ending::Finished);
    outcome
}

#[test]
fn only_rank_0_has_standard_input() {
    let mut job =
        job(r#"int n = 0, got = scanf("%d", &n); usleep(me * 1000); printf("%d %d\n", got, n);"#);
    job.input.stdin = Bytes::new("42\r\n");
    assert_eq!(clean(&job).recording.stdout(), "1 42\n-1 0\n");
}

#[test]
fn another_rank_sees_what_is_written_once_it_is_flushed() {
    let job = job(r#"
        FILE *f = fopen("shared.txt", "a+");
        if (!me) fputs("hello", f);
        for (int round = 0; round < 2; round++) {
            RCCE_barrier(&RCCE_COMM_WORLD);
            if (me) { char word[8] = "-"; rewind(f); fscanf(f, "%7s", word); puts(word); }
            RCCE_barrier(&RCCE_COMM_WORLD);
            fflush(f);
        }"#);
    assert_eq!(clean(&job).recording.stdout(), "-\nhello\n");
}

#[test]
fn the_outcome_has_what_was_written_and_what_was_missed() {
    let mut job = job(r#"
        if (me) return RCCE_finalize();
        fprintf(fopen("/tmp/../../out//sum.txt", "w"), "%c", fgetc(fopen("./kept", "r")));
        fputs("+", fopen("grown", "a"));
        fputs("gone", tmpfile());
        remove("removed");
        printf("%d", fopen("/etc/passwd", "r") == NULL);"#);
    job.input.files = vec![file("kept", "k"), file("grown", "g"), file("removed", "r")];
    let outcome = clean(&job);
    assert_eq!(outcome.recording.stdout(), "1");
    assert_eq!(
        outcome.folder.written,
        [file("grown", "g+"), file("out/sum.txt", "k")]
    );
    assert_eq!(outcome.folder.missing.as_deref(), Some("etc/passwd"));
}

#[test]
fn racing_writers_leave_the_same_file_on_any_number_of_workers_and_in_a_replay() {
    let mut job = job(
        r#"for (int i = 0; i < 40; i++) { FILE *f = fopen("log", "a"); fputc('0' + me, f); fclose(f); }"#,
    );
    job.settings.cores = 4;
    job.input.files = vec![file("log", "start")];
    let build = Build::new(&job).unwrap();
    let mut logs = Vec::new();
    for order in [Order::Seeded(1), Order::Seeded(2), Order::Live] {
        job.order = order;
        let shared = build.run_on(&job, 4).unwrap();
        let alone = build.run_on(&job.replaying(&shared), 1).unwrap();
        assert_eq!((shared.workers, &shared.folder), (4, &alone.folder));
        assert_eq!(shared.folder.written[0].bytes.len(), 5 + 4 * 40);
        logs.push(shared.folder);
    }
    assert_ne!(logs[0], logs[1]);
}

#[test]
fn a_run_stops_at_the_limits_of_the_folder() {
    for (body, limit) in [
        (
            r#"FILE *f = fopen("big", "w"); for (;;) fputs("0123456789", f);"#,
            "limit of 1 MiB",
        ),
        (
            r#"FILE *f = fopen("far", "w"); fseek(f, 1L << 40, SEEK_SET); fputc(1, f);"#,
            "limit of 1 MiB",
        ),
        (
            r#"for (int i = 0;; i++) { char name[16]; sprintf(name, "%d", i); fclose(fopen(name, "w")); }"#,
            "1024 files",
        ),
    ] {
        let mut job = job(body);
        job.settings.set("folder_limit", "1").unwrap();
        let ending = run(&job).unwrap().recording.ending;
        assert!(
            matches!(&ending, Ending::Limit(why) if why.contains(limit)),
            "{ending:?}"
        );
    }
}

#[test]
fn input_that_does_not_fit_is_refused() {
    for (files, problem) in [
        (
            vec![file("a", &"x".repeat((1 << 20) + 1))],
            "limit of 1 MiB",
        ),
        (vec![file("a", ""), file("./a", "")], "two files named `a`"),
        (vec![file("..", "")], "1 to 255 bytes"),
    ] {
        let mut job = job(r#"fopen("a", "r");"#);
        job.settings.set("folder_limit", "1").unwrap();
        job.input.files = files;
        assert!(
            matches!(run(&job), Err(RunError::Refused(why)) if why.contains(problem)),
            "{problem}"
        );
    }
}

#[test]
fn a_bad_stream_or_a_stale_block_from_alloca_is_a_finding() {
    for (body, problem) in [
        (r#"fgetc(fopen("absent", "r"));"#, "did `fopen` fail?"),
        (
            r#"FILE *f = tmpfile(); fclose(f); tmpfile(); fclose(f);"#,
            "has been closed",
        ),
        (r#"fputs("x", (FILE *)argv);"#, "something else"),
        (r#"char *p = alloca(4); p[4] = 0;"#, "a block from alloca"),
    ] {
        let findings = run(&job(body)).unwrap().recording.findings;
        assert!(findings[0].message.contains(problem), "{findings:?}");
    }
}

#[test]
fn the_seed_moves_the_date_and_the_schedule_repeats_it() {
    let mut job = job(
        r#"if (!me) { sleep(61); time_t now = time(NULL); printf("%ld %s", clock() / 1000, ctime(&now)); }"#,
    );
    let by_time = clean(&job).recording.stdout();
    assert_eq!(by_time, "0 Mon Mar  2 09:31:01 2026\n");
    job.order = Order::Seeded(7);
    let seeded = clean(&job);
    assert_ne!(seeded.recording.stdout(), by_time);
    Schedule {
        settings: job.settings,
        order: job.order,
    } = seeded.schedule.to_string().parse().unwrap();
    assert_eq!(clean(&job).recording.stdout(), seeded.recording.stdout());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn files_behave_like_vectors(steps in prop::collection::vec((0..3usize, 0..8u8, 0..(5usize << 20), 1..20_000usize), 1..30)) {
        const CAPACITY: usize = 9 << 20;
        let mut plan = Plan::default();
        let layout = FolderLayout::plan(&mut plan, CAPACITY);
        let memory = SharedMemory::new(plan.bytes());
        let folder = layout.over(&memory);
        let files = ["a", "b", "c"].map(|name| folder.create(name).unwrap());
        let mut models: [Vec<u8>; 3] = Default::default();
        for (which, value, offset, len) in steps {
            let others = models.iter().map(Vec::len).sum::<usize>() - models[which].len();
            let (file, model) = (files[which], &mut models[which]);
            let offset = if value % 2 == 0 { offset } else { offset % 10_000 };
            if value == 0 {
                folder.truncate(file);
                model.clear();
            } else if others + offset + len > CAPACITY {
                prop_assert_eq!(folder.write(file, offset as u64, &vec![value; len]), Err(FolderError::Full(9)));
            } else {
                folder.write(file, offset as u64, &vec![value; len]).unwrap();
                model.resize(model.len().max(offset + len), 0);
                model[offset..][..len].fill(value);
            }
        }
        for (file, model) in files.into_iter().zip(models) {
            prop_assert!(folder.read(file, 0, usize::MAX) == model);
        }
    }
}
