//! Any `lesson.md` is read or refused, and each page of a lesson has a job.

#![no_main]

use underpass::course::{Lesson, LessonFiles};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = LessonFiles {
        id: "fuzzed",
        text: &String::from_utf8_lossy(bytes),
        start: "",
        solution: Some(""),
        reference: Some(""),
    };
    if let Ok(lesson) = Lesson::parse(&files) {
        (0..lesson.pages.len()).for_each(|page| drop(lesson.job_at(page, "")));
    }
});
