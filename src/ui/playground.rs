//! The playground's left column: the examples, and what to try with the open one.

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
    html! {
        <div class="playground">
            <nav aria-label="Examples">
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
