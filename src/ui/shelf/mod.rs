//! Lecturers' own lessons: those beside the site, and those that the learner opens from files.

mod site;

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::ops::Deref;
use std::rc::Rc;

use yew::prelude::*;

use super::text::with_backticks;
use super::topic::Topic;
use super::{disk, storage};
use crate::course::work::OPENED_LESSONS;
use crate::course::{self, Folder, Lesson, LessonError};
use crate::run::DataFile;

const WHAT_TO_OPEN: &str =
    "Choose your lecturer’s .json file, or lesson.md together with its C files.";
/// Past this a choice of files is not even read. A lesson's own limit is lower, and says so.
const MOST_CHOSEN_BYTES: usize = 32 << 20;

/// Every lesson that the page knows.
pub struct Shelf {
    built_in: Vec<Rc<Lesson>>,
    /// Absent until the site has answered.
    beside_site: Option<Vec<Rc<Lesson>>>,
    opened: BTreeMap<String, Rc<Lesson>>,
}

/// What the shelf held at one time.
#[derive(Clone)]
pub struct Lessons(Rc<[Rc<Lesson>]>);

impl Deref for Lessons {
    type Target = [Rc<Lesson>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// By identity: comparing every page of the course on each frame would be slow.
impl PartialEq for Lessons {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

pub enum Change {
    Fetched(Vec<Lesson>),
    Open(Box<Lesson>, Folder),
    Remove(String),
    /// Storage may hold further lessons.
    Imported,
}

impl Shelf {
    /// The lessons beside the site come later, as a change.
    pub fn new(on_change: Callback<Change>) -> Self {
        yew::platform::spawn_local(async move {
            on_change.emit(Change::Fetched(site::fetch_all().await));
        });
        Self {
            built_in: course::lessons().into_iter().map(Rc::new).collect(),
            beside_site: None,
            opened: stored_lessons(),
        }
    }

    pub fn lessons(&self) -> Lessons {
        let all = self
            .built_in
            .iter()
            .chain(self.beside_site.iter().flatten());
        Lessons(all.chain(self.opened.values()).cloned().collect())
    }

    /// A lesson that was just opened becomes the one that the link names.
    pub fn apply(&mut self, change: Change) {
        let mut folders = stored();
        match change {
            Change::Fetched(lessons) => {
                return self.beside_site = Some(lessons.into_iter().map(Rc::new).collect());
            }
            Change::Open(lesson, folder) => {
                let lesson: Rc<Lesson> = lesson.into();
                folders.insert(lesson.id.clone(), folder);
                self.opened.insert(lesson.id.clone(), lesson.clone());
                let link = Topic::Lesson(lesson).link();
                let _ = gloo_utils::window().location().set_hash(&link);
            }
            Change::Imported => return self.opened = stored_lessons(),
            Change::Remove(id) => {
                folders.remove(&id);
                self.opened.remove(&id);
            }
        }
        storage::save(OPENED_LESSONS, &folders);
    }

    pub fn is_complete(&self) -> bool {
        self.beside_site.is_some()
    }

    pub fn opened(&self) -> Vec<Rc<Lesson>> {
        self.opened.values().cloned().collect()
    }
}

fn stored() -> BTreeMap<String, Folder> {
    storage::load(OPENED_LESSONS).unwrap_or_default()
}

fn stored_lessons() -> BTreeMap<String, Rc<Lesson>> {
    let read = |(id, folder): (String, Folder)| {
        let lesson = folder.lesson(&id);
        let lesson = lesson.unwrap_or_else(|error| Lesson::broken(&id, &error));
        (id, Rc::new(lesson))
    };
    stored().into_iter().map(read).collect()
}

/// Either a pack, or the files of a lesson's folder.
fn read(files: &[DataFile]) -> Result<Change, LessonError> {
    let mut folder = Folder::default();
    match files {
        [pack] if pack.name.ends_with(".json") => folder = Folder::unpack(&pack.name, &pack.bytes)?,
        _ => files
            .iter()
            .for_each(|file| folder.add(&file.name, &file.bytes)),
    }
    let mut lesson = folder.lesson("")?;
    // By title, so that a corrected copy takes the place of the old one and keeps the learner's work.
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(lesson.title.as_bytes());
    lesson.id = format!("file/{:x}", hasher.finish());
    Ok(Change::Open(Box::new(lesson), folder))
}

#[derive(PartialEq, Properties)]
pub struct OpenLessonProps {
    pub opened: Vec<Rc<Lesson>>,
    pub on_change: Callback<Change>,
}

#[component]
pub fn OpenLesson(props: &OpenLessonProps) -> Html {
    let problem = use_state(|| None::<String>);
    let on_files = {
        let (problem, on_change) = (problem.setter(), props.on_change.clone());
        Callback::from(move |files: disk::Opened| {
            let change = files.and_then(|files| {
                let change = (!files.is_empty()).then(|| read(&files)).transpose();
                change.map_err(|error| error.to_string())
            });
            problem.set(change.as_ref().err().cloned());
            change
                .into_iter()
                .flatten()
                .for_each(|it| on_change.emit(it));
        })
    };
    let remove = |lesson: &Rc<Lesson>| {
        let id = lesson.id.clone();
        html! {
            <button class="link" onclick={props.on_change.reform(move |_| Change::Remove(id.clone()))}>
                { format!("Remove “{}”", lesson.title) }
            </button>
        }
    };
    html! {
        <>
            <button class="button open-lesson" title={WHAT_TO_OPEN}
                onclick={move |_| disk::choose(MOST_CHOSEN_BYTES, on_files.clone())}>
                { "Open a lesson…" }
            </button>
            if problem.is_some() || !props.opened.is_empty() {
                <div class="opened-lessons">
                    if let Some(problem) = &*problem {
                        <p class="problem" role="alert">{ with_backticks(problem) }</p>
                        <p class="hint">{ WHAT_TO_OPEN }</p>
                    }
                    { for props.opened.iter().map(remove) }
                </div>
            }
        </>
    }
}
