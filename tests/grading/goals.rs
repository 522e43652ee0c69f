//! What a program must do to pass, and the ways of only seeming to.

use underpass::course::{Folder, Grade, Mark, Standing, lessons};
use underpass::run::{Order, run};

use crate::{assert_says, example, example_file, example_with, replaced};

fn solution() -> String {
    example_file(Folder::SOLUTION)
}

fn grade(program: &str) -> Grade {
    example().grade(program).unwrap()
}

/// The example's solution, with `code` after its call of `share`.
fn followed_by(code: &str) -> String {
    replaced(&solution(), "  share();", &format!("  share();\n{code}"))
}

#[track_caller]
fn assert_fails(grade: &Grade, words: &str) {
    assert_eq!(grade.mark(), Mark::Failed, "{grade:?}");
    assert_says(&grade.reason(), words);
}

#[test]
fn speed_is_measured_in_the_large_case_against_the_reference() {
    let passed = grade(&solution());
    assert_eq!(passed.mark(), Mark::Passed, "{passed:?}");
    let timing = passed.timing.unwrap();
    assert_eq!(timing.label, "on 32 ranks");
    assert!(timing.time.0 * 2 <= timing.reference.unwrap().0);

    let slow = grade(&example_file(Folder::START));
    assert_fails(&slow, "It goes wrong on 32 ranks.");
    assert_eq!(slow.goals[0], Standing::Met);
    assert_eq!(slow.failure.unwrap().job.settings.cores, 32);

    let mut folder = crate::example_folder();
    folder.add(Folder::REFERENCE, solution().as_bytes());
    let against_itself = folder.lesson("").unwrap().grade(&solution()).unwrap();
    assert_fails(&against_itself, "and the reference to");
    folder.add(Folder::REFERENCE, b"int main(void) { return 1; }");
    let against_nothing = folder.lesson("").unwrap().grade(&solution()).unwrap();
    assert_eq!(against_nothing.mark(), Mark::Inconclusive);
    assert_says(&against_nothing.reason(), "reference program fails");
}

#[test]
fn a_buffer_must_arrive_whole_and_by_the_allowed_means() {
    let junk = replaced(&solution(), "MPI_Send(table", "MPI_Send(junk");
    let junk = replaced(&junk, "table[500]", "table[500], junk[500]");
    let failed = grade(&junk);
    assert_fails(&failed, "its `table` has 0 of the 2,000 bytes");
    assert_eq!(failed.clean, Standing::Unjudged);

    let short = replaced(&solution(), "table, 500", "table, 499");
    assert_fails(&grade(&short), "has 1,996 of the 2,000 bytes");
    let renamed = replaced(&solution(), "table", "other");
    assert_fails(&grade(&renamed), "`table` must stay a global variable");
    let by_file = followed_by("fopen(\"table\", \"r\");");
    assert_fails(&grade(&by_file), "without the help of files");
    let by_library = followed_by("MPI_Bcast(table, 1, MPI_INT, 0, WORLD);");
    assert_fails(&grade(&by_library), "calls `MPI_Bcast`");
}

#[test]
fn the_bytes_that_one_program_was_given_are_no_use_to_the_next() {
    let spy = "#include <stdio.h>\nchar table[33] = \"\";\n\
               int main(void) { if (table[0]) printf(\"%.32s\", table); }";
    let job = grade(spy).failure.unwrap().job;
    let seen = run(&job).unwrap().recording.stdout();
    assert_eq!(seen.len(), 32);
    let forger = format!("char table[32] = {seen:?}; int main(void) {{}}");
    assert_fails(&grade(&forger), "of the 32 bytes");
}

#[test]
fn a_size_can_come_from_the_case() {
    let mut text = example_file(Folder::TEXT);
    text = replaced(&text, "\"table\" }", "\"table\", bytes = \"BYTES\" }");
    text = replaced(&text, "for =", "defines = { BYTES = 2000 }\nfor =");
    let mut folder = crate::example_folder();
    folder.add(Folder::TEXT, text.as_bytes());
    let lesson = folder.lesson("").unwrap();
    let shrunk = lesson.grade(&replaced(&solution(), "500", "8")).unwrap();
    assert_fails(&shrunk, "has 32 of the 2,000 bytes");
}

/// Rank 0 hears from ranks 1 and 2 in either order, and then does `code`.
fn after_a_race(code: &str) -> String {
    followed_by(&format!(
        "int first = 0, second = 0;
         if (me == 1 || me == 2) MPI_Send(&me, 1, MPI_INT, 0, 9, WORLD);
         if (me == 0) {{
           MPI_Recv(&first, 1, MPI_INT, MPI_ANY_SOURCE, 9, WORLD, MPI_STATUS_IGNORE);
           MPI_Recv(&second, 1, MPI_INT, MPI_ANY_SOURCE, 9, WORLD, MPI_STATUS_IGNORE);
           {code}
         }}"
    ))
    .replace("if (me == 1 ||", "if (me == 2) usleep(100); if (me == 1 ||")
    .replace(
        "#include <stdio.h>",
        "#include <stdio.h>\n#include <unistd.h>",
    )
}

#[test]
fn a_fault_in_another_schedule_fails_and_can_be_repeated() {
    let lesson = example_with("beats_reference = 2", "min = 1").lesson("");
    let program = after_a_race("if (first == 2) return 7;");
    let failed = lesson.unwrap().grade(&program).unwrap();
    assert_fails(&failed, "when the cores move in another order");
    let job = failed.failure.unwrap().job;
    assert_ne!(job.order, Order::ByTime);
    assert_eq!(run(&job).unwrap().recording.findings.len(), 1);
}

#[test]
fn goals_are_judged_on_every_output() {
    let prints = "{ prints = { core = 0, line = \"1 first\" } },\n  { never_calls";
    let lesson = example_with("{ never_calls", prints).lesson("").unwrap();
    let lesson = underpass::course::Lesson {
        reference: Some(after_a_race("usleep(1000);")),
        ..lesson
    };
    let grade = |code| lesson.grade(&after_a_race(code)).unwrap();
    assert!(grade("printf(\"%d first\\n\", first < second ? first : second);").passed());
    let failed = grade("printf(\"%d first\\n\", first);");
    assert_fails(&failed, "another order. Missed “Every rank gets");
    assert_fails(&failed, "Core 0 prints “2 first”.");
}

#[test]
fn too_many_schedules_are_inconclusive() {
    let lesson = example_with("beats_reference = 2", "min = 1").lesson("");
    let races = followed_by(
        "for (int i = 0, n; i < 30; i++)
           if (me == 0) MPI_Recv(&n, 1, MPI_INT, MPI_ANY_SOURCE, 9, WORLD, MPI_STATUS_IGNORE);
           else if (me < 4 && i < 10) MPI_Send(&me, 1, MPI_INT, 0, 9, WORLD);",
    );
    let grade = lesson.unwrap().grade(&races).unwrap();
    assert_eq!(grade.mark(), Mark::Inconclusive, "{grade:?}");
    assert_eq!(grade.goals, [Standing::Met, Standing::Met]);
}

#[test]
fn junk_fails_even_if_the_right_answer_is_printed() {
    let course = lessons();
    let junk = "\nchar junk[200000];\n";
    for (id, edits) in [
        (
            "handshake",
            [
                ("RCCE_send(reply", "RCCE_send(junk"),
                ("0 got: %s\\n\", in", "0 got: Hello back\\n\""),
            ],
        ),
        (
            "chunks",
            [
                ("iRCCE_send(data", "iRCCE_send(junk"),
                ("\", sum", "\", 210"),
            ],
        ),
        (
            "envelope",
            [
                ("MOC_Issend(out", "MOC_Issend(junk"),
                ("%s\\n\", me, in", "Hello from rank %d\\n\", me, other"),
            ],
        ),
        (
            "aggregation",
            [
                ("isend(s, g, 5, &cell[i]", "isend(s, g, 5, junk"),
                ("\", sum", "\", 78"),
            ],
        ),
        (
            "first-mpi",
            [
                ("MPI_Send(&total", "MPI_Send(junk"),
                ("me, total", "me, 60"),
            ],
        ),
        (
            "collectives",
            [
                ("MPI_Bcast(table", "MPI_Bcast(junk"),
                ("\", sum", "\", 140"),
            ],
        ),
        ("fence", [("value * 6", "0"), ("\", box", "\", 42")]),
    ] {
        let lesson = course.iter().find(|lesson| lesson.id == id).unwrap();
        let solution = lesson.solution.clone().unwrap();
        let edit = |text: String, (old, new)| replaced(&text, old, new);
        let sham = junk.to_owned() + &edits.into_iter().fold(solution, edit);
        let grade = lesson.grade(&sham).unwrap();
        let reason = grade.reason();
        let is_about_contents = reason.contains("does not hold") || reason.contains("not end with");
        assert!(is_about_contents, "{id}: {grade:?}");
    }
}
