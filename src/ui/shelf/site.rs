//! Fetches the lessons that `lessons.txt` names.

use futures_util::future::join_all;

use crate::course::{Folder, Lesson, LessonError, Listed};
use crate::ui::host;

/// One that cannot be had or read comes as a page that says why.
pub async fn fetch_all() -> Vec<Lesson> {
    let list = fetch(Listed::FILE).await.unwrap_or_default();
    let entries = Listed::read_all(&String::from_utf8_lossy(&list));
    let lesson = async |entry: Result<Listed, LessonError>| match entry {
        Ok(listed) => {
            let id = format!("site/{}", listed.path);
            let lesson = fetch_folder(&listed).await;
            let lesson = lesson.and_then(|folder| folder.lesson(&id));
            lesson.unwrap_or_else(|error| Lesson::broken(&id, &error))
        }
        Err(error) => Lesson::broken(&format!("site/{}/{}", error.file, error.line), &error),
    };
    join_all(entries.into_iter().map(lesson)).await
}

async fn fetch_folder(Listed { path, files }: &Listed) -> Result<Folder, LessonError> {
    if files.is_empty() {
        return Folder::unpack(path, &fetch(path).await?);
    }
    let mut folder = Folder::default();
    for name in files {
        folder.add(name, &fetch(&format!("{path}/{name}")).await?);
    }
    Ok(folder)
}

async fn fetch(path: &str) -> Result<Vec<u8>, LessonError> {
    let fetched = host::fetch(path).await;
    fetched.map_err(|problem| LessonError::of_file(path, problem))
}
