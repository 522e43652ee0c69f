//! Fetches the lessons that `lessons.txt` names.

use futures_util::future::join_all;
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{RequestCache, RequestInit, Response};

use crate::course::{Folder, Lesson, LessonError, Listed};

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
    let attempt = async {
        // A lecturer's correction must show at the next reload.
        let options = RequestInit::new();
        options.set_cache(RequestCache::NoCache);
        let request = gloo_utils::window().fetch_with_str_and_init(path, &options);
        let response: Response = JsFuture::from(request).await?.unchecked_into();
        let body = Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?);
        Ok::<_, JsValue>((response, body))
    };
    let problem = match attempt.await {
        Ok((response, body)) if response.ok() => return Ok(body.to_vec()),
        Ok((response, _)) => format!("the server answers with status {}", response.status()),
        Err(_) => "the server cannot be reached".to_owned(),
    };
    Err(LessonError::of_file(path, problem))
}
