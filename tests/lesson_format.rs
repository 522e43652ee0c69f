//! What the reader of `lesson.md` accepts, and how it refuses the rest.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use underpass::course::{EMBEDDED, Lesson, LessonError, LessonFiles, Node};

/// Six lines, so that what follows starts on line 7.
const FRONT: &str = "+++\ntitle = \"T\"\nunit = \"U\"\nnumber = 1\n+++\n\n";

fn parse(text: &str) -> Result<Lesson, LessonError> {
    Lesson::parse(&LessonFiles {
        id: "test",
        text,
        ..LessonFiles::default()
    })
}

#[track_caller]
fn assert_refused(text: &str, line: usize, words: &str) {
    let error = parse(text).unwrap_err();
    assert!(
        error.line == line && error.message.contains(words),
        "{error} in:\n{text}"
    );
}

#[test]
fn faults_in_the_front_matter_name_their_line() {
    assert_refused("", 1, "begins with TOML");
    assert_refused(&FRONT.replace("unit", "uint"), 3, "unknown field `uint`");
    assert_refused(&FRONT.replace("= 1", "= \"one\""), 4, "invalid type");
    assert_refused(
        &FRONT.replace("1\n", "1\n[settings]\ncores = 99\n"),
        6,
        "`cores`",
    );
    assert_refused(FRONT, 7, "heading");
    assert_refused(&format!("{FRONT}Text before any page"), 7, "heading");
}

#[test]
fn faults_in_a_page_name_their_line() {
    let refused = |toml: &str, line, words| {
        assert_refused(&format!("{FRONT}## A\n+++\n{toml}\n+++\n"), line, words);
    };
    let check = |check: &str, words| refused(&format!("# é\n\nfacts = [{check}]"), 11, words);
    refused("at = { core = 0 }", 9, "`kind`");
    refused("settings = { cores = 99 }", 9, "`cores`");
    refused("at = { kind = \"call\", step = 3 }", 9, "`step`");
    refused("at = { kind = \"call\", nth = 0 }", 9, "counts from 1");
    check("{ count = { kind = \"call\" } }", "needs `is`");
    check(
        "{ count = { kind = \"call\" }, is = 1, max = 2 }",
        "not both",
    );
    check("{ delivered = { from = 0, to = 1 } }", "`bytes`");
    check("{}", "a check is one of");
    refused("[exercise]\ngoal = []", 7, "needs goals");
    let predict = "[predict]\nquestion = \"Q\"\nreveal = { kind = \"exit\" }\nproof = []";
    refused(&format!("{predict}\nchoice = []"), 7, "one right choice");
    refused(
        &format!("{predict}\nchoice = [{{ text = \"A\" }}]"),
        13,
        "`why`",
    );
    assert_refused(
        &format!("{FRONT}## A\n\nIt took {{long}}."),
        7,
        "values.long",
    );
    assert_refused(&format!("{FRONT}## A\n\n## A"), 9, "two pages");
    assert_refused(
        &format!("{FRONT}## A\n+++\nat = 1\n\nText"),
        8,
        "another +++",
    );
}

#[test]
fn markup_and_scripts_are_refused_or_stay_text() {
    for (markup, words) in [
        ("<script>alert(1)</script>", "no HTML"),
        ("Some <b>bold</b> text", "no HTML"),
        ("![picture](https://example.org/a.png)", "images"),
        ("[link](javascript:alert(1))", "https://"),
        (&"- ".repeat(100), "no HTML"),
        (&format!("{}deep", "- ".repeat(100)), "too deeply"),
    ] {
        assert_refused(&format!("{FRONT}## A\n\n{markup}"), 9, words);
    }
    let hint = "[exercise]\ngoal = []\nhints = [\"<img src=x>\"]";
    assert_refused(&format!("{FRONT}## A\n+++\n{hint}\n+++"), 11, "no HTML");

    let lesson = parse(&format!("{FRONT}## A\n\n`<b>{{x}}`")).unwrap();
    let code = Node::Code("<b>{x}".to_owned());
    assert_eq!(lesson.pages[0].body.0, [Node::Element("p", vec![code])]);
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let resave = |text: &str| {
        format!(
            "\u{feff}{}",
            text.replace("\r\n", "\n").replace('\n', "\r\n")
        )
    };
    for files in EMBEDDED {
        let resaved = LessonFiles {
            text: &resave(files.text),
            start: &resave(files.start),
            ..*files
        };
        assert_eq!(
            Lesson::parse(&resaved).unwrap(),
            Lesson::parse(files).unwrap()
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_lesson_is_read_or_refused_at_one_of_its_lines(
        files in prop::sample::select(EMBEDDED),
        place: prop::sample::Index,
        cut in 0..200usize,
        insert in "[-+#{}\\[\\]`<>\"=é \n]{0,6}",
    ) {
        let mut text: Vec<char> = files.text.chars().collect();
        let start = place.index(text.len());
        text.splice(start..text.len().min(start + cut), insert.chars());
        let text = String::from_iter(text);
        if let Err(error) = Lesson::parse(&LessonFiles { text: &text, ..files }) {
            prop_assert!((1..=text.lines().count() + 1).contains(&error.line), "{error}");
        }
    }
}
