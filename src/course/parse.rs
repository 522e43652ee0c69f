//! Reads `lesson.md`: front matter, then pages, each a heading, optional TOML and Markdown.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use toml::Spanned;

use super::changes::text_of;
use super::prose::{ProseBuilder, markdown};
use super::{Folder, Lesson, LessonFiles, Page};
use crate::analysis::Depth;
use crate::run::Settings;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{file}{}: {message}", if *.line > 0 { format!(", line {}", .line) } else { String::new() })]
pub struct LessonError {
    pub file: String,
    /// 0 for the file as a whole.
    pub line: usize,
    pub message: String,
}

impl LessonError {
    pub fn of_file(file: &str, message: String) -> Self {
        Self {
            file: file.to_owned(),
            line: 0,
            message,
        }
    }

    pub(super) fn at(file: &str, text: &str, offset: usize, message: String) -> Self {
        Self {
            line: line_at(text, offset),
            ..Self::of_file(file, message)
        }
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    let before = &text.as_bytes()[..offset.min(text.len())];
    1 + memchr::memchr_iter(b'\n', before).count()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FrontMatter {
    title: String,
    #[serde(default)]
    summary: String,
    unit: Option<String>,
    number: Option<usize>,
    #[serde(default)]
    depth: Depth,
    #[serde(default)]
    settings: BTreeMap<String, Spanned<Value>>,
}

/// A fault, and its offset in the text.
struct Fault(usize, String);

/// A page's events from its heading on, each with its offset.
type Events<'a> = [(Event<'a>, usize)];

const MOST_PAGES: usize = 40;
const FENCE: &str = "+++\n";

impl Lesson {
    pub fn parse(files: &LessonFiles) -> Result<Self, LessonError> {
        let text = clean(files.text);
        read_lesson(files, &text)
            .map_err(|Fault(offset, message)| LessonError::at(Folder::TEXT, &text, offset, message))
    }
}

/// The text as the editor would hand it back, however it was saved.
pub(super) fn clean(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn read_lesson(files: &LessonFiles, text: &str) -> Result<Lesson, Fault> {
    let events: Vec<_> = markdown(text).collect();
    let (front, events) = read_toml::<FrontMatter>(&events)?
        .ok_or_else(|| Fault(0, "a lesson begins with TOML between two +++ lines".into()))?;

    let mut settings = Settings::default();
    for (key, value) in &front.settings {
        let fault = |error| Fault(FENCE.len() + value.span().start, format!("{error}"));
        settings
            .set(key, &text_of(value.get_ref()))
            .map_err(fault)?;
    }

    let mut pages: Vec<Page> = Vec::new();
    for events in events.chunk_by(|_, (next, _)| !opens_page(next)) {
        let mut page = read_page(events)?;
        page.line = line_at(text, events[0].1);
        fits_in(&page, &pages).map_err(|message| Fault(events[0].1, message))?;
        pages.push(page);
    }
    if pages.is_empty() {
        return Err(Fault(text.len(), NO_HEADING.into()));
    }
    Ok(Lesson {
        id: files.id.to_owned(),
        title: front.title,
        summary: front.summary,
        unit: front.unit,
        number: front.number,
        depth: front.depth,
        settings,
        start: clean(files.start),
        solution: files.solution.map(clean),
        reference: files.reference.map(clean),
        pages,
    })
}

const NO_HEADING: &str = "a page begins with a heading of plain text, such as `## The flag`";

fn opens_page(event: &Event) -> bool {
    matches!(event, Event::Start(Tag::Heading { level, .. }) if *level == HeadingLevel::H2)
}

fn read_page(events: &Events) -> Result<Page, Fault> {
    let (title, rest) = match events {
        [(first, _), rest @ ..] if opens_page(first) => text_inside(rest),
        _ => None,
    }
    .ok_or_else(|| Fault(events[0].1, NO_HEADING.into()))?;
    let (mut page, rest) = read_toml::<Page>(rest)?.unwrap_or((Page::default(), rest));

    let mut body = ProseBuilder::default();
    for (event, offset) in rest {
        let added = match event {
            Event::Start(Tag::MetadataBlock(_)) => Err("TOML must follow its page's heading"),
            Event::Text(text) if text.starts_with(FENCE.trim()) => {
                Err("TOML starts on the line after +++, and ends with another +++")
            }
            _ => body.add(event.clone()),
        };
        added.map_err(|message| Fault(*offset, message.into()))?;
    }
    page.title = title;
    page.body = body.finish();
    Ok(page)
}

/// The text up to the end of the open heading or TOML block, and the events after it.
fn text_inside<'e, 'a>(events: &'e Events<'a>) -> Option<(String, &'e Events<'a>)> {
    let mut text = String::new();
    for (index, (event, _)) in events.iter().enumerate() {
        match event {
            Event::Text(part) => text.push_str(part),
            Event::End(TagEnd::Heading(_) | TagEnd::MetadataBlock(_)) => {
                return Some((text, &events[index + 1..]));
            }
            _ => break,
        }
    }
    None
}

/// `None` if the events do not begin with TOML.
fn read_toml<'e, 'a, T: DeserializeOwned>(
    events: &'e Events<'a>,
) -> Result<Option<(T, &'e Events<'a>)>, Fault> {
    if let [(Event::Start(Tag::MetadataBlock(_)), fence), inside @ ..] = events
        && let Some((text, rest)) = text_inside(inside)
    {
        let value = toml::from_str(&text).map_err(|error| {
            let offset = error.span().map_or(0, |span| FENCE.len() + span.start);
            Fault(fence + offset, error.message().to_owned())
        })?;
        return Ok(Some((value, rest)));
    }
    Ok(None)
}

fn fits_in(page: &Page, earlier: &[Page]) -> Result<(), String> {
    page.validate()?;
    let is_exercise = |page: &Page| page.exercise.is_some();
    if earlier.len() == MOST_PAGES {
        Err(format!("a lesson has {MOST_PAGES} pages at most"))
    } else if earlier.iter().any(|other| other.title == page.title) {
        Err("two pages have this title, by which progress is saved".into())
    } else if is_exercise(page) && earlier.iter().any(is_exercise) {
        Err("a lesson has one exercise at most".into())
    } else {
        Ok(())
    }
}
