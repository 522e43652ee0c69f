//! Lists the files under `lessons/`, so that a new lesson needs no change to the code.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=lessons");
    let mut list = String::from("&[\n");
    for name in lesson_names()? {
        let include = |file: &str| {
            let path = format!("/lessons/{name}/{file}");
            format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))")
        };
        let (text, start) = (include("lesson.md"), include("start.c"));
        let solution = if Path::new("lessons").join(&name).join("solution.c").exists() {
            format!("Some({})", include("solution.c"))
        } else {
            "None".to_owned()
        };
        writeln!(
            list,
            "LessonFiles {{ id: {name:?}, text: {text}, start: {start}, solution: {solution} }},"
        )?;
    }
    list.push(']');
    fs::write(Path::new(&env::var("OUT_DIR")?).join("lessons.rs"), list)?;
    Ok(())
}

fn lesson_names() -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir("lessons")? {
        let entry = entry?;
        if entry.path().join("lesson.md").exists() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    names.sort();
    Ok(names)
}
