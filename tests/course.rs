//! The course as a whole: its order, its glossary, and the documents that plan it.

use std::rc::Rc;

use underpass::course::{self, Lesson, LessonFiles, Outline};

fn shipped() -> Vec<Rc<Lesson>> {
    course::lessons().into_iter().map(Rc::new).collect()
}

fn own_lesson(id: &str, front: &str) -> Rc<Lesson> {
    let files = LessonFiles {
        id,
        text: &format!("+++\ntitle = \"T\"\n{front}\n+++\n\n## A"),
        start: "",
        solution: None,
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
