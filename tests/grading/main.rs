//! Goals, grades, and the commands that a lecturer uses.

mod command_line;
mod goals;
mod own_lessons;

use std::fs;
use std::path::{Path, PathBuf};

use underpass::course::{Folder, Lesson};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/example-lesson");

fn example_file(name: &str) -> String {
    let text = fs::read_to_string(Path::new(EXAMPLE).join(name));
    text.unwrap().replace("\r\n", "\n")
}

/// The manual's example, as the class gets it.
fn example_folder() -> Folder {
    let mut folder = Folder::default();
    for name in [Folder::TEXT, Folder::START] {
        folder.add(name, example_file(name).as_bytes());
    }
    folder
}

/// The example, with `old` in its `lesson.md` replaced.
fn example_with(old: &str, new: &str) -> Folder {
    let mut folder = example_folder();
    let text = replaced(&example_file(Folder::TEXT), old, new);
    folder.add(Folder::TEXT, text.as_bytes());
    folder
}

fn example() -> Lesson {
    example_folder().lesson("example").unwrap()
}

#[track_caller]
fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no {old:?} in:\n{text}");
    text.replace(old, new)
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}

fn empty_folder(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("grading-{name}"));
    let _ = fs::remove_dir_all(&path);
    fs::create_dir_all(&path).unwrap();
    path
}
