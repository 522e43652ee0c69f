//! The library's own source, at the line that made this step.

use yew::prelude::*;

use crate::stack::SOURCES;
use crate::trace::Event;
use crate::ui::Moment;
use crate::ui::editor::{Editor, Language, LineMark, Tone};

/// How many steps to search for the library's nearest one.
const REACH: usize = 4096;

#[derive(PartialEq, Properties)]
pub struct LibraryProps {
    pub moment: Moment,
}

/// During a step of the program's own, the listing stays where the library last was.
#[component]
pub fn LibrarySource(LibraryProps { moment }: &LibraryProps) -> Html {
    let source_of = |event: &Event| SOURCES.iter().find(|(path, _)| event.listing.is_in(path));
    let (past, ahead) = moment.recording().events[..moment.limit()].split_at(moment.scene.position);
    let mut near = past
        .iter()
        .rev()
        .take(REACH)
        .chain(ahead.iter().take(REACH));
    let Some(&(path, text)) = near.find_map(source_of) else {
        return html! { <p class="empty-note">{ "The library has done nothing by this step." }</p> };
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
            <Editor key={path} {text} language={Language::Rust} read_only=true
                label="Library source" {marks} />
        </>
    }
}
