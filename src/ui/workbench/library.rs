//! The library's own source, at the line that made this step.

use std::sync::OnceLock;

use yew::platform::spawn_local;
use yew::prelude::*;

use crate::trace::Event;
use crate::ui::editor::{Editor, Language, LineMark, Tone};
use crate::ui::{Moment, host};

/// Made by `scripts/bundle-listings.js`.
const LISTINGS: &str = "listings.json";
/// How many steps to search for the library's nearest one.
const REACH: usize = 4096;

#[derive(PartialEq, Properties)]
pub struct LibraryProps {
    pub moment: Moment,
}

/// The path and the text of each file.
type Listings = &'static [(String, String)];

#[component]
pub fn LibrarySource(LibraryProps { moment }: &LibraryProps) -> Html {
    let listings = use_state(|| None);
    use_effect_with((), {
        let listings = listings.setter();
        move |()| spawn_local(async move { listings.set(Some(load().await)) })
    });
    match &*listings {
        None => note("Loading the library’s source…"),
        Some(Err(problem)) => note(&format!("The library’s source did not load: {problem}.")),
        Some(Ok(listings)) => listing(moment, listings),
    }
}

/// Only a success is kept, so opening the tab again tries again.
async fn load() -> Result<Listings, String> {
    static LOADED: OnceLock<Vec<(String, String)>> = OnceLock::new();
    if let Some(listings) = LOADED.get() {
        return Ok(listings);
    }
    let bytes = host::fetch(LISTINGS).await?;
    let read = serde_json::from_str(&String::from_utf8_lossy(&bytes));
    let listings = read.map_err(|_| format!("{LISTINGS} is damaged"))?;
    Ok(LOADED.get_or_init(|| listings))
}

fn note(text: &str) -> Html {
    html! { <p class="empty-note">{ text }</p> }
}

/// During a step of the program's own, the listing stays where the library last was.
fn listing(moment: &Moment, listings: Listings) -> Html {
    let source_of = |event: Event| listings.iter().find(|(path, _)| event.listing.is_in(path));
    let (events, position) = (&moment.recording().events, moment.scene.position);
    let (past, ahead) = (
        events.range(..position),
        events.range(position..moment.limit()),
    );
    let mut near = past.rev().take(REACH).chain(ahead.take(REACH));
    let Some((path, text)) = near.find_map(source_of) else {
        return note("The library has done nothing by this step.");
    };
    let current = moment.scene.event.filter(|event| event.listing.is_in(path));
    let marks = Vec::from_iter(current.map(|event| LineMark {
        line: event.listing.line.into(),
        label: String::new(),
        tone: Tone::Current,
    }));
    html! {
        <>
            <p class="source-path">
                <code>{ path }</code>
                if let Some(event) = current {
                    <strong>{ moment.recording().chip.name_of(event.core) }</strong>
                } else {
                    <span>{ "not in this step" }</span>
                }
            </p>
            <Editor key={path.as_str()} text={AttrValue::Static(text)} language={Language::Rust} read_only=true
                label="Library source" {marks} />
        </>
    }
}
