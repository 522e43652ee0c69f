//! The bar at the top: the lessons, the playground, the settings and the keys.

use yew::prelude::*;

use super::keys;
use super::map::CourseMap;
use super::menu::Menu;
use super::shelf::Lessons;
use super::topic::Topic;
use crate::course::EXAMPLES;
use crate::run::pool;

pub const KEYS_MENU: &str = "keys";

#[derive(PartialEq, Properties)]
pub struct HeaderProps {
    pub lessons: Lessons,
    pub topic: Topic,
    pub map_tools: Html,
    /// The menu of settings.
    pub children: Html,
}

#[component]
pub fn Header(props: &HeaderProps) -> Html {
    let example = match &props.topic {
        Topic::Lesson(_) | Topic::Shared(_) => None,
        Topic::Example(example) => Some(*example),
    };
    let playground = Topic::Example(example.unwrap_or(&EXAMPLES[0]));
    html! {
        <header class="header">
            { super::focus::skip_buttons() }
            <span class="brand"><img src="icon.svg" alt="" /><span>{ "Underpass" }</span></span>
            <CourseMap lessons={props.lessons.clone()} topic={props.topic.clone()}
                tools={props.map_tools.clone()} />
            <a class="button" href={playground.link()} aria-current={example.map(|_| "page")}>
                { "Playground" }
            </a>
            <span class="spacer" />
            if let Err(reason) = pool::isolation() {
                <Menu id="isolation" label={html! { "One worker only" }}
                    title="What is unavailable here, and why">
                    <h2 class="eyebrow">{ "Live order is unavailable" }</h2>
                    <p>{ reason }</p>
                    <p>{ "All cores therefore take turns on one worker, and cannot really race. \
                          Every lesson still works, with exactly the same steps." }</p>
                </Menu>
            }
            { props.children.clone() }
            <Menu id={KEYS_MENU} label={html! { "Keys" }} title="Keyboard shortcuts (?)">
                { keys::help() }
            </Menu>
        </header>
    }
}
