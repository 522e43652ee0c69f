//! The playground's left column: the examples, and what to try with the open one.

use web_sys::Element;
use yew::prelude::*;

use super::text::with_backticks;
use super::topic::Topic;
use crate::course::{EXAMPLES, Example};

#[derive(PartialEq, Properties)]
pub struct PlaygroundProps {
    pub example: &'static Example,
}

#[component]
pub fn Playground(&PlaygroundProps { example: open }: &PlaygroundProps) -> Html {
    let list = use_node_ref();
    use_effect_with((list.clone(), open), |(list, _)| {
        list.cast().and_then(|list| show_open_entry(&list));
    });
    html! {
        <div class="playground">
            <nav aria-label="Examples" ref={list}>
                <h2 class="eyebrow">{ "Examples" }</h2>
                for example in EXAMPLES {
                    <a class="entry" href={Topic::Example(example).link()}
                        aria-current={(example == open).then_some("page")}>
                        { example.title }
                    </a>
                }
            </nav>
            <article>
                <h1>{ open.title }</h1>
                <p>{ with_backticks(open.about) }</p>
                <div class="suggestion">
                    <h2 class="eyebrow">{ "Try" }</h2>
                    <p>{ with_backticks(open.suggestion) }</p>
                </div>
            </article>
        </div>
    }
}

/// Scrolls the list alone: on a phone, `scrollIntoView` would take the page away from the stage.
fn show_open_entry(list: &Element) -> Option<()> {
    let entry = list.query_selector("[aria-current]").ok()??;
    let [entry, window] = [&entry, list].map(Element::get_bounding_client_rect);
    if entry.top() < window.top() || entry.bottom() > window.bottom() {
        let off_centre = (entry.top() + entry.bottom() - window.top() - window.bottom()) / 2.0;
        list.scroll_by_with_x_and_y(0.0, off_centre);
    }
    Some(())
}
