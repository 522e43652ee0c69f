//! Holds every lesson to its real runs.

use underpass::course::{
    EMBEDDED, Grade, Lesson, LessonError, LessonFiles, Progress, Reading, Standing,
};
use underpass::run::run;
use underpass::trace::{EventKind, Recording};

fn parse(files: &LessonFiles) -> Lesson {
    Lesson::parse(files).unwrap_or_else(|error| panic!("lessons/{}/{error}", files.id))
}

fn lessons() -> Vec<Lesson> {
    EMBEDDED.iter().map(parse).collect()
}

fn lesson(id: &str) -> Lesson {
    parse(EMBEDDED.iter().find(|files| files.id == id).unwrap())
}

fn record(lesson: &Lesson, program: &str) -> Recording {
    run(&lesson.job(program)).unwrap().recording
}

fn grade(lesson: &Lesson, program: &str) -> Grade {
    lesson.grade(program).unwrap()
}

/// The goals that are missed, counted from 1; 0 is that of a clean ending.
fn missed(grade: &Grade) -> Vec<usize> {
    let standings = [&grade.clean].into_iter().chain(&grade.goals).enumerate();
    let missed = standings.filter(|(_, standing)| matches!(standing, Standing::Missed(_)));
    missed.map(|(number, _)| number).collect()
}

fn edited(program: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(program.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "no {old:?} in the program");
        text.replace(old, new)
    })
}

fn assert_sound(lessons: &[Lesson], vet: fn(&Lesson) -> Vec<LessonError>) {
    let problems = lessons.iter().flat_map(|lesson| {
        let locate = |problem| format!("lessons/{}/{problem}\n", lesson.id);
        vet(lesson).into_iter().map(locate)
    });
    let problems: String = problems.collect();
    assert!(problems.is_empty(), "{problems}");
}

#[test]
fn every_page_and_answer_is_true_of_the_run() {
    assert_sound(&lessons(), Lesson::vet_programs);
    assert_sound(&lessons(), Lesson::vet_pages);
}

#[test]
fn solutions_pass_and_starters_and_shams_fail() {
    assert_sound(&lessons(), Lesson::vet_exercise);
}

#[test]
fn lessons_have_narrow_programs() {
    for lesson in &lessons() {
        let programs = [&lesson.start].into_iter().chain(&lesson.solution);
        for line in programs.flat_map(|program| program.lines()) {
            assert!(line.chars().count() <= 46, "{}: {line}", lesson.id);
        }
    }
}

#[test]
fn the_example_in_the_manual_works() {
    let manual = include_str!("../docs/lessons.md").replace("\r\n", "\n");
    let (_, example) = manual.split_once("```markdown\n").unwrap();
    let programs = lesson("handshake");
    let example = parse(&LessonFiles {
        id: "example",
        text: example.split_once("```").unwrap().0,
        start: &programs.start,
        solution: programs.solution.as_deref(),
        reference: None,
    });
    assert_sound(&[example], Lesson::vet);
}

#[test]
fn a_lock_and_the_right_words_are_not_enough_for_the_counter() {
    let lesson = lesson("shared-memory");
    let solution = lesson.solution.as_ref().unwrap();
    let with = |edits: &[(&str, &str)]| grade(&lesson, &edited(solution, edits));
    assert!(with(&[("*count = seen +", "*count +=")]).passed());
    for junk in ["99", "2", "amount"] {
        let sham = with(&[("seen + amount", junk), ("%d\\n\", total", "2\\n\"")]);
        assert_eq!(missed(&sham), [2], "{junk}");
    }
}

#[test]
fn pipelining_one_side_hangs_and_short_messages_gain_nothing() {
    let lesson = lesson("chunks");
    let one_side = edited(&lesson.start, &[("RCCE_send", "iRCCE_send")]);
    assert!(missed(&grade(&lesson, &one_side)).contains(&0));
    assert_eq!(missed(&grade(&lesson, &lesson.start)), [2]);

    let short = edited(lesson.solution.as_ref().unwrap(), &[("20000", "8000")]);
    let events = record(&lesson, &short).events;
    let puts = events
        .iter()
        .filter(|event| matches!(event.kind, EventKind::MpbPut(_)));
    assert_eq!(puts.count(), 1);
}

#[test]
fn the_swap_accepts_either_order_of_starting_but_not_taking_turns() {
    let lesson = lesson("both-send-first");
    let (send, receive) = (
        "RCCE_send(out, SIZE, other);",
        "RCCE_recv(in, SIZE, other);",
    );
    let with = |body: &str| {
        let requests = "iRCCE_SEND_REQUEST s; iRCCE_RECV_REQUEST r;";
        let body = format!("{requests} {body}");
        grade(
            &lesson,
            &edited(&lesson.start, &[(receive, ""), (send, &body)]),
        )
    };
    let (isend, irecv) = (
        "iRCCE_isend(out, SIZE, other, &s);",
        "iRCCE_irecv(in, SIZE, other, &r);",
    );
    let receive_first = format!("{irecv} {isend} iRCCE_irecv_wait(&r); iRCCE_isend_wait(&s);");
    assert!(with(&receive_first).passed());
    let taking_turns = format!("if (other) {{ {send} {receive} }} else {{ {receive} {send} }}");
    assert_eq!(missed(&with(&taking_turns)), [2]);
    // The two mistakes that the hints describe.
    assert!(missed(&with(&format!("{isend} iRCCE_isend_wait(&s); {receive}"))).contains(&0));
    assert!(missed(&with(&format!("{isend} {receive} iRCCE_isend_wait(&s);"))).contains(&0));
}

#[test]
fn swapping_the_jobs_fails_when_the_other_worker_is_busy() {
    let lesson = lesson("head-of-line");
    let swap = [
        ("job[1], 256, 1", "job[X]"),
        ("job[2], 256, 2", "job[1], 256, 1"),
    ];
    let swapped = edited(&lesson.start, &swap).replace("job[X]", "job[2], 256, 2");
    let failed = grade(&lesson, &swapped);
    assert_eq!(missed(&failed), [2]);
    assert_eq!(
        failed.failure.unwrap().circumstances.unwrap(),
        "when `BUSY` is 2"
    );

    let other_default = edited(&lesson.start, &[("define BUSY 1", "define BUSY 2")]);
    assert_eq!(missed(&grade(&lesson, &other_default)), [2]);

    let nobody_busy = edited(&lesson.start, &[("me == BUSY", "0")]);
    assert_eq!(missed(&grade(&lesson, &nobody_busy)), [3]);
}

#[test]
fn the_halo_must_arrive_before_it_is_read() {
    let lesson = lesson("halo");
    let wait = "MPI_Waitall(4, r, MPI_STATUSES_IGNORE);";
    let too_early = edited(
        &lesson.start,
        &[
            ("update(1, n);", ""),
            (wait, &format!("update(1, n); {wait}")),
        ],
    );
    assert!(missed(&grade(&lesson, &too_early)).contains(&0));
    assert_eq!(missed(&grade(&lesson, &lesson.start)), [2]);
}

#[test]
fn a_safe_swap_that_takes_turns_is_too_slow() {
    let lesson = lesson("mpi-send");
    let receive = "MPI_Recv(in, n, MPI_CHAR, other, 0, WORLD, MPI_STATUS_IGNORE);";
    let first = format!("if (other) {receive} MPI_Send");
    let taking_turns = edited(
        &lesson.start,
        &[("MPI_Recv", "if (!other) MPI_Recv"), ("MPI_Send", &first)],
    );
    assert_eq!(missed(&grade(&lesson, &taking_turns)), [2]);
}

#[test]
fn the_capstone_takes_any_safe_pipelined_tree_and_nothing_less() {
    let lesson = lesson("broadcast");
    let solution = lesson.solution.as_ref().unwrap();
    let with = |edits: &[(&str, &str)]| grade(&lesson, &edited(solution, edits));
    assert!(with(&[("2048, FAN = 2", "4096, FAN = 4")]).passed());
    assert_eq!(missed(&with(&[("FAN = 2", "FAN = 47")])), [2]);
    let in_a_second_loop = "} for (int i = 0; i < SIZE; i += PIECE) { give(data + i);";
    assert_eq!(missed(&with(&[("give(data + i);", in_a_second_loop)])), [3]);

    // The two mistakes that the hints describe. Only a search of the schedules finds the second.
    let one_flag = with(&[
        ("(me - 1) % FAN", "0"),
        ("await(&taken[k])", "await(taken)"),
    ]);
    assert!(missed(&one_flag).contains(&0));
    let lowered_late = with(&[
        ("await(&full);", "RCCE_wait_until(full, RCCE_FLAG_SET);"),
        ("SET, parent);", "SET, parent); await(&full);"),
    ]);
    let circumstances = lowered_late.failure.unwrap().circumstances.unwrap();
    assert!(circumstances.contains("another order"), "{circumstances}");
}

#[test]
fn repairs_that_work_in_the_default_order_alone_fail() {
    let flags = lesson("flag-protocol");
    let delay = "for (volatile int i = 0; i < 999; i++); RCCE_put(";
    let delayed = edited(&flags.start, &[("RCCE_put(", delay)]);
    assert!(missed(&grade(&flags, &delayed)).contains(&0));

    let cache = lesson("stale-cache");
    let once = ("while (*box", "RC_cache_invalidate(); while (*box");
    assert!(missed(&grade(&cache, &edited(&cache.start, &[once]))).contains(&0));
}

#[test]
fn naming_the_source_is_right_but_keeps_a_half_waiting() {
    let lesson = lesson("wildcard-race");
    let named = edited(&lesson.start, &[("MPI_ANY_SOURCE", "i")]);
    assert_eq!(missed(&grade(&lesson, &named)), [2]);
}

#[test]
fn a_challenge_must_be_met_by_its_way() {
    let mut lesson = lesson("flag-protocol");
    let mut pages = lesson.pages.iter_mut();
    pages
        .find_map(|page| page.challenge.as_mut())
        .unwrap()
        .way
        .pop();
    let problems = lesson.vet_pages();
    assert!(
        problems[0].to_string().contains("does not meet"),
        "{problems:?}"
    );
}

fn read(lesson: &Lesson, program: &str) -> Reading {
    Reading::new(lesson, &lesson.job(program), &record(lesson, program))
}

#[test]
fn the_run_is_held_at_the_next_open_prediction() {
    let lesson = lesson("handshake");
    let reading = read(&lesson, &lesson.start);
    let at = |page| reading.fit(page).unwrap().position;
    let mut progress = Progress::default();
    assert_eq!(reading.horizon(&lesson, &progress), Some(at(2)));
    assert_eq!(reading.follow(&lesson, &progress, 0, at(1) - 1), None);
    assert_eq!(reading.follow(&lesson, &progress, 0, at(1)), Some(1));
    assert_eq!(reading.follow(&lesson, &progress, 0, at(4)), Some(2));

    progress.turn_to(&lesson.pages[2]);
    progress.choose(&lesson.pages[2], 0);
    assert_eq!(reading.horizon(&lesson, &progress), Some(at(2)));
    progress.choose(&lesson.pages[2], 2);
    assert_eq!(reading.horizon(&lesson, &progress), Some(at(3)));
    assert_eq!(reading.follow(&lesson, &progress, at(2), 0), None);
    progress.turn_to(&lesson.pages[4]);
    assert_eq!(reading.horizon(&lesson, &progress), None);
}

#[test]
fn an_edited_program_runs_freely_and_may_lose_a_page() {
    let lesson = lesson("handshake");
    let reworded = read(&lesson, &edited(&lesson.start, &[("Hello", "Howdy")]));
    let mut progress = Progress::default();
    assert_eq!(reworded.horizon(&lesson, &progress), None);
    progress.turn_to(&lesson.pages[2]);
    assert!(reworded.horizon(&lesson, &progress).is_some());

    let silent = read(&lesson, &edited(&lesson.start, &[(", 32,", ", 0,")]));
    assert!(silent.fit(2).is_err());
    assert_eq!(silent.horizon(&lesson, &progress), None);
}

#[test]
fn no_program_that_was_set_aside_is_lost() {
    let lesson = lesson("handshake");
    let mut progress = Progress::default();
    for program in ["first", &lesson.start, "second"] {
        progress.set_aside(&lesson, program);
    }
    progress.start_over();
    let mut editor = "third".to_owned();
    for expected in ["second", "first", "third", "second"] {
        editor = progress.take_back(&lesson, &editor).unwrap();
        assert_eq!(editor, expected);
    }
}
