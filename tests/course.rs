//! The course as a whole: its order, its glossary, and the documents that plan it.

use std::collections::BTreeSet;
use std::rc::Rc;

use underpass::course::{
    self, Advance, Declaration, DeclarationKind, Lesson, LessonFiles, Node, Outline, Progress,
    Prose, declarations, glossary,
};

fn shipped() -> Vec<Rc<Lesson>> {
    course::lessons().into_iter().map(Rc::new).collect()
}

fn own_lesson(id: &str, front: &str) -> Rc<Lesson> {
    let files = LessonFiles {
        id,
        text: &format!("+++\ntitle = \"T\"\n{front}\n+++\n\n## A"),
        start: "",
        solution: None,
        reference: None,
    };
    Rc::new(Lesson::parse(&files).unwrap())
}

#[test]
fn every_lesson_has_its_own_place_in_a_listed_unit() {
    for unit in Outline::of(&shipped()).units {
        assert_ne!(unit.summary, "", "units.toml lacks {:?}", unit.title);
        let numbers = unit.lessons.iter().map(|lesson| lesson.number.unwrap());
        assert!(numbers.is_sorted_by(|a, b| a < b), "{}", unit.title);
    }
}

#[test]
fn further_lessons_join_the_unit_that_they_name() {
    let mut lessons = shipped();
    let listed = Outline::of(&lessons).units.len();
    lessons.extend([
        own_lesson("loose", ""),
        own_lesson("second", "unit = \"Ours\"\nnumber = 20"),
        own_lesson("first", "unit = \"Ours\"\nnumber = 10"),
        own_lesson("joins", "unit = \"One-sided operations\""),
    ]);
    let outline = Outline::of(&lessons);
    let find = |id| lessons.iter().find(|lesson| lesson.id == id).unwrap();
    let label = |id| outline.label(find(id)).unwrap();
    assert_eq!(label("joins"), "4.3");
    assert_eq!(label("first"), format!("{}.1", listed + 1));
    assert_eq!(label("second"), format!("{}.2", listed + 1));
    assert_eq!(label("loose"), format!("{}.1", listed + 2));
    assert_eq!(outline.after(find("work-queue")), Some(find("joins")));
    assert_eq!(outline.after(find("loose")), None);
}

#[test]
fn every_later_unit_opens_with_a_primer() {
    for unit in &Outline::of(&shipped()).units[1..] {
        assert!(unit.lessons[0].primer().is_some(), "{}", unit.title);
        assert_eq!(unit.lessons[1].primer(), None);
    }
}

#[test]
fn a_lesson_is_done_when_solved_or_with_no_exercise_when_read() {
    let lesson = &shipped()[0];
    let last = lesson.pages.len() - 1;
    let mut progress = Progress::default();
    assert_eq!(progress.advance(lesson), Advance::Untouched);
    progress.turn_to(&lesson.pages[last]);
    assert_eq!(progress.advance(lesson), Advance::Begun { page: last });
    progress.solved = true;
    assert_eq!(progress.advance(lesson), Advance::Done);

    let (reading, mut progress) = (own_lesson("reading", ""), Progress::default());
    assert_eq!(progress.advance(&reading), Advance::Untouched);
    progress.turn_to(&reading.pages[0]);
    assert_eq!(progress.advance(&reading), Advance::Done);
}

/// The text with each marked term as `[spelling=name]`.
fn marked(markdown: &str) -> String {
    fn show(node: &Node) -> String {
        match node {
            Node::Term(text, term) => format!("[{text}={}]", term.name),
            Node::Text(text) | Node::Code(text) | Node::Value(text) => text.clone(),
            Node::Element(_, nodes) | Node::Link(_, nodes) => nodes.iter().map(show).collect(),
        }
    }
    let prose = Prose::try_from(markdown.to_owned()).unwrap();
    prose.with_terms().0.iter().map(show).collect()
}

#[test]
fn the_first_use_of_a_term_is_marked_as_a_whole_word() {
    for (text, expected) in [
        ("Tags, a tag, a stage", "[Tags=tag], a tag, a stage"),
        ("`tag` é MPBé tagged", "tag é MPBé tagged"),
        ("non-blocking", "[non-blocking=non-blocking]"),
        ("a line, a **line**", "a line, a [line=line]"),
        ("MPB, packet wrap", "[MPB=MPB], [packet wrap=wrap]"),
        ("wrap, packet wrap", "[wrap=wrap], packet wrap"),
    ] {
        assert_eq!(marked(text), expected);
    }
}

#[test]
fn each_spelling_leads_to_its_own_term() {
    for term in glossary() {
        for spelling in term.also.iter().chain([&term.name]) {
            let expected = format!("[{spelling}={}]", term.name);
            assert_eq!(marked(&format!("**{spelling}**")), expected);
        }
    }
}

fn declared(program: &str, name: &str) -> Option<Declaration> {
    let mut all = declarations(program).into_iter();
    all.find(|declaration| declaration.name == name)
}

#[test]
fn help_follows_the_includes_and_definitions_of_the_program() {
    let ircce = "  #  include \"iRCCE.h\"\r\n";
    let send = declared(ircce, "RCCE_send").unwrap();
    assert_eq!(
        send.code,
        "int RCCE_send(char *buffer, size_t bytes, int dest)"
    );
    assert!(send.help.starts_with("Sends `bytes` to core `dest`"));
    let gory = declared(&format!("#define GORY\n{ircce}"), "RCCE_send").unwrap();
    assert!(gory.code.ends_with("*sent, size_t bytes, int dest)"));
    assert_eq!(declared(ircce, "MPI_Send"), None);
    assert_eq!(declared("#include <mpi.h>", "MPI_File_open"), None);
    assert_eq!(declared(ircce, "RCCE_H"), None);
}

#[test]
fn help_knows_every_form_of_declaration() {
    use DeclarationKind::{Constant, Function, Type};
    for (name, kind, words) in [
        ("MPI_Sendrecv", Function, "int sendtag, void *recvbuf"),
        ("RCCE_comm_split", Function, "same as this one's"),
        ("RCCE_isend", Function, "Starts a send"),
        ("nm_data_null_build", Function, "*data) Describes no bytes"),
        ("mfc_stat_cmd_queue", Function, "(void) room for"),
        ("MPI_ANY_SOURCE", Constant, "whoever sent it"),
        ("RCCE_comm_buffer", Constant, "Each core's"),
        ("RCCE_FLAG_SET", Constant, "RCCE_FLAG_STATUS"),
        ("MPI_Request", Type, "typedef int"),
        ("MPI_Status", Type, "{…} MPI_Status"),
        ("moc_message_status_t", Type, "typedef struct"),
        ("multicast_header_s", Type, "Each message"),
        ("callback_function", Type, "must not wait"),
    ] {
        let found = declared("", name).expect(name);
        let text = format!("{} {}", found.code, found.help);
        assert!(found.kind == kind && text.contains(words), "{found:?}");
    }
}

#[test]
fn every_function_of_the_libraries_has_help() {
    let all = declarations("");
    let lacking = all.iter().filter(|declaration| {
        declaration.kind == DeclarationKind::Function
            && !declaration.code.starts_with('#')
            && declaration.help.is_empty()
    });
    assert_eq!(lacking.collect::<Vec<_>>(), Vec::<&Declaration>::new());
    assert!(all.len() > 700, "{}", all.len());
}

const SYLLABUS: &str = include_str!("../docs/syllabus.md");
const LAB_SHEET: &str = include_str!("../docs/lab-sheet.md");

/// Each link to a lesson, as it is written.
fn lesson_links(document: &str) -> BTreeSet<String> {
    let links = document.split('[').filter_map(|rest| {
        let (link, _) = rest.split_once(')')?;
        link.contains("](../lessons/").then(|| format!("[{link})"))
    });
    links.collect()
}

#[test]
fn the_syllabus_has_every_lesson_and_the_lab_sheet_no_other() {
    let outline = Outline::of(&shipped());
    let link = |lesson: &Rc<Lesson>| {
        let (label, Lesson { id, title, .. }) = (outline.label(lesson).unwrap(), &**lesson);
        format!("[{label} {title}](../lessons/{id}/lesson.md)")
    };
    let lessons: BTreeSet<_> = outline.lessons().map(link).collect();
    assert_eq!(lesson_links(SYLLABUS), lessons);
    let in_the_lab = lesson_links(LAB_SHEET);
    assert!(
        in_the_lab.len() >= 6 && in_the_lab.is_subset(&lessons),
        "{in_the_lab:#?}"
    );
    assert!(outline.lessons().all(|lesson| lesson.exercise().is_some()));
}

#[test]
fn the_lab_sheet_fills_ninety_minutes() {
    let cells = LAB_SHEET.lines().filter_map(|row| row.split('|').nth(1));
    let spans = cells.filter_map(|cell| cell.trim().split_once('–'));
    let end = spans.fold("0", |now, (from, to)| {
        assert_eq!(from, now);
        to
    });
    assert_eq!(end, "90");
}
