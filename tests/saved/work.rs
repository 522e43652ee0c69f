use serde_json::{Value, from_value, json, to_value};
use underpass::course::work::{Edits, Imported, Work, WorkError};
use underpass::course::{EXAMPLES, Progress};
use underpass::run::{Bytes, DataFile, Job, Order};

const FIXTURE: &str = include_str!("fixtures/work-v1.json");
const DRAFT: &str = "draft/playground/ring";

fn fixture() -> Work {
    Work::from_file(FIXTURE.as_bytes()).unwrap()
}

fn job_in(work: &Work) -> Job {
    let edits: Edits = from_value(work.0[DRAFT].clone()).unwrap();
    edits.applied_to(EXAMPLES[0].job())
}

fn file_of(entries: Value) -> Result<Work, WorkError> {
    let file = json!({ "underpass_work": 1, "entries": entries });
    Work::from_file(file.to_string().as_bytes())
}

#[test]
fn work_of_format_1_still_opens() {
    let job = job_in(&fixture());
    assert!(job.files[0].text.contains("à la maison"));
    assert_eq!((job.settings.cores, &job.order), (5, &Order::Seeded(7)));
    assert_eq!(job.settings.args, ["two words"]);
    assert_eq!(*job.input.stdin, *b"7 8\n");
    assert_eq!(*job.input.files[0].bytes, [0, 255, 1]);
    let progress: Progress = from_value(fixture().0["progress/handshake"].clone()).unwrap();
    assert!(progress.solved && progress.has_set_aside());
    assert_eq!(progress.hints_shown, 2);
}

#[test]
fn a_file_reads_the_same_after_an_editor_has_saved_it() {
    let resaved = format!("\u{feff}{}", fixture().to_file().replace('\n', "\r\n"));
    assert_eq!(Work::from_file(resaved.as_bytes()), Ok(fixture()));
}

#[test]
fn edits_lead_from_any_start_to_the_edited_job() {
    let plain = EXAMPLES[0].job();
    let mut rich = job_in(&fixture());
    rich.files[0].name = "main.c".to_owned();
    let mut more = rich.clone();
    more.input.files.push(DataFile {
        name: "more.txt".to_owned(),
        bytes: Bytes::new("more"),
    });
    let jobs = [plain, job_in(&fixture()), rich, more];
    for start in &jobs {
        assert_eq!(Edits::between(start, start), Edits::default());
        for edited in &jobs {
            let stored = to_value(Edits::between(start, edited)).unwrap();
            let edits: Edits = from_value(stored).unwrap();
            assert_eq!(edits.applied_to(start.clone()), *edited);
        }
    }
}

#[test]
fn an_import_sets_aside_the_program_that_it_replaces_and_only_once() {
    let mut work = file_of(json!({
        DRAFT: { "program": "mine", "stdin": "typed here" },
        "progress/handshake": { "hints_shown": 3, "solved": false, "programs": ["earlier"] },
    }))
    .unwrap();
    let imported = work.absorb(fixture());
    assert_eq!((imported.topics, imported.set_aside), (2, 1));
    assert_eq!(job_in(&work).files, job_in(&fixture()).files);
    assert_eq!(*job_in(&work).input.stdin, *b"typed here");
    assert_eq!(
        work.0["set-aside/playground/ring"],
        json!([{ "name": "program.c", "text": "mine" }, { "name": "old.h", "text": "#define OLD\n" }])
    );
    let progress = &work.0["progress/handshake"];
    assert_eq!(progress["hints_shown"], 3);
    assert_eq!(progress["solved"], true);
    assert_eq!(progress["programs"].as_array().unwrap().len(), 2);
    assert_eq!(work.absorb(fixture()), Imported::default());
}

#[test]
fn an_import_without_a_program_or_a_solution_takes_neither_away() {
    let mut work = fixture();
    let untouched = json!({ DRAFT: {}, "progress/handshake": { "solved": false } });
    assert_eq!(work.absorb(file_of(untouched).unwrap()).set_aside, 0);
    assert_eq!(job_in(&work).files, job_in(&fixture()).files);
    assert_eq!(work.0["progress/handshake"]["solved"], true);
}

#[test]
fn lessons_from_files_are_joined() {
    let with = |id: &str| {
        let folder = json!({ "version": 1, "files": { "lesson.md": id } });
        file_of(json!({ "opened-lessons": { id: folder } })).unwrap()
    };
    let mut work = with("file/a");
    work.absorb(with("file/b"));
    assert_eq!(work.0["opened-lessons"].as_object().unwrap().len(), 2);
}

#[test]
fn other_files_are_refused_with_their_cause() {
    for foreign in ["", "{}", "int main() {}", &FIXTURE[..200]] {
        let read = Work::from_file(foreign.as_bytes());
        assert!(matches!(read, Err(WorkError::Foreign(_))), "{foreign}");
    }
    let later = FIXTURE.replace("_work\": 1", "_work\": 2");
    assert_eq!(
        Work::from_file(later.as_bytes()),
        Err(WorkError::Version(2))
    );
    let twin = json!({ "name": "a.c", "text": "" });
    for (key, value) in [
        (DRAFT, json!({ "files": [twin, twin] })),
        ("progress/handshake", json!({ "solved": "yes" })),
        ("progress/handshake", json!([])),
        ("opened-lessons", json!({ "file/a": 1 })),
        ("set-aside/playground/ring", json!([1])),
    ] {
        let damaged = WorkError::Damaged(key.to_owned());
        assert_eq!(file_of(json!({ key: value })), Err(damaged));
    }
}
