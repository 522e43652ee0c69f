//! Lessons that come from a lecturer, and files that come from a learner.

use underpass::course::{Folder, HandIn, Listed, Mark};

use crate::{assert_says, example, example_file, example_folder, example_with, replaced};

#[test]
fn mistakes_in_an_exercise_are_named() {
    for (old, new, words) in [
        ("cores = 32", "cores = 99", "line 42: The setting `cores`"),
        ("\"timing\"", "\"speed\"", "line 41: unknown variant"),
        (
            "reference = 2",
            "reference = 0",
            "line 37: `beats_reference`",
        ),
        ("reference = 2", "reference = 2, max = 5", "in place of"),
        ("\"table\" }", "\"table\", bytes = \"N\" }", "defines `N`"),
        (
            "checks = [{ total",
            "cases = [\"big\"]\nchecks = [{ total",
            "no case has",
        ),
        (
            "checks = [{ total",
            "cases = [\"lesson\"]\nchecks = [{ total",
            "is timed",
        ),
        ("MPI_Bcast", "MPI_BCast", "has `MPI_BCast`"),
        ("is = 3", "beats_reference = 3", "only a goal"),
        (
            "never_calls = [",
            "receives = { core = 0 } }, { never_calls = [",
            "one of `text`",
        ),
    ] {
        let error = example_with(old, new).lesson("").unwrap_err();
        assert_says(&error.to_string(), words);
    }
}

#[test]
fn no_text_of_a_lesson_brings_markup() {
    let places = ["Rewrite `share`", "A rank that has", "Every rank gets"];
    for markup in [
        "<img src=x onerror=alert(1)>",
        "<!-- --><script>alert(1)</script>",
        "[a](javascript:alert(1))",
        "[a](&#106;avascript:alert(1))",
        "<javascript:alert(1)>",
        "[a](data:text/html,x)",
        "[a](//example.org)",
        "![a](https://example.org/a.png)",
    ] {
        for place in places {
            let folder = example_with(place, &format!("{markup} {place}"));
            let error = folder.lesson("").unwrap_err().message;
            assert!(
                error.contains("no HTML") || error.contains("https://"),
                "{error}"
            );
        }
    }
}

#[test]
fn hidden_cases_only_add_to_what_the_page_judges() {
    let powers_of_two = replaced(&example_file(Folder::SOLUTION), " && me + d < size", "");
    assert!(example().grade(&powers_of_two).unwrap().passed());
    let mut folder = example_folder();
    folder.add(Folder::HIDDEN, example_file(Folder::HIDDEN).as_bytes());
    let grade = folder.lesson("").unwrap().grade(&powers_of_two).unwrap();
    assert_eq!(grade.mark(), Mark::Failed);
    assert_says(&grade.reason(), "on 5 ranks");

    folder.add(Folder::HIDDEN, b"[[case]]\nlabel = \"a\"\ncores = 5");
    assert_says(
        &folder.lesson("").unwrap_err().to_string(),
        "hidden.toml, line 3",
    );
}

#[test]
fn a_pack_reads_back_or_says_why_not() {
    let pack = example_folder().pack();
    let unpack = |text: &str| Folder::unpack("a.json", text.as_bytes());
    let resaved = format!("\u{feff}{}", pack.replace('\n', "\r\n"));
    assert_eq!(unpack(&resaved), Ok(example_folder()));
    let refusal = |text: &str| unpack(text).unwrap_err().message;
    assert_says(&refusal(&pack[..200]), "damaged");
    assert_says(
        &refusal(&replaced(&pack, "\"version\": 1", "\"version\": 2")),
        "later",
    );

    let mut folder = Folder::default();
    let refusal = |folder: &Folder| folder.lesson("").unwrap_err().to_string();
    assert_eq!(refusal(&folder), "lesson.md: every lesson needs this file");
    folder.add(Folder::TEXT, &vec![b'>'; Folder::MOST_BYTES + 1]);
    assert_says(&refusal(&folder), "limit of 512 KiB");
}

#[test]
fn the_list_of_lessons_names_only_files_of_the_same_host() {
    assert_eq!(
        Listed::read_all(include_str!("../../assets/lessons.txt")),
        []
    );
    let listed = Listed::read_all("\u{feff}# note\r\n\r\nweek/ring/ solution.c\r\nhalo.json");
    let entry = |path: &str, files| {
        Ok(Listed {
            path: path.to_owned(),
            files,
        })
    };
    let files = vec![Folder::TEXT, Folder::START, Folder::SOLUTION];
    assert_eq!(
        listed,
        [entry("week/ring", files), entry("halo.json", vec![])]
    );
    for bad in [
        "https://example.org/a",
        "//example.org/a",
        "\\\\example.org",
        "a hidden.toml",
    ] {
        let listed = Listed::read_all(&format!("\n{bad}"));
        assert_eq!(listed[0].as_ref().unwrap_err().line, 2, "{bad}");
    }
}

#[test]
fn a_hand_in_keeps_its_program_whatever_the_name() {
    for (name, file) in [
        (" Zoë Ünal ", "spread-the-word_zoë-ünal.c"),
        ("../x\n#error \\", "spread-the-word_x-error.c"),
        ("*/", "spread-the-word.c"),
    ] {
        let hand_in = HandIn::new(&example(), name);
        assert_eq!(hand_in.file_name(), file);
        let text = hand_in.sign("int x;\n");
        assert_eq!(text.lines().count(), 3);
        assert_eq!(HandIn::read(&text), (Some(hand_in.clone()), "int x;\n"));
        assert_eq!(HandIn::read(&text.replace('\n', "\r\n")).0, Some(hand_in));
    }
}
