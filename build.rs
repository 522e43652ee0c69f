//! Names the build, and lists the files under `lessons/`, so that a new lesson needs no change to
//! the code.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut sources = DefaultHasher::new();
    for folder in ["src", "assets/include"] {
        println!("cargo::rerun-if-changed={folder}");
        hash_files(Path::new(folder), &mut sources)?;
    }
    println!("cargo::rustc-env=UNDERPASS_BUILD={:x}", sources.finish());
    list_lessons()
}

fn hash_files(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        return fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| hash_files(path, hasher))
}

fn list_lessons() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=lessons");
    let mut list = String::from("&[\n");
    for name in lesson_names()? {
        let include = |file: &str| {
            let path = format!("/lessons/{name}/{file}");
            format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))")
        };
        let (text, start) = (include("lesson.md"), include("start.c"));
        let [solution, reference] = ["solution.c", "reference.c"].map(|file| {
            match Path::new("lessons").join(&name).join(file).exists() {
                true => format!("Some({})", include(file)),
                false => "None".to_owned(),
            }
        });
        writeln!(
            list,
            "LessonFiles {{ id: {name:?}, text: {text}, start: {start}, solution: {solution}, \
             reference: {reference} }},"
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
