//! The left column for a run that came by link.

use std::rc::Rc;

use yew::prelude::*;

use super::Shared;
use crate::ui::topic::Topic;

#[derive(PartialEq, Properties)]
pub struct GuideProps {
    pub shared: Rc<Shared>,
    /// Where it was made, if this site has that lesson or example.
    pub source: Option<Topic>,
    pub on_return: Callback<()>,
}

#[component]
pub fn SharedGuide(props: &GuideProps) -> Html {
    let lowered = &props.shared.lowered;
    html! {
        <article class="shared-guide">
            <h1>{ Shared::TITLE }</h1>
            <p>{ "This link holds a program, its settings and its schedule. \
                  It opens at the step where it was made." }</p>
            if let Some(source) = &props.source {
                <p>{ "It comes from " }<a href={source.link()}>{ source.title() }</a>{ "." }</p>
            }
            <p>{ "Change whatever you like. Your edits are kept with this link, apart from your other work." }</p>
            if !lowered.is_empty() {
                <p class="suggestion">
                    { format!("A link cannot raise a limit, so these are at their defaults: {}. ", lowered.join(", ")) }
                    { "If the run stops early, raise them in Settings." }
                </p>
            }
            <button class="button" onclick={props.on_return.reform(|_| ())}>{ "Return to the shared step" }</button>
        </article>
    }
}
