//! The form that makes a file for the lecturer.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::prose::Reply;
use crate::course::{HandIn, Lesson, Mark};
use crate::ui::{disk, storage};

const NAME_KEY: &str = "hand-in/name";

#[derive(PartialEq, Properties)]
pub struct HandInProps {
    pub lesson: Rc<Lesson>,
    /// The very text that was given `mark`.
    pub program: AttrValue,
    pub mark: Mark,
}

#[component]
pub fn HandInForm(props: &HandInProps) -> Html {
    let is_open = use_state(|| false);
    let name = use_state(|| storage::load::<String>(NAME_KEY).unwrap_or_default());
    let hand_in = HandIn::new(&props.lesson, &name);
    let file_name = hand_in.file_name();
    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    let oninput = {
        let name = name.clone();
        move |event: InputEvent| {
            let typed = event.target_unchecked_into::<HtmlInputElement>().value();
            storage::save(NAME_KEY, &typed);
            name.set(typed);
        }
    };
    let program = props.program.clone();
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        disk::download(&hand_in.file_name(), hand_in.sign(&program).as_bytes());
    };
    html! {
        <>
            <button class="button lesson-help hand-in-button" aria-expanded={is_open.to_string()} onclick={toggle}>
                { "Hand in" }
            </button>
            if *is_open {
                <Reply class="nudge">
                    <form class="hand-in" aria-label="Hand in" {onsubmit}>
                        <label>
                            { "Your name" }
                            <input value={(*name).clone()} {oninput} required=true maxlength="80"
                                pattern=r".*\S.*" autocomplete="name" />
                        </label>
                        <button class="button primary">{ "Download" }</button>
                        <p class="lesson-aside">
                            { "Give " }<code>{ file_name }</code>
                            { " to your lecturer. On the goals above, its grade is " }
                            <strong>{ props.mark.to_string() }</strong>{ "." }
                        </p>
                    </form>
                </Reply>
            }
        </>
    }
}
